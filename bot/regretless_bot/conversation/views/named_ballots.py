"""Who said what, in a vote with open ballots: as values, and laid out for a chat."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from regretless_bot.votes import naming
from regretless_bot.votes.ballots import Ballot, numbers_of
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.members import Mark
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import labels
from regretless_bot.wording import marks
from regretless_bot.wording import naming as words
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Clipped, OnPage, Text, bold, dotted, joined, lines, spaced

_LONGEST_BALLOT = 200


class Voter(NamedTuple):
    name: Text
    ballot: Ballot


def voters(vote: VoteState) -> list[Voter]:
    """By name. None at all where ballots are secret, or not on show yet."""
    if not naming.are_on_show(vote):
        return []
    everyone = (
        Voter(
            spaced(naming.name_of(vote, person), _weight(vote.members[person].votes)),
            Ballot.of(vote, person),
        )
        for person in naming.in_order(vote, vote.members)
    )
    return [voter for voter in everyone if voter.ballot.counts]


def _weight(votes: float) -> Text:
    return "" if votes == 1 else Figure(f"×{votes:.10g}")


def by_mark(everyone: Sequence[Voter], option: int) -> Mapping[Mark | None, list[Text]]:
    """Under None are those who didn't say."""
    found: dict[Mark | None, list[Text]] = {
        Mark.NO: [],
        Mark.IF_NEED_BE: [],
        None: [],
        Mark.YES: [],
    }
    for name, ballot in everyone:
        found[ballot.marks.get(option)].append(name)
    return found


def by_tick(vote: VoteState, everyone: Sequence[Voter]) -> list[tuple[Text, list[Text]]]:
    """Each option that was ticked, and by whom."""
    ticked = (by_mark(everyone, option)[Mark.YES] for option in vote.live)
    return [pair for pair in zip(labels(vote, vote.live), ticked, strict=True) if pair[1]]


def in_order_of_result(vote: VoteState) -> Sequence[int]:
    return numbers_of(vote, [s.name for s in vote.outcome.standings]) if vote.outcome else vote.live


def about_the_winner(vote: VoteState, room: int) -> Text:
    """Who can't come, and who can."""
    chosen = [option for option in vote.live if vote.options[option].name in vote.chosen]
    if len(chosen) != 1 or not naming.has_table(vote):
        return ""
    headings = words.COMING if vote.options[chosen[0]].slot else words.ACCEPTING
    said: list[Text] = []
    for mark, names in by_mark(voters(vote), chosen[0]).items():
        if names:
            line = headings[-1 if mark is None else mark].format(names=_some(names, room // 2))
            said.append(OnPage(spaced(words.sign(mark), line), line))
            room -= len(str(line))
    return lines(*said)


def in_a_chat(vote: VoteState, room: int) -> Text:
    """What does not fit is counted, and left to the export."""
    if not (everyone := voters(vote)):
        return ""
    layouts = {"by voter": _by_voter, "by option": _by_tick, "in a table": _table}
    rows = layouts[kind_of(vote).lists_names]
    shown: list[Text] = []
    for row in rows(vote, everyone, room):
        if (room := room - len(str(row)) - 1) < 0:
            shown.append(the_rest(vote))
            break
        shown.append(row)
    return lines(bold(words.SO_FAR if vote.is_open else words.WHO_SAID_WHAT), *shown)


def the_rest(vote: VoteState) -> Text:
    return words.REST_IN_EXPORT if vote.outcome and kind_of(vote).shows_ballots else "…"


def _by_voter(vote: VoteState, everyone: Sequence[Voter], room: int) -> Iterator[Text]:
    for name, ballot in everyone:
        yield joined(": ", [name, Clipped(kind_of(vote).in_brief(vote, ballot), _LONGEST_BALLOT)])


def _by_tick(vote: VoteState, everyone: Sequence[Voter], room: int) -> Iterator[Text]:
    ticked = by_tick(vote, everyone)
    for name, who in ticked:
        yield joined(": ", [Clipped(name, 40), _some(who, room // len(ticked) - 45)])


def _table(vote: VoteState, everyone: Sequence[Voter], room: int) -> Iterator[Text]:
    """A phone has no room for a grid, so each option names those for whom it is not fine."""
    options = in_order_of_result(vote)
    names = [Clipped(name, 40) for name in labels(vote, options)]
    columns = [by_mark(everyone, option) for option in options]
    yield (voted := spaced("👥", _some([each.name for each in everyone], room // 4)))
    groups = sum(
        bool(who) for column in columns for mark, who in column.items() if mark != Mark.YES
    )
    taken = len(str(voted)) + sum(len(str(name)) + 10 for name in names)
    each = (room - taken) // max(groups, 1) - 6
    for name, column in zip(names, columns, strict=True):
        fine = len(column[Mark.YES])
        others = (
            spaced(words.sign(mark), _some(who, each))
            for mark, who in column.items()
            if who and mark != Mark.YES
        )
        count = words.EVERYONE if fine == len(everyone) > 1 else str(fine)
        yield joined(": ", [name, dotted((fine and spaced(marks.SIGNS[0], count)) or "", *others)])


def _some(names: Sequence[Text], room: int) -> Text:
    """As many as fit, and how many more there are."""
    shown: list[Text] = []
    for name in names:
        if (room := room - len(str(name)) - 2) < 0:
            break
        shown.append(name)
    more = len(names) - len(shown)
    return spaced(joined(", ", shown), f"{'+' if shown else ''}{more}" if more else "")
