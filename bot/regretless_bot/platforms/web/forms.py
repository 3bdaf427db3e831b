"""What the forms on a vote's pages ask for."""

import re

from regretless_bot.conversation import buttons, fields, intents
from regretless_bot.conversation.buttons import Intent
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web import mail_folds, rewording
from regretless_bot.platforms.web.guard import Denied
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Rank
from regretless_bot.wording import refusals
from regretless_bot.wording import web as words


async def intent_of(visit: Visit) -> Intent:
    action = visit.reader.sent("do")
    if about_mail := mail_folds.intent_of(visit):
        return about_mail
    if visit.is_someone_elses:
        raise Denied(403, words.TAKEN)
    if action == ("delete" if visit.is_organiser else "erase"):
        return intents.DeleteRoom() if visit.is_organiser else intents.EraseGuest(visit.link.token)
    if not visit.is_of_this_round:
        raise Refusal(words.CHANGED)
    if not (visit.is_organiser or visit.member or action in ("join", "keep", "afresh", "take")):
        raise Refusal(refusals.NOT_IN_A_VOTE)
    if action == "add" and (text := visit.reader.sent("option")):
        return await fields.addition(
            visit.store, visit.vote, f"{text} {visit.reader.sent('at')}".strip()
        )
    return await _of_organiser(visit, action) if visit.is_organiser else _of_guest(visit, action)


async def _of_organiser(visit: Visit, action: str) -> Intent:
    vote, reader = visit.vote, visit.reader
    match action:
        case "open link":
            return intents.Invite(vote.id, is_open=True)
        case rewording.ACTION:
            return rewording.intent_of(visit)
        case "cancel":
            return intents.Cancel(vote.id)
        case "remove" if name := reader.sent("gone"):
            return intents.Remove(vote.id, (name,))
        case "extend" if moment := moment_in(reader.sent("moment")):
            return await fields.extension(visit.store, vote, moment)
    intent = buttons.unpack(visit.press)
    if isinstance(intent, intents.Extend):
        return intents.Extend(intent.vote_id, seen=reader.sent("deadline"))
    return intent


def _of_guest(visit: Visit, action: str) -> Intent:
    vote = visit.vote
    if action in ("join", "afresh"):
        return intents.JoinAsGuest(vote.id, visit.link.token, is_afresh=action == "afresh")
    if action == "keep":
        return intents.KeepBallot(visit.link.token)
    is_order = action == "order" and kind_of(vote).takes_an_order
    if is_order and len(order := sent_order(visit)) > 1:
        tiers = tuple((vote.options[option].name,) for option in order)
        return intents.Rank(vote.id, Rank(visit.chat.id, tiers), seen=visit.reader.sent("steps"))
    intent = buttons.unpack(visit.press)
    if isinstance(intent, intents.TakePlace):
        return intents.TakePlaceAsGuest(vote.id, visit.link.token, intent.key)
    if not isinstance(intent, intents.Answer | intents.TakeBack | intents.Choose):
        raise Refusal(refusals.OLD_BUTTON)
    return intent


def moment_in(text: str) -> str:
    """What a browser's date picker sends, as it would be typed."""
    return re.sub("(?<=[0-9])T(?=[0-9])", " ", text)


def sent_order(visit: Visit) -> list[int]:
    """After the move that an arrow asked for, if any."""
    live = {str(option): option for option in visit.vote.live}
    sent = list(dict.fromkeys(visit.reader.form.get("option", [])))
    for way, step in (("up", -1), ("down", 1)):
        if (moved := visit.reader.sent(way)) in sent:
            sent.insert(max(sent.index(moved) + step, 0), sent.pop(sent.index(moved)))
    return [live[option] for option in sent if option in live]
