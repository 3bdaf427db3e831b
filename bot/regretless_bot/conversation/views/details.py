"""The view behind the Details button: a result's figures, and how it came about."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from regretless import Vote
from regretless.explanation import Explanation, HeadToHead, explain
from regretless_bot.conversation.views.announcement import ranking, short_names
from regretless_bot.conversation.views.count_details import count_details
from regretless_bot.conversation.views.reports import section_blocks
from regretless_bot.conversation.views.values import View
from regretless_bot.votes import outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Outcome, Reason, Standing, VoteState
from regretless_bot.votes.reports import Section
from regretless_bot.votes.slots import label
from regretless_bot.wording import group, results, rolls, series
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    joined,
    listed,
    paragraphs,
    spaced,
)

_RIVALS_SHOWN = 10
_DOUBTS_SHOWN = 6
_CAMPS_SHOWN = 4
_ROOM_FOR_NAMES = 500
_ROOM_FOR_SCORES = 1100
_ROOM_FOR_A_COUNT = 3000
_ROOM_ON_A_PAGE = 100_000


def details(vote: VoteState, analysis: Analysis) -> View:
    heading = bold(results.DETAILS.format(title=clip(vote.title, 200)))
    return View(paragraphs(heading, workings(vote, analysis, _ROOM_FOR_A_COUNT)))


def workings(vote: VoteState, analysis: Analysis, room: int = _ROOM_ON_A_PAGE) -> Text:
    """Refused if the figures are withheld. Those of a vote with turns are without its weights."""
    if report := kind_of(vote).details(*outcomes.as_counted(vote, analysis)):
        return paragraphs(report.sentences, *section_blocks(report.sections, room))
    engine, outcome = outcomes.counted(vote, analysis), vote.outcome
    assert outcome is not None
    about = [
        spaced(_ending(vote, outcome), kind_of(vote).rule_in_details(vote, outcome)),
        _weighing(outcome),
        _camps(vote, outcome) if outcome.has_figures else "",
    ]
    if not isinstance(engine, Vote) or outcome.max_regret is None:
        count = count_details(engine.result(), _ROOM_FOR_A_COUNT, partial(label, vote))
        return paragraphs(about, count)
    names = short_names(vote, min(_ROOM_FOR_NAMES // len(outcome.standings), 40))
    figures = []
    if outcome.has_figures:
        scores = {each.name: _score(each) for each in outcome.standings}
        table = Section("", ranking(vote, scores, _ROOM_FOR_SCORES))
        figures = [
            [*section_blocks([table], _ROOM_FOR_SCORES), spaced(*_key(outcome.standings))],
            [
                _regret(outcome),
                *_worst_cases(engine, vote.places, names),
                _passed_over(outcome, vote.places, names),
            ],
        ]
    return paragraphs(about, *figures, *_comparisons(vote, explain(engine), names))


def _weighing(outcome: Outcome) -> Text:
    if outcome.votes_cast is None:
        return series.WITHOUT_WEIGHTS if outcome.is_weighted else ""
    return rolls.WITHOUT_TURNS if outcome.is_weighted else rolls.COUNTS_VOTES


def _ending(vote: VoteState, outcome: Outcome) -> Text:
    was_hurried = vote.is_deciding and outcome.absent_mattered
    if was_hurried and outcome.reason in (Reason.CERTAIN, Reason.NOBODY_LEFT):
        return results.DECIDED_EARLY
    return results.REASONS[outcome.reason]


def _camps(vote: VoteState, outcome: Outcome) -> Text:
    camps, names = outcome.camps[:_CAMPS_SHOWN], short_names(vote, 30)
    return joined(", ", (results.CAMP.format(count=n, name=names[name]) for n, name in camps))


def _score(standing: Standing) -> Text:
    is_known = standing.lowest == standing.highest
    score = f"{round(standing.score, 2):g}" if is_known else f"~{standing.score:.1f}"
    return Figure(f"{score} ✓" if standing.certain else score)


def _at_most(points: float) -> Text:
    """Rounded up, so that a bound stays one."""
    return group.points(math.ceil(round(100 * points, 6)) / 100 or 0.01)


def _passed_over(outcome: Outcome, count: int, names: Mapping[str, Text]) -> Text:
    """Of a chosen option, if one listed below it has a higher expected score."""
    for place, standing in enumerate(outcome.standings[:count]):
        best = max(outcome.standings[place:], key=lambda other: round(other.score, 1))
        if best is not standing:
            return results.SAFER.format(name=names[standing.name], rival=names[best.name])
    return ""


def _regret(outcome: Outcome) -> Text:
    if not outcome.max_regret:
        return results.REGRET_ZERO
    template = results.REGRET_EXACT if outcome.exact else results.REGRET_BOUND
    return template.format(points=_at_most(outcome.max_regret))


def _worst_cases(engine: Vote, count: int, names: Mapping[str, Text]) -> list[Text]:
    """For each chosen option, against those that were not chosen. The most doubtful come first."""
    order = [name for name in names if name in engine.options]
    cases = [
        (*max((engine.pairwise_regret(name, rival) or 0, rival) for rival in order[count:]), name)
        for name in order[:count]
        if order[count:]
    ]
    sentences: list[Text] = []
    for gap, rival, name in sorted(cases, key=lambda case: -case[0])[:_DOUBTS_SHOWN]:
        if gap > 0:
            sentence = results.WORST_CASE.format(points=_at_most(gap))
        elif gap == 0:
            sentence = results.LEVEL_AT_WORST
        else:
            margin = group.points(int(round(-100 * gap, 6)) / 100)
            sentence = results.SAFE_MARGIN.format(points=margin)
        sentences.append(sentence.format(name=names[name], rival=names[rival]))
    return sentences


def _comparisons(
    vote: VoteState, explanation: Explanation, names: Mapping[str, Text]
) -> list[list[Text]]:
    def named(options: Sequence[str]) -> Text:
        return listed([names[name] for name in options], 100)

    winner = names[explanation.winner]
    duels: list[Text] = [results.HEAD_TO_HEAD.format(name=winner)]
    duels += [_duel(duel, names[duel.rival]) for duel in explanation.head_to_head[:_RIVALS_SHOWN]]
    if explanation.beaten_by:
        rule, rivals = Clipped(group.rule_name(vote.terms.rule), 60), named(explanation.beaten_by)
        duels.append(results.LOSES_HEAD_TO_HEAD.format(rivals=rivals, name=winner, rule=rule))
    verdicts: list[Text] = [results.OTHER_RULES if vote.places == 1 else results.FIRST_BY_OTHERS]
    for verdict in explanation.other_rules:
        template = results.RULE_PICKS if len(verdict.winners) == 1 else results.RULE_TIES
        if verdict.winners == (explanation.winner,):
            template = results.RULE_AGREES
        line = template.format(rule=group.rule_name(verdict.rule), names=named(verdict.winners))
        verdicts.append(line if verdict.certain else spaced(line, results.BEST_GUESS))
    return [duels, verdicts]


def _duel(duel: HeadToHead, rival: Text) -> Text:
    parts = [results.VERSUS.format(rival=rival, wins=duel.for_winner, losses=duel.for_rival)]
    parts += [results.TIED_COUNT.format(count=duel.tied)] if duel.tied else []
    parts += [results.UNKNOWN_COUNT.format(count=duel.unknown)] if duel.unknown else []
    return joined(", ", parts)


def _key(standings: tuple[Standing, ...]) -> Sequence[Text]:
    """What the signs beside the scores mean."""
    certain = [standing.certain for standing in standings]
    some = results.SOME_CERTAIN if any(certain) else results.NONE_CERTAIN
    is_estimated = any(standing.lowest != standing.highest for standing in standings)
    every = results.ALL_CERTAIN_BUT_DRAWS if is_estimated else results.ALL_CERTAIN
    return [
        every if all(certain) else some,
        results.SCORES_ESTIMATED if is_estimated else "",
        results.TIE_ORDER if any(s.tied_with_previous for s in standings) else "",
    ]
