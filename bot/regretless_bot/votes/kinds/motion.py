"""For, against or abstain. Abstentions count towards the quorum, and not towards the majority."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import ClassVar

from pydantic import BaseModel

from regretless_bot.limits import Refusal
from regretless_bot.votes import clock, electorate
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.ticks import Ticks, ticked
from regretless_bot.votes.majorities import Majority
from regretless_bot.votes.member_events import Rank
from regretless_bot.votes.model import Outcome, Reason, Standing, VoteState
from regretless_bot.votes.reports import Report, Row, Section
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import MOTION, MOTION_OPTIONS, Option, Spec, Terms
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import group, motions, naming, offers, refusals, results
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Text, joined, lines, paragraphs, spaced

_CHOICES = tuple(motions.CHOICES.values())
_NOT_FOR_MOTIONS = (
    *("rule", "goal", "seats", "threshold", "confidence", "early", "assume", "nominations"),
    *("shuffle", "standings", "questions", "proposals", "rest winners", "take turns"),
    *("head start", "weight"),
)


class Count(BaseModel):
    """A motion's stored result, in votes."""

    in_favour: Fraction
    against: Fraction
    abstaining: Fraction
    absent: Fraction
    """As far as they are known."""
    quorum: int
    has_weights: bool

    def out_of(self, majority: Majority) -> Fraction:
        others = self.abstaining + self.absent if majority.of_all else 0
        return self.in_favour + self.against + others

    def passes(self, majority: Majority) -> bool:
        return majority.is_met(self.in_favour, self.out_of(majority))

    def could_change(self, majority: Majority) -> bool:
        """Had all the absent voted the other way."""
        side = "against" if self.passes(majority) else "in_favour"
        full = self.model_copy(update={side: getattr(self, side) + self.absent, "absent": 0})
        return full.passes(majority) != self.passes(majority)

    @property
    def by_choice(self) -> tuple[Fraction, Fraction, Fraction]:
        return self.in_favour, self.against, self.abstaining


