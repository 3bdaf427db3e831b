"""What a vote in progress can say: by regret under a scored rule, by its count under another."""

from collections.abc import Callable, Sequence

from regretless.elicitors.base import Elicitor
from regretless.elicitors.by_count import CountElicitor
from regretless.elicitors.by_regret import RegretElicitor
from regretless.rule import CountedRule, Rule, ScoredRule
from regretless.rules import parse_rule
from regretless.state import State


def elicitor_for(
    rule: Rule,
    options: Sequence[str],
    new_state: Callable[[ScoredRule], State],
    max_choices: int | None,
    seed: int,
) -> Elicitor:
    if isinstance(rule, CountedRule):
        stand_in = parse_rule("borda", options).scored()
        return CountElicitor(rule, new_state(stand_in), max_choices, seed)
    return RegretElicitor(rule, new_state(rule.scored()), max_choices, seed)
