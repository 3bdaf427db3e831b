"""A count in lines that a sceptic can follow on a phone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass

from regretless import Result
from regretless.availability.result import AvailabilityResult
from regretless.counting.records import Count, Round
from regretless_bot.wording import counts as words
from regretless_bot.wording import marks
from regretless_bot.wording.counts import figure
from regretless_bot.wording.text import (
    Text,
    bold,
    clip_apart,
    isolated,
    joined,
    lines,
    listed,
    paragraphs,
    spaced,
)

_POLL_SIGNS = (*marks.SIGNS, "❔")


@dataclass(frozen=True)
class _Detail:
    name_length: int
    is_numbered: bool = False
    """Options are named once, and go by their place in the ranking after that."""
    most_listed: int | None = None
    """Transfers in a round, or rows of the head-to-head table after the winner's."""
    share: float = 1
    """Of the rounds, or of the winner's rivals."""


_FULLEST_FIRST = (
    _Detail(30),
    _Detail(16),
    *(_Detail(20, True, most) for most in (None, 4, 2)),
    *(_Detail(12, True, most) for most in (1, 0)),
    *(_Detail(12, True, 0, share / 10) for share in range(9, -1, -1)),
)


def count_details(
    result: Result | AvailabilityResult,
    room: int = 3300,
    label: Callable[[str, str], Text] = lambda name, short: short,
) -> Text:
    """The fullest account that takes at most `room` UTF-16 units in English, or else the shortest.

    A `Result` must be of a rule that has a count.
    """
    for detail in _FULLEST_FIRST:
        short = map(isolated, clip_apart(result.ranking, detail.name_length))
        names = dict(zip(result.ranking, short, strict=True))
        if isinstance(result, AvailabilityResult):
            text = _poll(result, {name: label(name, short) for name, short in names.items()})
        else:
            text = _count(result, names, detail)
        if len(str(text).encode("utf-16-le", "replace")) <= 2 * room:
            break
    return text


def _poll(result: AvailabilityResult, names: Mapping[str, Text]) -> Text:
    def row(name: str) -> Text:
        answers = zip(_POLL_SIGNS, astuple(result.counts[name]), strict=True)
        counts = spaced(*(joined("", [sign, figure(n, 2)]) for sign, n in answers if n))
        return joined(": ", [names[name], counts])

    is_certain = result.reason == "certain"
    notes = [words.poll_caveat(result.counts.values(), is_certain)]
    if len(result.winners) > 1:
        notes.append(words.POLL_TIED.format(names=_some(result.winners, names)))
    if result.may_tie:
        notes.append(words.POLL_MAY_TIE.format(names=_some(result.may_tie, names)))
    return paragraphs([marks.RULE, *notes], [marks.KEY, *map(row, result.ranking)])


def _some(options: Iterable[str], names: Mapping[str, Text]) -> Text:
    return listed([names[option] for option in options], 150)


def _count(result: Result, names: Mapping[str, str], detail: _Detail) -> Text:
    count = result.count
    assert count is not None
    caveats = spaced(*words.caveats(count, is_certain=result.reason == "certain"))
    legend: list[Text] = []
    if detail.is_numbered:
        numbers = {name: f"#{number}" for number, name in enumerate(result.ranking, 1)}
        first = count.rounds[0].votes if count.rounds else {}
        legend = [words.FIRST_CHOICES] if first else []
        for name, number in numbers.items():
            votes = figure(first[name]) if first else ""
            legend.append(joined(": ", [f"{number} {names[name]}", votes]))
        names = numbers
    body = _rounds(count, names, detail) if count.rounds else _duels(result, count, names, detail)
    is_shortened = detail.most_listed is not None
    return paragraphs(caveats, legend, *body, words.SHORTENED if is_shortened else "")


