"""Each screen of a guest's ballot."""

from collections.abc import Sequence

import htpy as h

from regretless_bot.conversation.views.ballot_screen import Marks, Pair, Picks, screen_of
from regretless_bot.conversation.views.values import View
from regretless_bot.platforms.web.choices import pair, picks, tick_list
from regretless_bot.platforms.web.grid import grid
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import about, add_option, card
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import TickList, kind_of
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.members import Mark, Member
from regretless_bot.wording import members
from regretless_bot.wording import web as words
from regretless_bot.wording.text import lines, paragraphs


def ballot(visit: Visit, member: Member, replies: Sequence[View]) -> h.Node:
    vote, html, screen = visit.vote, visit.html, member.page or member.screen
    shown = screen_of(vote, visit.chat.id)
    if member.reach == Reach.SILENT and screen.asks and not replies:
        is_news = kind_of(vote).subject.is_news_to(Ballot.of(vote, visit.chat.id))
        replies = [View(members.SHORTLIST_READY if is_news else members.NEEDED)]
    choices, remark, is_asking = None, shown.remark, bool(shown.question)
    controls = html.rows(shown.controls)
    match shown.choices:
        case Picks() as offered:
            choices = picks(visit, offered)
        case Pair() as two:
            choices = pair(visit, two)
        case TickList() as ticks:
            choices = tick_list(visit, ticks)
            if not ticks.takes_one:
                controls[:1] = html.rows(shown.controls[:1], "main")
        case Marks() as marked:
            choices, remark = grid(visit, marked), lines(words.SAVED_AT_ONCE, remark)
            # Whoever ticks what suits them hardly means that the rest suits them too.
            if Mark.YES not in marked.said.values():
                fine, *none = shown.controls[0]
                controls[0] = h.div(".row")[html.button(fine, "main"), map(html.button, none)]
        case None if screen.kind == "done":
            remark = words.STAYS_HERE
    question = html.say(shown.question or shown.standing or members.MY_BALLOT)
    subject = kind_of(vote).subject
    may_add = vote.is_nominating or (subject.is_open_to_proposals(vote) and not is_asking)
    shows_card = vote.is_nominating or not (subject.has_own_list or is_asking)
    return [
        h.h1(".vote")[h.bdi[vote.title]],
        # Above a question, a remark that comes and goes would move the buttons under a finger.
        h.div(".replies")[html.replies(replies)],
        h.h2(".question" if is_asking else ".standing", tabindex=-1, data_focus=True)[question],
        h.div(".remarks")[html.text(remark)],
        html.form(
            html.text(paragraphs(shown.ballot, shown.last_time)),
            html.rows(shown.shortcuts, "main"),
            choices,
            controls,
        ),
        add_option(visit) if may_add and not member.left else None,
        visit.may_order
        and h.p(".aside")[h.a(href=f"{visit.path}/order")[html.say(words.ORDER_ALL)]],
        card(visit) if shows_card else about(visit, is_asking),
    ]
