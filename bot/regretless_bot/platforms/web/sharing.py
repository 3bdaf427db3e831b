"""The organiser's links to share: the one for anyone, and the roll."""

from collections.abc import Sequence
from itertools import compress
from urllib.parse import urlencode

import htpy as h

from regretless_bot.conversation import attendance, guests, page_reads
from regretless_bot.conversation.views.guests import Attendance, Entry, rows, table
from regretless_bot.conversation.views.values import File
from regretless_bot.platforms.web import invite_page, mail_folds, qr
from regretless_bot.platforms.web.components import (
    Tone,
    badge,
    copy_button,
    copy_field,
    notice,
    panel,
)
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes import secrecy
from regretless_bot.votes.spelling import searchable
from regretless_bot.wording import guests as guest_words
from regretless_bot.wording import mail, roll_reading
from regretless_bot.wording import organiser as words
from regretless_bot.wording import web as web_words
from regretless_bot.wording.text import Text, dotted, spaced

_AT_FIRST, _ON_A_PAGE = 12, 50
_TONES: dict[Attendance, Tone] = {Attendance.VOTED: "good", Attendance.BEHIND: "doubt"}


async def sections(visit: Visit, *, is_local: bool) -> tuple[h.Node, h.Node]:
    """What is to be passed on first, and the rest."""
    html, vote, entries = visit.html, visit.vote, await _entries(visit)
    roll = [entry for entry in entries if entry.link.name]
    open_link = html.form(html.submit(web_words.MAKE_OPEN_LINK, "open link"))
    more = [
        mail_folds.reminding(visit, [entry.link for entry in roll]),
        html.fold("invite", web_words.INVITE_MORE, invite_page.form(visit)),
        not vote.guests.is_open
        and html.fold(
            "open-link", web_words.LINK_FOR_ANYONE, html.text(guest_words.MAY_VOTE_TWICE), open_link
        ),
    ]
    anyone = [_for_anyone(visit, entry) for entry in entries if not entry.link.name]
    personal = _roll(visit, roll) if roll else None
    warning = notice(html, words.ONLY_HERE) if is_local and vote.is_open else None
    first = panel(html, web_words.LINKS_TO_SHARE, anyone or personal, warning)
    return first, [
        panel(html, "", personal) if anyone and personal else None,
        h.div(".folds")[more] if vote.is_open else None,
    ]


async def as_table(visit: Visit) -> File:
    people = rows(await _entries(visit))
    return await visit.store.compute(table, visit.vote.title, people, visit.reader.language)


async def as_text(visit: Visit) -> str:
    return "".join(
        f"{f'{link.name} <{link.address}>' if link.address else link.name}: {url}\n"
        for link, url, _ in await _entries(visit)
        if link.name and url
    )


def newcomers(visit: Visit) -> dict[str, str]:
    """The query that shows whoever is added after this visit."""
    count = visit.vote.guests.named
    return {"show": "all", "from": str(count)} if count >= _AT_FIRST else {}


async def _entries(visit: Visit) -> list[Entry]:
    store, vote = visit.store, visit.vote
    in_force = await page_reads.to_ballot(store.database, vote.id)
    return guests.entries(store, in_force, await attendance.of_roll(store, vote, in_force))


def _for_anyone(visit: Visit, entry: Entry) -> h.Element:
    html, style = visit.html, "main" if visit.vote.is_open else ""
    return h.div(".anyone")[
        h.div[
            h.h3("#anyone-label")[html.say(web_words.LINK_FOR_ANYONE)],
            copy_field(html, entry.url, "anyone", words.COPY_VOTING_LINK, style),
            _uses(
                visit, entry, "anyone", words.VOTE_YOURSELF if visit.vote.is_open else words.OPEN
            ),
        ],
        qr.code(entry.url, html.say(words.QR_CODE)),
    ]


def _roll(visit: Visit, roll: Sequence[Entry]) -> h.Node:
    html, path = visit.html, visit.path
    has_links = any(entry.url for entry in roll)
    is_first = visit.vote.is_open and not visit.vote.guests.is_open
    hints = [guest_words.HOW_TO_SHARE] if has_links and visit.vote.is_open else []
    hints += [words.MAILED] if not all(entry.url for entry in roll) else []
    if not visit.store.mailer and any(entry.url and entry.link.address for entry in roll):
        hints.append(words.NOT_MAILED)
    asides = [] if secrecy.may_name_voters(visit.vote) else [words.NOBODY_NAMED_YET]
    asides += [words.OWN_BALLOT] if is_first else []
    return [
        h.h3[html.say(words.PERSONAL_LINKS), " ", badge(html, str(len(roll)))],
        h.div(".hint")[html.text(spaced(*hints))],
        h.div(".row.all")[
            has_links
            and h.a(
                class_=["button", {"main": is_first}],
                href=f"{path}/links.txt",
                data_copy_all=html.say(web_words.COPIED),
            )[html.say(words.COPY_ALL)],
            h.a(".button", href=f"{path}/links.csv")[html.say(words.DOWNLOAD_TABLE)],
        ],
        _search(visit, roll) if len(roll) > _AT_FIRST or visit.reader.query.get("q") else None,
        h.div("#found")[_found(visit, roll)],
        h.div(".hint")[html.text(spaced(*asides))],
    ]


