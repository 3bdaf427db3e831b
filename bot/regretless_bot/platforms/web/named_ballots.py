"""Who said what, as a table. Its page must use "named"."""

from collections.abc import Sequence
from dataclasses import replace

import htpy as h

from regretless_bot.conversation.views import named_ballots as said
from regretless_bot.platforms.web.components import panel, table
from regretless_bot.platforms.web.markup import HtmlWriter, drawn
from regretless_bot.votes import naming
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.members import Mark
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import SlotLabel, labels
from regretless_bot.wording import naming as words
from regretless_bot.wording import web
from regretless_bot.wording.text import Text, joined

_MOST_ROWS, _MOST_CELLS = 200, 2000
_SIGNS: dict[Mark | None, tuple[str, str, Text]] = {
    Mark.YES: ("✓", "good", web.MARKS[Mark.YES]),
    Mark.IF_NEED_BE: ("?", "doubt", web.MARKS[Mark.IF_NEED_BE]),
    Mark.NO: ("✕", "bad", web.MARKS[Mark.NO]),
    None: ("–", "", words.UNSAID),
}


def section(html: HtmlWriter, vote: VoteState) -> h.Element | None:
    if not (everyone := said.voters(vote)):
        return None
    has_slots, has_table = kind_of(vote).subject.has_slots, naming.has_table(vote)
    heading = words.WHO_CAN_COME if has_slots and has_table else words.WHO_SAID_WHAT
    shown = everyone[: min(_MOST_CELLS // len(vote.live), _MOST_ROWS)]
    rows: list[list[h.Node]]
    if has_table:
        content = _grid(html, vote, everyone, shown, html.say(heading))
    elif kind_of(vote).lists_names == "by voter":
        rows = [
            [h.bdi[html.say(name)], html.say(kind_of(vote).in_brief(vote, ballot))]
            for name, ballot in shown
        ]
        content = table(html.say(heading), [], rows)
    else:
        ticks, shown = said.by_tick(vote, everyone), everyone
        rows = [[html.say(option), html.say(joined(", ", names))] for option, names in ticks]
        content = table(html.say(heading), [], rows)
    rest = h.p(".hint")[html.say(said.the_rest(vote))] if len(shown) < len(everyone) else None
    return h.div(".named")[panel(html, heading, content, rest)]


def _headings(vote: VoteState, options: Sequence[int]) -> list[Text]:
    """A column is narrow, so times go without their ends if their starts tell them apart."""
    names = labels(vote, options)
    if len({name.slot.start for name in names if isinstance(name, SlotLabel)}) < len(names):
        return names
    return [
        replace(name, slot=replace(name.slot, end=None))
        if isinstance(name, SlotLabel) and not name.slot.is_all_day
        else name
        for name in names
    ]


def _grid(
    html: HtmlWriter,
    vote: VoteState,
    everyone: Sequence[said.Voter],
    shown: Sequence[said.Voter],
    label: str,
) -> h.Node:
    """The best option comes first once there is a result, so that a phone need not scroll."""
    options = said.in_order_of_result(vote)
    cells = {
        mark: drawn([h.span(class_=["sign", tone], role="img", aria_label=html.say(meaning))[sign]])
        for mark, (sign, tone, meaning) in _SIGNS.items()
    }
    columns = [
        h.span(class_={"chosen": vote.options[option].name in vote.chosen})[html.say(name)]
        for option, name in zip(options, _headings(vote, options), strict=True)
    ]
    able = [
        h.strong[sum(each.ballot.marks.get(option, Mark.NO) != Mark.NO for each in everyone)]
        for option in options
    ]
    rows: list[list[h.Node]] = [
        [h.bdi[html.say(name)], *(cells[ballot.marks.get(option)] for option in options)]
        for name, ballot in shown
    ]
    total = html.say(words.OUT_OF.format(count=len(everyone)))
    key = [h.span[h.span(aria_hidden="true")[cells[m]], html.say(web.MARKS[m])] for m in Mark]
    return [
        h.div(".marks")[table(label, [None, *columns], [*rows, [total, *able]])],
        h.p(".hint.key")[key],
    ]
