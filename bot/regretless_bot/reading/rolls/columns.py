"""A roll as a table with a header."""

import re
from collections import defaultdict
from collections.abc import Sequence

from regretless_bot.reading.cells import FilledRow
from regretless_bot.reading.lexicons import bare, spelled
from regretless_bot.reading.lexicons.table import spellings
from regretless_bot.reading.rolls import lines
from regretless_bot.reading.rolls.people import BadRoll, People, addresses_in, name_in, number_in
from regretless_bot.votes.spelling import plain
from regretless_bot.wording import roll_reading as wording
from regretless_bot.wording.text import clip, listed

_ENGLISH = {
    "first name": "(first|given|christian) name(|s), forename(|s), first",
    "name": "(|full |display |member |voter |your )name(|s)",
    "middle name": "middle name(|s)",
    "last name": "(last|family) name, surname, last",
    "person": "member(|s), voter(|s), guest(|s), participant(|s), owner(|s), person, people, who",
    "email": "(|e)mail(|s), (|email |mail )address(|es), email value",
    "weight": "(|vote |voting )weight(|s), (|number of )votes, share(|s), voting power",
    "total": "total(|s), sum, grand total",
}
_NAME_PARTS = "first name", "name", "middle name", "last name"
_MOST_ABOVE = 20
_NOTHING = re.compile(r"(?i)\W*|n/?a|none|no e?-?mail")


def _key(heading: str) -> str:
    return re.sub(r"\(.*?\)|[\W\d_]", "", bare(plain(heading[:60])))


_ROLES = {
    _key(word): role
    for role, english in _ENGLISH.items()
    for word in (*spelled("roles", f"{role} column"), *spellings(english))
}


def _role(cell: str) -> str:
    return _ROLES.get(_key(cell), "")


def _role_by_any_word(heading: str) -> str:
    """As in "Contact email". A "Company name" may well be nobody's own."""
    found = {_role(word) for word in heading[:60].split()}
    loose = next((role for role in ("email", "weight") if role in found), "")
    return _role(heading) or loose or ("person" if "name" in found else "")


def header_among(rows: Sequence[Sequence[str]]) -> int | None:
    """The row with the most headings, above the first address."""
    best, most = None, (0, 0)
    for index, cells in enumerate(rows[:_MOST_ABOVE]):
        if any("@" in cell for cell in cells):
            break
        # "Guest 1" is somebody, and "Email 1" a heading.
        roles = {_role(c) for c in cells if not re.search(r"\d", c) or _role(c) != "person"}
        loosely = set(map(_role_by_any_word, cells)) - {"", "total"}
        count = len(loosely if len(loosely) > 1 else roles - {"", "total"})
        # So is "Guest" further down a list, and whoever is the last of it.
        is_late = index > (0 if roles == {"person"} else 2) and len(cells) == 1
        is_somebody = is_late or (index == len(rows) - 1 and count < 2)
        if count and not is_somebody and (count, len(cells)) >= most:
            best, most = index, (count, len(cells))
    return best


def read_below(header: dict[int, str], rows: Sequence[FilledRow], people: People) -> None:
    people.ignore(*(" ".join(cells.values()) for _, cells in rows if _is_nobody(cells, header)))
    rows = [row for row in rows if not _is_nobody(row[1], header)]
    filled: defaultdict[int, list[str]] = defaultdict(list)
    for _, cells in rows:
        for column, cell in cells.items():
            filled[column].append(cell)
    roles = {column: _role_by_any_word(header.get(column, "")) for column in sorted(filled)}
    with_addresses = [column for column in roles if addresses_in("\n".join(filled[column]))]
    address = min(
        with_addresses, key=lambda c: (roles[c] != "email", roles[c] in _NAME_PARTS), default=None
    )
    weight = next((column for column in roles if roles[column] == "weight"), None)
    worded = [c for c in roles if any(map(str.isalpha, "".join(filled[c][:_MOST_ABOVE])))]
    names = _name_columns(roles, [c for c in worded if c not in with_addresses and c != weight])

    others = [column for column in roles if column not in (*names, address, weight)]
    for sentence, used in (
        (wording.NAMES_FROM, names),
        (wording.ADDRESSES_FROM, [address]),
        (wording.WEIGHTS_FROM, [weight]),
        (wording.COLUMNS_IGNORED, others),
    ):
        if headings := [
            f"“{clip(header.get(c, filled[c][0]), 40)}”" for c in used if c is not None
        ]:
            people.note(sentence.format(columns=listed(headings)))
    for number, cells in rows:
        others_are_empty = not any(c in header for c in cells if c in others)
        if others_are_empty and _is_a_line(cells, names):
            ends = ("; " if "@" in cell else ", " for cell in cells.values())
            line = "".join(cell + end for cell, end in zip(cells.values(), ends, strict=True))
            lines.read_lines([line[:-2]], people, in_chat=False)
        else:
            _read_row(number, cells, names, address, weight, people)


def _is_a_line(cells: dict[int, str], names: list[int]) -> bool:
    """Whether it was written with no regard to the headings, as `Roe, Jo <jo@example.org>` is."""
    beside = [name_in(cell) for cell in cells.values() if addresses_in(cell)]
    name = " ".join(cell for column, cell in cells.items() if column in names and "@" not in cell)
    return any(each and not _is_alike(each, name) for each in beside)


def _is_alike(name: str, other: str) -> bool:
    return not set(re.findall(r"\w+", plain(name))).isdisjoint(re.findall(r"\w+", plain(other)))


def _is_nobody(cells: dict[int, str], header: dict[int, str]) -> bool:
    has_address = any("@" in cell for cell in cells.values())
    return cells == header or (_role(next(iter(cells.values()))) == "total" and not has_address)


def _name_columns(roles: dict[int, str], worded: list[int]) -> list[int]:
    """Beside a first name, "Name" is the surname, and the other way round. Beside both, all."""
    parts = [column for part in _NAME_PARTS for column in roles if roles[column] == part]
    found = {roles[column] for column in parts}
    if found >= {"first name", "name", "last name"} or found == {"name"}:
        return [column for column in parts if roles[column] == "name"][:1]
    others = [column for column in worded if roles[column] != "email"]
    return parts or sorted(others, key=lambda column: roles[column] != "person")[:1]


def _read_row(
    number: int,
    cells: dict[int, str],
    names: list[int],
    address: int | None,
    weight: int | None,
    people: People,
) -> None:
    given, figure = ("" if each is None else cells.get(each, "") for each in (address, weight))
    name = " ".join(filter(None, (name_in(cells.get(column, "")) for column in names)))
    beside = name_in(given)
    addresses = addresses_in(given or " ".join(cells.get(column, "") for column in names))
    if not (addresses or address in names or _NOTHING.fullmatch(given)):
        raise BadRoll(wording.in_row(number, wording.NO_ADDRESS.format(text=clip(given, 80))))
    if not (name or addresses):
        people.ignore(" ".join(cells.values()))
        return
    votes = number_in(figure)
    if figure and votes is None:
        raise BadRoll(wording.in_row(number, wording.NO_WEIGHT.format(text=clip(figure, 80))))
    if name and beside and addresses and address not in names and not _is_alike(beside, name):
        people.ignore(beside)
    if weight is not None and not figure:
        people.note(wording.EMPTY_WEIGHTS)
    people.add(name or beside, addresses, votes)
