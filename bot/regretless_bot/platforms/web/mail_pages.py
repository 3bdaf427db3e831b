"""Where the links in mail lead. A scanner opens them all, so only a POST changes anything."""

from urllib.parse import urlsplit

import htpy as h
from aiohttp import web

from regretless_bot.conversation import devices, intents, mail_requests, mailing, page_reads
from regretless_bot.conversation.page_reads import MailState
from regretless_bot.conversation.page_request import submit
from regretless_bot.conversation.store import VoteStore
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import layout
from regretless_bot.platforms.web.guard import NO_FORM, Denied, Guard
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.platforms.web.reader import Reader
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.wording import mail as words
from regretless_bot.wording.text import Text
from regretless_bot.wording.web import GONE

_KEY = "{key:[0-9a-f]{32}}"


class MailPages:
    def __init__(self, store: VoteStore, guard: Guard) -> None:
        self._store, around = store, guard.around
        self.routes = [
            web.get(f"/mail/{_KEY}", around(self._own_link)),
            web.post(f"/mail/{_KEY}", around(self._own_link)),
            web.get(f"/unsubscribe/{_KEY}", around(self._subscription)),
            # A mail program posts this with no cookie (RFC 8058). The key is all the proof.
            web.post(f"/unsubscribe/{_KEY}", around(self._subscription, NO_FORM)),
            web.get(f"/resubscribe/{_KEY}", around(self._resubscribe)),
            web.post(f"/resubscribe/{_KEY}", around(self._resubscribe)),
        ]

    async def _own_link(self, request: web.Request, reader: Reader) -> web.Response:
        """Confirms a guest's address, and from then on lets any browser take up their ballot."""
        store, secret = self._store, request.match_info["key"]
        if (box := await page_reads.mailbox_with(store.database, secret)) is None:
            raise Denied(404, GONE)
        visit = await Visit.by(store, reader, "vote", box.token, has_pass=True)
        is_theirs, is_new = visit.chat.address.key == box.guest, box.state == MailState.UNCONFIRMED
        if request.method == "POST":
            code, browser = devices.new_code(), reader.derived("guest", box.token)
            the_pass = await mail_requests.follow(store, visit.vote, secret, code)
            try:
                intent = intents.TakePass(box.token, code, browser, erases_own=False)
                await submit(store, visit.chat, intent, is_known=True)
            except Refusal:  # This browser has a ballot of its own, and that page asks about it.
                return layout.go_to(request, urlsplit(the_pass).path)
            if is_new:
                onward = h.a(".button.main", href=visit.path)[reader.say(words.OPEN)]
                text = words.GOES_TO.format(address=box.address)
                return self._page(reader, words.CONFIRMED, text, onward)
        elif is_new:
            return self._ask(reader, words.CONFIRM_SUBJECT, words.CONFIRM_TEXT, words.CONFIRM)
        elif not is_theirs:
            return self._ask(reader, visit.vote.title, "", words.CONTINUE)
        return layout.go_to(request, visit.path)

    async def _subscription(self, request: web.Request, reader: Reader) -> web.Response:
        key = request.match_info["key"]
        if request.method == "POST":
            await mailing.subscribe(self._store, key, is_wanted=False)
        is_subscribed = await mailing.is_subscribed(self._store, key)
        if is_subscribed is None:  # Not an error, or a mail program would report one.
            return layout.notice(reader, words.UNSUBSCRIBE, words.ALREADY_DELETED)
        if is_subscribed:
            return self._ask(reader, words.UNSUBSCRIBE, words.ASK_UNSUBSCRIBE, words.UNSUBSCRIBE)
        undo = h.a(href=f"/resubscribe/{key}")[reader.say(words.RESUBSCRIBE)]
        return self._page(reader, words.UNSUBSCRIBED, words.NO_MORE_MAIL, undo)

    async def _resubscribe(self, request: web.Request, reader: Reader) -> web.Response:
        if request.method != "POST":
            return self._ask(reader, words.RESUBSCRIBE, "", words.RESUBSCRIBE)
        await mailing.subscribe(self._store, request.match_info["key"], is_wanted=True)
        return layout.notice(reader, layout.PRODUCT, words.RESUBSCRIBED)

    def _ask(self, reader: Reader, heading: Text, text: Text, button: Text) -> web.Response:
        html = HtmlWriter(reader, self._store.clock())
        return self._page(reader, heading, text, html.form(html.submit(button, "yes", "main")))

    def _page(self, reader: Reader, heading: Text, text: Text, control: h.Node) -> web.Response:
        title = reader.say(heading)
        content = (
            h.h1(tabindex=-1, data_focus=True)[title],
            h.p[reader.say(text)] if text else None,
            control,
        )
        return layout.page(reader, title, h.div(".panel.alone")[content])
