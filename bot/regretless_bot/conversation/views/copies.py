"""A shared card. No message can follow it, so it turns into the result itself."""

from dataclasses import replace

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.announcement import announcement
from regretless_bot.conversation.views.values import Button, DeepLink, Space, View
from regretless_bot.votes.model import VoteState
from regretless_bot.wording import anywhere, group, pictures
from regretless_bot.wording.text import lines, spaced

ON_A_COPY = (intents.NoteCopy, intents.VoteInPrivate, intents.Tap)


def copy(vote: VoteState, space: Space) -> View:
    if vote.outcome:
        runoff = vote.outcome.tie.runoff if vote.outcome.tie and vote.is_tied else None
        rows = [[Button(group.VOTE, DeepLink("ballot", runoff))]] if runoff else []
        return View(announcement(vote, space).text, rows)
    # Without a press, which a link is not, the bot may never learn where a copy is.
    card = cards.card(replace(vote, needs_sighting=True), replace(space, aside=0))
    rows = [[each for each in row if isinstance(each.action, ON_A_COPY)] for row in card.buttons]
    has_pictures = vote.is_open and any(vote.options[option].picture for option in vote.live)
    hint = spaced("🖼", pictures.NOT_ON_A_COPY) if has_pictures else ""
    return View(lines(card.text, hint, "" if space.is_public else anywhere.NOT_SERVED), rows)
