"""What cards, results and ballots say about who votes, and the questions about a roll."""

from collections.abc import Sequence

from regretless_bot.conversation import intents
from regretless_bot.conversation.views.values import Button, DeepLink, View
from regretless_bot.votes import electorate, naming, receipts, secrecy
from regretless_bot.votes.model import VoteState
from regretless_bot.votes.roll import Circle, Claim, Entry, Weights
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms
from regretless_bot.wording import counts, group
from regretless_bot.wording import rolls as wording
from regretless_bot.wording.text import (
    OnPage,
    Text,
    clip,
    copyable,
    isolated,
    lines,
    listed,
    spaced,
)

_CIRCLES: dict[Circle, Text] = {
    Circle.PRESENT: wording.ONLY_THOSE_PRESENT,
    Circle.REGULARS: wording.WAITS_FOR_REGULARS,
}
_DOUBTS = {
    "taken": wording.NAME_TAKEN,
    "renamed": wording.NAME_IS_NEW,
    "unclear": wording.NAME_UNCLEAR,
}
_ROOM = 250


def in_terms(terms: Terms, room: int = _ROOM) -> list[Text]:
    return [_who(terms.voters, terms.circle, room), _weights(terms.votes, room)]


def in_draft(terms: Terms) -> list[Text]:
    is_by_name = any(not (e.person or e.name[0] == "@") for e in (*terms.voters, *terms.votes))
    cost = cost_of_weights(terms, len(terms.voters + terms.guests) if terms.voters else None)
    return [
        *in_terms(terms),
        wording.BY_NAME if is_by_name else "",
        cost and OnPage(cost, ""),  # A form has it as a note.
    ]


def on_card(vote: VoteState) -> list[Text]:
    may_hide = vote.is_open and not vote.terms.names and electorate.has_rare_weight(vote)
    cost = wording.WEIGHTS_MAY_HIDE if may_hide else ""
    return [who_votes(vote), struck(vote), _weights_in(vote), cost]


def who_votes(vote: VoteState) -> Text:
    return _who(vote.terms.voters, vote.roll.circle, _ROOM)


def struck(vote: VoteState) -> Text:
    names = listed([isolated(name) for name in vote.roll.struck], _ROOM)
    return wording.STRUCK.format(names=names) if vote.roll.struck else ""


def on_result(vote: VoteState) -> list[Text]:
    """Follows the turnout."""
    roll, said = vote.roll, list[Text]()
    if roll.is_limited:
        is_named = roll.circle != Circle.REGULARS
        said.append(wording.AMONG_THE_NAMED if is_named else wording.AMONG_REGULARS)
    said += [struck(vote), _weights_in(vote)]
    unused = [each.name for each in roll.entries if each.weight != 1 and not each.person]
    if unused and not vote.terms.voters and secrecy.may_name_voters(vote):
        said.append(wording.WEIGHT_UNUSED.format(names=listed(unused, 100)))
    return said


def to_voter(vote: VoteState, person: int) -> Text:
    """For a member whose ballot counts."""
    weight = vote.members[person].votes
    own = wording.OWN_WEIGHT.format(weight=counts.figure(weight, 4)) if weight != 1 else ""
    if not (receipts.are_promised(vote) if vote.is_open else receipt_button(vote)):
        return own
    use = wording.RECEIPT_MAY_FIND if vote.is_open else wording.RECEIPT_FINDS
    receipt = wording.RECEIPT.format(code=copyable(receipts.code(vote, person)))
    return lines(own, receipt, "" if naming.are_ballots_open(vote) else use)


def receipt_button(vote: VoteState) -> list[Button]:
    """Empty unless its voters can have the export."""
    outcome = vote.outcome
    if not (outcome and outcome.standings and receipts.are_given(vote)):
        return []
    if outcome.hides_ballots or outcome.is_estimate:
        return []
    return [Button(wording.MY_RECEIPT, DeepLink("receipt", vote.id))]


def question(vote: VoteState, claim: Claim) -> View:
    def button(label: Text, answer: int) -> list[Button]:
        return [Button(label, intents.SettleClaim(vote.id, claim.ticket, answer))]

    names = {place: vote.roll.entries[place].name for place in claim.places}
    doubt = _DOUBTS[claim.doubt].format(
        name=isolated(claim.name), entry=" / ".join(dict.fromkeys(names.values()))
    )
    rows = [
        button(wording.IS_MEANT.format(entry=clip(name, 20)), intents.SettleClaim.FIRST_PLACE + at)
        for at, name in names.items()
    ]
    rows += [button(wording.ADD_THEM, intents.SettleClaim.ADD)] if vote.terms.voters else []
    text = lines(group.QUOTED.format(title=clip(vote.title, 60)), doubt, wording.WHO_IS_MEANT)
    return View(text, [*rows, button(wording.NOT_MEANT, intents.SettleClaim.NO)])


def _who(voters: Sequence[Entry], circle: Circle, room: int) -> Text:
    names = listed([isolated(each.name) for each in voters], room)
    return wording.ONLY_THESE.format(names=names) if voters else _CIRCLES.get(circle, "")


def _weights_in(vote: VoteState) -> Text:
    roll = vote.roll
    named = _weights([e for e in (*roll.entries, *roll.for_guests) if e.weight != 1], _ROOM)
    return wording.WEIGHTS_BY_LIST if vote.guests.weights.count > len(roll.for_guests) else named


def _weights(weighed: Sequence[Entry], room: int) -> Text:
    weights = [spaced(isolated(each.name), counts.figure(each.weight, 4)) for each in weighed]
    return wording.WEIGHTS.format(weights=listed(weights, room)) if weights else ""


def cost_of_weights(terms: Terms, size: int | None) -> Text:
    """For an organiser, before the vote opens."""
    weights = {e.name: e.weight for e in terms.votes}
    of_guests = [weights.pop(each.name, each.weight) for each in terms.guests]
    if terms.names or not electorate.is_any_rare(
        [Weights.of([*of_guests, *weights.values()])], size
    ):
        return ""
    return wording.RARE_WEIGHT.format(label=SETTINGS["names"].label)
