"""A result's figures as bars and tables. It goes by the figures at hand, never by the kind."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

import htpy as h

from regretless import Result, Vote
from regretless.availability.result import AvailabilityResult
from regretless.counting.records import Count, Round
from regretless.explanation import HeadToHead, head_to_head
from regretless_bot.conversation.views.details import workings
from regretless_bot.platforms.web.components import Tone, bar, panel, stacked_bar, table
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.votes import outcomes
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.reports import Report, Row, Section
from regretless_bot.votes.slots import label
from regretless_bot.wording import charts, counts, group
from regretless_bot.wording import figures as words
from regretless_bot.wording.counts import figure
from regretless_bot.wording.text import Text, dotted, joined, lines, spaced

_RIVALS_SHOWN = 10
_MARKS: Mapping[Tone, Text] = {
    "good": charts.YES,
    "doubt": charts.IF_NEED_BE,
    "bad": charts.NO,
    "": charts.UNKNOWN,
}


class Workings(NamedTuple):
    details: Report
    result: Result | AvailabilityResult | None = None
    duels: Sequence[HeadToHead] = ()


def work_out(vote: VoteState, analysis: Analysis) -> Workings:
    """In a worker. Refused if the figures are withheld."""
    if report := kind_of(vote).details(*outcomes.as_counted(vote, analysis)):
        return Workings(report)
    details = Report(sentences=[workings(vote, analysis)])
    if not (vote.outcome and vote.outcome.has_figures):
        return Workings(details)
    engine = outcomes.counted(vote, analysis)
    if not isinstance(engine, Vote):
        return Workings(details, engine.result())
    result = engine.result()
    return Workings(details, result, () if result.count else head_to_head(engine.profile(), result))


def section(
    html: HtmlWriter, shown: Section, key: h.Node = None, bars: Sequence[h.Node] = ()
) -> h.Element:
    is_marked = any(row.mark is not None for row in shown.rows)
    key = key or (is_marked and _key(html, ("needed", words.NEEDED)))
    footnote = h.div(".hint.footnote")[html.text(shown.footnote)] if shown.footnote else None
    return panel(html, shown.title, rows_of(html, shown, bars), key, footnote, hint=shown.note)


def explained(html: HtmlWriter, shown: Section, details: Report) -> Section:
    """What the details say of one of its rows stands beside that row."""
    notes = {html.say(row.label): row.note for each in details.sections for row in each.rows}
    rows = [row._replace(note=row.note or notes.get(html.say(row.label), "")) for row in shown.rows]
    return shown._replace(rows=rows)


def rows_of(html: HtmlWriter, shown: Section, bars: Sequence[h.Node] = ()) -> h.Element:
    """`bars` take the place of the rows' own."""

    def own_bar(row: Row) -> h.Node:
        return row.bar is not None and bar(row.bar, row.up_to or 0, mark=row.mark)

    return h.ul(".rows")[
        [
            h.li(class_=row.state or None)[
                h.span(".rank")[row.place.replace("=", ".")] if row.place else None,
                h.bdi(".label")[html.say(row.label)],
                h.span(".figure")[html.say(row.figure)] if row.figure else None,
                drawn,
                h.small[html.say(note)] if (note := _note_of(row)) else None,
            ]
            for row, drawn in zip(shown.rows, bars or map(own_bar, shown.rows), strict=True)
        ]
    ]


def _note_of(row: Row) -> Text:
    return dotted(words.SHARED_PLACE if row.place.endswith("=") else "", row.note)


def ranking(html: HtmlWriter, vote: VoteState, plain: Section, found: Workings) -> h.Node:
    """`plain` has a row for each of the outcome's standings."""
    assert vote.outcome and found.result
    rows = {s.name: row for s, row in zip(vote.outcome.standings, plain.rows, strict=True)}
    result = found.result
    if isinstance(result, AvailabilityResult):
        return _marks(html, rows, result)
    if not (count := result.count):
        return [_scores(html, rows, plain.note, result), _duels(html, vote, result, found.duels)]
    caveats = spaced(*counts.caveats(count, is_certain=result.reason == "certain"))
    if count.rounds:
        return [_piles(html, rows, count, caveats), _rounds(html, rows, count)]
    ranked = Section(words.RANKING, plain.rows, lines(plain.note, caveats))
    return [section(html, ranked), _matrix(html, rows, count)]


def _key(html: HtmlWriter, *entries: tuple[str, Text]) -> h.Element:
    return h.p(".legend")[[h.span(class_=style or None)[html.say(text)] for style, text in entries]]


def _with_figure(row: Row, text: Text, share: float, up_to: float) -> Row:
    return row._replace(figure=text, note=row.figure, bar=share, up_to=up_to)


def _scores(html: HtmlWriter, rows: Mapping[str, Row], title: Text, result: Result) -> h.Element:
    ranges = result.score_ranges
    floor = min(0, *(low for low, _ in ranges.values()))
    whole = max(high for _, high in ranges.values()) - floor or 1

    def scored(row: Row, low: float, high: float) -> Row:
        text = group.points(round(high, 2))
        if low < high:
            text = words.RANGE.format(low=figure(low, 2), points=text)
        return _with_figure(row, text, (low - floor) / whole, (high - floor) / whole)

    is_open = any(low < high for low, high in ranges.values())
    key = is_open and _key(html, ("", charts.SURE), ("pale", charts.POSSIBLE))
    shown = [scored(row, *ranges[name]) for name, row in rows.items()]
    how = spaced(words.HOW_POINTS_WORK, words.WHY_A_RANGE if is_open else "")
    return section(html, Section(title or words.SCORES, shown, how), key)