class Motion(Ticks):
    rules, command, not_offered = (MOTION,), "motion", _NOT_FOR_MOTIONS
    own_settings: ClassVar = {"majority": motions.ONLY_FOR_MOTIONS}
    takes_one = is_about_its_text = reports_low_turnout = True
    logs_confirming = True  # Nothing is offered again, so no ballot is a copy of an earlier one.
    ending, invitation, outlook = None, motions.INVITATION, motions.WAITS
    enough, other_way, needs_turnout = motions.MAY_CHANGE, "", None

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        if unfit := next((key for key in chosen if not self.offers(key)), None):
            raise Refusal(motions.NOT_FOR_MOTIONS.format(key=SETTINGS[unfit].name))
        if terms.open_link and (terms.majority.of_all or terms.turnout_share):
            raise Refusal(motions.ALL_ARE_UNKNOWN)
        fields = {SETTINGS[key].field for key in _NOT_FOR_MOTIONS} - {"", "rule"}
        return replace(terms, **{field: getattr(Terms, field) for field in fields})

    def start(self, vote: VoteState, analysis: Analysis) -> None:
        if vote.options != MOTION_OPTIONS:
            raise Refusal(motions.IS_FIXED)

    def prompt(self, vote: VoteState, ballot: Ballot) -> tuple[Text, Text]:
        return motions.QUESTION, motions.TO_PASS.format(majority=_in_words(vote.terms.majority))

    def how_to_tap(self, vote: VoteState) -> Text:
        return motions.HOW_TO_TAP

    def tapped(self, transition: Transition, person: int, option: int) -> Text:
        self.set_tick(transition, person, option, True)
        return self.describe(transition.vote, transition.ballot(person))

    def typed(self, transition: Transition, event: Rank) -> Reply:
        """Their next screen says what was noted."""
        super().typed(transition, event)
        return Reply()

    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        sides, majority = _sides(vote, analysis), vote.terms.majority
        in_favour, against, abstaining = (electorate.weight_of_all(vote, side) for side in sides)
        known = replace(vote, guests=replace(vote.guests, is_open=False, is_shared=False))
        count = Count(
            in_favour=in_favour,
            against=against,
            abstaining=abstaining,
            absent=electorate.absent_weight(known, analysis.voters(vote)) or Fraction(),
            quorum=vote.needed_turnout,
            has_weights=electorate.has_weights(vote),
        )
        passes = count.passes(majority)
        needs_size = bool(vote.terms.turnout_share) or (passes and majority.of_all)
        return replace(
            start,
            standings=tuple(Standing(name, 0, 0, 0, True, False, 0) for name in vote.names),
            winners=(vote.names[0 if passes else 1],),
            is_unsettled=needs_size and vote.size is None,
            absent_mattered=count.could_change(majority),
            own=count.model_dump_json(),
        )

    def report(self, vote: VoteState) -> Report:
        outcome, majority = vote.outcome, vote.terms.majority
        assert outcome is not None
        if not (outcome.own or outcome.needed > 1 or vote.terms.turnout_share):
            return Report(joined(": ", [motions.FAILED, motions.NOBODY_VOTED]), is_defeat=True)
        if not outcome.own:
            short = motions.SHORT_OF_QUORUM.format(turnout=outcome.turnout, needed=outcome.needed)
            return Report(motions.NO_QUORUM, [short], is_defeat=True)
        count = Count.model_validate_json(outcome.own)
        passes = count.passes(majority)
        verdict: Text = motions.PASSED if passes else motions.FAILED
        if not outcome.is_certain:
            verdict = results.DOUBTED.format(names=verdict, doubts=results.NOT_CERTAIN)
        terms = spaced(
            motions.NEEDED.format(majority=_in_words(majority)),
            motions.QUORUM_MET.format(needed=count.quorum) if count.quorum > 1 else "",
            "" if outcome.is_certain else motions.UNCOUNTED,
        )
        if not outcome.has_figures:
            return Report(verdict, [terms], is_defeat=not passes)
        in_favour, against, abstaining = figures = [*map(motions.number, count.by_choice)]
        counts = motions.COUNTS.format(in_favour=in_favour, against=against, abstaining=abstaining)
        scale = sum(count.by_choice) + (count.absent if majority.of_all else 0)
        rows = [
            Row(choice, figure, float(votes / scale))
            for choice, figure, votes in zip(_CHOICES, figures, count.by_choice, strict=True)
        ]
        line = float(majority.share * count.out_of(majority) / scale)
        rows[0] = rows[0]._replace(state="chosen" if passes else "", mark=line or None)
        return Report(
            verdict,
            [terms, spaced(*_remarks(outcome, count, majority))],
            [Section("", rows)],
            counts,
            is_defeat=not passes,
        )

    def why_withheld(self, outcome: Outcome) -> Text:
        why = super().why_withheld(outcome)
        why = motions.COUNTS_WITHHELD if why == refusals.FIGURES_WITHHELD else why
        return why and spaced(why, motions.WITH_NAMES)

    def details(self, vote: VoteState, analysis: Analysis) -> Report:
        assert vote.outcome is not None
        count, majority = Count.model_validate_json(vote.outcome.own), vote.terms.majority
        workings = motions.WORKINGS.format(
            in_favour=motions.number(count.in_favour),
            out_of=motions.number(count.out_of(majority)),
            line=motions.number(majority.share * count.out_of(majority)),
        )
        needed = motions.NEEDED.format(majority=_in_words(majority))
        text = _whole_text(vote) if vote.description else ""
        return Report(sentences=[text, lines(_ending(vote, vote.outcome), needed, workings)])

    has_minutes = True

    def minutes(self, vote: VoteState, analysis: Analysis) -> Text:
        outcome, report = vote.outcome, self.report(vote)
        assert outcome is not None
        zone = clock.zone(vote.terms.time_zone)
        moments = {
            motions.OPENED: vote.opened_at,
            motions.REOPENED: vote.course.reopened_at,
            motions.CLOSED: vote.ended_at,
        }
        dates = [
            words.format(time=f"{datetime.fromtimestamp(moment, zone):%Y-%m-%d %H:%M %Z}")
            for words, moment in moments.items()
            if moment is not None
        ]
        names = _roll_call(vote, analysis) if vote.terms.names and outcome.own else ""
        return paragraphs(
            [motions.RECORD, vote.place.title],
            _whole_text(vote),
            [
                report.first_line,
                *report.sentences,
                self.why_withheld(outcome) if outcome.own else self.goal_on_card(vote),
            ],
            [
                group.turnout(outcome.turnout, vote.size),
                names if vote.terms.names else motions.SECRET,
            ],
            [*dates, _ending(vote, outcome)],
        )

    def exported(self, vote: VoteState, analysis: Analysis) -> list[list[str]]:
        ballots = analysis.voters(vote).values()
        return [[motions.BALLOTS_HEADING], *(vote.names_of(ticked(ballot)) for ballot in ballots)]

    def goal_on_card(self, vote: VoteState | Spec) -> Text:
        terms = vote.terms
        needed = vote.needed_turnout if isinstance(vote, VoteState) else terms.minimum_turnout
        quorum: Text = motions.HAS_QUORUM.format(count=needed) if needed > 1 else ""
        if terms.turnout_share and not (quorum and isinstance(vote, VoteState) and vote.size):
            share = Figure(f"{100 * terms.turnout_share:.3g}%")
            quorum = motions.HAS_QUORUM_SHARE.format(share=share)
        return lines(motions.TO_PASS.format(majority=_in_words(terms.majority)), quorum)

    def describe(self, vote: VoteState, ballot: Ballot) -> Text:
        choices = [motions.YOURS.format(choice=_CHOICES[option]) for option in ticked(ballot)]
        return choices[0] if choices else motions.NOT_YET

    def when_done(self, ballot: Ballot) -> Text:
        return spaced(
            "✅", motions.YOURS.format(choice=_CHOICES[ticked(ballot)[0]]), offers.SEE_RESULT
        )

    def how_to_type(self, vote: VoteState) -> Text:
        return motions.HOW_TO_TYPE

    def reading(self, typed: Rank) -> Text:
        return motions.CHOICES[typed.named[0]]


