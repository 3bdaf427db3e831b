"""The learner behind a build-your-own vote, kept in step with the members' comparisons."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from regretless import Catalogue, Configurator
from regretless.orders import Order
from regretless_bot.votes.ballots import Ballot
from regretless_bot.votes.catalogues import load_catalogue
from regretless_bot.votes.members import Configuration, LogEntry
from regretless_bot.votes.spec import Option

SHORTLIST_SIZE = 8


@lru_cache(maxsize=64)
def catalogue_of(stored: str) -> Catalogue:
    """Loading checks the rules, which is too slow to do for every screen."""
    return load_catalogue(stored)


def option_of(catalogue: Catalogue, configuration: Mapping[str, str]) -> Option:
    name, price = " · ".join(configuration.values()), catalogue.price(configuration)
    return Option(name, attributes=dict(configuration), price=price, currency=catalogue.currency)


class Builder:
    def __init__(self, catalogue: str, seed: int) -> None:
        self._catalogue = catalogue_of(catalogue)
        self._learner = Configurator(self._catalogue, max_choices=2, seed=seed)
        self._told: dict[int, list[LogEntry]] = {}

    def catch_up(self, ballots: Mapping[int, Ballot]) -> None:
        answers = {
            person: [entry for entry in ballot.entries if entry.kind == "compare"]
            for person, ballot in ballots.items()
        }
        for person, told in list(self._told.items()):
            # Somebody who never answered must have no say in the shortlist.
            if not told or answers.get(person, [])[: len(told)] != told:
                self._learner.remove_voter(str(person))
                del self._told[person]
        for person, entries in answers.items():
            for entry in entries[len(self._told.get(person, [])) :]:
                self._admit(person)
                shown = entry.configurations
                favourite = None if entry.favourite is None else shown[entry.favourite]
                self._learner.tell(str(person), shown, favourite)
                self._told[person].append(entry)

    def comparison(self, person: int, ballot: Ballot) -> tuple[Configuration, ...] | None:
        self._admit(person)
        skipped = [entry.configurations for entry in ballot.comparisons if entry.kind == "skip"]
        question = self._learner.next_question(voter=str(person), skipped=skipped)
        return None if question is None else tuple(map(dict, question.options))

    def shortlist(self) -> tuple[Option, ...]:
        drawn = self._learner.shortlist(SHORTLIST_SIZE)
        return tuple(option_of(self._catalogue, each) for each in drawn)

    def completed(self, person: int, ballot: Ballot, options: Sequence[Option]) -> Order:
        """Their order of the live options. What they left open follows their learned taste."""
        self._admit(person)
        parts = [{k: str(v) for k, v in options[each].attributes.items()} for each in ballot.live]
        liked = [parts.index(dict(each)) for each in self._learner.ranked(str(person), parts)]
        order = ballot.order
        for better, worse in combinations(liked, 2):
            if order.unknown[better, worse]:
                order = order.with_ranking([[better], [worse]])
        return order

    def _admit(self, person: int) -> None:
        if person not in self._told:
            self._learner.add_voter(str(person))
            self._told[person] = []