def _search(visit: Visit, roll: Sequence[Entry]) -> h.Element:
    html, query = visit.html, visit.reader.query
    filters = {"all": words.EVERYONE}
    if secrecy.may_name_voters(visit.vote):
        filters |= {"absent": words.NOT_VOTED, "voted": words.VOTED}
    if any(entry.link.is_mailed for entry in roll) and any(_is_among(e, "failed") for e in roll):
        filters |= {"failed": words.NOT_REACHED}
    field = h.input("#q", type="search", name="q", value=query.get("q", ""), autocomplete="off")
    choices = [
        h.option(value=key, selected=key == query.get("show"))[html.say(label)]
        for key, label in filters.items()
    ]
    return h.form("#search", method="get", action="#search", role="search")[
        html.labelled(words.FIND, field, "q"),
        html.labelled(words.SHOW, h.select("#show", name="show")[choices], "show")
        if len(filters) > 1
        else hidden("show", "all"),
        h.button[html.say(words.SEARCH)],
    ]


def _found(visit: Visit, roll: Sequence[Entry]) -> h.Node:
    html, query = visit.html, visit.reader.query
    sought, show, start = query.get("q", "")[:200], query.get("show", ""), query.get("from", "")
    found = [entry for entry in roll if _is_among(entry, show)]
    if terms := searchable(sought).split():
        texts = (searchable(f"{entry.link.name} {entry.link.address}") for entry in found)
        found = list(compress(found, (all(term in text for term in terms) for text in texts)))
    size = _ON_A_PAGE if show or terms else _AT_FIRST
    first = int(start) if start.isdecimal() and len(start) < 6 and int(start) < len(found) else 0
    shown = found[first : first + size]
    if not shown:
        return h.p("#count.hint")[html.say(words.NOBODY_FOUND)]

    def turn(label: Text, to: int) -> h.Element:
        asked = urlencode({"q": sought, "show": show or "all", "from": max(to, 0)})
        return h.a(".button", href=f"?{asked}#search")[html.say(label)]

    count = words.SHOWN.format(first=first + 1, last=first + len(shown), count=len(found))
    return [
        h.ul(".roll")[[_person(visit, entry) for entry in shown]],
        len(shown) < len(roll)
        and h.div(".pages")[
            h.p("#count.hint")[html.say(count)],
            first > 0 and turn(words.PREVIOUS, first - size),
            first + size < len(found)
            and (turn(words.NEXT, first + size) if show or terms else turn(words.SHOW_MORE, 0)),
        ],
    ]


def _is_among(entry: Entry, show: str) -> bool:
    match show:
        case "absent" | "voted" if entry.attendance != Attendance.UNTOLD:
            return (entry.attendance == Attendance.VOTED) == (show == "voted")
        case "failed":
            return entry.link.is_unreached or not entry.link.is_mailed
    return True


def _person(visit: Visit, entry: Entry) -> h.Element:
    html, link = visit.html, entry.link
    name, about = f"link-{link.mark}", dotted(link.address, roll_reading.weight(link.weight))
    summary = h.span[
        h.strong(id=f"{name}-label")[h.bdi[link.name]],
        " ",
        badge(html, entry.status, _TONES.get(entry.attendance, "")) if entry.status else None,
        " ",
        link.is_mailed and badge(html, mail.STATES[link.mail], "bad" if link.is_unreached else ""),
        h.small(".line")[html.say(about)] if about else None,
    ]
    field = h.input(id=name, value=entry.url, readonly=True, aria_labelledby=f"{name}-label")
    return h.li[
        entry.url and copy_button(html, name),
        h.details(id=f"{name}-fold")[
            h.summary[summary],
            h.div[
                entry.url and h.div(".address")[field],
                link.is_unreached and mail_folds.correcting(visit, link),
                _uses(visit, entry, name, words.OPEN),
            ],
        ],
    ]


def _uses(visit: Visit, entry: Entry, name: str, opening: Text) -> h.Element:
    html, label = visit.html, f"{name}-label"
    share = h.button(type="button", data_share=name, hidden=True, aria_describedby=label)
    follow = h.a(".button", href=entry.url, target="_blank", aria_describedby=label)
    return html.form(
        entry.url and [share[html.say(web_words.SHARE)], follow[html.say(opening)]],
        html.button(entry.button(visit.vote, words.REPLACE_OR_WITHDRAW), aria_describedby=label),
        class_="row quiet",
    )
