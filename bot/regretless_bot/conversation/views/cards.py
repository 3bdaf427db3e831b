"""A vote's card, the call to vote, and the lists that /status and /history show."""

import math
from collections.abc import Sequence
from functools import partial

from regretless_bot.conversation import intents
from regretless_bot.conversation.views import guests, named_ballots, rolls
from regretless_bot.conversation.views.announcement import verdict
from regretless_bot.conversation.views.option_buttons import card_rows
from regretless_bot.conversation.views.series import habits
from regretless_bot.conversation.views.values import Button, DeepLink, Space, View, option_line
from regretless_bot.votes import naming, progress
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.model import Reason, VoteState
from regretless_bot.votes.slots import label
from regretless_bot.votes.spec import Option, Terms
from regretless_bot.wording import anywhere, group, marks, members, motions, nominations, series
from regretless_bot.wording import card as on_card
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import (
    Text,
    bold,
    clip,
    clip_apart,
    dotted,
    isolated,
    italic,
    joined,
    lines,
    listed,
    paragraphs,
    spaced,
)

_DESCRIPTION_SHARE = 0.12


def card(vote: VoteState, space: Space) -> View:
    description = vote.description
    if not kind_of(vote).is_about_its_text:
        description = clip(description, space.share(_DESCRIPTION_SHARE))
    heading = [spaced("🗳", bold(vote.title)), description]
    options = listing(vote, space.share(0.62) - len(description))
    kind = kind_of(vote)
    is_ballot = kind.is_on_card(vote)
    how = invitation(vote)
    if is_ballot:
        how = naming.with_promise(vote, kind.how_to_tap(vote), kind.other_way)
    foot = paragraphs([how, *standing(vote)], italic(terms_of(vote)))
    spare = space.share(0.8) - len(str(paragraphs(heading, options, foot)))
    said = named_ballots.in_a_chat(vote, min(spare, space.share(0.3))) if vote.is_open else ""
    text = paragraphs(heading, options, said, foot)
    rows = [*ballot_rows(vote), _ways_in(vote, space) if vote.is_open else []]
    if vote.guests.is_shared and vote.is_open and not vote.place.title:  # It has no group.
        rows.append([share_button(vote)])
    if is_ballot:  # It stays while the fold is open, so that a second tap cannot close the vote.
        rows.append([Button(on_card.ORGANISER, intents.Unfold(vote.id))])
    if is_ballot and not vote.course.unfolded_until:
        return View(text, rows)
    rows.append(organisers_buttons(vote))
    is_answered = vote.turnout or (vote.terms.nominations and vote.members)
    if vote.has_draft and vote.is_open and not is_answered:
        rows.append([Button(group.FIX, intents.Fix(vote.id))])  # Last, so that no row moves.
    return View(text, rows)


def ballot_rows(vote: VoteState) -> list[list[Button]]:
    """Empty unless the card is a ballot."""
    if not (kind := kind_of(vote)).is_on_card(vote):
        return []
    own = {members.UNDO: Action.UNDO, members.MY_BALLOT: Action.BALLOT}
    return [
        *card_rows(vote),
        [Button(kind.ending_label, intents.Tap(vote.id, kind.ending))] if kind.ending else [],
        [Button(text, intents.Tap(vote.id, action)) for text, action in own.items()],
    ]


def share_button(vote: VoteState) -> Button:
    return Button(anywhere.SHARE, DeepLink("share", vote.id))


def listing(vote: VoteState, room: int) -> Sequence[Text]:
    if not (kind := kind_of(vote)).has_options:
        return kind.subject.outline(room)
    if kind.is_about_its_text:
        return []
    return option_lines(vote, room) or [nominations.NONE_YET]


def call(occasion: str, vote: VoteState, space: Space) -> View:
    title = clip(vote.title, 200)
    if occasion == "too few":
        why = nominations.UNOPPOSED if vote.live else nominations.NOTHING_NOMINATED
        reopen = Button(group.REOPEN, intents.Reopen(vote.id))
        return View(why.format(title=title, names=listed(vote.names)), [[reopen]])
    plea: Text
    heading, plea = {
        "last call": (group.LAST_CALL, group.YOUR_VOTE_MATTERS),
        "nudge": (group.NUDGE, group.ONE_MORE_ANSWER),
        "shortlist": (group.SHORTLIST, group.CHOOSE_FROM_IT),
        "reminder": (group.REMINDER, group.NOT_VOTED_YET),
        "voting": (nominations.VOTING_OPEN, nominations.on_the_ballot(len(vote.live))),
        **kind_of(vote).calls,
    }[occasion]
    if vote.is_nominating:
        heading, plea = nominations.STILL_OPEN, nominations.INVITATION
    text = paragraphs(
        [bold(heading.format(title=title)), plea], _progress(vote), rolls.who_votes(vote)
    )
    return View(text, [_ways_in(vote, space)])


