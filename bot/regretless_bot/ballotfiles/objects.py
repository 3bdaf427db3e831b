"""Ballots that other libraries hold. They are known by what they offer, and never imported."""

from typing import Any

from regretless.errors import RegretlessError
from regretless_bot.ballotfiles.amounts import read_count, read_weight
from regretless_bot.ballotfiles.faults import check_option_count
from regretless_bot.ballotfiles.hints import Hints
from regretless_bot.ballotfiles.option_names import distinct_names
from regretless_bot.ballotfiles.parsed import CastRanking, ParsedFile, tiers_by_place
from regretless_bot.ballotfiles.tables.places import place_in_heading, says_last, speaks_of_ranking
from regretless_bot.ballotfiles.tables.table import AMOUNT, COUNT, WEIGHT
from regretless_bot.reading.tables import Row
from regretless_bot.votes.spelling import fold


def rows_of_frame(frame: Any, hints: Hints) -> list[Row]:
    """A pandas frame as the table that it would be saved as. The headings are row 1."""
    if not (hasattr(frame, "itertuples") and hasattr(frame, "isna")):
        raise RegretlessError(f"Give a pandas DataFrame. Got {type(frame).__name__}.")
    headings = [_heading(name) for name in frame.columns]
    if headings == [str(number) for number in range(len(headings))] and not any(
        frame.dtypes.map(lambda dtype: dtype.kind in "iuf")
    ):  # Made from lists of names, best first.
        headings = [f"Choice {number + 1}" for number in range(len(headings))]
    table = [
        ["" if missing else _text(value) for value, missing in zip(values, gaps, strict=True)]
        for values, gaps in zip(
            frame.itertuples(index=False, name=None), frame.isna().to_numpy().tolist(), strict=True
        )
    ]
    for level in reversed(range(frame.index.nlevels)):
        labels = frame.index.get_level_values(level)
        if heading := _index_heading(labels, headings, frame.index.nlevels == 1, hints):
            headings.insert(0, heading)
            for cells, label, missing in zip(table, labels, labels.isna(), strict=True):
                cells.insert(0, "" if missing else _text(label))
    numbered = enumerate([headings, *table], 1)
    return [Row(number, tuple(cells)) for number, cells in numbered if any(cells)]


def _index_heading(labels: Any, headings: list[str], is_alone: bool, hints: Hints) -> str:
    """An index names the voters, unless its name or its values say that it is a column."""
    if labels.name is None:
        return "Name" if all(isinstance(label, str) for label in labels) else ""
    if (name := _heading(labels.name)) in headings:  # The column was kept as well.
        return ""
    has_role = any(role.fullmatch(fold(name)) for role in (AMOUNT, COUNT, WEIGHT))
    is_named = hints.gives_weights(name) or hints.ignores(name) or hints.asks_for(name)
    is_place = place_in_heading(name) or says_last(name) or speaks_of_ranking(name)
    are_answers = labels.dtype.kind in "iuf" and not labels.is_unique
    return name if has_role or is_named or is_place or are_answers or not is_alone else "Name"


def _heading(name: object) -> str:
    if isinstance(name, tuple):  # Several levels of headings.
        *question, label = map(_heading, name)
        return (
            f"{' '.join(question)} [{label}]"
            if any(question) and label
            else "".join([*question, label])
        )
    # What pandas calls a column that had no heading.
    return "" if str(name).startswith("Unnamed: ") else _text(name)


def _text(value: object) -> str:
    if isinstance(value, list | tuple):  # A whole ranking.
        return " > ".join(map(_text, value)) + (" >" if len(value) == 1 else "")
    if isinstance(value, set | frozenset):
        return " = ".join(sorted(map(_text, value)))
    # A column of places with gaps in it holds floats.
    return (
        str(int(value)) if isinstance(value, float) and value.is_integer() else str(value).strip()
    )


def parse_profile(profile: Any) -> ParsedFile:
    if not (hasattr(profile, "rankings_counts") and hasattr(profile, "cmap")):
        raise RegretlessError(
            f"Give a pref_voting Profile or ProfileWithTies. Got {type(profile).__name__}."
        )
    numbers = {candidate: number for number, candidate in enumerate(profile.candidates)}
    check_option_count(len(numbers), "the profile")
    names = distinct_names((candidate, str(profile.cmap[candidate])) for candidate in numbers)
    parsed = ParsedFile("a pref_voting profile", names)
    for index, (ranking, amount) in enumerate(zip(*profile.rankings_counts, strict=True), 1):
        where = f"ranking {index}"
        ranks = ranking.rmap if hasattr(ranking, "rmap") else {c: n for n, c in enumerate(ranking)}
        if strangers := ranks.keys() - numbers.keys():
            raise RegretlessError(f"{where}: {strangers.pop()!r} is not among the candidates.")
        tiers = tiers_by_place(
            (place, numbers[c]) for c, place in ranks.items() if place is not None
        )
        if float(amount).is_integer():
            parsed.add(CastRanking(where, tiers, read_count(str(int(amount)), where)))
        else:
            parsed.add(CastRanking(where, tiers, weight=read_weight(str(amount), where)))
    return parsed
