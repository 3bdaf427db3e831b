"""What someone is told and asked before they have a ballot."""

from collections.abc import Sequence

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web.components import notice
from regretless_bot.platforms.web.device_pages import voted_already
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import card, heading
from regretless_bot.votes import naming
from regretless_bot.wording import ballot_pages
from regretless_bot.wording.naming import NOT_SECRET


def remarks(visit: Visit) -> h.Node:
    """Above their first question, which these push down: a line or two at most."""
    name = visit.link.name
    whose = ballot_pages.MAILED_LINK_IS_FOR if visit.link.is_mailed else ballot_pages.LINK_IS_FOR
    personal = whose.format(name=name) if name else ""
    return h.div(".hint")[visit.html.text(personal), voted_already(visit)]


def who_sees(visit: Visit) -> h.Node:
    """Open ballots are pointed out above every question."""
    return naming.are_ballots_open(visit.vote) and notice(visit.html, NOT_SECRET, "doubt")


def name_sent(visit: Visit) -> str:
    """None from a page that was drawn while the ballots were still secret."""
    typed, only_joins = visit.reader.sent("name"), visit.reader.sent("do") in ("join", "afresh")
    is_stale = visit.vote.course.was_secret and not (typed or only_joins)
    return "" if is_stale else visit.link.name or typed


def name_field(visit: Visit) -> h.Node:
    if not naming.lacks_name(visit.vote, visit.chat.id):
        return None
    if visit.link.name:
        return hidden("name", visit.link.name)
    most = limits.MAX_GUEST_NAME
    control = h.input("#name", name="name", required=True, maxlength=most, autocomplete="name")
    return visit.html.labelled(ballot_pages.YOUR_NAME, control, "name")


def shut_out(visit: Visit, replies: Sequence[View]) -> h.Node:
    """The vote, for someone who cannot answer it."""
    return [heading(visit.vote.title), visit.html.replies(replies), card(visit)]
