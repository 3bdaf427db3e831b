"""A draft, at each of its steps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from regretless_bot.conversation import draft_taps as taps
from regretless_bot.conversation.draft import Draft
from regretless_bot.conversation.draft_taps import draft_button
from regretless_bot.conversation.kinds_on_offer import KINDS, OPENERS, Step
from regretless_bot.conversation.views import rolls
from regretless_bot.conversation.views.cards import caps
from regretless_bot.conversation.views.series import habits
from regretless_bot.conversation.views.values import Button, Rows, Space, View, option_line
from regretless_bot.reading.doubts import Doubt
from regretless_bot.reading.opening.proposals import Proposal
from regretless_bot.votes.clock import spell_out
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.roll import Circle
from regretless_bot.votes.settings import BOXES
from regretless_bot.votes.spec import APPROVAL, PROPORTIONAL, RUNOFF, Terms
from regretless_bot.wording import anywhere, drafts, guests, motions, openings, pictures, series
from regretless_bot.wording import rolls as roll_words
from regretless_bot.wording.roll_reading import some
from regretless_bot.wording.text import (
    Clipped,
    Text,
    bold,
    clip,
    copyable,
    dotted,
    italic,
    lines,
    listed,
    paragraphs,
    spaced,
)

_MINUTES = (20, 60, 3 * 60, 24 * 60, 3 * 24 * 60, 7 * 24 * 60)
_POSTING_MINUTES = (60, 3 * 60, 24 * 60)
_MOST_PICKED = 6
_NUMBERS = "①②③④⑤"
_DOUBTS_AT_ONCE = len(_NUMBERS)


def prompt(draft: Draft, trouble: Text = "") -> View:
    """The steps before there is a vote to show."""
    kind, cancel = KINDS[draft.kind], [draft_button(draft, drafts.CANCEL, taps.CancelDraft())]
    heading = spaced("📝", bold(drafts.NEW_VOTE))
    if draft.step == Step.KIND:
        kinds = [
            [draft_button(draft, each.label, taps.PickKind(name))] for name, each in KINDS.items()
        ]
        at_once = [italic(drafts.OR_ALL_AT_ONCE), copyable(kind.example)]
        return View(paragraphs(heading, drafts.ASK_KIND, at_once), [*kinds, cancel])
    if draft.step == Step.QUESTION:
        back = draft_button(draft, drafts.BACK, taps.GoTo(Step.KIND))
        return View(paragraphs(heading, _pictures(draft), kind.ask_title), [[back, *cancel]])
    text = [heading, clip(draft.text, 600)]
    if draft.step == Step.NOMINATIONS:
        back = draft_button(draft, drafts.BACK, taps.GoTo(Step.OPTIONS))
        rows = [*_lengths(draft, "nominations"), [back, *cancel]]
        return View(paragraphs(text, drafts.ASK_NOMINATIONS), rows)
    nominate = [draft_button(draft, drafts.LET_THEM_NOMINATE, taps.GoTo(Step.NOMINATIONS))]
    hint = _pictures(draft) or (italic(pictures.OR_PICTURES) if kind.takes_pictures else "")
    return View(
        paragraphs(text, trouble or kind.ask_options, hint),
        [nominate if kind.takes_nominations else [], cancel],
    )


def review(draft: Draft, proposal: Proposal, space: Space, now: float) -> View:
    heading = spaced("📝", italic(drafts.CORRECTION if draft.is_open else drafts.DRAFT))
    ending, rows = _step(draft, proposal, space)
    if draft.group:
        ending = [destination(draft, proposal), *ending]
    ending.insert(0, _pictures(draft, proposal))
    return View(paragraphs(heading, summary(proposal, draft.settings, space, now), *ending), rows)


def offer(draft: Draft, doubt: Doubt) -> View:
    button = draft_button(draft, doubt.readings[1], taps.TakeOffer(doubt.key))
    return View(doubt.question, [[button]])


def way_back(draft: Draft, text: Text) -> View:
    """For a draft that is out of its author's hands."""
    change = draft_button(draft, anywhere.CHANGE, taps.GoTo(Step.REVIEW))
    return View(text, [[change, draft_button(draft, drafts.CANCEL, taps.CancelDraft())]])


