"""Each screen of a guest's ballot.

Nothing above a question changes its height from tap to tap, or the buttons would move under a
finger. So replies have a strip of their own, and all that grows stands below or beside it.
"""

from collections.abc import Mapping, Sequence
from itertools import chain

import htpy as h

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.ballot_screen import (
    BallotScreen,
    Marks,
    Pair,
    Picks,
    screen_of,
)
from regretless_bot.conversation.views.values import Button, Rows, View
from regretless_bot.platforms.web import entrance, named_ballots, own_ballot
from regretless_bot.platforms.web.choices import answer_button, pair, picks, tick_list
from regretless_bot.platforms.web.components import bar
from regretless_bot.platforms.web.grid import grid
from regretless_bot.platforms.web.markup import NO_DEFAULT
from regretless_bot.platforms.web.visit import Visit, common_state
from regretless_bot.platforms.web.vote_parts import about, add_option, card, option_field
from regretless_bot.votes.answers import can_undo
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds import TickList, kind_of
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.member_states import Reach
from regretless_bot.votes.members import Mark, Member
from regretless_bot.wording import ballot_pages, group, mail, members, motions
from regretless_bot.wording import web as words
from regretless_bot.wording.text import Text, dotted, lines, paragraphs

_MOST_CELLS = 180
"""Their own marks and others' open answers. Past this, the others' wait for the second page: a
first page must be light enough to be fetched again, by the reader's clock."""
_LONG_GRID = 20
"""For the same reason, a longer one is not listed again under About."""
_ANSWERS = {Action.SAME: ballot_pages.MEANS_SAME, Action.SKIP: ballot_pages.MEANS_SKIP}
_DETOURS = {Action.CANT: ballot_pages.MEANS_CANT, Action.ASIDE: ballot_pages.MEANS_NO_OPINION}
"""The first two answer the question, and these leave it for a list. All four sound alike."""


def ballot(visit: Visit, member: Member, replies: Sequence[View], *folds: h.Node) -> h.Node:
    vote, html, screen = visit.vote, visit.html, member.page or member.screen
    shown, subject = screen_of(vote, visit.chat.id), kind_of(vote).subject
    if member.reach == Reach.SILENT and screen.asks and not replies:
        is_news = subject.is_news_to(Ballot.of(vote, visit.chat.id))
        replies = [View(members.SHORTLIST_READY if is_news else members.NEEDED)]
    is_asking, is_nominating = bool(shown.question), vote.is_nominating and not member.left
    at_the_door, replies = (replies, ()) if html.is_first else ((), replies)
    elsewhere = html.say(ballot_pages.ANSWERED_ELSEWHERE)
    brief = [view for view in replies if not (view.buttons or is_nominating)]
    question = html.say(shown.question or shown.standing or members.MY_BALLOT)
    may_add = subject.is_open_to_proposals(vote) and not (is_asking or is_nominating or member.left)
    shows_card = vote.is_nominating or not (subject.has_own_list or is_asking)
    is_long_grid = isinstance(shown.choices, Marks) and len(shown.choices.options) > _LONG_GRID
    is_too_much = html.is_first and (vote.turnout + len(Mark)) * len(vote.live) > _MOST_CELLS
    form = html.form(
        _introduction(visit, shown),
        html.replies(at_the_door),
        h.section(".panel.ballot", data_steps=len(member.log), data_elsewhere=elsewhere)[
            None if is_nominating else _toolbar(visit, member, shown, brief),
            h.h2(class_={"standing": not is_asking}, tabindex=-1, data_focus=True)[question],
            h.div(".inline")[option_field(visit)] if is_nominating else None,
            _body(visit, member, shown),
        ],
    )
    return h.div(".wide")[
        h.h1[h.bdi[vote.title]],
        h.div(".columns")[
            h.div[
                form,
                h.p(".hint")[html.say(words.WHO_SEES)]
                if visit.link.name and not vote.terms.names
                else None,
                html.replies([view for view in replies if view not in brief]),
                h.div(".panel")[add_option(visit)] if may_add else None,
                None if is_too_much else named_ballots.section(html, vote),
            ],
            h.div[
                None if shown.ballot else own_ballot.own_ballot(visit),
                card(visit) if shows_card else None,
                h.div(".folds")[
                    None if shows_card else about(visit, is_asking, has_list=not is_long_grid),
                    folds,
                ],
            ],
        ],
    ]


def _introduction(visit: Visit, shown: BallotScreen) -> h.Element:
    """While questions follow each other, the script leaves it as it first stood."""
    vote, html = visit.vote, visit.html
    unusual = "" if (terms := cards.terms_of(vote)) == group.GOAL_WINNER else terms
    closes = lines(cards.closes(vote), cards.closes_sooner(vote))
    if vote.is_nominating:
        closes = unusual = ""
    kept = f"{common_state(vote)} {visit.zone}" if shown.question else None
    return h.div(".introduction", data_kept=kept)[
        html.text("" if vote.is_nominating else vote.description),
        h.div(".hint")[html.text(closes)],
        h.div(".terms")[html.text(unusual)] if unusual else None,
        entrance.remarks(visit) if html.is_first else None,
        entrance.who_sees(visit),
        entrance.name_field(visit),
    ]


