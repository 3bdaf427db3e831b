"""A guest's page: the way in, each screen of their ballot, and the result."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

import htpy as h

from regretless_bot.conversation.intents import Answer
from regretless_bot.conversation.views import cards, screens
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes import clock
from regretless_bot.votes.ballot_words import describe
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.layout import in_own_order
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.members import Mark, Member
from regretless_bot.votes.slots import day_name
from regretless_bot.wording import group, marks, members, nominations
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, lines

_PROMINENT = (Action.MARK_REST, Action.AS_LAST_TIME)
_EARLIER_SHOWN = 10


def heading(title: str, *, has_focus: bool = True) -> h.Element:
    return h.h1(tabindex=-1, data_focus=has_focus)[h.bdi[title]]


def way_in(visit: Visit, replies: Sequence[View]) -> h.Node:
    vote, pen, link = visit.vote, visit.pen, visit.link
    label = nominations.NOMINATE if vote.is_nominating else group.VOTE
    is_free = vote.is_open and not visit.is_someone_elses
    if vote.is_open and not is_free:
        replies = [*replies, View(words.TAKEN)]
    personal = lines(words.LINK_IS_FOR.format(name=link.name, button=label), words.WHO_SEES)
    return [
        heading(vote.title),
        pen.replies(replies),
        h.div(".remarks")[pen.text(personal)] if is_free and link.name else None,
        card(visit, invites=is_free),
        is_free and pen.form(pen.submit(label, "join", "main"), class_="entrance"),
    ]


def ballot(visit: Visit, member: Member, replies: Sequence[View]) -> h.Node:
    vote, pen, screen = visit.vote, visit.pen, member.page or member.screen
    content = screens.content(visit.shown, visit.chat.id, SPACE)
    if member.reach == Reach.SILENT and screen.asks and not replies:
        is_news = vote.catalogue and not Ballot.of(vote, visit.chat.id).ranking_taps
        replies = [View(members.SHORTLIST_READY if is_news else members.NEEDED)]
    remarks: list[h.Element]
    if screen.kind == "ballot":
        question, remarks, text = pen.say(members.MY_BALLOT), [], pen.text(content.text)
    else:
        question, remarks = pen.titled(content.question or content.text)
        text = pen.text(content.text) if content.question else []
    keyboard = [[b for b in row if isinstance(b.action, Answer)] for row in content.keyboard]
    picks, toggles = (
        [each for row in keyboard for each in row if _answer(each).action == action]
        for action in (Action.PICK, Action.MARK)
    )
    others = [[each for each in row if each not in picks + toggles] for row in keyboard]
    first = [row for row in others if row and _answer(row[0]).action == Action.AS_LAST_TIME]
    is_asking = bool(content.question)
    may_add = vote.is_nominating or (vote.terms.proposals and not vote.catalogue and not is_asking)
    return [
        h.h1(".vote")[h.bdi[vote.title]],
        # Above a question, a remark that comes and goes would move the buttons under a finger.
        h.div(".replies")[pen.replies(replies)],
        h.h2(".question" if is_asking else ".standing", tabindex=-1, data_focus=True)[question],
        h.div(".remarks")[remarks],
        pen.form(
            h.div(".pair")[text] if vote.is_building and len(text) == len(picks) == 2 else text,
            pen.rows(first, "main"),
            bool(picks) and h.div(".stack")[[_pick(visit, each) for each in picks]],
            bool(toggles) and _grid(visit, toggles),
            [_row(visit, row) for row in others if row and row not in first],
        ),
        add_option(visit) if may_add and not member.left else None,
        visit.may_order
        and h.p(".aside")[h.a(href=f"{visit.path}/order")[pen.say(words.ORDER_ALL)]],
        card(visit) if vote.is_nominating or (vote.catalogue and not is_asking) else about(visit),
    ]


def own_ballot(visit: Visit) -> h.Node:
    if not (visit.vote.has_member(visit.chat.id) and visit.vote.options):
        return None
    own = describe(visit.vote, Ballot.of(visit.vote, visit.chat.id))
    return visit.pen.fold("mine", members.MY_BALLOT, visit.pen.text(own))


async def earlier_rounds(visit: Visit) -> h.Node:
    zone = visit.shown.terms.time_zone
    rounds = [
        visit.pen.text(lines(clock.spell_out(vote.ended_at or 0, zone), verdict(vote)))
        for vote in await visit.store.outlines(visit.earlier[:_EARLIER_SHOWN])
        if vote.outcome
    ]
    return rounds and visit.pen.fold("earlier", words.EARLIER_ROUNDS, rounds)


def erasing(visit: Visit) -> h.Node:
    pen = visit.pen
    confirm = pen.form(pen.submit(members.ERASE, "erase", "danger"))
    return pen.fold("erase", words.ERASE_ME, pen.text(words.ERASE_COSTS), confirm)


def add_option(visit: Visit) -> h.Element:
    pen = visit.pen
    control = h.input("#option", name="option", required=True, maxlength=600, autocomplete="off")
    label = words.ADD_TIME if visit.vote.terms.is_for_times else words.ADD_OPTION
    hint = ""
    if visit.vote.terms.is_for_times:
        hint = pen.say(marks.in_zone(visit.vote.terms.time_zone))
    field = pen.labelled(label, control, "option", hint)
    return pen.form(field, pen.submit(words.ADD, "add"), class_="inline")


def known_order(visit: Visit) -> list[int]:
    """As far as their answers go, and without what they can't do."""
    ballot = Ballot.of(visit.vote, visit.chat.id)
    above = dict(zip(ballot.live, ballot.order.above.sum(axis=0).tolist(), strict=True))
    options = in_own_order(visit.vote, visit.chat.id, set(ballot.live) - ballot.cannot)
    return sorted(options, key=above.__getitem__)


