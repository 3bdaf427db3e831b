"""The 🏆 message, and the few words that stand for it elsewhere."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import guests, named_ballots, rolls, ties
from regretless_bot.conversation.views.reports import section_blocks
from regretless_bot.conversation.views.values import Button, Space, View, note_of, option_line
from regretless_bot.votes import naming
from regretless_bot.votes.card_taps import key_of
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Outcome, Reason, VoteState
from regretless_bot.votes.reports import Row, Section
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Option
from regretless_bot.wording import group, motions, results, series, shares
from regretless_bot.wording import ties as tie_words
from regretless_bot.wording.text import (
    Clipped,
    OnPage,
    Text,
    bold,
    clip,
    clip_apart,
    dotted,
    isolated,
    joined,
    lines,
    paragraphs,
    spaced,
)

_HEADLINE_SHARE, _NAMES_SHARE, _RANKING_SHARE = 0.12, 0.2, 0.5
_MOST_PLACES = 50


class ResultScreen(NamedTuple):
    """What was chosen, how sure that is, the ranking and the turnout. The rest is under Details."""

    headline: Text
    """Empty if there is no winner."""
    account: Sequence[Text]
    noted: Sequence[Option] = ()
    """Chosen options that have a note."""
    sections: Sequence[Section] = ()
    turnout: Sequence[Text] = ()
    word: Text = ""
    """To its one reader."""


def result_screen(vote: VoteState, room: int, reader: int | None = None) -> ResultScreen:
    """`room` is for the whole of it."""
    outcome = vote.outcome
    assert outcome is not None
    if not _is_a_result(vote):
        too_few = results.TOO_FEW_VOTED.format(turnout=outcome.turnout, needed=outcome.needed)
        why = too_few if outcome.turnout else results.NOBODY_VOTED
        return ResultScreen("", [why, results.REASONS[outcome.reason]])
    kind = kind_of(vote)
    turnout = [
        group.turnout(outcome.turnout, vote.size),
        guests.coverage(vote),
        *rolls.on_result(vote),
    ]
    word = kind.word_to(vote, reader) if reader is not None and vote.has_member(reader) else ""
    share = _NAMES_SHARE if outcome.own else _HEADLINE_SHARE
    headline = _headline(vote, int(room * share))
    if report := kind.report(vote):
        headline = report.headline if report.in_short else headline
        account = [*report.sentences, kind.why_withheld(outcome)]
        return ResultScreen(headline, account, (), report.sections, turnout, word)
    rows = _shown_rows(vote, outcome, int(room * _RANKING_SHARE))
    is_known = all(standing.certain for standing in outcome.standings)
    return ResultScreen(
        headline,
        [
            kind.support(outcome) if outcome.has_figures else "",
            named_ballots.about_the_winner(vote, int(room * _NAMES_SHARE)),
            spaced(_how_sure(vote, outcome), *_scope(vote, outcome)),
            spaced(*ties.account(vote, outcome)),
        ],
        [o for o in vote.options if o.name in vote.chosen[:3] and note_of(o) and not o.removed],
        [Section("", rows, "" if is_known else results.ESTIMATED_ORDER)] if rows else [],
        turnout,
        word,
    )


def announcement(vote: VoteState, space: Space) -> View:
    result, outcome = result_screen(vote, space.message), vote.outcome
    assert outcome is not None
    if not result.headline:
        reopen = Button(group.REOPEN, intents.Reopen(vote.id))
        return View(lines(bold(vote.title), paragraphs(*result.account)), [[reopen]])
    # The table of who can come is in the order of the ranking, and takes its place.
    headline, sections = result.headline, () if naming.has_table(vote) else result.sections
    if (report := kind_of(vote).report(vote)) and report.in_short:
        headline, sections = report.first_line, ()
    text = paragraphs(
        [spaced("🏆", bold(headline)), clip(vote.title, 200)],
        [option_line(vote, None, option, 120) for option in result.noted],
        result.account,
        *section_blocks(sections, space.share(_RANKING_SHARE)),
    )
    said = named_ballots.in_a_chat(vote, space.share(0.8) - len(str(text)))
    text = paragraphs(text, said, result.turnout)
    has_details = not (outcome.hides_ballots or outcome.is_estimate)
    details = [Button(group.DETAILS, intents.ShowDetails(vote.id))] if has_details else []
    if not outcome.standings:
        details = [Button(group.REOPEN, intents.Reopen(vote.id))]
    repeat = Button(series.REPEAT, intents.Repeat(vote.id))
    if kind_of(vote).has_minutes:
        details.append(Button(motions.MINUTES, intents.Export(vote.id, "minutes")))
    rows = [*places_left(vote), ties.buttons(vote), [*details, repeat], rolls.receipt_button(vote)]
    return View(text, rows)


def places_left(vote: VoteState) -> list[list[Button]]:
    names = kind_of(vote).places_left(vote)[:_MOST_PLACES]
    keys = {option.name: key_of(option) for option in vote.options}
    return [
        [Button(shares.TAKE.format(name=isolated(short)), intents.TakePlace(vote.id, keys[name]))]
        for name, short in zip(names, clip_apart(names, 22), strict=True)
    ]


def withdrawal(vote: VoteState, space: Space) -> View:
    """It is not edited again, so it keeps no name that /forget would have to take out."""
    before = vote.title if kind_of(vote).names_people else announcement(vote, space).text
    return View(paragraphs(bold(results.WITHDRAWN), before))


def revision(vote: VoteState) -> View:
    """An edit of the result tells nobody, so a broken tie gets a few words of its own."""
    assert vote.outcome is not None
    heading = [bold(_headline(vote, 400)), clip(vote.title, 200)]
    return View(paragraphs(heading, ties.account(vote, vote.outcome)))


def verdict(vote: VoteState, room: int = 200) -> Text:
    """What was chosen, with every doubt that the result has about it, and whom it covers."""
    outcome = vote.outcome
    assert outcome is not None
    headline = _headline(vote, room) if _is_a_result(vote) else group.NO_WINNER
    return dotted(headline, group.turnout(outcome.turnout, vote.size))


def short_names(vote: VoteState, length: int) -> dict[str, Text]:
    """Of a result's options. Fit to stand in a line beside numbers."""
    assert vote.outcome is not None
    names = [standing.name for standing in vote.outcome.standings] + list(vote.outcome.unasked)
    pairs = zip(names, clip_apart(names, max(length, 8)), strict=True)
    return {name: label(vote, name, isolated(short)) for name, short in pairs}


