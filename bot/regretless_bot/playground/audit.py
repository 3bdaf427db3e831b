"""Sets the bot's result beside a count of everything that the members think."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from regretless.orders import spans
from regretless.profile import Floats, Profile
from regretless.rules import parse_rule
from regretless_bot.playground.opinions import PART_SEPARATOR, Opinion
from regretless_bot.playground.scenarios import Scenario
from regretless_bot.playground.transcript import Transcript, counted
from regretless_bot.votes.catalogues import load_catalogue
from regretless_bot.votes.kinds import kind_of
from regretless_bot.votes.model import Outcome, VoteState
from regretless_bot.wording.text import listed

_PLACES_SHOWN = 3
_ROUNDING = 1e-6


def report(vote: VoteState, scenario: Scenario, taps: int, transcript: Transcript) -> bool:
    """False if the bot promised more than the whole ballots bear out."""
    outcome = vote.outcome
    transcript.heading("Compared with full ballots")
    if outcome is None or not outcome.winners:
        transcript.remark("There is no winner to check: no ballot puts one option above another.")
        return not _full_taps(_profile(scenario.opinions, vote.names))
    profile = _profile(scenario.opinions, [n for n in vote.names if n not in outcome.unasked])
    is_shortlist = not kind_of(vote).subject.has_own_list
    if is_shortlist:
        assert vote.catalogue is not None
        everything = _profile(scenario.opinions, _combinations(vote.catalogue))
        transcript.remark(_saving(taps, everything, f"Ranking all {everything.size} combinations"))
    else:
        transcript.remark(_saving(taps, profile, "Full ballots"))
    is_complete = not profile.unknown.any()
    holds, verdict = _count(profile, outcome) if is_complete else _bound(profile, outcome)
    transcript.remark(f"{'✓' if holds else '✗ The check failed.'} {verdict}")
    if is_shortlist:
        scores = _borda(everything)
        place = 1 + (scores > scores[everything.options.index(outcome.winners[0])]).sum()
        transcript.remark(
            f"That count is of the shortlist. In a count of all {everything.size} combinations, "
            f"the bot's winner takes place {place}."
        )
    if whole := scenario.whole_file:
        scores = parse_rule("borda", whole.options).scored().expected_scores(whole)
        transcript.remark(
            f"That count is of the sample. A count of all {whole.voters:,} ballots "
            f"puts {listed(_leaders(whole, scores))} first."
        )
    return holds


def _profile(opinions: Sequence[Opinion], options: Sequence[str]) -> Profile:
    orders = [opinion.order(options) for opinion in opinions]
    # The bot does not count a member who has no opinion on anything.
    return Profile.of(options, [order for order in orders if order.at_least.sum() > len(options)])


def _combinations(stored: str) -> list[str]:
    catalogue = load_catalogue(stored)
    return [
        PART_SEPARATOR.join(values)
        for values in product(*catalogue.attributes.values())
        if catalogue.allows(dict(zip(catalogue.attributes, values, strict=True)))
    ]


def _full_taps(profile: Profile) -> int:
    """One for each option that a ballot puts above another, and at least one a ballot."""
    return int(profile.total(profile.above.any(axis=2).sum(axis=1).clip(min=1)))


def _saving(taps: int, profile: Profile, rival: str) -> str:
    full = _full_taps(profile)
    saving = f"{(full - taps) / full:.0%} saved" if taps < full else "nothing saved"
    return f"The members made {counted(taps, 'tap')}. {rival} would take {full:,}: {saving}."


def _borda(profile: Profile) -> Floats:
    """Counted without the engine: a point for each option below, and half for each tied."""
    _, level, below = spans(profile.at_least)
    return profile.total(below + (level - 1) / 2)


def _leaders(profile: Profile, scores: Floats) -> list[str]:
    return [profile.options[x] for x in np.flatnonzero(scores >= scores.max() - _ROUNDING)]


def _count(profile: Profile, outcome: Outcome) -> tuple[bool, str]:
    scores = _borda(profile)
    top = np.argsort(-scores, kind="stable")[:_PLACES_SHOWN]
    count = ", ".join(f"{profile.options[x]} {scores[x]:,.10g}" for x in top)
    behind = max(scores.max() - scores[profile.options.index(name)] for name in outcome.winners)
    if behind:
        verdict = f"The bot's winner is {counted(behind, 'point')} behind the best"
        verdict += f", against a promise of at most {outcome.max_regret:g}"
    elif len(_leaders(profile, scores)) > len(outcome.winners):
        verdict = "The bot's winner shares first place"
    else:
        verdict = "The same winner" if len(outcome.winners) == 1 else "The same tie"
    holds = bool(behind <= (outcome.max_regret or 0) + _ROUNDING)
    return holds, f"{verdict} by a Borda count of the full ballots: {count}."


def _bound(profile: Profile, outcome: Outcome) -> tuple[bool, str]:
    """Ballots with gaps have no single count, only a worst case."""
    regrets = parse_rule("borda", profile.options).scored().regrets(profile)
    risks = regrets.upper.max(axis=1).clip(min=0)  # Exact for Borda.
    worst, least = max(risks[profile.options.index(name)] for name in outcome.winners), risks.min()
    return bool(worst <= (outcome.max_regret or 0) + _ROUNDING), (
        f"The full ballots have gaps. However those are filled, the bot's winner is at most "
        f"{counted(worst, 'point')} behind the best; the bot promised {outcome.max_regret:g}. "
        + ("No option is safer." if worst <= least else f"The safest option risks {least:g}.")
    )
