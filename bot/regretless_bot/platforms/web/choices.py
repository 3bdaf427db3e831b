"""The options of a question, as cards to tap."""

import htpy as h

from regretless_bot.conversation.views.ballot_screen import Pair, Picks, answer, tick
from regretless_bot.conversation.views.values import Button, note_of
from regretless_bot.platforms.web import pictures
from regretless_bot.platforms.web.visit import Visit
from regretless_bot.votes.kinds import TickList, kind_of
from regretless_bot.votes.layout import in_own_order
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.slots import labels
from regretless_bot.wording import members
from regretless_bot.wording.text import Text, dotted, listed, spaced


def answer_button(visit: Visit, label: Text, action: Action, argument: int) -> Button:
    return Button(label, answer(visit.vote, visit.chat.id, action, argument))


def _choice(visit: Visit, number: int, label: Text, note: Text, content: h.Node = None) -> h.Node:
    html, button = visit.html, answer_button(visit, label, Action.PICK, number)
    if not note:
        return html.button(button, "option", content)
    return h.div(".noted")[
        html.button(button, "option", content, aria_describedby=f"note-{number}"),
        h.div(".note", id=f"note-{number}")[html.text(note)],
    ]


def picks(visit: Visit, offered: Picks) -> h.Element:
    vote, choices = visit.vote, []
    are_tiles = any(vote.options[option].picture for option in offered.options)
    for option in in_own_order(vote, visit.chat.id, offered.options):
        label = spaced("🚫" if option in offered.ruled_out else "", *labels(vote, [option]))
        shown = vote.options[option]
        note = dotted(kind_of(vote).remark_on(shown), note_of(shown))
        image = pictures.image(visit, shown)
        content = image and [image, h.bdi[visit.html.say(label)]]
        choice = _choice(visit, option, label, note, content)
        choices.append(h.div[choice, pictures.enlarging(visit, shown)] if are_tiles else choice)
    # A list to speak against must not look like a question.
    return h.div(class_=["tiles" if are_tiles else "stack", {"against": bool(offered.turn)}])[
        choices
    ]


def tick_list(visit: Visit, ticks: TickList) -> h.Element:
    vote, html, kind = visit.vote, visit.html, kind_of(visit.vote)

    def choice(option: int) -> h.Element:
        shown = vote.options[option]
        [name], note = labels(vote, [option]), dotted(kind.remark_on(shown), note_of(shown))
        return html.button(
            Button(name, tick(vote, visit.chat.id, ticks, option)),
            "option tick",
            [h.bdi[html.say(name)], h.small[html.say(note)] if note else None],
            id=f"tick-{option}",
            aria_pressed=str(option in ticks.ticked).lower(),
            formaction=None if ticks.takes_one else f"#tick-{option}",
        )

    options = in_own_order(vote, visit.chat.id, ticks.options)
    stack = h.div(".stack.one") if ticks.takes_one else h.div(".stack", data_steady=True)
    return stack[map(choice, options)]


def pair(visit: Visit, offered: Pair) -> h.Element:
    choices = []
    for index, parts in enumerate(offered.differing):
        content = [
            h.span(".line")[h.bdi(".part")[f"{part}: "], h.bdi[value], " "]
            for part, value in parts.items()
        ]
        choices.append(_choice(visit, index, "", offered.prices[index], content))
    shared = members.IN_BOTH.format(values=listed(offered.shared)) if offered.shared else ""
    return h.div[h.div(".cards")[choices], h.div(".hint")[visit.html.text(shared)]]