def summary(proposal: Proposal, picked: Mapping[str, str], space: Space, now: float) -> Text:
    """`picked` are the settings that were given beside the text."""
    is_whole = kind_of(proposal).is_about_its_text
    description = clip(proposal.description, space.share(0.62 if is_whole else 0.07))
    return paragraphs(
        [bold(proposal.title), description],
        [] if is_whole else _listing(proposal, space.share(0.4)),
        conditions(proposal, picked, now),
    )


def conditions(proposal: Proposal, picked: Mapping[str, str], now: float) -> Text:
    return lines(_nominations(proposal.terms), _deadline(proposal, now), *_terms(proposal, picked))


def _pictures(draft: Draft, proposal: Proposal | None = None) -> Text:
    """In privacy mode, a bot hears only the part of an album that has the command."""
    if draft.album and [*draft.pictures] == [*draft.messages][:1]:
        return spaced("🖼", pictures.ONLY_THE_FIRST)
    held = {each.picture for each in draft.pictures.values()}
    count = len(held & {option.picture for option in proposal.options} if proposal else held)
    return spaced("🖼", pictures.SO_FAR.format(count=count)) if count else ""


def _step(draft: Draft, proposal: Proposal, space: Space) -> tuple[list[Text], Rows]:
    leave = [draft_button(draft, drafts.BACK, taps.GoTo(Step.REVIEW))]
    if draft.is_guided:
        leave = [draft_button(draft, drafts.CANCEL, taps.CancelDraft())]
    if draft.step == Step.SCHEDULED:
        return [], way_back(draft, "").buttons
    if draft.step == Step.POSTING:
        waits = {m: anywhere.IN.format(length=drafts.length(60 * m)) for m in _POSTING_MINUTES}
        labels = ({0: anywhere.NOW} | waits).items()
        row = [draft_button(draft, label, taps.PostIn(minutes)) for minutes, label in labels]
        return [anywhere.ASK_POSTING], [row[:2], row[2:], leave]
    asks = {each.key: each for each in KINDS[draft.kind].asks}
    if draft.step == Step.ASKED and (asked := asks.get(draft.asked)):
        values = [
            [draft_button(draft, label, taps.Set(asked.key, value))]
            for value, label in asked.choices.items()
        ]
        return [lines(asked.question, italic(asked.hint))], [*values, leave]
    if draft.step == Step.COUNT:
        is_listed = proposal.options and not proposal.terms.nominations
        most = min(len(proposal.options) - 1, _MOST_PICKED) if is_listed else _MOST_PICKED
        counts = range(1 + draft.is_guided, most + 1)
        row = [draft_button(draft, str(count), taps.Set("goal", f"top{count}")) for count in counts]
        return [drafts.ASK_COUNT], [row, leave]
    if draft.step == Step.SHARING:
        ways = {str(Terms.rule): drafts.BEST_LIKED, PROPORTIONAL: drafts.IN_PROPORTION}
        rules = [
            [draft_button(draft, label, taps.Set("rule", rule))] for rule, label in ways.items()
        ]
        return [drafts.ASK_SHARING], [*rules, leave]
    if draft.step == Step.DEADLINE:
        voting_from = proposal.terms.nominations
        question = drafts.ASK_VOTING_TIME if voting_from else drafts.ASK_DEADLINE
        return [question], [*_lengths(draft, "closes", voting_from), leave]
    if draft.step == Step.REPEAT:
        choices = [
            [draft_button(draft, label, taps.Set("repeat", text))]
            for text, label in series.RHYTHMS.items()
        ]
        return [series.HOW_OFTEN], [*choices, leave]
    if draft.step == Step.VOTERS:
        circles: dict[Circle, Text] = {Circle.EVERYONE: roll_words.EVERYONE}
        if draft.group or not draft.is_private:
            circles[Circle.PRESENT] = roll_words.THOSE_HERE_NOW
        choices = [
            [draft_button(draft, circles[each], taps.Set("voters", each))] for each in circles
        ]
        return [roll_words.ASK_WHO], [*choices, leave]
    if draft.step == Step.SETTINGS:
        who = [draft_button(draft, roll_words.WHO_CAN_VOTE, taps.GoTo(Step.VOTERS))]
        count = [draft_button(draft, drafts.HOW_MANY, taps.GoTo(Step.COUNT))]
        sharing = [draft_button(draft, drafts.HOW_SHARED, taps.GoTo(Step.SHARING))]
        terms = proposal.terms
        has_several = len(proposal.options) != 2 or terms.nominations > 0
        has_choice = has_several and kind_of(proposal).offers("goal")
        further = [count if has_choice else [], sharing if terms.places > 1 else [], who, leave]
        own = [[draft_button(draft, each.label, taps.Ask(key))] for key, each in asks.items()]
        return [drafts.ASK_SETTINGS], [*own, *_switches(draft, proposal), *further]
    doubts = _doubts_to_show(draft, proposal)
    rows = [
        [draft_button(draft, spaced(number, label), taps.PickReading(doubt.key, index))]
        for number, doubt in _numbered(doubts)
        for index, label in enumerate(doubt.readings)
        if index != doubt.taken
    ]
    if kind_of(proposal).subject.has_slots:
        rows += _switches(draft, proposal, only="names")
    rows += [
        [
            draft_button(draft, drafts.DEADLINE, taps.GoTo(Step.DEADLINE)),
            draft_button(draft, series.REPEAT, taps.GoTo(Step.REPEAT)),
            draft_button(draft, drafts.SETTINGS, taps.GoTo(Step.SETTINGS)),
        ],
        *([draft_button(draft, *each) for each in row] for row in _ways_out(draft, space)),
    ]
    hint = drafts.HOW_TO_CHANGE_PARTS if draft.table else kind_of(proposal).subject.how_to_change
    hint = motions.HOW_TO_CHANGE if kind_of(proposal).is_about_its_text else hint
    return [*_warnings(proposal, doubts), italic(hint)], rows


