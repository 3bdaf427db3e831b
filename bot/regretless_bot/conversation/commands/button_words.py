"""In private, typing the words on a button is as good as tapping it."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from regretless_bot.conversation import intents
from regretless_bot.conversation.commands import typed_taps
from regretless_bot.conversation.commands.command import CARD_REPLY, Command, Meaning, Question
from regretless_bot.conversation.commands.targets import last_shown
from regretless_bot.conversation.option_changes import taking_back
from regretless_bot.conversation.request import Request
from regretless_bot.conversation.views.cards import told_apart
from regretless_bot.conversation.views.screens import screen
from regretless_bot.limits import MAX_OPTION_NAME
from regretless_bot.reading.lexicons import role
from regretless_bot.reading.names import candidates, letters
from regretless_bot.votes.layout import PHONE_COLUMNS
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import group, members
from regretless_bot.wording.languages import translation
from regretless_bot.wording.text import Text, worded

_STOP = re.compile(rf"¡?(?:stop|{role('stop')})[.!]*", re.I)
_FOR_AN_OPTION = (Action.PICK, Action.MARK)
_UNASKED = (CARD_REPLY, "repeat")
"""Replies to a card, and to the list of series, where "cancel" ends one."""


async def backs_out(request: Request, command: Command) -> bool:
    """Whether they say "never mind" where the bot has asked them for a text."""
    is_asked = command.is_implied and command.name not in _UNASKED and not request.is_press
    if not (is_asked and await request.store.compute(typed_taps.backs_out, command.text)):
        return False
    names = [name for vote in await request.own_votes() for name in vote.names]
    return fold(command.text) not in map(fold, names)


async def interpret(request: Request, command: Command) -> Meaning:
    """None unless the text is that of a button on one of their screens."""
    if not command.is_implied or request.is_press or len(command.text) > MAX_OPTION_NAME:
        return None
    votes = [vote for vote in await request.own_votes() if command.vote_id in (None, vote.id)]
    if not votes:
        return None
    language, space = translation(request.chat.language), request.platform.space
    offered: list[tuple[Text, intents.OnVote]] = []
    unwanted = {}
    for vote in votes:
        member = vote.members[request.chat.id]
        page, own = member.page, [name for name in member.nominated if name in vote.names]
        if vote.is_nominating and own:  # The button is on its receipt.
            offered.append((members.UNDO, taking_back(vote.id, own[-1:])))
        for button in chain(*screen(vote, request.chat.id, space).buttons):
            if not isinstance(answer := button.action, intents.Answer):
                continue
            if answer.action not in _FOR_AN_OPTION:
                offered.append((button.label, answer))
            elif page and page.kind in ("least", "cant"):  # As a ranking, it would mean "best".
                unwanted[vote.options[answer.argument].name] = answer
    names = sorted({name for vote in votes for name in vote.names})
    spelt = [(words, to) for text, to in offered for words in (worded(text, language), str(text))]
    meant = await request.store.compute(_meant, command.text, spelt, names, unwanted)
    if meant is None:
        return intents.Stop(command.vote_id) if command.vote_id else intents.StopEverywhere()
    if (shown := await last_shown(request)) in meant:
        return meant[shown]
    is_taking_back = any(isinstance(each, intents.TakeBack) for each in meant.values())
    if not meant or (is_taking_back and shown and not command.vote_id):
        return None
    if len(meant) == 1:
        return next(iter(meant.values()))
    labels = told_apart([vote for vote in votes if vote.id in meant], PHONE_COLUMNS)
    return Question(group.WHICH_VOTE, list(zip(labels, meant.values(), strict=True)))


def _meant(
    text: str,
    offered: Sequence[tuple[str, intents.OnVote]],
    names: Sequence[str],
    unwanted: Mapping[str, intents.Answer],
) -> dict[str, intents.OnVote] | None:
    """By vote. None if they want to be asked no more."""
    if len(named := candidates(text, names)) == 1 and (answer := unwanted.get(named[0])):
        return {answer.vote_id: answer}
    typed = letters(text)
    if not typed or typed in map(letters, names):
        return {}
    meant = {answer.vote_id: answer for label, answer in offered if letters(label) == typed}
    actions = [each.action for each in meant.values() if isinstance(each, intents.Answer)]
    is_stop = _STOP.fullmatch(text.strip()) or Action.STOP in actions
    return None if is_stop else meant
