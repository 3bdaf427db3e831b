"""What is checked and noted about ballots, whatever their format."""

from collections import Counter
from collections.abc import Iterator, Sequence

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.amounts import MAX_BALLOTS
from regretless_bot.ballotfiles.faults import Unreadable, listed, quoted
from regretless_bot.ballotfiles.fit import SAMPLE_ROWS, Reading
from regretless_bot.ballotfiles.formats.whole_names import crowded_name
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import motions
from regretless_bot.wording.languages import NAMES, translation
from regretless_bot.wording.text import worded

_MOST_CELLS = 400_000_000


def check_text(parsed: ParsedFile, hints: Hints) -> None:
    """Typed rankings have no grammar that would tell them from other text."""
    if crowded := crowded_name(parsed):
        where, trouble = crowded
        if not hints.format:
            advice = f"If it is one option, say --format {parsed.free_text}."
            raise Unreadable(where, f"{trouble} {advice}")
        parsed.notes.append(f"{where}: {trouble}")
    ballots = [
        [(place, parsed.options[x]) for place, tier in enumerate(cast.tiers, 1) for x in tier]
        for cast in parsed.cast[:SAMPLE_ROWS]
        for _ in range(min(cast.times, 2))
    ]
    if ballots and parsed.free_text != "table":  # A table was checked before it was read.
        Reading(ballots, is_text=True).check(parsed.cast[0].where, parsed.read_as, hints)


def apply_hints(hints: Hints, parsed: ParsedFile) -> None:
    dropped = {option for option, name in enumerate(parsed.options) if hints.drops(name)}
    parsed.remove_options(dropped, "Left out as asked")
    if any(ranking.weight != 1 for ranking in parsed.cast) and hints.ignores("weight"):
        parsed.cast = [ranking._replace(weight=1) for ranking in parsed.cast]
    if unmet := hints.unmet():
        raise RegretlessError(f"nothing in it is called {listed(map(quoted, unmet))}.")


def doubts(parsed: ParsedFile, kept: Sequence[CastRanking]) -> Iterator[str]:
    if blank := [ranking for ranking in parsed.cast if not ranking.is_marked()]:
        ballots = sum(ranking.times for ranking in blank)
        total = f" ({ballots:,} ballots)" if ballots != len(blank) else ""
        yield f"Left out for ranking nothing: {listed(map(source_of, blank))}{total}."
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


def check_not_a_motion(text: str) -> None:
    """Counted as choices, one that lacked its two thirds would seem to have passed."""
    first = text.lstrip("\ufeff").partition("\n")[0].strip()
    records = [worded(motions.RECORD, translation(code)) for code in NAMES]
    if motions.BALLOTS_HEADING in first or first in records:
        raise RegretlessError(
            "this is the export of a motion, which has no winner to find. Its verdict, rule and "
            "counts are in the .txt file of that export."
        )
