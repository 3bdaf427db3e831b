"""Group decisions from partial rankings, by minimax regret."""

from importlib import import_module
from typing import TYPE_CHECKING

from regretless.assignment.share_out import Assignment
from regretless.availability.poll import Availability
from regretless.choice.chooser import Question
from regretless.errors import Contradiction, RegretlessError, StaleQuestion
from regretless.funding.budget import Budget
from regretless.memory import Offer
from regretless.names import MAX_OPTIONS, MAX_VOTERS
from regretless.result import Result
from regretless.turns import Turns
from regretless.vote import Vote

__all__ = [
    "MAX_OPTIONS",
    "MAX_VOTERS",
    "AdditiveVote",
    "Assignment",
    "Availability",
    "Budget",
    "Catalogue",
    "Configurator",
    "Contradiction",
    "Offer",
    "Question",
    "RegretlessError",
    "Result",
    "StaleQuestion",
    "Turns",
    "Vote",
]

if TYPE_CHECKING:
    from regretless.additive import AdditiveVote
    from regretless.configuration.catalogue import Catalogue
    from regretless.configuration.configurator import Configurator
else:
    # Most votes have no attributes, so these load on first use.
    _LAZY_MODULES = {
        "AdditiveVote": "regretless.additive",
        "Catalogue": "regretless.configuration.catalogue",
        "Configurator": "regretless.configuration.configurator",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name]), name)
