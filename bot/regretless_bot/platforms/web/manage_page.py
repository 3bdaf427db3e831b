"""The organiser's page of a vote that is held on the web alone."""

from collections.abc import Sequence

import htpy as h
from aiohttp import web

from regretless_bot.conversation import (
    attendance,
    guests,
    intents,
    links,
    page_reads,
    repeating,
    series_records,
)
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.guests import Entry
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.platforms.web.components import copy_field
from regretless_bot.platforms.web.markup import HtmlWriter, hidden
from regretless_bot.platforms.web.results import Results
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import (
    about,
    add_option,
    card,
    earlier_rounds,
    heading,
    live_page,
)
from regretless_bot.settings import Pages
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.series import Series
from regretless_bot.wording import guests as guest_words
from regretless_bot.wording import series
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, lines


async def page(
    visit: Visit, replies: Sequence[View], results: Results, pages: Pages
) -> web.Response:
    html, title = visit.html, visit.vote.title
    if has_result := visit.vote.outcome is not None:
        title, state = await results.section(visit)
    else:
        state = standing(visit)
    repeats = await series_records.in_room(visit.store, visit.chat.id)
    body = [
        h.p(".eyebrow")[html.say(words.RUNNING)],
        heading(title, has_focus=has_result and not replies),
        html.replies(replies),
        state,
        controls(visit, repeats),
        await sharing(visit, is_local=pages.is_local),
        await changing(visit, repeats),
        await earlier_rounds(visit),
        own_link(visit),
        deleting(visit),
    ]
    return live_page(visit, title, body, uses=("manage", "copy", "result"))


def standing(visit: Visit) -> h.Node:
    """Short, so that the links are in sight. Nominations are news, though."""
    if visit.vote.is_nominating:
        return card(visit)
    return h.div(".card")[visit.html.text(lines(*cards.standing(visit.vote)))]


def controls(visit: Visit, repeats: Sequence[Series]) -> h.Node:
    vote, html = visit.vote, visit.html
    row = cards.organisers_buttons(vote)
    if not (vote.is_open or repeats):
        row.append(Button(series.REPEAT, intents.Repeat(vote.id)))
    return html.form(hidden("deadline", vote.next_deadline), html.rows([row]))


async def sharing(visit: Visit, *, is_local: bool) -> h.Node:
    store, vote, html = visit.store, visit.vote, visit.html
    in_force = await page_reads.to_ballot(store.database, vote.id)
    entries = guests.entries(store, in_force, await attendance.of_roll(store, vote, in_force))
    names = h.textarea("#names", name="names", rows=2, required=True)
    invite = [
        html.form(html.labelled(words.NAMES, names, "names"), html.submit(words.INVITE, "invite")),
        not vote.guests.is_open
        and html.form(
            html.text(guest_words.MAY_VOTE_TWICE), html.submit(words.MAKE_OPEN_LINK, "open link")
        ),
    ]
    hints = [guest_words.HOW_TO_SHARE] if vote.guests.named else []
    hints += [words.ONLY_HERE] if is_local else []
    return h.section[
        h.h2[html.say(words.LINKS_TO_SHARE)],
        vote.is_open and h.div(".hint")[[html.text(hint) for hint in hints]],
        h.ul(".links")[[_entry(visit, entry) for entry in entries]] if entries else None,
        vote.is_open and h.div(".hint")[html.text(words.VOTE_YOURSELF)],
        html.fold("invite", words.INVITE_MORE, invite) if vote.is_open else None,
    ]


async def changing(visit: Visit, repeats: Sequence[Series]) -> h.Node:
    vote, html = visit.vote, visit.html
    listing = await repeating.listing(visit.store, repeats) if repeats else None
    options = h.select("#gone", name="gone", required=True)[
        h.option(value=""), [h.option(value=name)[name] for name in vote.names]
    ]
    moment = h.input("#moment", type="datetime-local", name="moment", required=True)
    later = words.NEW_DEADLINE.format(zone=vote.terms.time_zone.replace("_", " "))
    changes = [
        vote.is_open and kind_of(vote).has_options and add_option(visit),
        bool(vote.names and (vote.is_open or vote.outcome))
        and _inline(
            html, html.labelled(words.REMOVE_OPTION, options, "gone"), words.REMOVE, "remove"
        ),
        vote.is_open
        and _inline(html, html.labelled(later, moment, "moment"), words.MOVE_DEADLINE, "extend"),
        vote.is_open and html.form(html.submit(words.CANCEL_VOTE, "cancel")),
    ]
    return [
        None if vote.outcome or vote.is_nominating else about(visit),
        html.fold("change", words.CHANGE_VOTE, changes) if any(changes) else None,
        listing is not None
        and html.fold(
            "series", words.REPEAT, html.text(listing.text), html.form(html.rows(listing.buttons))
        ),
    ]


def own_link(visit: Visit) -> h.Node:
    html = visit.html
    url = links.url(visit.store, visit.link)
    return h.section[
        h.h2("#own-label")[html.say(words.YOUR_LINK)],
        h.div(".hint")[html.text(words.KEEP_SECRET)],
        copy_field(html, url, "own"),
    ]


def deleting(visit: Visit) -> h.Node:
    html = visit.html
    confirm = html.form(html.submit(words.DELETE, "delete", "danger"))
    return html.fold("delete", words.DELETE_VOTE, html.text(words.DELETE_COSTS), confirm)


def _entry(visit: Visit, entry: Entry) -> h.Element:
    html, name = visit.html, f"link-{entry.link.mark}"
    label = f"{name}-label"
    status = html.say(entry.status)
    return h.li[
        h.p[
            h.strong(id=label)[h.bdi[html.say(entry.link.name or words.LINK_FOR_ANYONE)]],
            " ",
            h.span(class_=["status", {"done": entry.status == guest_words.HAS_VOTED}])[status]
            if entry.link.name
            else h.span(".line.hint")[status],
        ],
        copy_field(html, entry.url, name),
        html.form(
            h.button(type="button", data_share=name, hidden=True, aria_describedby=label)[
                html.say(words.SHARE)
            ],
            h.a(".button", href=entry.url, target="_blank", aria_describedby=label)[
                html.say(words.VISIT)
            ],
            html.button(entry.button(visit.vote, words.WITHDRAW), aria_describedby=label),
            class_="row quiet",
        ),
    ]


def _inline(html: HtmlWriter, field: h.Element, label: Text, action: str) -> h.Element:
    return html.form(field, html.submit(label, action), class_="inline")
