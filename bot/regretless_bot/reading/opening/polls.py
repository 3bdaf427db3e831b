"""A native poll as a vote. Its options are taken as they stand, whatever they look like."""

from collections.abc import Sequence

from regretless_bot.reading.doubts import Doubts
from regretless_bot.reading.opening.messages import vote_of
from regretless_bot.reading.opening.proposals import Answers, Proposal
from regretless_bot.reading.opening.replies import with_all_that_followed, with_replies
from regretless_bot.reading.opening.setting_lines import SettingLines
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.votes.spelling import tidy
from regretless_bot.wording import anywhere
from regretless_bot.wording.text import clip


def read_poll(
    poll: Sequence[str], text: str, defaults: Terms, now: float, answers: Answers
) -> Proposal:
    """`poll` is its question, then its options. `text` came with the command."""
    settings = SettingLines(doubts := Doubts(answers.picks), now)
    title, *names = map(tidy, poll)
    lines = settings.take(text)
    if lines:
        doubt = anywhere.BESIDE_THE_POLL.format(text=clip(lines[0], 60))
        if doubts.ask(doubt, (anywhere.AS_QUESTION, True), (anywhere.AS_OPTION, False)):
            title = lines.pop(0)
    options = with_replies([Option(name) for name in names], lines, doubts)
    options = with_all_that_followed(options, answers, doubts, defaults.language)
    return vote_of(title, options, settings, defaults, answers)
