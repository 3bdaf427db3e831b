"""More people are put on a running vote's roll."""

import htpy as h
from aiohttp import web

from regretless.errors import RegretlessError
from regretless_bot.conversation import intents
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.views.values import View
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import layout, roll_field
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.wording import mail, members, roll_reading
from regretless_bot.wording import web as words


def form(visit: Visit, *before: h.Node) -> h.Element:
    html = visit.html
    return html.form(
        before,
        roll_field.field(html, sends_mail=visit.store.mailer is not None),
        html.submit(words.INVITE, "invite", "main"),
        enctype="multipart/form-data",
    )


async def answer(visit: Visit, *, has_key: bool) -> web.Response | list[View]:
    """What was done or, if nothing was, the form again below the reason."""
    html, reader, status = visit.html, visit.reader, 200
    try:
        if not visit.is_of_this_round:
            raise Refusal(words.CHANGED)
        roll = await roll_field.read(visit.store, reader)
        if not roll.entries:
            raise Refusal(roll_reading.NOBODY)
        if visit.store.mailer and not has_key and any(each.address for each in roll.entries):
            raise Refusal(mail.KEY_NEEDED)
        seal = reader.derived("roll", repr(roll.entries))
        if not roll.notes or reader.sent("seal") == seal:
            invite = intents.Invite(visit.vote.id, roll.entries)
            return await submit(visit.store, visit.chat, invite, is_known=True)
        reason = h.div(".reply.review", tabindex=-1, data_focus=True)[
            h.h2[html.say(words.CHECK)],
            html.text(roll.account),
            hidden("seal", seal),
            h.div(".hint")[html.text(words.CHECK_HINT)],
        ]
    except RegretlessError as refusal:
        status = 422
        reason = h.div(".reply.problem", tabindex=-1, data_focus=True)[html.text(refusal.cause)]
    title = html.say(words.INVITE_MORE)
    body = [
        h.p(".eyebrow")[h.bdi[visit.vote.title]],
        h.h1[title],
        h.div(".panel")[form(visit, reason)],
        h.p(".aside")[h.a(href=visit.path)[html.say(members.BACK)]],
    ]
    return layout.page(reader, title, body, uses=("manage",), status=status)
