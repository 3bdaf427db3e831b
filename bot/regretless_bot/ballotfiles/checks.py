"""What is checked and noted about ballots, whatever their format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, permutations

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import identity, is_numbered
from regretless_bot.ballotfiles.parsed import (
    MAX_BALLOTS,
    CastRanking,
    ParsedFile,
    Unreadable,
    listed,
    quoted,
)
from regretless_bot.votes.spelling import fold

_MOST_CELLS = 400_000_000


def check_names_repeat(parsed: ParsedFile) -> None:
    """Any text can be read as names, one a line."""
    mentions = sum(len(tier) * cast.times for cast in parsed.cast for tier in cast.tiers)
    if len(parsed.cast) > 1 and mentions == len(parsed.options):
        raise RegretlessError(
            "no option comes up twice, so these lines do not look like ballots. If they are, "
            "say --format typed."
        )


def check_names_stand_alone(parsed: ParsedFile) -> None:
    """A count after a ranking, or another sign than > or =, would become part of a name."""
    known = {identity(name): option for option, name in enumerate(parsed.options)}
    for option, name in enumerate(parsed.options):
        parts = [known.get(identity(part)) for part in re.split(r"[,;~|/]", name)]
        stems = [x for x, stem in enumerate(parsed.options) if is_numbered(stem, name)]
        if stems:
            cause = "an option and a count. Put counts first, as in '3: Soup > Pie'"
        elif len(parts) > 1 and None not in parts:
            stems = [part for part in parts if part is not None]
            cause = "several options. Put > or = between them"
        else:
            continue
        uses = [(cast.where, {*chain(*cast.tiers)}) for cast in parsed.cast]
        uses = [(where, ranked) for where, ranked in uses if option in ranked]
        if all(ranked.isdisjoint(stems) for _, ranked in uses):
            advice = "If it is one option, say --format typed."
            raise Unreadable(uses[0][0], f"{quoted(name)} looks like {cause}. {advice}")


def crowded_name(parsed: ParsedFile) -> tuple[str, str] | None:
    """Without > between them, a name may hold a score, a remark or a whole ranking.

    Returns where one seems to, and what is wrong.
    """
    words = [re.findall(r"\w+", fold(name)) for name in parsed.options]
    ballots = {frozenset(chain(*cast.tiers)): cast.where for cast in reversed(parsed.cast)}
    stems = [" ".join(word for word in name if not word.isdecimal()) for name in words]
    pieces = [re.split(r" and | [-/] |: | ?\(", fold(name)) for name in parsed.options]
    is_scored = 1 < len(set(stems)) < len(stems) and all(
        stem != " ".join(name) for stem, name in zip(stems, words, strict=True)
    )
    for one, other in permutations(range(len(words)), 2):
        if is_scored and stems[one] == stems[other] and max(map(len, ballots)) > 1:
            cause = "an option and a number. List only the names, best first"
        elif words[one] != words[other] and sorted(words[one]) == sorted(words[other]):
            cause = "several options. Put > between them"
        elif fold(parsed.options[other]) in pieces[one]:
            cause = f"{quoted(parsed.options[other])} and something else. Write just the name"
        else:
            continue
        if not any({one, other} <= ranked for ranked in ballots):
            where = next((at for ranked, at in ballots.items() if one in ranked), "line 1")
            return where, f"{quoted(parsed.options[one])} looks like {cause}."
    return None


def apply_hints(hints: Hints, parsed: ParsedFile) -> None:
    dropped = {option for option, name in enumerate(parsed.options) if hints.drops(name)}
    parsed.remove_options(dropped, "Left out as asked")
    if any(ranking.weight != 1 for ranking in parsed.cast) and hints.ignores("weight"):
        parsed.cast = [ranking._replace(weight=1) for ranking in parsed.cast]
    if unmet := hints.unmet():
        raise RegretlessError(f"nothing in it is called {listed(list(map(quoted, unmet)))}.")


def doubts(parsed: ParsedFile, kept: Sequence[CastRanking]) -> Iterator[str]:
    if blank := [ranking for ranking in parsed.cast if not ranking.tiers]:
        ballots = sum(ranking.times for ranking in blank)
        total = f" ({ballots:,} ballots)" if ballots != len(blank) else ""
        yield f"Left out for ranking nothing: {listed(list(map(source_of, blank)))}{total}."
    if void := [source_of(r) for r in parsed.cast if r.tiers and not r.times * r.weight]:
        yield f"Left out for a count or weight of 0: {listed(void)}."
    voters = Counter(fold(ranking.voter) for ranking in kept if ranking.voter)
    if repeated := [source_of(r) for r in kept if r.voter and voters[fold(r.voter)] > 1]:
        yield f"A name appears more than once, and each ballot counts: {listed(repeated)}."
    ranked = {option for ranking in kept for tier in ranking.tiers for option in tier}
    ranked.update(option for ranking in kept for option in ranking.last)
    if ignored := [quoted(name) for x, name in enumerate(parsed.options) if x not in ranked]:
        yield f"Counted as options although nobody ranked them: {listed(ignored)}."
    if any(ranking.weight != 1 for ranking in kept):
        yield "The ballots have weights. A tally uses them; camps and simulations count people."


def source_of(ranking: CastRanking) -> str:
    return f"{ranking.voter} ({ranking.where})" if ranking.voter else ranking.where


def check_size(options: Sequence[str], orders: int, voters: int) -> None:
    if not voters:
        raise RegretlessError("there are no ballots in it.")
    if len(options) < 2:
        raise RegretlessError("the ballots name only one option. Put > between options.")
    if voters > MAX_BALLOTS:
        raise RegretlessError(f"more than {MAX_BALLOTS:,} ballots.")
    if orders > (most := _MOST_CELLS // len(options) ** 2):
        raise RegretlessError(f"with {len(options)} options, the limit is {most:,} rows.")