def ranking(vote: VoteState, figures: Mapping[str, Text], room: int) -> list[Row]:
    """Options that are level share a place. Their names are cut to fit the `room`."""
    assert vote.outcome is not None
    standings, rows, place = vote.outcome.standings, [], 0
    taken = sum(len(str(figure)) + 3 for figure in figures.values())
    names = short_names(vote, (room - taken) // len(standings) - 5)
    for position, standing in enumerate(standings):
        place = place if standing.tied_with_previous else position + 1
        is_tied = any(each.tied_with_previous for each in standings[position : position + 2])
        rows.append(
            Row(
                names[standing.name],
                figures.get(standing.name, ""),
                state="chosen" if standing.name in vote.chosen else "",
                place=f"{place}{'=' if is_tied else '.'}",
            )
        )
    return rows


def _is_a_result(vote: VoteState) -> bool:
    return bool(vote.outcome and vote.outcome.standings) or kind_of(vote).reports_low_turnout


def _named(vote: VoteState, names: Sequence[str], room: int) -> Text:
    short = short_names(vote, room // max(len(names), 1) - 2)
    return joined(", ", (short[name] for name in names))


def _headline(vote: VoteState, room: int) -> Text:
    outcome, winners = vote.outcome, vote.chosen
    assert outcome is not None
    if report := kind_of(vote).report(vote):
        return Clipped(report.first_line, room)
    names: Text = _named(vote, sorted(winners) if outcome.is_small else winners, room)
    if not winners:
        names = group.NO_WINNER
    elif vote.is_tied:
        level = outcome.tie.left if outcome.tie else winners
        sure = sorted(name for name in winners if name not in level)
        share = room * len(level) // len(winners)
        names = (tie_words.BESIDE if sure else tie_words.TIE).format(
            chosen=_named(vote, sure, room - share), names=_named(vote, level, share)
        )
    doubts: list[Text] = []
    if not outcome.is_certain or outcome.unasked:
        doubts.append(results.NOT_CERTAIN)
    elif outcome.may_tie:
        doubts.append(results.MAY_BE_TIED)
    impossible = [s.name for s in outcome.standings if s.cannot == outcome.turnout]
    if impossible := [name for name in impossible if name in winners]:
        said = results.NOBODY_CAN if len(winners) == 1 else results.NOBODY_CAN_THESE
        doubts.append(said.format(names=_named(vote, impossible, 60)))
    return results.DOUBTED.format(names=names, doubts=joined("; ", doubts)) if doubts else names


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
        absent = results.ABSENT_MATTERED if is_counted else results.ABSENT_UNKNOWN
        if not (outcome.may_tie and outcome.has_figures):
            return absent
        level = results.MIGHT_HAVE_DRAWN.format(names=_named(vote, outcome.may_tie[:10], 120))
        return OnPage(absent, spaced(absent, level))
    if vote.is_tied:
        return tie_words.LEVEL if vote.places == 1 else tie_words.FOR_LAST_PLACE
    if outcome.tie and not outcome.may_tie:
        return tie_words.WAS_LEVEL
    if vote.terms.goal == "ranking" and not outcome.is_small:
        return results.ORDER_CERTAIN
    if outcome.may_tie and outcome.has_figures:
        return results.MAY_TIE.format(names=_named(vote, outcome.may_tie[:10], 120))
    if outcome.unseated:
        return results.SEATS_CERTAIN
    if vote.places > 1:
        return kind_of(vote).picks_are_certain
    return results.UNBEATABLE.format(name=_named(vote, vote.chosen, 60))


def _scope(vote: VoteState, outcome: Outcome) -> list[Text]:
    """What an unusual result leaves out or rests on."""
    sentences: list[Text] = []
    if outcome.reason == Reason.OPTION_REMOVED:
        sentences.append(results.REASONS[outcome.reason])
    if outcome.unseated:
        sentences.append(results.STAY_EMPTY.format(count=len(outcome.unseated)))
    if outcome.unasked:
        more = "…" if len(outcome.unasked) > 10 else ""
        left_out = joined("", [_named(vote, outcome.unasked[:10], 150), more])
        sentences.append(results.UNASKED.format(names=left_out))
    if scope := kind_of(vote).subject.scope(vote):
        sentences.append(scope)
    if vote.terms.additive:
        sentences.append(group.ASSUMES_ADDITIVE)
    if outcome.hides_ballots:
        sentences.append(kind_of(vote).why_withheld(outcome))
    elif outcome.unweighted_choice:
        is_sure = outcome.is_unweighted_certain
        change = series.TURNS_CHANGED if is_sure else series.TURNS_PROBABLY_CHANGED
        sentences.append(change.format(names=_named(vote, outcome.unweighted_choice, 120)))
    elif outcome.is_weighted:
        sentences.append(series.TURNS_COUNTED)
    return sentences


def _shown_rows(vote: VoteState, outcome: Outcome, room: int) -> list[Row]:
    if outcome.is_small or (outcome.withheld and vote.terms.goal != "ranking"):
        return []  # Even a change of order says something about the few ballots that differ.
    cannot = {s.name: results.CANNOT.format(count=s.cannot) for s in outcome.standings if s.cannot}
    return ranking(vote, cannot if outcome.has_figures else {}, room)
