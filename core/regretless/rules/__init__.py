"""The voting rules. A new one is a file here and an entry in `RULES`; see `regretless.rule`."""

from collections.abc import Mapping, Sequence

from regretless.errors import RegretlessError
from regretless.names import unknown_name
from regretless.rule import Rule, RuleSpec, RuleTerms
from regretless.rules.copeland import Copeland
from regretless.rules.instant_runoff import InstantRunoff
from regretless.rules.maximin import Maximin
from regretless.rules.schulze import Schulze
from regretless.rules.scoring import ScoringRule
from regretless.rules.stv import ExactSTV, ScottishSTV
from regretless.sentences import _

RULES: tuple[type[Rule], ...] = (
    ScoringRule,
    Maximin,
    Copeland,
    InstantRunoff,
    Schulze,
    ScottishSTV,
    ExactSTV,
)


def parse_rule(
    spec: RuleSpec,
    options: Sequence[str],
    head_start: Mapping[str, float] | None = None,
    weight: Mapping[str, float] | None = None,
) -> Rule:
    """The rule for a new vote, which must suit the options as it is."""
    rule = fitted_rule(spec, options, head_start, weight)
    rule.check_new(_terms(spec, options, head_start, weight))
    return rule


def fitted_rule(
    spec: RuleSpec,
    options: Sequence[str],
    head_start: Mapping[str, float] | None = None,
    weight: Mapping[str, float] | None = None,
) -> Rule:
    """The rule stretched or cut to `options`, which may have changed since the vote began."""
    terms = _terms(spec, options, head_start, weight)
    for kind in RULES:
        if rule := kind.fitted(terms):
            for name in (*terms.head_start, *terms.weight):
                if name not in options:
                    raise unknown_name(name, "option")
            return rule
    known = ", ".join(kind.SPELLINGS for kind in RULES)
    raise RegretlessError(
        _("Unknown rule {rule!r}. Choose one of: {known}.").format(rule=terms.spec, known=known)
    )


def _terms(
    spec: RuleSpec,
    options: Sequence[str],
    head_start: Mapping[str, float] | None,
    weight: Mapping[str, float] | None,
) -> RuleTerms:
    spec = spec.strip().lower() if isinstance(spec, str) else spec
    return RuleTerms(spec, options, head_start or {}, weight or {})
