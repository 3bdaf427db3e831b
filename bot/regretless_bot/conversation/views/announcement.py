"""The 🏆 message, and the few words that stand for it elsewhere."""

from collections.abc import Mapping, Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import attendance, guests, ties
from regretless_bot.conversation.views.values import Button, Space, View, note_of, option_line
from regretless_bot.votes.model import Outcome, Reason, VoteState
from regretless_bot.wording import group, refusals, results, series
from regretless_bot.wording import ties as tie_words
from regretless_bot.wording.text import (
    Text,
    bold,
    clip,
    clip_apart,
    dotted,
    isolated,
    italic,
    joined,
    paragraphs,
    spaced,
)

_RANKING_SHARE = 0.5


def announcement(vote: VoteState, space: Space) -> View:
    """What was chosen, how sure that is, the ranking and the turnout. The rest is under Details."""
    outcome = vote.outcome
    assert outcome is not None
    if not outcome.standings:
        return _no_winner(vote, outcome)
    notes = [
        option
        for option in vote.options
        if option.name in vote.chosen[:3] and note_of(option) and not option.removed
    ]
    is_marked = vote.terms.is_approval and outcome.has_figures
    text = paragraphs(
        [spaced("🏆", bold(_headline(vote, space.share(0.12)))), clip(vote.title, 200)],
        [option_line(None, option, 120) for option in notes],
        [
            attendance.how_many(vote, outcome) if is_marked else "",
            spaced(_how_sure(vote, outcome), *_scope(vote, outcome)),
            spaced(*ties.account(vote, outcome)),
        ],
        _full_ranking(vote, outcome, space.share(_RANKING_SHARE)),
        [group.turnout(outcome.turnout, vote.size), guests.coverage(vote)],
    )
    has_details = not (outcome.is_small or outcome.is_estimate)
    details = [Button(group.DETAILS, intents.ShowDetails(vote.id))] if has_details else []
    return View(
        text, [ties.buttons(vote), [*details, Button(series.REPEAT, intents.Repeat(vote.id))]]
    )


def revision(vote: VoteState) -> View:
    """An edit of the result tells nobody, so a broken tie gets a few words of its own."""
    assert vote.outcome is not None
    heading = [bold(_headline(vote, 400)), clip(vote.title, 200)]
    return View(paragraphs(heading, ties.account(vote, vote.outcome)))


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


