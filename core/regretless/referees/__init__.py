"""What a vote in progress can say: by regret under a scored rule, by its count under another."""

from collections.abc import Callable, Sequence

from regretless.referees.base import Referee
from regretless.referees.by_count import CountReferee
from regretless.referees.by_regret import RegretReferee
from regretless.rule import CountedRule, Rule, ScoredRule
from regretless.rules import parse_rule
from regretless.state import State


def referee_for(
    rule: Rule,
    options: Sequence[str],
    new_state: Callable[[ScoredRule], State],
    max_choices: int | None,
    seed: int,
) -> Referee:
    if isinstance(rule, CountedRule):
        stand_in = parse_rule("borda", options).scored()
        return CountReferee(rule, new_state(stand_in), max_choices, seed)
    return RegretReferee(rule, new_state(rule.scored()), max_choices, seed)