def _rounds(count: Count, names: Mapping[str, str], detail: _Detail) -> Iterator[Text]:
    quota = words.EXACT_QUOTA if count.has_exact_quota else words.QUOTA
    rule = quota if count.quota else words.MAJORITY_WINS
    yield lines(
        rule.format(ballots=figure(count.ballots), quota=figure(count.quota or 0)),
        words.BLANK.format(ballots=figure(count.blank)) if count.blank else "",
    )
    rounds, told = count.rounds, list[Text]()
    first = min(round(len(rounds) * (1 - detail.share)), len(rounds) - 1)
    if first:
        told.append(words.ROUNDS_LEFT_OUT.format(first=1, last=first))
    for number, this in enumerate(rounds[first:], first + 1):
        lost = rounds[min(number, len(rounds) - 1)].exhausted - this.exhausted
        passed = count.outright(this)
        steps = [
            *(_election(count, this, name, names) for name in passed),
            *_move(count, this, lost, names, detail),
            *(words.FILLS_SEAT.format(name=names[n]) for n in this.elected if n not in passed),
        ]
        by_votes = sorted(this.votes.items(), key=lambda pair: -pair[1])
        standing = joined(", ", (spaced(names[name], figure(votes)) for name, votes in by_votes))
        if not detail.is_numbered:
            yield lines(spaced(bold(words.ROUND.format(number=number)), standing), *steps)
            continue
        closing = f"{standing}." if number == len(rounds) > 1 else ""
        told.append(spaced(bold(words.BRIEF_ROUND.format(number=number)), closing, *steps))
    yield lines(*told)
    has_signs = detail.is_numbered and any(each.tied for each in rounds[first:])
    lost = rounds[-1].exhausted
    exhausted = words.EXHAUSTED.format(votes=figure(lost)) if lost else ""
    yield lines(words.TIE_KEY if has_signs else "", exhausted)


def _election(count: Count, this: Round, name: str, names: Mapping[str, str]) -> Text:
    why = words.REACHES_QUOTA if count.quota else words.HAS_MAJORITY
    votes, live = figure(this.votes[name]), figure(sum(this.votes.values()))
    return why.format(name=names[name], votes=votes, live=live)


def _move(
    count: Count, this: Round, lost: float, names: Mapping[str, str], detail: _Detail
) -> Iterator[Text]:
    if not (mover := this.excluded or this.surplus_of):
        return
    sign = words.TIE_SIGNS[this.tie_break] if this.tie_break and detail.is_numbered else ""
    votes = this.votes[mover] - (0 if this.excluded else count.quota or 0)
    move = words.EXCLUDED if this.excluded else words.SURPLUS
    yield move.format(name=names[mover] + sign, votes=figure(votes))
    if this.tie_break and not sign:
        tie = words.TIE_LISTED if this.tie_break == "listed order" else words.TIE_EARLIER
        yield tie.format(names=_some(this.tied, names))
    if detail.most_listed != 0:
        yield _transfers(this.transfers, lost, names, detail.most_listed)


def _transfers(
    gains: Mapping[str, float], lost: float, names: Mapping[str, str], most: int | None
) -> Text:
    largest = sorted(gains, key=lambda name: -gains[name])
    parts: list[Text] = [
        joined(" +", [names[name], figure(gains[name])]) for name in largest[:most]
    ]
    if rest := sum(gains[name] for name in largest[len(parts) :]):
        parts.append(words.TO_OTHERS.format(votes=figure(rest)))
    if round(lost, 5):  # A paper cut into thirds loses a little, which it regains as halves.
        change = words.TO_EXHAUSTED if lost > 0 else words.FROM_ROUNDING
        parts.append(change.format(votes=figure(abs(lost))))
    return spaced("→", joined(", ", parts)) if parts else ""


def _duels(
    result: Result, count: Count, names: Mapping[str, str], detail: _Detail
) -> Iterator[Text]:
    """Each option against those ranked below it. A short account keeps the leaders' rows."""

    def row(table: Mapping[str, Mapping[str, float]], name: str, rivals: Sequence[str]) -> Text:
        scores = {b: joined("–", map(figure, (table[name][b], table[b][name]))) for b in rivals}
        duels = joined(", ", (spaced(names[rival], score) for rival, score in scores.items()))
        return words.DUELS_OF.format(name=names[name], duels=duels)

    ranking, duels = result.ranking, count.head_to_head
    most = len(ranking) if detail.most_listed is None else detail.most_listed + 1
    below = {name: ranking[at + 1 :] for at, name in enumerate(ranking[:-1][:most])}
    below = {
        name: rivals[: max(round(len(rivals) * detail.share), 1)] for name, rivals in below.items()
    }
    if all(votes > duels[rival][result.winner] for rival, votes in duels[result.winner].items()):
        yield words.BEATS_ALL.format(name=names[result.winner])
    yield lines(words.DUELS, *(row(duels, name, rivals) for name, rivals in below.items()))
    unbeaten = {a: [b for b in below[a] if duels[a][b] <= duels[b][a]] for a in below}
    if chains := [row(count.paths, name, rivals) for name, rivals in unbeaten.items() if rivals]:
        yield lines(words.PATHS, *chains)
    yield lines(*(words.TIED.format(names=_some(tie, names)) for tie in result.ties[:most]))
