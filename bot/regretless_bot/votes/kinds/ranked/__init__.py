"""Members rank, as far as the proof of the winner, the top few or the whole order needs."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import ClassVar

from regretless.rules import fitted_rule
from regretless_bot.limits import Refusal
from regretless_bot.votes.analysis import Analysis
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.base import Kind
from regretless_bot.votes.kinds.ranked import answers, engine, offers, outcome, visits, words
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.members import LogEntry, Screen
from regretless_bot.votes.model import Outcome, VoteState
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import NEED_POINTS, RUNOFF, Option, Terms
from regretless_bot.votes.transition import Reply, Transition
from regretless_bot.wording import card, group, members, no_opinion, openings
from regretless_bot.wording.text import Clipped, Text

_PAGES = {
    Action.BALLOT: Screen("ballot"),
    Action.LEAST: Screen("least"),
    Action.CANT: Screen("cant"),
    Action.ASIDE: Screen("aside"),
}


class RankingBallot(Kind):
    """The ballot alone, with "Can't do", Undo and "Same as last time". It has no engine."""

    ballot = "ranking"
    invitation: ClassVar[Text] = group.JOINING
    takes_an_order = logs_confirming = True

    call_back = staticmethod(visits.call_back)
    press, typed = staticmethod(answers.press), staticmethod(answers.rank)
    tapped = staticmethod(answers.place_next)
    offer, offered = staticmethod(offers.offer), staticmethod(words.offered)
    describe, reading = staticmethod(words.describe), staticmethod(words.reading)
    in_brief = staticmethod(words.in_brief)
    how_to_type = staticmethod(words.how_to_type)

    def is_unanswered(self, screen: Screen, ballot: Ballot) -> bool:
        return ballot.are_unordered(screen.options)

    def page(self, vote: VoteState, action: Action, number: int = 0) -> Screen:
        return replace(_PAGES[action], page=number)

    def undone(self, transition: Transition, person: int, entry: LogEntry) -> Reply:
        is_open = transition.ballot(person).are_unordered(entry.shown)
        screen = visits.question_screen(transition, person, entry.shown) if is_open else None
        return Reply(screen, words.undone(transition.vote, entry))

    def can_say_more(self, ballot: Ballot) -> bool:
        return bool(ballot.order.unknown.any())

    def how_to_tap(self, vote: VoteState) -> Text:
        return card.HOW_TO_RANK

    def when_done(self, ballot: Ballot) -> Text:
        return members.DONE if self.can_say_more(ballot) else members.ALL_RANKED


class Ranked(RankingBallot):
    asks_about_ties = True
    export_formats = ("csv", "preflib", "blt")
    shares_places: ClassVar = False
    """A minority has its share of them."""

    question, rule_in_details = staticmethod(engine.question), staticmethod(words.rule_used)
    tally = exported = staticmethod(engine.tally)

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        if terms.rule == RUNOFF and "rule" not in chosen and terms.places > 1:
            terms = replace(terms, rule=Terms.rule)
        if fitted_rule(terms.rule, ["a", "b"]).has_regret:
            return terms
        for key in NEED_POINTS:
            if key in chosen and getattr(terms, SETTINGS[key].field):
                raise Refusal(openings.NEEDS_POINTS.format(key=SETTINGS[key].name))
        return replace(terms, confidence=None)

    def start(self, vote: VoteState, analysis: Analysis) -> None:
        for setting in (vote.terms.rule, vote.terms.goal):
            count = re.search("[0-9]+", setting) if isinstance(setting, str) else None
            if count and int(count[0]) >= len(vote.options):
                needs = openings.NEEDS_MORE_OPTIONS.format(setting=setting, count=int(count[0]))
                raise Refusal(needs)
        super().start(vote, analysis)

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        # Whether a member had their turn goes by their top two, even if the winner is settled.
        owed = 2 if transition.vote.terms.take_turns else 0
        return visits.question(transition, person) or visits.down_to(transition, person, owed)

    def wants_every_answer(self, terms: Terms) -> bool:
        return terms.take_turns

    def no_opinion(self, vote: VoteState) -> Text:
        meaning = fitted_rule(vote.terms.rule, ["a", "b"]).no_opinion
        if meaning is None or vote.terms.additive or vote.catalogue:  # These infer an opinion.
            return ""
        return no_opinion.NEUTRAL if meaning == "neutral" else no_opinion.UNRANKED

    def satisfied(self, vote: VoteState, analysis: Analysis) -> dict[str, bool]:
        each = [engine.tally(vote, analysis).satisfied(name) for name in vote.chosen]
        return {voter: any(satisfied[voter] for satisfied in each) for voter in each[0]}

    def absent_matter(self, vote: VoteState, analysis: Analysis, absent: int) -> bool:
        return engine.absent_matter(engine.tally(vote, analysis), absent)

    def outcome(self, vote: VoteState, analysis: Analysis, start: Outcome, absent: int) -> Outcome:
        return outcome.work_out(vote, analysis, start, absent, self.subject, self.shares_places)

    def rule_on_card(self, terms: Terms) -> Text:
        return "" if terms.rule == Terms.rule else Clipped(group.rule_name(terms.rule), 60)