def ordering(visit: Visit, member: Member, order: Sequence[int]) -> h.Node:
    pen = visit.pen

    def item(option: int) -> h.Element:
        name = pen.say(visit.vote.options[option].name)
        moves = ("up", words.MOVE_UP, "↑"), ("down", words.MOVE_DOWN, "↓")
        return h.li(data_moved=pen.say(words.MOVED.format(name=name, place="\ue000")))[
            hidden("option", option),
            h.span(".grip", aria_hidden="true"),
            h.bdi[name],
            [
                h.button(name=way, value=option, aria_label=pen.say(label.format(name=name)))[sign]
                for way, label, sign in moves
            ],
        ]

    return [
        h.h1(".vote")[h.bdi[visit.vote.title]],
        h.h2(".question")[pen.say(words.ORDER_ALL)],
        h.div(".remarks")[pen.text(words.HOW_TO_ORDER)],
        pen.form(
            hidden("steps", len(member.log)),
            h.ol(".order")[[item(option) for option in order]],
            pen.submit(words.SAVE_ORDER, "order", "main"),
        ),
        h.p(".aside")[h.a(href=visit.path)[pen.say(members.BACK)]],
    ]


def card(visit: Visit, *, invites: bool = False) -> h.Node:
    return h.div(".card")[visit.pen.titled(cards.card(visit.shown, SPACE, invites=invites).text)[1]]


def about(visit: Visit) -> h.Node:
    return visit.pen.fold("about", words.ABOUT_VOTE, card(visit))


def _answer(button: Button) -> Answer:
    assert isinstance(button.action, Answer)
    return button.action


def _pick(visit: Visit, button: Button) -> h.Node:
    name = f"note-{_answer(button).argument}"
    return [
        visit.pen.button(button, "option", aria_describedby=name if button.note else None),
        h.div(".note", id=name)[visit.pen.text(button.note)] if button.note else None,
    ]


def _row(visit: Visit, row: list[Button]) -> h.Node:
    # Whoever ticks what suits them hardly means that the rest suits them too.
    is_prominent = (
        _answer(row[0]).action in _PROMINENT
        and Mark.YES not in Ballot.of(visit.vote, visit.chat.id).marks.values()
    )
    main = row[0] if is_prominent else None
    return h.div(".row")[[visit.pen.button(each, "main" if each is main else "") for each in row]]


def _grid(visit: Visit, toggles: Sequence[Button]) -> h.Node:
    """A chat has one button for each option, which goes round the marks. A page has all three."""
    vote, pen = visit.vote, visit.pen
    said, zone = Ballot.of(vote, visit.chat.id).marks, clock.zone(visit.shown.terms.time_zone)
    today = datetime.fromtimestamp(visit.store.clock(), zone).date()
    by_option = {_answer(button).argument // len(Mark): button for button in toggles}
    slots = {option: slot for option in by_option if (slot := vote.options[option].slot)}

    def day_of(option: int) -> str:
        if option not in slots or slots[option].is_all_day:
            return ""
        day = datetime.fromtimestamp(slots[option].start, zone).date()
        return pen.reader.say(day_name(day, today))

    def cell(option: int, mark: Mark, name: str) -> h.Element:
        answer = replace(_answer(by_option[option]), argument=option * len(Mark) + mark)
        label: Text = words.MARK_FOR.format(mark=words.MARKS[mark], name=name)
        return h.td[
            pen.button(
                Button(label, answer),
                f"mark mark-{mark.value}",
                h.span(aria_hidden="true")["✓?✕"[mark]],
                id=f"mark-{option}-{mark.value}",
                aria_label=pen.reader.say(label),
                aria_pressed=str(said.get(option) == mark).lower(),
                formaction=f"#mark-{option}-{mark.value}",
            )
        ]

    def row(option: int, day: str) -> h.Element:
        name, note = pen.say(vote.options[option].name), by_option[option].note
        return h.tr[
            h.th(scope="row")[
                h.bdi[name.removeprefix(day).strip()],
                h.div(".note")[pen.text(note)] if note else None,
            ],
            [cell(option, mark, name) for mark in Mark],
        ]

    options = (
        sorted(by_option, key=lambda o: slots[o].start)
        if len(slots) == len(by_option)
        else by_option
    )
    return h.table(".grid")[
        any(map(day_of, options))
        and h.caption[pen.say(marks.in_zone(visit.shown.terms.time_zone))],
        h.thead[h.tr[h.td, [h.th(scope="col")[pen.say(mark)] for mark in words.MARKS]]],
        [
            h.tbody[
                h.tr[h.th(".day", scope="rowgroup", colspan=1 + len(Mark))[day]] if day else None,
                [row(option, day) for option in same_day],
            ]
            for day, same_day in groupby(options, day_of)
        ],
    ]
