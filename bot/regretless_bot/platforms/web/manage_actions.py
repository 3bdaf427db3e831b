"""What an organiser can do to a vote. Each says what it will do, and asks if that is final."""

from collections.abc import Sequence

import htpy as h

from regretless_bot.conversation import intents, repeating
from regretless_bot.conversation.buttons import Intent
from regretless_bot.conversation.organising import extended_deadline
from regretless_bot.conversation.page_request import inspect
from regretless_bot.conversation.views.values import Button, View
from regretless_bot.platforms.web.components import confirm, panel
from regretless_bot.platforms.web.markup import HtmlWriter, hidden
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.platforms.web.vote_parts import add_option
from regretless_bot.votes import secrecy
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.series import Series
from regretless_bot.wording import group, mail, nominations, series
from regretless_bot.wording import organiser as words
from regretless_bot.wording import web as web_words
from regretless_bot.wording.text import Text, spaced

_DONE: dict[type[Intent], Text] = {
    intents.Go: words.WENT_ON,
    intents.Close: words.CLOSED,
    intents.Reword: words.REWORDED,
    intents.Again: words.RAN_AGAIN,
    intents.Remove: words.RECOUNTED,
    **dict.fromkeys((intents.Pick, intents.DrawLots), words.TIE_BROKEN),
    intents.HoldRunoff: words.RAN_AGAIN,
}


def done(intent: Intent, before: VoteState) -> list[View]:
    """For what a chat would not remark on, because its card or its result shows it."""
    if isinstance(intent, intents.Go) and before.is_nominating:
        return [View(words.STARTED)]
    return [View(_DONE[type(intent)])] if type(intent) in _DONE else []


async def running(visit: Visit, repeats: Sequence[Series]) -> h.Element:
    html, vote = visit.html, visit.vote

    def action(label: Text, intent: Intent, what: Text, asks: Text = "") -> h.Element:
        seen, button = hidden("deadline", vote.next_deadline), Button(label, intent)
        name = type(intent).__name__.lower()
        if asks:
            label = words.ASKS_FIRST.format(action=label)
            control = confirm(html, name, label, asks, html.button(button, "main"))
        else:
            control = html.form(seen, html.button(button, aria_describedby=f"{name}-hint"))
        return h.div(".action")[control, h.div(".hint", id=f"{name}-hint")[html.text(what)]]

    if not vote.is_open:
        reopening = spaced(words.REOPENS, secrecy.cost_of_reopening(vote))
        actions = [
            action(group.AGAIN, intents.Again(vote.id), words.RUNS_AGAIN, words.AGAIN_COSTS),
            action(group.REOPEN, intents.Reopen(vote.id), words.REOPENS, reopening)
            if secrecy.cost_of_reopening(vote)
            else action(group.REOPEN, intents.Reopen(vote.id), words.REOPENS),
            not repeats and action(series.REPEAT, intents.Repeat(vote.id), words.REPEATS),
        ]
        return panel(html, words.WHAT_NEXT, actions)
    later = spell_out(extended_deadline(vote, html.now), visit.zone)
    more_time = action(group.EXTEND, intents.Extend(vote.id), words.EXTENDS.format(time=later))
    if vote.is_nominating:
        start = nominations.START_VOTING, intents.Go(vote.id), words.STARTS, words.START_COSTS
        return panel(html, words.RUN_IT, action(*start), more_time)
    by_mail = mail.TAKES_LONGER if any(each.by_mail for each in vote.members.values()) else ""
    deciding = spaced(words.DECIDING_COSTS, by_mail)
    may_decide = vote.turnout >= max(vote.needed_turnout, 1) and not (
        vote.is_deciding or vote.stands
    )
    would_ask = may_decide and await inspect(visit.store, vote.id, _is_unsettled)
    closes = words.CLOSES_UNASKED if would_ask or vote.is_deciding else words.CLOSES
    return panel(
        html,
        words.RUN_IT,
        would_ask and action(group.GO, intents.Go(vote.id), words.DECIDES, deciding),
        action(group.CLOSE, intents.Close(vote.id), closes, words.CLOSE_COSTS),
        more_time,
    )


def _is_unsettled(vote: VoteState, analysis: Analysis) -> bool:
    """Among those who have voted. If not, to decide now is to close."""
    kind = kind_of(vote)
    return not (kind.has_options and kind.tally(vote, analysis).stop_reason())


async def changing(visit: Visit, repeats: Sequence[Series]) -> h.Node:
    """As folds."""
    html, vote = visit.html, visit.vote
    listing = await repeating.listing(visit.store, repeats) if repeats else None
    moment = h.input("#moment", type="datetime-local", name="moment", required=True)
    later = web_words.NEW_DEADLINE.format(zone=vote.terms.time_zone.replace("_", " "))
    deadline = (
        html.labelled(later, moment, "moment"),
        html.submit(web_words.MOVE_DEADLINE, "extend"),
    )
    has_a_list = kind_of(vote).has_options and not kind_of(vote).is_about_its_text
    changes = [
        vote.is_open and has_a_list and add_option(visit),
        vote.is_open and html.form(deadline, class_="inline"),
        bool(has_a_list and vote.names and (vote.is_open or vote.outcome))
        and _removing(html, vote.names, vote.is_open),
    ]
    return [
        any(changes) and html.fold("change", web_words.CHANGE_VOTE, changes),
        listing is not None
        and html.fold(
            "series",
            web_words.REPEAT,
            html.text(listing.text),
            html.form(html.rows(listing.buttons)),
        ),
    ]


def ending(visit: Visit) -> h.Node:
    html = visit.html
    cancel = html.submit(web_words.CANCEL_VOTE, "cancel", "danger")
    delete = html.submit(web_words.DELETE, "delete", "danger")
    label = words.ASKS_FIRST.format(action=web_words.CANCEL_VOTE)
    return [
        visit.vote.is_open and confirm(html, "cancel", label, words.CANCEL_COSTS, cancel),
        confirm(html, "delete", web_words.DELETE_VOTE, web_words.DELETE_COSTS, delete),
    ]


def _removing(html: HtmlWriter, names: Sequence[str], is_open: bool) -> h.Element:
    options = h.select("#gone", name="gone", required=True)[
        h.option(value=""), [h.option(value=name)[name] for name in names]
    ]
    return confirm(
        html,
        "remove",
        words.ASKS_FIRST.format(action=web_words.REMOVE_OPTION),
        words.REMOVAL_COSTS if is_open else words.RECOUNT_COSTS,
        html.labelled(web_words.REMOVE_OPTION, options, "gone"),
        html.submit(web_words.REMOVE, "remove", "danger"),
    )
