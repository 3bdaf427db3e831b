"""What a guest is told by mail. Each notice comes with the reader's own link."""

from dataclasses import dataclass, replace

from regretless.sentences import Sentence
from regretless_bot.conversation.views import cards
from regretless_bot.conversation.views.announcement import announcement
from regretless_bot.conversation.views.values import File, Space
from regretless_bot.votes import progress
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.slots import has_times
from regretless_bot.wording import group, nominations, results
from regretless_bot.wording import mail as words
from regretless_bot.wording.text import Text, bold, clip, italic, paragraphs

_SPACE = Space(message=60_000, label=1000)


@dataclass(frozen=True)
class Notice:
    subject: Text
    text: Text
    action: Text
    """What its link is called."""
    warning: Text = words.KEEP_IT
    file: File | None = None
    has_times: bool = False
    """It names options that are times, which unlike a deadline do not name their zone."""


CONFIRMATION = Notice(words.CONFIRM_SUBJECT, words.CONFIRM_TEXT, words.CONFIRM, words.NOT_YOU)
"""It may reach a stranger, so it has nobody's words but ours."""


def invitation(vote: VoteState) -> Notice:
    invited = words.INVITED_BY.format(group=vote.place.title) if vote.place.title else words.INVITED
    return _to_vote(vote, words.INVITATION, invited)


def new_round(vote: VoteState) -> Notice:
    return _to_vote(vote, words.NEW_ROUND, words.VOTE_AGAIN)


def new_link(vote: VoteState) -> Notice:
    """The same whether or not they have voted."""
    if vote.is_open:
        return replace(_to_vote(vote, words.NEW_LINK, words.LINK_REPLACED), action=words.OPEN)
    text = paragraphs(words.LINK_REPLACED, bold(vote.title))
    return Notice(_about(words.NEW_LINK, vote), text, words.OPEN)


def voting(vote: VoteState) -> Notice:
    return _to_vote(vote, nominations.VOTING_OPEN, nominations.on_the_ballot(len(vote.live)))


def reminder(vote: VoteState) -> Notice:
    return _to_vote(vote, group.REMINDER, words.NOT_VOTED)


def call(vote: VoteState, why: Text) -> Notice:
    text = paragraphs(why, bold(vote.title), _closes(vote))
    return Notice(_about(words.NEEDED, vote), text, words.ANSWER)


def reopening(vote: VoteState, had_result: bool) -> Notice:
    text = paragraphs(
        bold(vote.title), results.WITHDRAWN if had_result else "", words.KEPT, _closes(vote)
    )
    return Notice(_about(words.REOPENED, vote), text, words.OPEN)


def cancellation(vote: VoteState) -> Notice:
    text = group.CANCELLED.format(title=vote.title)
    return Notice(_about(words.CANCELLED, vote), text, words.OPEN)


def result(vote: VoteState, word: Text, event: File | None) -> Notice:
    """`word` is for this reader alone. A recount says so, since no mail can be edited."""
    is_second = vote.announced.recounts > 0
    text = paragraphs(
        words.REPLACES if is_second else "", bold(word), announcement(vote, _SPACE).text
    )
    return Notice(
        _about(words.RESULT, vote), text, words.SEE_RESULT, file=event, has_times=has_times(vote)
    )


def own_link(vote: VoteState) -> Notice:
    return Notice(
        _about(words.YOUR_LINK, vote), paragraphs(bold(vote.title), words.HERE), words.OPEN
    )


def organisers_link(vote: VoteState) -> Notice:
    text = paragraphs(bold(vote.title), words.HERE)
    return Notice(_about(words.YOUR_PAGE, vote), text, words.OPEN, words.KEEP_YOUR_PAGE)


def _to_vote(vote: VoteState, subject: Sentence, lead: Text) -> Notice:
    text = paragraphs(
        lead,
        [bold(vote.title), vote.description],
        cards.listing(vote, _SPACE.for_list),
        [_closes(vote), cards.closes_sooner(vote), italic(cards.terms_of(vote))],
    )
    action = nominations.NOMINATE if vote.is_nominating else group.VOTE
    return Notice(_about(subject, vote), text, action, has_times=has_times(vote))


def _about(subject: Sentence, vote: VoteState) -> Text:
    return subject.format(title=clip(vote.title, 100))


def _closes(vote: VoteState) -> Text:
    sentence = nominations.VOTING_STARTS if vote.is_nominating else group.CLOSES
    return sentence.format(time=spell_out(progress.closes_at(vote), vote.terms.time_zone))
