"""What someone sees before they have a ballot."""

from collections.abc import Sequence

import htpy as h

from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import card, heading
from regretless_bot.wording import group, nominations
from regretless_bot.wording import web as words
from regretless_bot.wording.text import lines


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
