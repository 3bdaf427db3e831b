"""`regretless tally`: the result of a file of ballots."""

import argparse
from dataclasses import asdict, astuple, replace

from regretless.availability.result import AvailabilityResult
from regretless.errors import RegretlessError
from regretless.funding.result import BUDGET_RULES
from regretless.goals import Goal
from regretless.result import Result
from regretless.rule import CountedRule, Rule
from regretless.rules import RULES
from regretless.rules.scoring import ScoringRule
from regretless.winners import Winners
from regretless_bot.ballotfiles.ballots import BallotFile, Opened, budget_in
from regretless_bot.ballotfiles.tallying.counts import EQUAL_RANKS, FileCount, count_file
from regretless_bot.ballotfiles.tallying.polls import count_poll
from regretless_bot.ballotfiles.tallying.scores import (
    MEDIANS,
    FileScores,
    median_of_file,
    score_file,
)
from regretless_bot.ballotfiles.tallying.terms import unfilled_seats
from regretless_bot.ballotfiles.tallying.ties import as_broken
from regretless_bot.ballotfiles.tallying.whom_to_ask import FollowUp
from regretless_bot.cli import ballot_files as common
from regretless_bot.cli.ballot_files import aligned, counted, number
from regretless_bot.cli.budget_report import show_budget
from regretless_bot.cli.count_report import count_report
from regretless_bot.wording.charts import BORDA_BY_MEDIAN

_RULES = ", ".join([*(kind.SPELLINGS for kind in RULES), *MEDIANS, *BUDGET_RULES])


def add_arguments(parser: argparse.ArgumentParser) -> None:
    common.add_file_arguments(parser)
    parser.add_argument(
        "--rule",
        type=common.parse_points,
        help=f"{_RULES} (default: as the file says, or else borda)",
    )
    common.add_goal_arguments(parser)
    parser.add_argument(
        "--equal-ranks",
        choices=EQUAL_RANKS,
        help="under instant-runoff and STV, whether equal options share a ballot or end it "
        "(default: exhaust for BLT and PrefLib's .toi, or else share)",
    )
    common.add_bias_arguments(parser)
    parser.add_argument(
        "--seconds", type=float, default=10, help="time limit for kemeny and footrule (default: 10)"
    )


def run(options: argparse.Namespace) -> int:
    if isinstance(options.rule, str) and not _is_known(options.rule):
        raise RegretlessError(f"Unknown rule {options.rule!r}. Choose {_RULES}.")
    file, hints = Opened.at(options.file), common.hints_of(options)
    if options.rule in (None, *BUDGET_RULES):
        if budget := budget_in(file, hints):
            show_budget(budget, hints, options)
            return 0
        if options.rule:
            raise RegretlessError(f"{options.rule} needs costs and a budget, as a .pb file has.")
    ballots = common.load(options, file)
    if ballots.is_date_poll() and options.rule is None:
        _show_poll(ballots, options)
        return 0
    if isinstance(options.rule, str) and options.rule in MEDIANS:
        _show_median(ballots, options)
        return 0
    rule, goal = common.rule_and_goal(options, ballots)
    tally: FileCount | FileScores
    if isinstance(rule, CountedRule):
        tally = count_file(ballots, rule, goal, options.unranked, options.equal_ranks)
    elif options.equal_ranks:
        raise RegretlessError(f"--equal-ranks does not apply to {rule.name}.")
    else:
        tally = score_file(ballots, rule.scored(), goal)
    result, tie_notes = as_broken(tally.result, ballots, rule, goal)
    facts = {k: value for k, value in asdict(result).items() if k not in ("reason", "chance")}
    facts |= {
        "rule": rule.name,
        "goal": goal.name,
        "necessary_winners": tally.necessary_winners,
        "possible_winners": tally.possible_winners,
        "possible_winners_exact": tally.possible_winners.exact,
    }
    if isinstance(tally, FileCount):
        lines = count_report(replace(tally, result=result), rule.name, goal)
        facts |= {"settled": result.reason == "certain", "equal_ranks": tally.equal_ranks}
        facts["ask_next"] = None
    else:
        lines = [*_table(result), "", _rule_line(rule, ballots)]
        lines += _verdict(result, goal, tally.possible_winners, tally.ask_next)
        facts["ask_next"] = tally.ask_next and asdict(tally.ask_next)
    asked = goal.name if options.goal or options.seats else None
    notes = unfilled_seats(ballots, rule.name, asked) + tie_notes
    common.show(options, ballots, facts, lines, notes)
    _plot(result, ballots.title, options)
    return 0


def _check_no_terms(options: argparse.Namespace, count: str) -> None:
    flags = ("goal", "seats", "equal_ranks", "head_start", "weight")
    if any(getattr(options, flag) not in (None, []) for flag in flags):
        raise RegretlessError(
            f"--goal, --seats, --equal-ranks, --head-start and --weight do not apply to {count}."
        )


