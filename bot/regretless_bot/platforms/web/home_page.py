"""The first page of the site."""

import htpy as h

from regretless_bot.conversation.kinds_on_offer import KINDS
from regretless_bot.platforms.web.create_page import problem
from regretless_bot.platforms.web.layout import PRODUCT
from regretless_bot.platforms.web.markup import HtmlWriter
from regretless_bot.wording import drafts
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text


def home(html: HtmlWriter, entrance: h.Node) -> h.Node:
    return [h.h1(translate="no")[PRODUCT], h.div(".lead")[html.text(words.TAGLINE)], entrance]


def kinds(html: HtmlWriter) -> h.Node:
    choices = [
        h.a(".button.option", href=f"/new/{name}")[
            h.strong[html.say(kind.label)], " ", h.small[html.say(kind.about)]
        ]
        for name, kind in KINDS.items()
    ]
    return [h.h2[html.say(drafts.ASK_KIND)], h.div(".stack")[choices]]


def key_form(html: HtmlWriter, trouble: Text) -> h.Node:
    control = h.input(
        "#key", type="password", name="key", required=True, autocomplete="current-password"
    )
    return html.form(
        problem(html, trouble),
        html.labelled(words.KEY, control, "key", words.NEEDS_KEY),
        html.submit(words.CONTINUE, "key", "main"),
    )