def _sides(vote: VoteState, analysis: Analysis) -> list[list[int]]:
    """Who is for, who is against, and who abstains."""
    voters = analysis.voters(vote).items()
    return [[person for person, b in voters if ticked(b) == [option]] for option in vote.live]


def _roll_call(vote: VoteState, analysis: Analysis) -> Text:
    def signed(person: int) -> Text:
        name, weight = vote.members[person].name, electorate.weight_of(vote, person)
        return spaced(name or naming.ERASED, "" if weight == 1 else f"(×{motions.number(weight)})")

    sides = (sorted(map(signed, side), key=str) for side in _sides(vote, analysis))
    named = zip(_CHOICES, sides, strict=True)
    return lines(*(joined(": ", [choice, joined(", ", names) or "–"]) for choice, names in named))


def _whole_text(vote: VoteState) -> Text:
    """A title that had to be cut is only the start of the description."""
    is_cut = vote.title.endswith("…") and vote.description.startswith(vote.title[:-1])
    return lines("" if is_cut else vote.title, vote.description)


def _in_words(majority: Majority) -> Text:
    if majority == Majority():
        return motions.SIMPLE
    if majority.share == 1:
        return motions.EVERYONE_FOR if majority.of_all else motions.NOBODY_AGAINST
    bound = motions.MORE_THAN if majority.is_strict else motions.AT_LEAST
    amount = bound.format(share=motions.share(majority.part, majority.whole))
    return (motions.OF_ALL if majority.of_all else motions.OF_THOSE_CAST).format(amount=amount)


def _remarks(outcome: Outcome, count: Count, majority: Majority) -> list[Text]:
    is_tie = count.in_favour == count.against > 0 and majority == Majority()
    return [
        motions.TIED if is_tie else "",
        "" if count.in_favour or count.against else motions.ALL_ABSTAINED,
        motions.WEIGHTED if count.has_weights else "",
        motions.ABSENT_MATTERED if outcome.absent_mattered else "",
    ]


def _ending(vote: VoteState, outcome: Outcome) -> Text:
    if outcome.reason != Reason.CERTAIN:
        return results.REASONS[outcome.reason]
    return results.REASONS[Reason.ADMIN] if vote.is_deciding else motions.EVERYONE_VOTED
