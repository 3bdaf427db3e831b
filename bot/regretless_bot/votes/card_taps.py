"""Voting on the card. It is the same for everyone, so a pop-up is all that answers a tap."""

import zlib
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes import answers
from regretless_bot.votes.member_events import DOUBLE_TAP, Action, Press, Tap
from regretless_bot.votes.member_states import Change
from regretless_bot.votes.spec import Option
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, members, refusals
from regretless_bot.wording.text import Clipped, FirstToFit, Text, lines


def key_of(option: Option) -> int:
    """Its button carries this. An index could come to mean another option, after an edit."""
    return zlib.crc32(ascii(option.name).encode())


def take(transition: Transition, tap: Tap) -> Reply:
    """For any button but "My ballot"."""
    vote, member = transition.vote, transition.vote.members[tap.person]
    if not transition.kind.takes_ballots(vote):
        raise Refusal(refusals.OLD_BUTTON)
    transition.note(tap.person, Change.ACTED)
    if tap.action == Action.UNDO:
        has_undone = member.log and member.log[-1].kind == "undo"
        if has_undone and transition.now < member.active_at + DOUBLE_TAP:
            raise Refusal(card.JUST_UNDONE)
        undo = Press(tap.person, member.screen.serial, Action.UNDO)
        return answers.press(transition, undo, member.screen)
    if tap.action == Action.PICK:
        options = {key_of(vote.options[option]): option for option in vote.live}
        if tap.argument not in options:
            raise Refusal(card.OPTION_GONE)
        return Reply(notice=transition.kind.tapped(transition, tap.person, options[tap.argument]))
    if tap.action != transition.kind.ending:
        raise Refusal(refusals.OLD_BUTTON)
    return Reply(notice=transition.kind.ended(transition, tap.person))


def pop_up(transition: Transition, tap: Tap, notice: Text) -> Text:
    """Whether more would help is whether a ballot would go on asking, so it tells no more."""
    vote, kind, ballot = transition.vote, transition.kind, transition.ballot(tap.person)
    advice = kind.one_more if vote.members[tap.person].screen.asks else kind.enough
    if not ballot.counts:
        return lines(notice and Clipped(notice, 100), members.NOT_COUNTED)
    if tap.action != Action.BALLOT:
        return lines(Clipped(notice, 120), advice)
    numbers = {option: str(number) for number, option in enumerate(vote.live, 1)}
    options = (Option(numbers.get(option, "")) for option in range(len(vote.options)))
    in_words = kind.describe(vote, ballot)
    in_numbers = kind.describe(replace(vote, options=tuple(options)), ballot)
    ways = lines(in_words, advice), in_words, lines(in_numbers, advice), in_numbers
    return FirstToFit(ways, card.POP_UP_LENGTH)
