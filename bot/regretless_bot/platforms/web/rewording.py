"""The form in which an organiser mends a typo, until somebody has answered."""

from dataclasses import replace

import htpy as h

from regretless_bot import limits
from regretless_bot.conversation import intents
from regretless_bot.limits import Refusal
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import creating, motions, web
from regretless_bot.wording import organiser as words
from regretless_bot.wording.text import Text, joined

ACTION = "reword"


def fold(visit: Visit) -> h.Node:
    html, vote = visit.html, visit.vote
    if not _is_possible(vote):
        return None
    is_text = kind_of(vote).is_about_its_text

    def field(name: str, value: str, label: Text, **more: h.Attribute) -> h.VoidElement:
        return h.input(more, name=name, value=value, aria_label=html.say(label), autocomplete="off")

    def row(number: int, index: int) -> h.Element:
        option, label = vote.options[index], creating.OPTION.format(number=number)
        noted = joined(": ", [label, creating.NOTE])
        return h.li[
            field(f"name-{index}", option.name, label, required=True),
            field(f"note-{index}", option.note, noted, placeholder=html.say(creating.NOTE)),
        ]

    title = h.input("#title", name="title", value=vote.title, maxlength=limits.MAX_TITLE)
    remark = h.textarea("#description", name="description", rows=2)[vote.description]
    rows = [row(number, index) for number, index in enumerate(_editable(vote), 1)]
    form = html.form(
        h.p(".hint")[html.say(words.UNTIL_ANSWERED)],
        html.labelled(motions.MOTION if is_text else web.QUESTION, title, "title"),
        html.labelled(words.FURTHER_TEXT if is_text else web.DESCRIPTION, remark, "description"),
        rows and h.fieldset[h.legend[html.say(web.OPTIONS)], h.ol(".wordings")[rows]],
        html.submit(words.SAVE_WORDING, ACTION),
    )
    return html.fold(ACTION, words.REWORD, form)


def intent_of(visit: Visit) -> intents.Reword:
    vote, reader = visit.vote, visit.reader
    if not _is_possible(vote):
        raise Refusal(words.TOO_LATE_TO_REWORD)
    if not (title := tidy(reader.sent("title"))):
        raise Refusal(web.NO_QUESTION)
    changes = {}
    for index in (each for each in _editable(vote) if f"name-{each}" in reader.form):
        name, note = (tidy(reader.sent(f"{part}-{index}")) for part in ("name", "note"))
        if not name:
            raise Refusal(creating.NO_NAME.format(text=vote.options[index].name))
        changes[vote.options[index].name] = replace(vote.options[index], name=name, note=note)
    description = "\n".join(map(tidy, reader.sent("description").strip().splitlines()))
    return intents.Reword(vote.id, title, description, changes)


def _is_possible(vote: VoteState) -> bool:
    is_past_nominations = vote.course.voting_from and not vote.is_nominating
    is_answered = any(member.log for member in vote.members.values())
    return vote.is_open and not (is_answered or is_past_nominations)


def _editable(vote: VoteState) -> list[int]:
    """Not those that the product names, nor what members have put forward."""
    if kind_of(vote).is_about_its_text or not kind_of(vote).subject.is_named_by_people:
        return []
    theirs = {name for member in vote.members.values() for name in member.nominated}
    return [index for index in vote.live if vote.options[index].name not in theirs]
