"""What a guest has at hand on every screen: their ballot, and the way to erase it."""

import htpy as h

from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import members
from regretless_bot.wording import web as words


def own_ballot(visit: Visit) -> h.Node:
    if not (visit.vote.has_member(visit.chat.id) and visit.vote.options):
        return None
    own = kind_of(visit.vote).describe(visit.vote, Ballot.of(visit.vote, visit.chat.id))
    return visit.html.fold("mine", members.MY_BALLOT, visit.html.text(own))


def erasing(visit: Visit) -> h.Node:
    html = visit.html
    confirm = html.form(html.submit(members.ERASE, "erase", "danger"))
    return html.fold("erase", words.ERASE_ME, html.text(words.ERASE_COSTS), confirm)
