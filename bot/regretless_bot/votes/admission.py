"""People take their places on a chat's roll, and organisers settle what names cannot."""

from dataclasses import replace

from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes import electorate, events, roll_names, serving
from regretless_bot.votes.crowds import SMALLEST_CROWD
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle, Claim, Entry, Roll, Weights
from regretless_bot.votes.spelling import fold
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import refusals, rolls
from regretless_bot.wording.text import clip

_MOST_CLAIMS = 50
_MOST_PLACES_OFFERED = 5


def check(vote: VoteState) -> None:
    """Refuses a roll that does not go with the rest of the vote."""
    roll, guests = vote.roll, vote.guests
    if roll.excludes_some and guests.is_open:
        raise Refusal(rolls.NOT_WITH_OPEN_LINK)
    if roll.circle == Circle.PRESENT and guests.is_shared:
        raise Refusal(rolls.NOT_WITH_SHARING)
    if electorate.has_weights(vote):
        in_chat = Weights.of(entry.weight for entry in roll.entries)
        kind_of(vote).check_weights(vote.terms, guests.weights.are_whole and in_chat.are_whole)


def arrive(transition: Transition, event: events.Arrived) -> None:
    """They take the one free place that plainly means them. Any doubt is left to an organiser."""
    roll, person = transition.vote.roll, event.person
    own = roll.entry_of(person)
    if own and own.name:
        return
    fits = [roll_names.fit(e.name, event.name, event.handle) if e.name else 0 for e in roll.entries]
    best = max(fits, default=0)
    places = [index for index, fit in enumerate(fits) if fit == best > 0]
    free = [index for index in places if roll.entries[index].person is None]
    has_claimed = any(claim.person == person for claim in roll.claims)
    is_clear = len({fold(roll.entries[index].name) for index in places}) == 1
    is_trusted = best == roll_names.BY_HANDLE or not (event.is_renamed or has_claimed)
    if free and is_clear and is_trusted:
        _change(transition, _seated(roll, person, free[0]))
        return
    spellings = event.name, f"@{event.handle}"
    places = places or [
        index
        for index, entry in enumerate(roll.entries)
        if entry.name and not entry.person and roll_names.is_near(entry.name, *spellings)
    ]
    if places and not has_claimed and len(roll.claims) < _MOST_CLAIMS:
        name = clip(event.name, limits.MAX_GUEST_NAME)
        claim = Claim(
            person,
            f"{name} (@{event.handle})" if event.handle else name,
            tuple(places[:_MOST_PLACES_OFFERED]),
            "unclear" if not is_clear else "renamed" if free else "taken",
        )
        roll = replace(roll, claims=(*roll.claims, claim))
    if roll.circle == Circle.REGULARS and not own:
        roll = replace(roll, entries=(*roll.entries, Entry("", person=person)))
    transition.vote.roll = roll


def settle(transition: Transition, event: events.ClaimSettled) -> None:
    vote, roll, person = transition.vote, transition.vote.roll, event.person
    claim = next((each for each in roll.claims if each.person == person and each.places), None)
    if claim is None or event.place not in (None, *claim.places):
        raise Refusal(refusals.OLD_BUTTON)
    losers = [person]
    if event.place is not None:
        losers = list(filter(None, [roll.entries[event.place].person]))
        roll = _seated(roll, person, event.place)
    elif event.is_added:
        entry = Entry(claim.name, person=person, is_own_name=True)
        vote.terms = replace(vote.terms, voters=(*vote.terms.voters, entry))
        roll, losers = replace(roll, entries=(*roll.entries, entry)), []
    others = [each for each in roll.claims if each.person not in (person, *losers)]
    _change(transition, replace(roll, claims=(*others, *map(Claim, losers))))