def _show_poll(ballots: BallotFile, options: argparse.Namespace) -> None:
    _check_no_terms(options, "a date poll, unless --rule counts it as rankings")
    result, notes = count_poll(ballots)
    rows = [(*map(number, astuple(count)), name) for name, count in result.counts.items()]
    best, tied = result.counts[result.winner], " (tied)" if result.winners[1:] else ""
    lines = [
        *aligned([("Yes", "If need be", "No", "Unknown", ""), *rows]),
        "",
        "Rule: fewest no, then fewest if need be",
        f"Winner: {', '.join(result.winners)}{tied}",
        f"Suits {number(best.yes + best.maybe)} of {number(sum(astuple(best)))}.",
    ]
    if not result.reason:
        lines.append(f"Not certain. Possible winners: {', '.join(result.possible_winners)}")
    common.show(options, ballots, result.to_dict() | {"rule": "availability"}, lines, notes)
    _plot(result, ballots.title, options)


def _show_median(ballots: BallotFile, options: argparse.Namespace) -> None:
    _check_no_terms(options, options.rule)
    found, borda = median_of_file(ballots, options.rule, options.seconds)
    facts = {"winner": found.ranking[0], **asdict(found), "rule": options.rule}
    facts |= {"scores": borda.scores, "max_regret": None}
    rows = [(str(n), number(score), x) for n, (x, score) in enumerate(borda.scores.items(), 1)]
    proof = (
        f"The solver ran out of time: another ranking may be up to {number(found.gap)} closer."
        if found.gap
        else "No ranking is closer, though others may be as close."
    )
    distance = MEDIANS[options.rule]
    lines = [
        *aligned([("", "Borda", ""), *rows]),
        "",
        f"Rule: {options.rule}",
        f"Winner: {found.ranking[0]}",
        f"Summed {distance} distance to the ballots: {number(found.distance)}. {proof}",
    ]
    if ballots.profile().unknown.any():
        lines.append("Partial ballots count by their mean distance; this rule has no regret bound.")
    common.show(options, ballots, facts, lines, unfilled_seats(ballots, options.rule, None))
    _plot(borda, str(BORDA_BY_MEDIAN.format(title=ballots.title, rule=options.rule)), options)


def _plot(result: Result | AvailabilityResult, title: str, options: argparse.Namespace) -> None:
    if options.plot is not None:
        from regretless_bot.charts.result import result_chart  # Slow to load.

        common.save_chart(result_chart(result, title), options, "result")


def _table(result: Result) -> list[str]:
    first_of_tie = {name: tie[0] for tie in result.ties for name in tie}
    rows = [("", "Score", "Possible", "Place", "")]
    for name, certain in zip(result.ranking, result.certain, strict=True):
        place = result.ranking.index(first_of_tie.get(name, name)) + 1
        low, high = map(number, result.score_ranges[name])
        rows.append(
            (
                f"{'=' if name in first_of_tie else ''}{place}",
                number(result.scores[name]),
                low if low == high else f"{low} to {high}",
                "certain" if certain else "open",
                name,
            )
        )
    return aligned(rows)


def _rule_line(rule: Rule, ballots: BallotFile) -> str:
    if not isinstance(rule, ScoringRule):
        return f"Rule: {rule.name}"
    parts = [
        rule.name + (" " + ", ".join(map(number, rule.points)) if rule.name == "points" else "")
    ]
    for name, head_start, weight in zip(ballots.options, rule.head_start, rule.weight, strict=True):
        parts += [f"{name} starts at {number(head_start)}"] if head_start else []
        parts += [f"{name} weighs {number(weight)}"] if weight != 1 else []
    return f"Rule: {'; '.join(parts)}"


def _verdict(result: Result, goal: Goal, possible: Winners, ask: FollowUp | None) -> list[str]:
    lines = [f"Winner: {', '.join(result.winners)}" + (" (tied)" if result.winners[1:] else "")]
    if goal.top and goal.top > 1:
        lines.append(f"Top {goal.top}: {', '.join(result.ranking[: goal.top])}")
    chosen = {1: result.winner, None: "an option ranked above it"}.get(goal.top, "one of those")
    assert result.max_regret is not None
    if result.max_regret == 0:
        meaning = f"Nothing can beat {chosen}."
    elif result.exact:
        meaning = f"{result.rival} could still finish that far ahead of {chosen}."
    else:
        meaning = "The solver ran out of time, so this is an upper bound."
    lines.append(f"Max regret: {counted(result.max_regret, 'point')}. {meaning}")
    doubt = "" if possible.exact else " (the solver ran out of time; some may be unable to win)"
    lines.append(f"Possible winners: {', '.join(possible)}{doubt}")
    if ask:
        return [*lines, f"Ask next: {ask.voter}, for the favourite of: {', '.join(ask.options)}"]
    return [*lines, "Ask next: nobody."]


def _is_known(rule: str) -> bool:
    return rule.endswith("approval") or rule.replace(" ", "-") in _RULES.split(", ")
