"""The 🏆 message, and the few words that stand for it elsewhere."""

import math
from collections.abc import Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import attendance, guests
from regretless_bot.conversation.views.values import Button, Space, View, option_line
from regretless_bot.votes.model import Outcome, Reason, Standing, VoteState
from regretless_bot.wording import counts, group, marks, results, series
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    clip_apart,
    dotted,
    isolated,
    joined,
    paragraphs,
    spaced,
)

_RANKING_SHARE = 0.5
_CAMPS_SHOWN = 4
_DECIDED = (Reason.CERTAIN, Reason.NOBODY_LEFT)
_POINTS_SHOWN = 10


def announcement(vote: VoteState, space: Space) -> View:
    outcome = vote.outcome
    assert outcome is not None
    if not outcome.standings:
        return _no_winner(vote, outcome, space)
    camps = [
        results.CAMP.format(count=size, name=isolated(clip(name, 30)))
        for size, name in outcome.camps[:_CAMPS_SHOWN]
        if outcome.has_figures
    ]
    notes = [
        option
        for option in vote.options
        if option.name in vote.chosen[:3] and option.note and not option.removed
    ]
    is_marked = vote.terms.is_approval and outcome.has_figures
    text = paragraphs(
        [spaced("🏆", bold(_headline(vote, space.share(0.12)))), clip(vote.title, 200)],
        [option_line(None, option, 120) for option in notes],
        [
            attendance.how_many(vote, outcome) if is_marked else "",
            spaced(*_guarantee(vote, outcome), *_caveats(vote, outcome)),
        ],
        [*_ranking(vote, outcome, space.share(_RANKING_SHARE)), marks.KEY if is_marked else ""],
        [
            joined(", ", camps),
            _coverage(vote, outcome),
            guests.coverage(vote),
            _ending(vote, outcome),
        ],
    )
    actions = {intents.ShowDetails: group.DETAILS, intents.Repeat: series.REPEAT}
    return View(text, [[Button(label, intent(vote.id)) for intent, label in actions.items()]])


def verdict(vote: VoteState, room: int = 200) -> Text:
    """What was chosen, with every doubt that the result has about it, and whom it covers."""
    outcome = vote.outcome
    assert outcome is not None
    headline = _headline(vote, room) if outcome.standings else group.NO_WINNER
    return dotted(headline, group.turnout(outcome.turnout, vote.size))


def short_names(outcome: Outcome, length: int) -> dict[str, str]:
    """Fit to stand in a line beside numbers."""
    names = [standing.name for standing in outcome.standings] + list(outcome.unasked)
    return dict(zip(names, map(isolated, clip_apart(names, max(length, 8))), strict=True))


def at_most(points: float) -> Text:
    """Rounded up, so that a bound stays one."""
    return group.points(math.ceil(round(100 * points, 6)) / 100 or 0.01)


