"""A guest's page: the way in, each screen of their ballot, and the result."""

from collections.abc import Sequence
from datetime import datetime
from itertools import groupby

import htpy as h

from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.conversation.views.ballot_screen import Marks, Pair, Picks, answer, screen_of
from regretless_bot.conversation.views.values import Button, View, note_of
from regretless_bot.platforms.web import pictures
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.platform import SPACE
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes import clock
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.layout import in_own_order
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.members import Mark, Member
from regretless_bot.votes.slots import day_name, days_of, labels
from regretless_bot.wording import group, marks, members, nominations
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, italic, lines, listed, paragraphs, spaced

_EARLIER_SHOWN = 10


def heading(title: str, *, has_focus: bool = True) -> h.Element:
    return h.h1(tabindex=-1, data_focus=has_focus)[h.bdi[title]]


def way_in(visit: Visit, replies: Sequence[View]) -> h.Node:
    vote, html, link = visit.vote, visit.html, visit.link
    label = nominations.NOMINATE if vote.is_nominating else group.VOTE
    is_free = vote.is_open and not visit.is_someone_elses
    if vote.is_open and not is_free:
        replies = [*replies, View(words.TAKEN)]
    personal = lines(words.LINK_IS_FOR.format(name=link.name, button=label), words.WHO_SEES)
    return [
        heading(vote.title),
        html.replies(replies),
        h.div(".remarks")[html.text(personal)] if is_free and link.name else None,
        card(visit, invites=is_free),
        is_free and html.form(html.submit(label, "join", "main"), class_="entrance"),
    ]


def ballot(visit: Visit, member: Member, replies: Sequence[View]) -> h.Node:
    vote, html, screen = visit.vote, visit.html, member.page or member.screen
    shown = screen_of(vote, visit.chat.id)
    if member.reach == Reach.SILENT and screen.asks and not replies:
        is_news = kind_of(vote).subject.is_news_to(Ballot.of(vote, visit.chat.id))
        replies = [View(members.SHORTLIST_READY if is_news else members.NEEDED)]
    choices, remark, is_asking = None, shown.remark, bool(shown.question)
    controls = html.rows(shown.controls)
    match shown.choices:
        case Picks() as picks:
            choices = _picks(visit, picks)
        case Pair() as pair:
            choices = _pair(visit, pair)
        case Marks() as marked:
            choices, remark = _grid(visit, marked), lines(words.SAVED_AT_ONCE, remark)
            # Whoever ticks what suits them hardly means that the rest suits them too.
            if Mark.YES not in marked.said.values():
                fine, *none = shown.controls[0]
                controls[0] = h.div(".row")[html.button(fine, "main"), map(html.button, none)]
        case None if screen.kind == "done":
            remark = words.STAYS_HERE
    question = html.say(shown.question or shown.standing or members.MY_BALLOT)
    subject = kind_of(vote).subject
    may_add = vote.is_nominating or (subject.is_open_to_proposals(vote) and not is_asking)
    shows_card = vote.is_nominating or not (subject.has_own_list or is_asking)
    return [
        h.h1(".vote")[h.bdi[vote.title]],
        # Above a question, a remark that comes and goes would move the buttons under a finger.
        h.div(".replies")[html.replies(replies)],
        h.h2(".question" if is_asking else ".standing", tabindex=-1, data_focus=True)[question],
        h.div(".remarks")[html.text(remark)],
        html.form(
            html.text(paragraphs(shown.ballot, shown.last_time)),
            html.rows(shown.shortcuts, "main"),
            choices,
            controls,
        ),
        add_option(visit) if may_add and not member.left else None,
        visit.may_order
        and h.p(".aside")[h.a(href=f"{visit.path}/order")[html.say(words.ORDER_ALL)]],
        card(visit) if shows_card else about(visit, is_asking),
    ]


def own_ballot(visit: Visit) -> h.Node:
    if not (visit.vote.has_member(visit.chat.id) and visit.vote.options):
        return None
    own = kind_of(visit.vote).describe(visit.vote, Ballot.of(visit.vote, visit.chat.id))
    return visit.html.fold("mine", members.MY_BALLOT, visit.html.text(own))


async def earlier_rounds(visit: Visit) -> h.Node:
    rounds = [
        visit.html.text(lines(clock.spell_out(vote.ended_at or 0, visit.zone), verdict(vote)))
        for vote in await visit.store.outlines(visit.earlier[:_EARLIER_SHOWN])
        if vote.outcome
    ]
    return rounds and visit.html.fold("earlier", words.EARLIER_ROUNDS, rounds)


def erasing(visit: Visit) -> h.Node:
    html = visit.html
    confirm = html.form(html.submit(members.ERASE, "erase", "danger"))
    return html.fold("erase", words.ERASE_ME, html.text(words.ERASE_COSTS), confirm)


def add_option(visit: Visit) -> h.Element:
    html = visit.html
    control = h.input("#option", name="option", required=True, maxlength=600, autocomplete="off")
    subject = kind_of(visit.vote).subject
    hint = marks.in_zone(visit.vote.terms.time_zone) if subject.has_slots else ""
    field = html.labelled(subject.add_label, control, "option", hint)
    return html.form(field, html.submit(words.ADD, "add"), class_="inline")


def known_order(visit: Visit) -> list[int]:
    """As far as their answers go, and without what they can't do."""
    ballot = Ballot.of(visit.vote, visit.chat.id)
    above = dict(zip(ballot.live, ballot.order.above.sum(axis=0).tolist(), strict=True))
    options = in_own_order(visit.vote, visit.chat.id, set(ballot.live) - ballot.cannot)
    return sorted(options, key=above.__getitem__)


