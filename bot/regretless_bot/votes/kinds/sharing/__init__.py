"""Everyone gets one option, within its capacity, so that the sum of their places is least."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from regretless import Turns
from regretless.sentences import Sentence
from regretless_bot import limits
from regretless_bot.limits import Refusal
from regretless_bot.votes import crowds
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.kinds.ranked import RankingBallot, visits
from regretless_bot.votes.kinds.sharing import engine, shares
from regretless_bot.votes.kinds.sharing.shares import Shares
from regretless_bot.votes.members import Screen
from regretless_bot.votes.model import Outcome, Standing, VoteState
from regretless_bot.votes.reports import Document, Report
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import SHARING, Option, Spec, Terms
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import group, members, naming, results
from regretless_bot.wording import shares as words
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Text, lines, spaced

_NOT_FOR_SHARING = (
    *("rule", "goal", "seats", "threshold", "confidence", "early", "assume", "standings"),
    *("rest winners", "head start", "weight"),
)


class Sharing(RankingBallot):
    rules, command, not_offered = (SHARING,), "assign", _NOT_FOR_SHARING
    names_people, shows_ballots, takes_weights = True, False, False
    secrecy, outlook, export_caption = words.SECRECY, words.WAITS, words.EXPORT_CAPTION
    most_members = limits.MAX_SHARERS
    other_way = words.OTHER_WAY.format(button=members.CANT)
    # It waits for everyone, so no one answer settles it, and only their own share is at stake.
    most_nudges = 1
    calls: ClassVar[Mapping[str, tuple[Sentence, Text]]] = {
        "nudge": (words.NUDGE, words.RANK_FURTHER),
        "last call": (group.LAST_CALL, words.OTHERS_CHOOSE_FIRST),
    }

    tally, question = staticmethod(engine.tally), staticmethod(engine.question)
    report, word_to = staticmethod(shares.report), staticmethod(shares.word_to)
    word_to_guest = staticmethod(shares.word_to_guest)
    places_left, take_place = staticmethod(shares.places_left), staticmethod(shares.take_place)

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        if unfit := next((key for key in chosen if key in _NOT_FOR_SHARING), None):
            raise Refusal(words.NOT_FOR_SHARING.format(key=SETTINGS[unfit].name))
        fields = {SETTINGS[key].field for key in _NOT_FOR_SHARING} - {"", "rule"}
        return replace(terms, **{field: getattr(Terms, field) for field in fields})

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        return visits.question(transition, person, engine.Engine)

    def how_to_tap(self, vote: VoteState) -> Text:
        return words.HOW_TO_TAP

    def turns_after(self, vote: VoteState, turns: Turns) -> Turns:
        given = {str(each.person): each.option for each in Shares.of(vote).shares if each.option}
        return engine.tally(vote, Analysis()).turns_after(given, turns)

    def absent_matter(self, vote: VoteState, analysis: Analysis, absent: int) -> bool:
        return absent > 0

    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        result, regret = shares.share_out(vote, analysis)
        given = {share.option for share in result.shares}
        return replace(
            start,
            standings=tuple(Standing(name, 0, 0, 0, True, False, 0) for name in vote.names),
            winners=tuple(name for name in vote.names if name in given),
            max_regret=regret,
            withheld=False,
            absent_mattered=start.absent_mattered or absent > 0,
            own=result.model_dump_json(),
        )

    def forgotten(self, outcome: Outcome, who: int | str, alias: int | None) -> Outcome:
        result = Shares.model_validate_json(outcome.own)
        for share in result.shares:
            if (share.person or share.name) == who:
                share.person, share.name = alias, ""
        result.shares.sort(key=lambda share: not share.name)
        return replace(outcome, own=result.model_dump_json())

    def details(self, vote: VoteState, analysis: Analysis) -> Report:
        assert vote.outcome is not None
        # The amount is a figure of the ballots. It could tell weights, or what a recount changed.
        is_plain = not (vote.terms.take_turns or vote.announced.recounts)
        regret: Text = "" if vote.outcome.max_regret else words.NO_REGRET
        if not regret and is_plain and crowds.is_crowd(vote, analysis.voters(vote)):
            regret = words.REGRET.format(amount=Figure(f"{vote.outcome.max_regret:g}"))
        sentences = [
            results.REASONS[vote.outcome.reason],
            spaced(words.METHOD, words.TURNS if vote.terms.take_turns else ""),
            regret,
            "" if vote.terms.names else words.NO_PLACES,
        ]
        return Report(sentences=sentences)

    def exported(self, vote: VoteState, analysis: Analysis) -> tuple[Document, ...]:
        rows = [["Name", "Gets", "Answered", *(["Ranking"] if vote.terms.names else [])]]
        ballots = analysis.voters(vote) if vote.terms.names else {}
        for share in (result := Shares.of(vote)).shares:
            name, answered = share.name or str(naming.ERASED), "yes" if share.has_answered else "no"
            rows.append([name, share.option or "", answered])
            if share.person in ballots:
                rows[-1].append(str(self.in_brief(vote, ballots[share.person])))
        rows += [["(free)", option, ""] for option, n in result.free.items() for _ in range(n)]
        return (Document("csv", rows),)

    def goal_on_card(self, vote: VoteState | Spec) -> Text:
        room = sum(option.room for option in vote.options if not option.removed)
        size = vote.size if isinstance(vote, VoteState) else None
        return lines(
            words.GOAL.format(count=room) if room else "",
            words.TOO_LITTLE_ROOM if 0 < room < (size or 0) else "",
            spaced(words.NAMES_WHO, _for_the_silent(vote)),
        )

    def remark_on(self, option: Option) -> Text:
        return words.PEOPLE.format(count=option.room) if option.room > 1 else ""


def _for_the_silent(vote: VoteState | Spec) -> Text:
    """A chat does not tell who is in it, so only those on a list can be given something."""
    if not isinstance(vote, VoteState):
        is_listed = vote.terms.voters and not vote.terms.open_link
        return words.SILENT_GET_THE_REST if is_listed else words.REST_IS_LISTED
    on_roll = sum(bool(entry.name) for entry in vote.roll.present) if vote.roll.is_limited else 0
    if vote.size and on_roll + vote.guests.named >= vote.size and not vote.guests.is_open:
        return words.SILENT_GET_THE_REST
    return words.REST_IS_PICKED if vote.place.size else words.REST_IS_LISTED
