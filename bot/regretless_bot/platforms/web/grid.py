"""Options or times, each with a mark to choose."""

from datetime import date, datetime
from itertools import groupby

import htpy as h

from regretless_bot.conversation.views.ballot_screen import Marks
from regretless_bot.conversation.views.values import note_of
from regretless_bot.platforms.web import pictures
from regretless_bot.platforms.web.choices import answer_button
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes import clock
from regretless_bot.votes.ballots import marks_of
from regretless_bot.votes.layout import in_own_order
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.members import Mark, Member
from regretless_bot.votes.slots import day_name, days_of, labels
from regretless_bot.wording import ballot_pages, marks
from regretless_bot.wording import web as words


def grid(visit: Visit, member: Member, marked: Marks) -> h.Element:
    vote, html, zone = visit.vote, visit.html, clock.zone(visit.zone)
    today = datetime.fromtimestamp(html.now, zone).date()
    slots = {option: slot for option in marked.options if (slot := vote.options[option].slot)}
    offer = (member.page or member.screen).offer
    last_time = marks_of(offer) if offer else {}

    def first_day(option: int) -> date:
        """A whole day is the same day everywhere, whenever it begins by the reader's clock."""
        slot = slots[option]
        return days_of(slot, clock.zone(vote.terms.time_zone) if slot.is_all_day else zone)[0]

    days_with_hours = {first_day(option) for option in slots if not slots[option].is_all_day}

    def heading_of(option: int) -> str:
        has_one = option in slots and first_day(option) in days_with_hours
        return html.say(day_name(first_day(option), today)) if has_one else ""

    def cell(option: int, mark: Mark, name: str) -> h.Element:
        label = words.MARK_FOR.format(mark=words.MARKS[mark], name=name)
        return h.td[
            html.button(
                answer_button(visit, label, Action.MARK, option * len(Mark) + mark),
                f"mark mark-{mark.value}{' before' * (last_time.get(option) == mark)}",
                "✓?✕"[mark],
                id=f"m{option}-{mark.value}",
                aria_label=html.say(label),
                aria_pressed=str(marked.said.get(option) == mark).lower(),
                formaction=f"#m{option}-{mark.value}",
            )
        ]

    def row(option: int, day: str) -> h.Element:
        name, note = html.say(*labels(vote, [option])), note_of(vote.options[option])
        image = pictures.image(visit, vote.options[option])
        return h.tr[
            h.th(scope="row", class_={"day": option in slots and not day})[
                pictures.enlarging(visit, vote.options[option], image),
                h.bdi[name.removeprefix(day).strip() or html.say(ballot_pages.ALL_DAY)],
                h.div(".note")[html.text(note)] if note else None,
            ],
            [cell(option, mark, name) for mark in Mark],
        ]

    options = in_own_order(vote, visit.chat.id, marked.options)
    if len(slots) == len(options):
        options.sort(key=lambda o: (first_day(o), not slots[o].is_all_day, slots[o].start))
    return h.table(".grid", data_steady=True)[
        bool(days_with_hours) and h.caption[html.say(marks.in_zone(visit.zone))],
        h.thead[h.tr[h.td, [h.th(scope="col")[html.say(mark)] for mark in words.MARKS]]],
        [
            h.tbody[
                h.tr[h.th(".day", scope="rowgroup", colspan=1 + len(Mark))[day]] if day else None,
                [row(option, day) for option in same_day],
            ]
            for day, same_day in groupby(options, heading_of)
        ],
    ]
