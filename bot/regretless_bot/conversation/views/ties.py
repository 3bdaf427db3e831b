"""What is said about a tie, and the buttons that break it."""

from collections.abc import Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views.values import Button, Space, View
from regretless_bot.votes.model import Outcome, Tie, VoteState
from regretless_bot.votes.slots import label
from regretless_bot.wording import ties
from regretless_bot.wording.text import Text, bold, clip, clip_apart, isolated, lines, listed


def buttons(vote: VoteState) -> list[Button]:
    tie = vote.outcome.tie if vote.outcome else None
    if tie is None or not tie.left or tie.runoff:
        return []
    return [
        Button(ties.PICK, intents.OfferPicks(vote.id)),
        Button(ties.DRAW_LOTS, intents.DrawLots(vote.id)),
        Button(ties.RUNOFF, intents.HoldRunoff(vote.id)),
    ]


def picks(vote: VoteState, tie: Tie, space: Space) -> View:
    numbers = dict(zip(vote.names, vote.live, strict=True))
    rows = [
        [Button(label(vote, name, short), intents.Pick(vote.id, numbers[name]))]
        for name, short in zip(tie.left, clip_apart(tie.left, space.label), strict=True)
    ]
    question = ties.WHICH.format(count=tie.open_places)
    return View(lines(bold(clip(vote.title, 200)), question), rows)


def account(vote: VoteState, outcome: Outcome) -> list[Text]:
    """Whatever other than the ballots had a part in the result, or is still to."""
    sentences: list[Text] = []
    if vote.past.runoff_of:
        sentences.append(ties.IS_RUNOFF)
    if vote.past.already_chosen:
        sentences.append(ties.ALREADY_CHOSEN.format(names=_some(vote, vote.past.already_chosen)))
    if outcome.tie_decided:
        sentences.append(ties.LOT_IN_COUNT)
    if tie := outcome.tie:
        sentences += [
            ties.BROKEN_BY[how].format(names=_some(vote, tie.options)) for how in tie.broken_by
        ]
        if tie.left:
            sentences.append(ties.RUNOFF_DECIDES if tie.runoff else ties.TO_BREAK)
    return sentences


def _some(vote: VoteState, names: Sequence[str]) -> Text:
    return listed([label(vote, name, isolated(clip(name, 40))) for name in names], 200)
