"""A catalogue as the database keeps it. Every version written must stay readable."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from regretless import Catalogue
from regretless_bot.votes.spec import Option


def dump_catalogue(catalogue: Catalogue) -> str:
    fields = {
        "version": 1,
        "attributes": dict(catalogue.attributes),
        "never": catalogue.never,
        "needs": catalogue.needs,
        "prices": catalogue.prices,
        "budget": catalogue.budget,
        "currency": catalogue.currency,
    }
    return json.dumps(fields, ensure_ascii=False)


def load_catalogue(text: str) -> Catalogue:
    fields = json.loads(text)
    del fields["version"]
    return Catalogue(**fields)


@lru_cache(maxsize=64)
def catalogue_of(stored: str) -> Catalogue:
    """Loading checks the rules, which is too slow to do for every screen."""
    return load_catalogue(stored)


def option_of(catalogue: Catalogue, configuration: Mapping[str, str]) -> Option:
    name, price = " · ".join(configuration.values()), catalogue.price(configuration)
    return Option(name, attributes=dict(configuration), price=price, currency=catalogue.currency)


def spelled(attributes: Mapping[str, Sequence[str]], attribute: str, value: str) -> str:
    """With its attribute if another has the same value."""
    shared = sum(value in values for values in attributes.values()) > 1
    return f"{attribute} {value}" if shared else value