def _ways_out(draft: Draft, space: Space) -> list[list[tuple[Text, taps.DraftTap]]]:
    cancel = drafts.CANCEL, taps.CancelDraft()
    if draft.is_open or not draft.is_private:
        return [[(drafts.APPLY if draft.is_open else drafts.OPEN, taps.OpenDraft()), cancel]]
    if not draft.group:
        share = [(anywhere.IN_ANY_CHAT, taps.OpenDraft())] if space.has_copies else []
        return [[(anywhere.TO_A_GROUP, taps.AskForGroup())], [*share], [cancel]]
    post, time = anywhere.POST_NOW, anywhere.POST_LATER
    if draft.post_at:
        post, time = anywhere.SCHEDULE, anywhere.OTHER_TIME
    return [
        [(post, taps.OpenDraft()), (time, taps.GoTo(Step.POSTING))],
        [(anywhere.OTHER_GROUP, taps.AskForGroup()), cancel],
    ]


def destination(draft: Draft, proposal: Proposal) -> Text:
    when = anywhere.SCHEDULED if draft.step == Step.SCHEDULED else anywhere.TO_SCHEDULE
    time = spell_out(draft.post_at or 0, proposal.terms.time_zone)
    group = bold(anywhere.FOR_GROUP.format(group=clip(draft.group_title, 60)))
    return lines(group, when.format(time=time) if draft.post_at else "")


def _lengths(draft: Draft, key: str, after: float = 0) -> Rows:
    row = [
        draft_button(
            draft, drafts.length(60 * minutes), taps.Set(key, f"{minutes + after / 60:.0f}m")
        )
        for minutes in _MINUTES
    ]
    return [row[:2], row[2:4], row[4:]]


def _doubts_to_show(draft: Draft, proposal: Proposal) -> list[Doubt]:
    """A few at a time. Those that were answered make way for the rest."""
    first = sorted(proposal.doubts, key=lambda doubt: doubt.key in draft.picks)[:_DOUBTS_AT_ONCE]
    return [doubt for doubt in proposal.doubts if doubt in first]


def _numbered(doubts: list[Doubt]) -> Iterator[tuple[str, Doubt]]:
    """Where two have a reading in common, a number ties each button to its question."""
    labels = [str(label) for doubt in doubts for label in doubt.readings]
    are_alike = len(doubts) > 1 and len(set(labels)) < len(labels)
    return zip(_NUMBERS if are_alike else [""] * len(doubts), doubts, strict=False)