def caps(terms: Terms) -> list[Text]:
    limits = {
        nominations.AT_MOST: terms.most_nominations,
        nominations.AT_MOST_EACH: terms.nominations_each,
    }
    return [sentence.format(count=count) for sentence, count in limits.items() if count]


def option_lines(vote: VoteState, room: int) -> list[Text]:
    options = [vote.options[index] for index in vote.live]
    each = room // max(len(options), 1)
    return [
        option_line(vote, n, option, each, _bias(option)) for n, option in enumerate(options, 1)
    ]


def status(votes: Sequence[VoteState], space: Space) -> View:
    if len(votes) == 1:
        [vote] = votes
        return View(
            lines(bold(vote.title), _leaders(vote), *_progress(vote)), [_ways_in(vote, space)]
        )
    titles = told_apart(votes, 1000 // len(votes))
    summaries = [
        [bold(title), _leaders(vote) if len(votes) <= 5 else "", *_progress(vote)]
        for vote, title in zip(votes, titles, strict=True)
    ]
    rows = [
        _ways_in(vote, space, title)[:1]
        for vote, title in zip(votes, told_apart(votes, 28), strict=True)
    ]
    return View(paragraphs(*summaries), rows)


def history(votes: Sequence[VoteState]) -> View:
    entries = [
        [
            bold(clip(vote.title, 100)),
            verdict(vote, 120) if vote.outcome else group.WAS_CANCELLED,
            italic(spell_out(vote.ended_at or 0, vote.terms.time_zone)),
        ]
        for vote in votes
    ]
    return View(paragraphs(group.PAST_VOTES, *entries))


def told_apart(votes: Sequence[VoteState], length: int) -> list[str]:
    """Their titles. Votes that share one are numbered, in the order given."""
    return clip_apart([vote.title for vote in votes], length)


def described(vote: VoteState, *, with_room: bool) -> Text:
    """What else tells a vote from another with the same title."""
    ended = spell_out(vote.ended_at or 0, vote.terms.time_zone)
    return dotted(
        clip(vote.place.title, 30) * with_room,
        listed(vote.names, 30),
        closes(vote) if vote.is_open else group.ENDED.format(time=ended),
    )


def _ways_in(vote: VoteState, space: Space, title: str = "") -> list[Button]:
    words = joined(": ", [nominations.NOMINATE if vote.is_nominating else group.VOTE, title])
    is_possible_here = space.aside and not vote.is_nominating
    here = [Button(words, intents.VoteHere(vote.id))] if is_possible_here else []
    way = intents.VoteInPrivate(vote.id) if vote.needs_sighting else DeepLink("ballot", vote.id)
    return [*here, Button(group.VOTE_IN_PRIVATE if here else words, way)]


def _bias(option: Option) -> Text:
    head_start = group.HEAD_START.format(points=Figure(f"{option.head_start:+g}"))
    weight = group.WEIGHT.format(factor=Figure(f"{option.weight:g}"))
    return joined(
        ", ", [head_start if option.head_start else "", weight if option.weight != 1 else ""]
    )


def standing(vote: VoteState) -> list[Text]:
    if vote.outcome:
        return [group.CLOSED_WITH.format(verdict=verdict(vote)), guests.coverage(vote)]
    if not vote.is_open:
        return [group.CARD_CANCELLED]
    if vote.is_nominating:
        # A reply to a shared copy reaches nobody.
        shared = [anywhere.NOMINATE, "" if vote.roll.excludes_some else anywhere.ANYONE_CAN_VOTE]
        how = shared if vote.guests.is_shared else [nominations.INVITATION]
        return [*how, kind_of(vote).how_to_add, *_progress(vote), dotted(*caps(vote.terms))]
    outlook: Text = ""
    if vote.is_deciding:
        outlook = group.DECIDING
    elif not vote.waits:
        outlook = group.CLOSES_EARLY
    elif kind_of(vote).outlook:
        outlook = kind_of(vote).outlook if vote.size else ""
    elif vote.stands == Reason.NOBODY_LEFT:
        outlook = group.NOBODY_LEFT_SO_FAR
    elif vote.stands and 2 * vote.turnout > (vote.size or math.inf):  # A few settle nothing.
        is_certain = vote.stands == Reason.CERTAIN
        outlook = group.SETTLED_SO_FAR if is_certain else group.NEARLY_SETTLED_SO_FAR
    slots = [slot for option in vote.live if (slot := vote.options[option].slot)]
    is_late = any(vote.opened_at < slot.start < vote.deadline for slot in slots)
    late = marks.CLOSES_LATE if is_late else ""
    return [_leaders(vote), *_progress(vote), late, outlook]


def invitation(vote: VoteState) -> Text:
    if not vote.is_open or vote.is_nominating:
        return ""
    return naming.with_promise(vote, kind_of(vote).invitation)


def _progress(vote: VoteState) -> list[Text]:
    if vote.is_nominating:
        start = spell_out(vote.next_deadline, vote.terms.time_zone)
        return [nominations.VOTING_STARTS.format(time=start)]
    return [
        group.turnout(vote.turnout, vote.size),
        guests.coverage(vote),
        closes(vote),
    ]


def closes(vote: VoteState) -> Text:
    if vote.is_deciding and not progress.waits_for_mail(vote):
        return group.CLOSES_SOON
    moment = progress.closes_at(vote) if vote.is_deciding else vote.deadline
    return group.CLOSES.format(time=spell_out(moment, vote.terms.time_zone))


def closes_sooner(vote: VoteState) -> Text:
    """For those who see a deadline and no card."""
    if vote.is_nominating or vote.is_deciding:
        return ""
    if vote.terms.early:
        return group.CLOSES_EARLY
    usual = motions.WAITS if vote.terms.take_turns else group.MAY_CLOSE_SOONER
    return (kind_of(vote).outlook or usual) if vote.size else ""


def _leaders(vote: VoteState) -> Text:
    short = map(isolated, clip_apart(vote.leaders, 45))
    names = joined(", ", map(partial(label, vote), vote.leaders, short))
    return names and group.LEADING.format(names=names)


def terms_of(vote: VoteState) -> Text:
    """How many will win, and whatever differs from an ordinary vote."""
    terms, kind = vote.terms, kind_of(vote)
    parts: list[Text] = []
    if goal := kind.goal_on_card(vote):
        parts.append(goal)
    elif terms.goal == "ranking":
        parts.append(group.GOAL_RANKING)
    elif terms.places > 1:
        parts.append(kind.picks_on_card.format(count=terms.places))
    else:
        parts.append(group.GOAL_WINNER)
    parts.append(kind.rule_on_card(terms))
    if terms.threshold:
        share = Figure(f"{100 * terms.threshold:.4g}%")
        amount = share if terms.threshold_is_share else group.points(terms.threshold)
        parts.append(group.STOPS_WITHIN.format(amount=amount))
    if terms.confidence:
        percent = Figure(f"{100 * terms.confidence:.6g}%")
        parts.append(group.STOPS_AT_CONFIDENCE.format(percent=percent))
    if terms.pairs:
        parts.append(group.PAIRS_ONLY)
    if terms.shuffle:
        parts.append(group.SHUFFLED)
    if vote.needed_turnout > 1 and kind.needs_turnout:
        parts.append(kind.needs_turnout.format(count=vote.needed_turnout))
    return lines(
        dotted(*parts),
        *rolls.on_card(vote),
        *habits(terms),
        series.RESTING.format(names=listed(vote.past.resting, 150)) if vote.past.resting else "",
        group.SHARE_UNCHECKED
        if terms.turnout_share and vote.roll.size_in(vote.place.size) is None
        else "",
        group.ASSUMES_ADDITIVE if terms.additive else "",
        group.PROPOSALS_WELCOME if terms.proposals and vote.is_open else "",
    )


def organisers_buttons(vote: VoteState) -> list[Button]:
    if not vote.is_open:
        actions = {intents.Reopen: group.REOPEN, intents.Again: group.AGAIN}
    elif vote.is_nominating:
        actions = {intents.Go: nominations.START_VOTING, intents.Extend: group.EXTEND}
    else:
        actions = {intents.Go: group.GO, intents.Extend: group.EXTEND, intents.Close: group.CLOSE}
    # The row stays the same, so that a second tap cannot land on another button.
    return [Button(text, intent(vote.id)) for intent, text in actions.items()]
