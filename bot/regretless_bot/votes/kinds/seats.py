"""Several places in fair shares. A paper may move all the way down, so every place is asked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from regretless_bot.limits import Refusal
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.kinds.ranked import Ranked, statements, visits
from regretless_bot.votes.member_events import Action
from regretless_bot.votes.members import Screen
from regretless_bot.votes.spec import PROPORTIONAL, SCOTTISH, Option, Terms
from regretless_bot.votes.transition import Transition
from regretless_bot.wording import card, drafts, group, marks, members, results, rolls, series
from regretless_bot.wording.text import Text


class Seats(Ranked):
    rules, not_offered = (PROPORTIONAL, SCOTTISH), ("take turns",)
    needs_a_count = shares_places = True
    picks_on_card, picks_in_draft = group.GOAL_SEATS, drafts.SHARES
    picks_are_certain = results.SEATS_CERTAIN
    ending, ending_label, one_more = Action.FINISH, members.FINISH, card.ONE_MORE_OR_FINISH

    def agreed(self, terms: Terms, chosen: Collection[str], options: Sequence[Option]) -> Terms:
        if terms.take_turns and "take turns" in chosen:
            raise Refusal(series.TURNS_NEED_A_LIST)
        return super().agreed(replace(terms, take_turns=False), chosen, options)

    def check_weights(self, terms: Terms, are_whole: bool) -> None:
        super().check_weights(terms, are_whole)
        if terms.rule == SCOTTISH and not are_whole:  # Its quota is a whole number.
            raise Refusal(rolls.WHOLE_WEIGHTS)

    def next_screen(self, transition: Transition, person: int) -> Screen | None:
        return visits.down_to(transition, person, len(transition.vote.live))

    def wants_every_answer(self, terms: Terms) -> bool:
        return True

    def can_finish(self, ballot: Ballot) -> bool:
        return bool(ballot.order.above.any())

    def ended(self, transition: Transition, person: int) -> Text:
        ballot = transition.ballot(person)
        if not self.can_finish(ballot):
            raise Refusal(card.FAVOURITE_FIRST)
        if self.can_say_more(ballot):
            transition.record(person, statements.finish(ballot))
        return card.FINISHED

    def rule_of_a_runoff(self, terms: Terms, places: int) -> str | tuple[float, ...]:
        return terms.rule if places > 1 else Terms.rule

    def rule_on_card(self, terms: Terms) -> Text:
        return "" if terms.places > 1 else super().rule_on_card(terms)

    def when_done(self, ballot: Ballot) -> Text:
        return members.DONE if self.can_say_more(ballot) else marks.ALL_MARKED