def _warnings(proposal: Proposal, doubts: list[Doubt]) -> Iterator[Text]:
    for number, doubt in _numbered(doubts):
        taken = drafts.TAKEN.format(reading=doubt.readings[doubt.taken])
        yield lines(spaced("❓", number, doubt.question), taken)
    notes = list(proposal.notes)
    if proposal.repeats:
        notes.append(openings.REPEATED.format(names=listed(proposal.repeats, 100)))
    shown = notes[:6]
    yield from (spaced("⚠️", Clipped(note, min(300, 700 // len(shown)))) for note in shown)
    if unseen := len(proposal.doubts) - len(doubts) + len(notes) - len(shown):
        yield drafts.MORE_DOUBTS.format(count=unseen)


def _listing(proposal: Proposal, room: int) -> list[Text]:
    if outline := kind_of(proposal).subject.outline(room):
        return outline
    each = room // max(len(proposal.options), 1)
    return [
        option_line(proposal, n, option, each, "🖼" if option.picture else "")
        for n, option in enumerate(proposal.options, 1)
    ]


def _nominations(terms: Terms) -> Text:
    length = drafts.length(terms.nominations // 60 * 60)
    return length and dotted(drafts.NOMINATIONS_FOR.format(length=length), *caps(terms))


def _deadline(proposal: Proposal, now: float) -> Text:
    terms = proposal.terms
    if not terms.closes_at:
        sentence = drafts.VOTING_FOR if terms.nominations else drafts.CLOSES_AFTER
        return sentence.format(length=drafts.length(terms.duration // 60 * 60 or terms.duration))
    sentence = drafts.CLOSES_AT if proposal.deadline > now else drafts.DEADLINE_PASSED
    return sentence.format(time=spell_out(proposal.deadline, terms.time_zone))


def _terms(proposal: Proposal, picked: Mapping[str, str]) -> Iterator[Text]:
    terms, switches = proposal.terms, _offered(proposal)
    yield from habits(replace(terms, take_turns=False))
    told = {
        "closes",
        "nominations",
        "repeat",
        "rest winners",
        "guests",
        "voters",
        "votes",
        *(key for key, _, _, is_on in switches if is_on),
    }
    if terms.goal != "ranking":
        told.add("goal")
    if goal := kind_of(proposal).goal_on_card(proposal):
        told |= {each.key for each in OPENERS[kind_of(proposal).command].asks}
        yield goal
    elif terms.places > 1:
        yield kind_of(proposal).picks_in_draft.format(count=terms.places)
    if kind_of(proposal).needs_a_count or terms.rule == Terms.rule:
        told |= {"rule", "seats"}
    yield from (label for _, _, label, is_on in switches if is_on)
    yield from rolls.in_draft(terms)
    if terms.guests:
        yield guests.PERSONAL_FOR.format(names=some([e.name for e in terms.guests], 150))
    if terms.open_link:
        yield guests.MAY_VOTE_TWICE
    for key, value in {**proposal.settings, **picked}.items():
        if key not in told and value != "off":
            yield clip(f"{key}: {value}", 35)


def _offered(proposal: Proposal) -> list[tuple[str, str, Text, bool]]:
    """Each switch's setting, the value that turns it on, its label, and whether it is on."""
    terms = proposal.terms
    switches = [
        *((box.key, "on", box.label, getattr(terms, box.field)) for box in BOXES),
        ("turnout", "50%", drafts.HALF_MUST_VOTE, terms.turnout_share == 0.5),
    ]
    switches.append(("take turns", "on", series.TAKE_TURNS, terms.take_turns))
    if terms.repeat:
        switches.append(("rest winners", "1", series.REST_WINNERS, terms.rest_winners > 0))
    if terms.goal == Terms.goal:
        rules = (RUNOFF, drafts.RUNOFF), (APPROVAL, drafts.APPROVAL)
        switches += [("rule", rule, label, terms.rule == rule) for rule, label in rules]
    kind = kind_of(proposal)
    asked = [each.key for each in OPENERS[kind.command].asks]
    return [s for s in switches if kind.offers(s[0]) and kind.offers(s[1]) and s[0] not in asked]


def _switches(draft: Draft, proposal: Proposal, only: str = "") -> Iterator[list[Button]]:
    for key, on, label, is_on in _offered(proposal):
        if only not in ("", key):
            continue
        value = (str(Terms.rule) if key == "rule" else "off") if is_on else on
        yield [draft_button(draft, spaced("☑" if is_on else "☐", label), taps.Set(key, value))]
