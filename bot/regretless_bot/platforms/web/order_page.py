"""The whole list, to put in order in one go."""

from collections.abc import Sequence

import htpy as h

from regretless_bot.platforms.web import pictures
from regretless_bot.platforms.web.markup import hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.layout import in_own_order
from regretless_bot.votes.members import Member
from regretless_bot.votes.slots import labels
from regretless_bot.wording import members
from regretless_bot.wording import web as words


def known_order(visit: Visit) -> list[int]:
    """As far as their answers go, and without what they can't do or don't judge."""
    ballot = Ballot.of(visit.vote, visit.chat.id)
    above = dict(zip(ballot.live, ballot.order.above.sum(axis=0).tolist(), strict=True))
    options = in_own_order(visit.vote, visit.chat.id, set(ballot.judged) - ballot.cannot)
    return sorted(options, key=above.__getitem__)


def ordering(visit: Visit, member: Member, order: Sequence[int]) -> h.Node:
    html = visit.html

    def item(option: int) -> h.Element:
        name = html.say(*labels(visit.vote, [option]))
        moves = ("up", words.MOVE_UP, "↑"), ("down", words.MOVE_DOWN, "↓")
        return h.li(data_moved=html.say(words.MOVED.format(name=name, place="\ue000")))[
            hidden("option", option),
            h.span(".grip", aria_hidden="true"),
            pictures.image(visit, visit.vote.options[option]),
            h.bdi[name],
            [
                h.button(name=way, value=option, aria_label=html.say(label.format(name=name)))[sign]
                for way, label, sign in moves
            ],
        ]

    return [
        h.p(".eyebrow")[h.bdi[visit.vote.title]],
        h.h1[html.say(words.ORDER_ALL)],
        h.p(".hint")[html.say(words.HOW_TO_ORDER)],
        html.form(
            hidden("steps", len(member.log)),
            h.ol(".order")[[item(option) for option in order]],
            html.submit(words.SAVE_ORDER, "order", "main"),
        ),
        h.p(".aside")[h.a(href=visit.path)[html.say(members.BACK)]],
    ]
