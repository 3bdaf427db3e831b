"""What a guest has at hand on every screen: their ballot, and the way to erase it."""

import htpy as h

from regretless_bot.conversation.views import rolls
from regretless_bot.platforms.web.components import confirm
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import kind_of
from regretless_bot.wording import members
from regretless_bot.wording import web as words


def own_ballot(visit: Visit) -> h.Node:
    vote, html = visit.vote, visit.html
    if not vote.has_member(visit.chat.id) or vote.is_nominating:
        return None
    ballot = Ballot.of(vote, visit.chat.id)
    if not (vote.options or ballot.counts):
        return None
    return h.section("#mine.panel")[
        h.h2[html.say(members.MY_BALLOT)],
        html.text(kind_of(vote).describe(vote, ballot)),
        ballot.counts and h.div(".hint")[html.text(rolls.to_voter(vote, visit.chat.id))],
    ]


def erasing(visit: Visit) -> h.Node:
    erase = visit.html.submit(members.ERASE, "erase", "danger")
    return confirm(visit.html, "erase", words.ERASE_ME, words.ERASE_COSTS, erase)