def ranking(outcome: Outcome, remarks: Mapping[str, Text], room: int) -> list[Text]:
    """A line for each option. Those that are level share a place."""
    standings = outcome.standings
    taken = sum(len(str(remark)) + 3 for remark in remarks.values())
    names = short_names(outcome, (room - taken) // len(standings) - 5)
    lines, place = [], 0
    for position, standing in enumerate(standings):
        place = place if standing.tied_with_previous else position + 1
        is_tied = any(each.tied_with_previous for each in standings[position : position + 2])
        start = f"{place}{'=' if is_tied else '.'} {names[standing.name]}"
        lines.append(dotted(start, remarks.get(standing.name, "")))
    return lines


def _named(outcome: Outcome, names: Sequence[str], room: int) -> str:
    short = short_names(outcome, room // max(len(names), 1) - 2)
    return ", ".join(short[name] for name in names)


def _headline(vote: VoteState, room: int) -> Text:
    outcome, winners = vote.outcome, vote.chosen
    assert outcome is not None
    names: Text = _named(outcome, sorted(winners) if outcome.is_small else winners, room)
    if not winners:
        names = group.NO_WINNER
    elif vote.is_tied:
        level = outcome.tie.left if outcome.tie else winners
        sure = sorted(name for name in winners if name not in level)
        share = room * len(level) // len(winners)
        names = (tie_words.BESIDE if sure else tie_words.TIE).format(
            chosen=_named(outcome, sure, room - share), names=_named(outcome, level, share)
        )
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


def _no_winner(vote: VoteState, outcome: Outcome) -> View:
    too_few = results.TOO_FEW_VOTED.format(turnout=outcome.turnout, needed=outcome.needed)
    why = too_few if outcome.turnout else results.NOBODY_VOTED
    text = paragraphs([bold(vote.title), why], results.REASONS[outcome.reason])
    return View(text, [[Button(group.REOPEN, intents.Reopen(vote.id))]])


def _how_sure(vote: VoteState, outcome: Outcome) -> Text:
    """One sentence, about the whole group."""
    if outcome.is_estimate:
        return results.ESTIMATE
    if not outcome.is_certain or outcome.unasked:
        if outcome.has_figures and outcome.chance is not None and not outcome.unasked:
            chance = f"{min(int(100 * outcome.chance), 99)}%"
            return results.LIKELY.format(percent=chance)
        return results.WITHIN_MARGIN if outcome.reason == Reason.THRESHOLD else results.COULD_CHANGE
    if outcome.absent_mattered:
        is_counted = vote.absent(outcome.turnout) is not None
        return results.ABSENT_MATTERED if is_counted else results.ABSENT_UNKNOWN
    if vote.is_tied:
        return tie_words.LEVEL if vote.places == 1 else tie_words.FOR_LAST_PLACE
    if outcome.tie and not outcome.may_tie:
        return tie_words.WAS_LEVEL
    if vote.terms.goal == "ranking" and not outcome.is_small:
        return results.ORDER_CERTAIN
    if outcome.may_tie and outcome.has_figures:
        return results.MAY_TIE.format(names=_named(outcome, outcome.may_tie[:10], 120))
    if outcome.unseated:
        return results.SEATS_CERTAIN
    if vote.places > 1:
        return results.SEATS_CERTAIN if vote.terms.is_proportional else results.TOP_CERTAIN
    return results.UNBEATABLE.format(name=_named(outcome, vote.chosen, 60))


def _scope(vote: VoteState, outcome: Outcome) -> list[Text]:
    """What an unusual result leaves out or rests on."""
    sentences: list[Text] = []
    if outcome.reason == Reason.OPTION_REMOVED:
        sentences.append(results.REASONS[outcome.reason])
    if outcome.unseated:
        sentences.append(results.STAY_EMPTY.format(count=len(outcome.unseated)))
    if outcome.unasked:
        left_out = _named(outcome, outcome.unasked[:10], 150) + "…" * (len(outcome.unasked) > 10)
        sentences.append(results.UNASKED.format(names=left_out))
    if vote.catalogue:
        sentences.append(results.COVERS_SHORTLIST)
    if vote.terms.additive:
        sentences.append(group.ASSUMES_ADDITIVE)
    if outcome.hides_ballots:
        why = refusals.TOO_FEW_FOR_FIGURES if outcome.is_small else refusals.FIGURES_WITHHELD
        sentences.append(why)
    elif outcome.unweighted_choice:
        is_sure = outcome.is_unweighted_certain
        change = series.TURNS_CHANGED if is_sure else series.TURNS_PROBABLY_CHANGED
        sentences.append(change.format(names=_named(outcome, outcome.unweighted_choice, 120)))
    elif outcome.is_weighted:
        sentences.append(series.TURNS_COUNTED)
    return sentences


def _full_ranking(vote: VoteState, outcome: Outcome, room: int) -> list[Text]:
    if outcome.is_small or (outcome.withheld and vote.terms.goal != "ranking"):
        return []  # Even a change of order says something about the few ballots that differ.
    standings = outcome.standings
    cannot = {
        standing.name: results.CANNOT.format(count=standing.cannot)
        for standing in standings
        if standing.cannot and outcome.has_figures
    }
    is_known = all(standing.certain for standing in standings)
    return ["" if is_known else italic(results.ESTIMATED_ORDER), *ranking(outcome, cannot, room)]
