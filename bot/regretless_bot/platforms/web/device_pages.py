"""A guest carries their ballot to another browser, or comes by a link that was reissued."""

import htpy as h
from aiohttp import web

from regretless_bot.conversation import devices, intents, page_reads
from regretless_bot.conversation.page_reads import Kind
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.store import VoteStore
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web import layout, qr
from regretless_bot.platforms.web.components import confirm, copy_field, notice, panel
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.wording import devices as words
from regretless_bot.wording import mail, members
from regretless_bot.wording.text import Text, spaced


def carrying(visit: Visit) -> h.Node:
    """A mailed link works in any browser as it is."""
    html, link = visit.html, visit.link
    if link.is_mailed or visit.is_someone_elses or not (visit.member or link.holder):
        return None
    form = html.form(html.submit(words.SHOW_PASS, "carry"))
    return html.fold("carry", words.CARRY, html.text(words.WHY_CARRY), form)


def voted_already(visit: Visit) -> h.Node:
    if visit.link.kind != Kind.OPEN:
        return None
    html = visit.html
    how = spaced(words.DO_NOT_VOTE_TWICE, mail.OR_BY_MAIL if visit.store.mailer else "")
    return h.details("#voted.aside-note")[
        h.summary[html.say(words.VOTED_ALREADY)], h.div[html.text(how)]
    ]


def earlier_ballot(visit: Visit) -> h.Node:
    """In place of the questions, which would give that ballot away."""
    html = visit.html
    afresh = html.submit(words.AFRESH, "afresh", "danger")
    return panel(
        html,
        words.EARLIER_BALLOT,
        html.text(words.NEVER_SHOWN),
        notice(html, words.KEPT, "good")
        if visit.link.holder
        else html.form(html.submit(words.KEEP, "keep", "main"), class_="stack"),
        confirm(html, "afresh", words.VOTE_AFRESH, words.AFRESH_COSTS, afresh),
    )


async def make_pass(visit: Visit) -> str:
    """Returns the path of the page that shows it."""
    code = devices.new_code()
    await submit(visit.store, visit.chat, intents.MakePass(visit.link.token, code), is_known=True)
    return f"{visit.path}/carry/{code}"


async def by_pass(
    store: VoteStore, reader: Reader, token: str, code: str
) -> web.Response | tuple[Visit, list[View]]:
    """The pass's page or, once this browser needs it no more, the way on to the ballot."""
    owner = await page_reads.owner_of_pass(store.database, token, code, store.clock())
    visit = await Visit.by(store, reader, "vote", token, has_pass=owner is not None)
    html, action = visit.html, reader.sent("do")
    if owner is None:
        # They may be the one who has just used it.
        is_in = visit.member or (visit.link.holder and not visit.is_someone_elses)
        return visit, [] if is_in and action else [View(words.PASS_GONE)]
    if owner == visit.chat.address.key:
        url = f"{store.public_url}{visit.path}/carry/{code}"
        return _page(
            visit,
            words.CARRY,
            html.text(words.HOW_TO_CARRY),
            qr.code(url, html.say(words.PASS_LINK)),
            h.p("#pass-label.unseen")[html.say(words.PASS_LINK)],
            copy_field(html, url, "pass"),
            h.div(".hint")[html.text(words.PASS_TERMS)],
            h.a(".button", href=visit.path)[html.say(members.BACK)],
        )
    if action == "replace" or (action == "arrive" and not visit.member):
        take = intents.TakePass(token, code, reader.derived("guest", token), action == "replace")
        await submit(store, visit.chat, take, is_known=True)
        return await visit.afresh(), [View(words.ARRIVED)]
    if visit.member:
        warning: h.Node = notice(html, words.HAS_OWN_BALLOT, "doubt")
        button = html.submit(words.REPLACE_OWN, "replace", "danger")
    else:
        warning, button = None, html.submit(words.CONTINUE_HERE, "arrive", "main")
    form = html.form(button, class_="stack")
    return _page(visit, words.ARRIVING, html.text(words.BOTH_WORK), warning, form)


def _page(visit: Visit, heading: Text, *content: h.Node) -> web.Response:
    title = visit.html.say(heading)
    body = h.div(".panel.pass")[
        h.p(".eyebrow")[h.bdi[visit.vote.title]], h.h1(tabindex=-1, data_focus=True)[title], content
    ]
    return layout.page(visit.reader, title, body, uses=("pass", "copy"))