def _named(outcome: Outcome, names: Sequence[str], room: int) -> str:
    short = short_names(outcome, room // max(len(names), 1) - 2)
    return ", ".join(short[name] for name in names)


def _headline(vote: VoteState, room: int) -> Text:
    outcome, winners = vote.outcome, vote.chosen
    assert outcome is not None
    names: Text = _named(outcome, winners, room)
    if len(winners) > vote.places:
        names = results.TIE.format(names=names)
    doubts: list[Text] = []
    if not outcome.is_certain or outcome.unasked:
        doubts.append(results.NOT_CERTAIN)
    elif outcome.may_tie:
        doubts.append(results.MAY_BE_TIED)
    impossible = [s.name for s in outcome.standings if s.cannot == outcome.turnout]
    if impossible := [name for name in impossible if name in winners]:
        said = results.NOBODY_CAN if len(winners) == 1 else results.NOBODY_CAN_THESE
        doubts.append(said.format(names=_named(outcome, impossible, 60)))
    return results.DOUBTED.format(names=names, doubts=joined("; ", doubts)) if doubts else names


def _no_winner(vote: VoteState, outcome: Outcome, space: Space) -> View:
    shortlist = []
    if not outcome.turnout:
        why = results.NOBODY_VOTED
    elif outcome.turnout < outcome.needed:
        why = results.TOO_FEW_VOTED.format(turnout=outcome.turnout, needed=outcome.needed)
    else:
        why, room = results.SHORTLIST_UNRANKED, space.for_list // max(len(vote.live), 1)
        shortlist = [option_line(n, vote.options[i], room) for n, i in enumerate(vote.live, 1)]
    text = paragraphs([bold(vote.title), why], shortlist, results.REASONS[outcome.reason])
    return View(text, [[Button(group.REOPEN, intents.Reopen(vote.id))]])


def _guarantee(vote: VoteState, outcome: Outcome) -> list[Text]:
    is_settled = outcome.is_certain
    if not (is_settled or outcome.has_figures):
        return [results.COULD_CHANGE]
    if not is_settled and outcome.max_regret is None:
        return [results.COULD_CHANGE, counts.UNFINISHED]
    claim = (
        attendance.claim(outcome)
        if vote.terms.is_approval and outcome.has_figures
        else _claim(vote, outcome)
    )
    scope = results.AMONG_VOTERS if outcome.absent_mattered else results.FOR_EVERYONE
    sentences: list[Text] = [
        (results.AMONG_COUNTED if outcome.unasked else scope).format(claim=claim)
    ]
    if len(vote.chosen) > vote.places:
        sentences.append(results.TIE_LISTED)
    if is_settled and outcome.may_tie:
        sentences.append(results.MAY_TIE.format(names=_named(outcome, outcome.may_tie[:10], 120)))
    if not is_settled and outcome.chance is not None:
        sentences.append(results.LIKELY.format(percent=f"{min(int(100 * outcome.chance), 99)}%"))
    return sentences


def _claim(vote: VoteState, outcome: Outcome) -> Text:
    is_settled = outcome.is_certain
    if vote.terms.goal == "ranking":
        claim = results.ORDER_CERTAIN if is_settled else results.ORDER_AT_MOST
    elif vote.places > 1 and vote.terms.is_proportional:
        claim = results.SEATS_CERTAIN
    elif vote.places > 1:
        claim = results.TOP_CERTAIN if is_settled else results.TOP_AT_MOST
    elif is_settled:
        claim = results.UNBEATABLE if len(outcome.winners) == 1 else results.UNBEATABLE_TIE
    else:
        claim = results.AT_MOST_BEHIND
    name = _named(outcome, outcome.winners[:1], 60)
    return claim.format(name=name, points=at_most(outcome.max_regret or 0), count=vote.places)


def _caveats(vote: VoteState, outcome: Outcome) -> list[Text]:
    sentences: list[Text] = []
    first, count = outcome.standings[0], vote.places
    if outcome.tie_decided and len(vote.chosen) == count and outcome.has_figures:
        sentences.append(results.TIE_IN_COUNT)
    if count > 1 and not (first.certain or vote.terms.is_proportional) and outcome.has_figures:
        sentences.append(results.FIRST_IS_ESTIMATE)
    if 1 < count < len(outcome.standings) and outcome.standings[count].tied_with_previous:
        sentences.append(results.LAST_PLACE_TIED)
    if (passed := _passed_over(outcome, count)) and outcome.has_figures:
        names = short_names(outcome, 40)
        sentences.append(results.SAFER.format(name=names[passed[0]], rival=names[passed[1]]))
    if outcome.unasked:
        left_out = _named(outcome, outcome.unasked[:10], 150) + "…" * (len(outcome.unasked) > 10)
        sentences.append(results.UNASKED.format(names=left_out))
    if vote.catalogue:
        sentences.append(results.COVERS_SHORTLIST)
    if vote.terms.additive:
        sentences.append(group.ASSUMES_ADDITIVE)
    if outcome.hides_ballots:
        sentences.append(results.WITHHELD)
    elif outcome.unweighted_choice:
        is_sure = outcome.is_unweighted_certain
        change = series.TURNS_CHANGED if is_sure else series.TURNS_PROBABLY_CHANGED
        sentences.append(change.format(names=_named(outcome, outcome.unweighted_choice, 120)))
    elif outcome.is_weighted:
        sentences.append(series.TURNS_COUNTED)
    return sentences


def _passed_over(outcome: Outcome, count: int) -> tuple[str, str] | None:
    """A chosen option, and one listed below it with a higher expected score."""
    for place, standing in enumerate(outcome.standings[:count]):
        best = max(outcome.standings[place:], key=lambda other: round(other.score, 1))
        if best is not standing:
            return standing.name, best.name
    return None


def _ranking(vote: VoteState, outcome: Outcome, room: int) -> list[Text]:
    standings = outcome.standings
    if outcome.withheld and vote.terms.goal != "ranking":
        return []  # Even a change of order says something about the few ballots that differ.
    figures = [_figures(vote, s) if outcome.has_figures else "" for s in standings]
    names = short_names(outcome, (room - sum(len(str(f)) + 8 for f in figures)) // len(figures))
    lines, place = [], 0
    for position, standing in enumerate(standings):
        place = place if standing.tied_with_previous else position + 1
        is_tied = any(each.tied_with_previous for each in standings[position : position + 2])
        start = f"{place}{'=' if is_tied else '.'} {names[standing.name]}"
        lines.append(dotted(start, figures[position]))
    return lines


def _figures(vote: VoteState, standing: Standing) -> Text:
    if vote.terms.is_approval:
        return attendance.figures(standing)
    cannot = results.CANNOT.format(count=standing.cannot) if standing.cannot else ""
    if vote.outcome and vote.outcome.max_regret is None:
        is_elected = vote.terms.is_proportional and standing.name in vote.chosen
        return dotted(results.ELECTED if is_elected else "", cannot)
    is_known = standing.lowest == standing.highest
    score = f"{round(standing.score, 2):g}" if is_known else f"~{standing.score:.1f}"
    return dotted(Figure(score + " ✓" * standing.certain), cannot)


def _coverage(vote: VoteState, outcome: Outcome) -> Text:
    turnout, absent = group.turnout(outcome.turnout, vote.size), vote.absent(outcome.turnout)
    if absent == 0:
        return turnout
    others = results.ABSENT_MATTERED if outcome.absent_mattered else results.ABSENT_HARMLESS
    return joined(". ", [turnout, results.ABSENT_UNKNOWN if absent is None else others])


def _ending(vote: VoteState, outcome: Outcome) -> Text:
    reason, rule = results.REASONS[outcome.reason], Clipped(group.rule_name(vote.terms.rule), 40)
    if vote.is_deciding and outcome.reason in _DECIDED and outcome.absent_mattered:
        reason = results.DECIDED_EARLY
    if vote.terms.is_approval:
        return spaced(reason, marks.RULE, "" if outcome.is_certain else marks.BY_WORST_CASE)
    if outcome.points and len(outcome.standings) < len(vote.options):
        points = [f"{each:g}" for each in outcome.points]
        if len(points) > _POINTS_SHOWN:
            points[_POINTS_SHOWN - 2 : -1] = "…"
        return spaced(reason, results.POINTS_USED.format(points=", ".join(points)))
    return spaced(reason, results.RULE_USED.format(rule=rule))