def ordering(visit: Visit, member: Member, order: Sequence[int]) -> h.Node:
    html = visit.html

    def item(option: int) -> h.Element:
        name = html.say(*labels(visit.vote, [option]))
        moves = ("up", words.MOVE_UP, "↑"), ("down", words.MOVE_DOWN, "↓")
        return h.li(data_moved=html.say(words.MOVED.format(name=name, place="\ue000")))[
            hidden("option", option),
            h.span(".grip", aria_hidden="true"),
            pictures.image(visit, visit.vote.options[option]),
            h.bdi[name],
            [
                h.button(name=way, value=option, aria_label=html.say(label.format(name=name)))[sign]
                for way, label, sign in moves
            ],
        ]

    return [
        h.h1(".vote")[h.bdi[visit.vote.title]],
        h.h2(".question")[html.say(words.ORDER_ALL)],
        h.div(".remarks")[html.text(words.HOW_TO_ORDER)],
        html.form(
            hidden("steps", len(member.log)),
            h.ol(".order")[[item(option) for option in order]],
            html.submit(words.SAVE_ORDER, "order", "main"),
        ),
        h.p(".aside")[h.a(href=visit.path)[html.say(members.BACK)]],
    ]


def card(visit: Visit, *, invites: bool = False, has_pictures: bool = True) -> h.Node:
    vote = visit.vote
    state = [cards.invitation(vote) if invites else "", *cards.standing(vote)]
    options = cards.listing(vote, SPACE.message)
    text = paragraphs(vote.description, options, state, italic(cards.terms_of(vote)))
    return h.div(".card")[
        has_pictures and pictures.gallery(visit, vote.names), visit.html.text(text)
    ]


def about(visit: Visit, is_asking: bool = False) -> h.Node:
    return visit.html.fold("about", words.ABOUT_VOTE, card(visit, has_pictures=not is_asking))


def _button(visit: Visit, label: Text, action: Action, argument: int) -> Button:
    return Button(label, answer(visit.vote, visit.chat.id, action, argument))


def _choice(visit: Visit, number: int, label: Text, note: Text, image: h.Node = None) -> h.Node:
    html, button = visit.html, _button(visit, label, Action.PICK, number)
    content = image and [image, h.bdi[html.say(label)]]
    return [
        html.button(button, "option", content, aria_describedby=f"note-{number}" if note else None),
        h.div(".note", id=f"note-{number}")[html.text(note)] if note else None,
    ]


def _picks(visit: Visit, picks: Picks) -> h.Element:
    vote, choices = visit.vote, []
    are_tiles = any(vote.options[option].picture for option in picks.options)
    for option in in_own_order(vote, visit.chat.id, picks.options):
        label = spaced("🚫" if option in picks.ruled_out else "", *labels(vote, [option]))
        shown = vote.options[option]
        choice = _choice(visit, option, label, note_of(shown), pictures.image(visit, shown))
        choices.append(h.div[choice, pictures.enlarging(visit, shown)] if are_tiles else choice)
    return h.div(".tiles" if are_tiles else ".stack")[choices]


def _pair(visit: Visit, pair: Pair) -> h.Element:
    choices = []
    for index, parts in enumerate(pair.differing):
        label = "\n".join(f"{part}: {value}" for part, value in parts.items())
        choices.append(_choice(visit, index, label, pair.prices[index]))
    shared = members.IN_BOTH.format(values=listed(pair.shared)) if pair.shared else ""
    return h.div(".stack")[choices, visit.html.text(shared)]


def _grid(visit: Visit, marked: Marks) -> h.Element:
    vote, html, zone = visit.vote, visit.html, clock.zone(visit.zone)
    today = datetime.fromtimestamp(html.now, zone).date()
    slots = {option: slot for option in marked.options if (slot := vote.options[option].slot)}

    def day_of(option: int) -> str:
        if option not in slots or slots[option].is_all_day:
            return ""
        return html.say(day_name(days_of(slots[option], zone)[0], today))

    def cell(option: int, mark: Mark, name: str) -> h.Element:
        label = words.MARK_FOR.format(mark=words.MARKS[mark], name=name)
        return h.td[
            html.button(
                _button(visit, label, Action.MARK, option * len(Mark) + mark),
                f"mark mark-{mark.value}",
                h.span(aria_hidden="true")["✓?✕"[mark]],
                id=f"mark-{option}-{mark.value}",
                aria_label=html.say(label),
                aria_pressed=str(marked.said.get(option) == mark).lower(),
                formaction=f"#mark-{option}-{mark.value}",
            )
        ]

    def row(option: int, day: str) -> h.Element:
        name, note = html.say(*labels(vote, [option])), note_of(vote.options[option])
        image = pictures.image(visit, vote.options[option])
        return h.tr[
            h.th(scope="row", class_={"day": option in slots and not day})[
                pictures.enlarging(visit, vote.options[option], image),
                h.bdi[name.removeprefix(day).strip()],
                h.div(".note")[html.text(note)] if note else None,
            ],
            [cell(option, mark, name) for mark in Mark],
        ]

    options = in_own_order(vote, visit.chat.id, marked.options)
    if len(slots) == len(options):
        options.sort(key=lambda option: slots[option].start)
    return h.table(".grid")[
        any(map(day_of, options)) and h.caption[html.say(marks.in_zone(visit.zone))],
        h.thead[h.tr[h.td, [h.th(scope="col")[html.say(mark)] for mark in words.MARKS]]],
        [
            h.tbody[
                h.tr[h.th(".day", scope="rowgroup", colspan=1 + len(Mark))[day]] if day else None,
                [row(option, day) for option in same_day],
            ]
            for day, same_day in groupby(options, day_of)
        ],
    ]