def _marks(html: HtmlWriter, rows: Mapping[str, Row], result: AvailabilityResult) -> h.Element:
    shown, bars = [], []
    for name, row in rows.items():
        given = dict(zip(_MARKS, astuple(result.counts[name]), strict=True))
        total = sum(given.values()) or 1
        each = (joined(": ", [_MARKS[tone], figure(n, 2)]) for tone, n in given.items() if n)
        able = joined(" / ", [figure(given["good"] + given["doubt"], 2), figure(total, 2)])
        shown.append(row._replace(figure=able, note=dotted(*each)))
        bars.append(stacked_bar({tone: n / total for tone, n in given.items() if tone}))
    caveat = counts.poll_caveat(result.counts.values(), is_certain=True)
    caveat = caveat if result.reason == "certain" else words.WORST_CASE
    key = _key(html, *((tone, text) for tone, text in _MARKS.items() if tone))
    return section(html, Section(words.ANSWERS, shown, caveat), key, bars)


def _duels(
    html: HtmlWriter, vote: VoteState, result: Result, duels: Sequence[HeadToHead]
) -> h.Node:
    def side(name: str, count: float) -> h.Node:
        return [h.bdi[html.say(label(vote, name))], " ", h.strong[html.say(figure(count, 2))]]

    def drawn(duel: HeadToHead) -> h.Element:
        total = duel.for_winner + duel.for_rival + duel.tied + duel.unknown or 1
        won, lost = duel.for_winner / total, duel.for_rival / total
        others = (words.LIKED_ALIKE, duel.tied), (charts.UNKNOWN, duel.unknown)
        note = dotted(*(joined(": ", [text, figure(n, 2)]) for text, n in others if n))
        return h.li[
            h.span(".ours")[side(result.winner, duel.for_winner)],
            " ",
            h.span(".theirs")[side(duel.rival, duel.for_rival)],
            stacked_bar({"accent": won, "blank": 1 - won - lost, "": lost}),
            h.small[html.say(note)] if note else None,
        ]

    if not (duels and result.winner in vote.chosen):  # A tie may have gone to another.
        return None
    rows = h.ul(".rows.duels")[map(drawn, duels[:_RIVALS_SHOWN])]
    return panel(html, words.HEAD_TO_HEAD, rows, hint=words.WHO_PREFERS)


def _piles(html: HtmlWriter, rows: Mapping[str, Row], count: Count, note: Text) -> h.Element:
    """Each as it stood when its option was elected or left the count."""
    rounds = count.rounds
    needed = count.quota or sum(rounds[-1].votes.values()) / 2
    piles = {name: max(each.votes.get(name, 0) for each in rounds) for name in rows}
    whole = 1.1 * max(needed, *piles.values()) or 1  # So that the mark never falls on the edge.
    shown = [
        _with_figure(row, figure(pile, 2), rounds[0].votes[name] / whole, pile / whole)
        for (name, row), pile in zip(rows.items(), piles.values(), strict=True)
    ]
    mark = (charts.QUOTA if count.quota else charts.HALF).format(votes=figure(needed))
    key = _key(html, ("", charts.FIRST_CHOICES), ("pale", words.TRANSFERRED), ("needed", mark))
    marked = [row._replace(mark=needed / whole) for row in shown]
    return section(html, Section(words.VOTES, marked, note), key)


def _rounds(html: HtmlWriter, rows: Mapping[str, Row], count: Count) -> h.Node:
    def cell(name: str, this: Round) -> h.Node:
        votes = html.say(figure(this.votes[name], 2)) if name in this.votes else ""
        if name not in (*this.elected, this.excluded):
            return votes
        tone, fate = ("good", words.ELECTED) if name in this.elected else ("bad", words.OUT)
        return h.strong(class_=tone)[votes, " ", h.small[html.say(fate)]]

    columns = ["", *(str(number) for number, _ in enumerate(count.rounds, 1))]
    cells = (
        [h.bdi[html.say(row.label)], *(cell(name, each) for each in count.rounds)]
        for name, row in rows.items()
    )
    drawn = h.div(".counts")[table(html.say(words.ROUNDS), columns, cells)]
    return len(count.rounds) > 1 and panel(html, words.ROUNDS, drawn)


def _matrix(html: HtmlWriter, rows: Mapping[str, Row], count: Count) -> h.Element:
    duels = count.head_to_head

    def cell(name: str, rival: str) -> h.Node:
        if name == rival:
            return None
        votes, is_ahead = figure(duels[name][rival], 2), duels[name][rival] > duels[rival][name]
        return h.strong(".good")[html.say(votes)] if is_ahead else html.say(votes)

    names = {name: h.bdi[html.say(row.label)] for name, row in rows.items()}
    cells = ([names[name], *(cell(name, rival) for rival in rows)] for name in rows)
    drawn = h.div(".counts")[table(html.say(words.HEAD_TO_HEAD), ["", *names.values()], cells)]
    return panel(html, words.HEAD_TO_HEAD, drawn, hint=charts.DUELS)
