"""A member's screen as a chat message, with its buttons."""

from regretless_bot.conversation.views.announcement import announcement
from regretless_bot.conversation.views.ballot_screen import (
    Marks,
    Pair,
    Picks,
    answer,
    screen_of,
    tick,
)
from regretless_bot.conversation.views.option_buttons import keyboard, option_rows
from regretless_bot.conversation.views.values import Button, Rows, Space, View, own_time
from regretless_bot.limits import MAX_TITLE
from regretless_bot.votes.kinds import TickList, kind_of
from regretless_bot.votes.layout import OPTION_ROWS, PHONE_COLUMNS
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Seat
from regretless_bot.votes.members import NEXT_MARK, Mark
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import label
from regretless_bot.wording import marks, members
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    clip_apart,
    columns,
    dotted,
    italic,
    joined,
    lines,
    listed,
    paragraphs,
    spaced,
)
from regretless_bot.wording.ticks import TICKED, UNTICKED

_PHONE_LINES = 32
"""A row of buttons is as high as two."""


def screen(vote: VoteState, person: int, space: Space, notice: Text = "") -> View:
    if vote.outcome and vote.outcome.told_privately and vote.has_member(person) and not notice:
        return View(announcement(vote, space).text)
    shown, body = screen_of(vote, person), View("")
    question = bold(shown.question)
    match shown.choices:
        case Picks() as picks:
            body = _picks(vote, person, picks, space)
        case Pair() as pair:
            body = _pair(vote, person, pair, space)
        case TickList() as ticks:
            body = _ticks(vote, person, ticks, space)
        case Marks() as marked:  # A tap says no, so the question must ask for that.
            body = _marks(vote, person, marked, space)
            ask = marks.ASK_TIMES if vote.options[0].slot else marks.ASK_OPTIONS
            question = lines(bold(ask), italic(marks.HOW_TO))
    own = shown.ballot and Clipped(shown.ballot, space.share(0.55))
    hint = shown.ballot and italic(_how_to_correct(vote, person))
    text = paragraphs(
        shown.standing, shown.receipt, own, shown.warning, shown.last_time, body.text, hint
    )
    is_to_be_read = shown.question and kind_of(vote).is_about_its_text
    notice_room = max(space.share(0.08), space.share(0.7) - len(str(text)))
    text = paragraphs(
        heading(vote, space.share(0.08), vote.description if is_to_be_read else ""),
        notice and Clipped(notice, notice_room),
        text,
    )
    rows = [*shown.shortcuts, *body.buttons, *shown.controls]
    remark = italic(dotted(shown.progress, shown.remark))
    question = lines(question, remark)  # Last, next to the buttons that answer it.
    if question and _height(paragraphs(text, question), rows) > _PHONE_LINES:
        question = lines(clip(vote.title, PHONE_COLUMNS), question)  # The heading is out of sight.
    return View(paragraphs(text, question), rows)


def heading(vote: VoteState, room: int = MAX_TITLE, text: str = "") -> Text:
    return lines(bold(clip(vote.title, room)), text, italic(clip(vote.place.title, room // 3)))


def _height(text: Text, rows: Rows) -> int:
    wrapped = sum(1 + (columns(line) - 1) // PHONE_COLUMNS or 1 for line in str(text).split("\n"))
    return wrapped + 2 * sum(map(bool, rows))


def _how_to_correct(vote: VoteState, person: int) -> Text:
    if vote.members[person].seat != Seat.PRIVATE:
        return members.TYPE_IN_PRIVATE
    example = members.chain([[name] for name in clip_apart(vote.names[:2], 40)])
    return members.HOW_TO_CORRECT.format(example=example)


def _picks(vote: VoteState, person: int, picks: Picks, space: Space) -> View:
    rows, further = option_rows(vote, person, picks.options), []
    if picks.turn and len(pages := range(0, len(rows), OPTION_ROWS)) > 1:
        member = vote.members[person]
        page = (member.page or member.screen).page % len(pages)
        rows = rows[pages[page] :][:OPTION_ROWS]
        turn = answer(vote, person, picks.turn, (page + 1) % len(pages))
        further = [Button(members.NEXT_PAGE, turn)]

    def button(option: int, name: str) -> Button:
        label = spaced("🚫" if option in picks.ruled_out else "", name)
        return Button(label, answer(vote, person, Action.PICK, option))

    view = keyboard(vote, rows, space, button)
    return View(view.text, [*view.buttons, further])


def _pair(vote: VoteState, person: int, pair: Pair, space: Space) -> View:
    room = space.for_list // (3 * (len(pair.differing[0]) + len(pair.shared))) // 2
    blocks, rows = [], []
    for index, (letter, parts) in enumerate(zip("AB", pair.differing, strict=True)):
        named = [joined(": ", [clip(part, room), bold(clip(parts[part], room))]) for part in parts]
        blocks.append([dotted(bold(letter), pair.prices[index]), *named])
        pick = answer(vote, person, Action.PICK, index)
        rows.append([Button(f"{letter}: {members.parts(parts)}", pick)])
    shared = listed(pair.shared, space.for_list // 3)
    return View(paragraphs(*blocks, shared and members.IN_BOTH.format(values=shared)), rows)


def _ticks(vote: VoteState, person: int, ticks: TickList, space: Space) -> View:
    remarks = {option: kind_of(vote).remark_on(vote.options[option]) for option in ticks.options}

    def button(option: int, name: str) -> Button:
        sign = TICKED if option in ticks.ticked else "" if ticks.takes_one else UNTICKED
        shown = label(vote, vote.options[option].name, name)
        return Button(
            spaced(sign, dotted(remarks[option], shown)), tick(vote, person, ticks, option)
        )

    taken = columns(f"{TICKED}  · ") + max(len(str(remark)) for remark in remarks.values())
    return keyboard(vote, option_rows(vote, person, ticks.options), space, button, taken)


def _marks(vote: VoteState, person: int, marked: Marks, space: Space) -> View:
    """Each option has one button, which goes round the marks."""

    def toggle(option: int, name: str) -> Button:
        mark = marked.said.get(option)
        onward = answer(vote, person, Action.MARK, option * len(Mark) + NEXT_MARK[mark])
        return Button(spaced("" if mark is None else marks.SIGNS[mark], name), onward)

    view = keyboard(vote, option_rows(vote, person, marked.options), space, toggle)
    options = (vote.options[option] for option in marked.options)
    if not (timed := {o.slot.start: o for o in options if o.slot and not o.slot.is_all_day}):
        return view
    first = timed[min(timed)]
    # Buttons cannot follow a reader's own clock, so one time is given in both.
    both = marks.in_zone(vote.terms.time_zone), marks.FIRST_FOR_YOU, own_time(first, first.name)
    return View(lines(view.text, spaced(*both)), view.buttons)