def _toolbar(
    visit: Visit, member: Member, shown: BallotScreen, replies: Sequence[View]
) -> h.Element:
    vote, html = visit.vote, visit.html
    may_undo = member.screen.kind == "left" if member.left else can_undo(vote, visit.chat.id)
    undo = answer_button(visit, members.UNDO, Action.UNDO, 0)
    mine: h.Node = None
    if isinstance(shown.choices, Marks | TickList):
        mine = h.a(".button", href="#mine")[html.say(members.MY_BALLOT)]
    elif kind_of(vote).takes_ballots(vote) and not (shown.ballot or member.left):
        mine = html.button(answer_button(visit, members.MY_BALLOT, Action.BALLOT, 0))
    is_one_tap = isinstance(shown.choices, TickList) and shown.choices.takes_one
    if is_one_tap and not (may_undo or replies):
        return NO_DEFAULT
    progress, share = _progress(visit, member, shown)
    said = [h.div(".reply")[html.text(view.text)] for view in replies]
    return h.div(".toolbar")[
        NO_DEFAULT,
        h.div(".row.quiet")[
            html.button(undo, "undo")
            if may_undo
            else h.button(".undo", disabled=True)[html.say(members.UNDO)],
            mine,
        ],
        bar(share, tone="good" if share == 1 else "accent"),
        h.div(class_=["status", {"strip": bool(shown.question)}], tabindex=0 if said else None)[
            h.strong[html.say(progress)] if progress else None, " ", said
        ],
    ]


def _progress(visit: Visit, member: Member, shown: BallotScreen) -> tuple[Text, float]:
    """In words, and as a share of their visit."""
    screen, own = member.screen, Ballot.of(visit.vote, visit.chat.id)
    if isinstance(shown.choices, Marks):
        count, total = len(own.marks), len(own.live)
        return ballot_pages.ANSWERED.format(count=count, total=total), count / total
    if isinstance(shown.choices, TickList) and not shown.choices.takes_one:
        return words.SAVED_AT_ONCE, 0.5 * own.counts if own.unmarked else 1
    if not screen.asks:
        return "", own.counts
    if screen.planned:
        return shown.progress, (screen.number - 1) / screen.planned
    return shown.progress, own.placed / len(own.live) if own.live and screen.number else 0


def _body(visit: Visit, member: Member, shown: BallotScreen) -> h.Node:
    html, remark, last_time = visit.html, shown.remark, shown.last_time
    choices: h.Node = None
    ending: h.Node = None
    rows = shown.controls
    match shown.choices:
        case Picks() as offered:
            choices = picks(visit, offered)
        case Pair() as two:
            choices = pair(visit, two)
        case TickList() as ticks:
            choices = tick_list(visit, ticks)
            remark = "" if ticks.takes_one else remark  # The introduction has the rule.
            ending, rows = html.rows(rows[:1], "main"), rows[1:]
        case Marks() as marked:
            choices, remark = grid(visit, member, marked), dotted(words.SAVED_AT_ONCE, remark)
            last_time = last_time and ballot_pages.LAST_TIME_OUTLINED
            (fine, *none), *rows = rows
            # Whoever ticks what suits them hardly means that the rest suits them too.
            is_likely = not none or not (last_time or Mark.YES in marked.said.values())
            first = html.button(fine, "main" if is_likely else "")
            ending = h.div(".row")[first, map(html.button, none)]
        case None if (member.page or member.screen).kind == "done":
            remark = mail.MAY_CLOSE if member.by_mail else words.STAYS_HERE
            remark = motions.TO_CHANGE if kind_of(visit.vote).is_about_its_text else remark
    return [
        h.div(".remarks")[html.text(remark)] if remark else None,
        html.text(paragraphs(shown.ballot)),
        h.div(".last-time")[html.text(last_time), html.rows(shown.shortcuts, "main")]
        if last_time
        else None,
        choices,
        h.div(".ending")[ending] if ending else None,
        _controls(visit, shown, rows),
    ]


def _controls(visit: Visit, shown: BallotScreen, rows: Rows) -> h.Element:
    """Those that the toolbar lacks. Someone who has not joined has nothing to stop."""
    html = visit.html

    def is_plain(button: Button) -> bool:
        has_own_place = _action(button) in (Action.UNDO, Action.STOP, *_ANSWERS, *_DETOURS)
        return not has_own_place and button.label != members.MY_BALLOT

    def explained(meanings: Mapping[Action, Text]) -> list[h.Element]:
        return [
            h.div(".explained")[
                html.button(button, aria_describedby=f"means-{action.name}"),
                h.small(id=f"means-{action.name}")[html.say(meanings[action])],
            ]
            for button in chain(*rows)
            if (action := _action(button)) is not None and action in meanings
        ]

    answers = explained(_ANSWERS)
    stop = [each for row in rows for each in row if _action(each) == Action.STOP]
    is_aside = isinstance(shown.choices, Picks) and shown.choices.turn is not None
    return h.div(".controls")[
        h.div(".answers")[answers] if answers else None,
        html.rows([list(filter(is_plain, row)) for row in rows]),
        explained(_DETOURS),
        h.div(".row.quiet")[
            visit.may_order and not is_aside and html.submit(words.ORDER_ALL, "reorder"),
            not html.is_first and map(html.button, stop),
        ],
    ]


def _action(button: Button) -> Action | None:
    return button.action.action if isinstance(button.action, intents.Answer) else None