def amended(event: events.RollChanged, vote: VoteState) -> tuple[list[Entry], list[Entry]]:
    """The entries that it leaves, and those that it takes off."""
    entries = list(vote.roll.entries)
    if not vote.terms.voters:
        raise Refusal(rolls.NO_LIST)
    gone = [entries.pop(roll_names.index_of(each, entries)) for each in event.removed]
    for each in event.added:
        if any(e.person == each.person if each.person else _is_free(e, each) for e in entries):
            raise Refusal(rolls.LISTED_ALREADY.format(name=each.name))
        entries.append(each)
    if not 0 < len(entries) <= limits.MAX_VOTERS:
        raise Refusal(rolls.TOO_MANY.format(limit=limits.MAX_VOTERS))
    if vote.turnout and not vote.terms.names:
        # It goes by who has come and not by who has voted, which a refusal would tell.
        at_stake = sum(vote.has_member(each.person) for each in gone if each.person)
        is_too_short = len(entries) < min(SMALLEST_CROWD, len(vote.roll.entries))
        if is_too_short or (at_stake and vote.turnout - at_stake < SMALLEST_CROWD):
            raise Refusal(rolls.TOO_FEW_WOULD_STAY)
    return entries, gone


def amend(transition: Transition, event: events.RollChanged) -> None:
    vote = transition.vote
    entries, gone = amended(event, vote)
    if vote.turnout:
        struck = dict.fromkeys([*vote.roll.struck, *(each.name for each in gone)])
        vote.roll = replace(vote.roll, struck=tuple(struck))
    weighed = (*(each for each in entries if each.weight != 1), *vote.roll.for_guests)
    voters = tuple(replace(each, weight=1) for each in entries)
    vote.terms = replace(vote.terms, voters=voters, votes=weighed)
    # An organiser has had the last word on those who were in doubt.
    _change(transition, replace(vote.roll, entries=tuple(entries), claims=()))


def drop_guest(transition: Transition, event: events.GuestGone) -> None:
    """Their name leaves the vote, and their weight is nobody's in the next round."""
    vote, name = transition.vote, event.name
    vote.terms = roll_names.without_guest(vote.terms, name, event.others, vote.roll)
    weights = tuple(each for each in vote.roll.for_guests if each.name != name)
    vote.roll = replace(vote.roll, for_guests=weights)
    names = tuple(each for each in vote.guests.names if each != name)
    vote.guests = replace(vote.guests, names=names)
    if (outcome := vote.outcome) and outcome.own:
        vote.outcome = transition.kind.forgotten(outcome, name, None)
        transition.effects += [events.RedrawResult()] if vote.outcome != outcome else []


def start_over(transition: Transition, roll: Roll) -> None:
    """After an edit, when nobody has answered yet. Those who have looked in must come again."""
    vote = transition.vote
    roll = replace(roll, was_in=vote.roll.was_in, away=(*vote.roll.away, *roll.away))
    vote.roll = roll
    for person in list(vote.members):
        serving.leave(transition, person)


def _is_free(entry: Entry, typed: Entry) -> bool:
    """A name that is taken may be added again, for a namesake."""
    return fold(entry.name) == fold(typed.name) and (not entry.person or typed.name[0] == "@")


def _seated(roll: Roll, person: int, place: int) -> Roll:
    entries = [each for each in roll.entries if each.name or each.person != person]
    if roll.circle == Circle.REGULARS and entries[place].person:
        entries.append(Entry("", person=entries[place].person))
    entries[place] = replace(entries[place], person=person)
    claims = tuple(claim for claim in roll.claims if claim.person != person)
    return replace(roll, entries=tuple(entries), claims=claims)


def _change(transition: Transition, roll: Roll) -> None:
    """Members follow the roll: off it they are out, and on it they have its weight."""
    vote = transition.vote
    vote.roll = roll
    weights = {entry.person: entry.weight for entry in roll.entries}
    for person, member in list(vote.members.items()):
        if member.is_guest:
            continue
        if roll.is_limited and person not in weights:
            serving.leave(transition, person, rolls.TAKEN_OFF)
        if (votes := weights.get(person, 1)) != member.votes:
            transition.update(person, votes=votes, weight=member.weight / member.votes * votes)
            vote.reweighings += 1
