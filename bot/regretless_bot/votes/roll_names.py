"""Which entry of a roll means which person. The bot cannot list a chat, so it goes by names."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rapidfuzz.distance import OSA

from regretless_bot.limits import Refusal
from regretless_bot.votes.roll import Circle, Entry, Roll
from regretless_bot.votes.spec import Terms
from regretless_bot.votes.spelling import fold
from regretless_bot.wording import rolls
from regretless_bot.wording.text import listed

BY_HANDLE = 1000
"""A fit that no name can reach."""
_SHORTEST_WITH_A_SLIP = 3


def fit(typed: str, name: str, handle: str = "") -> int:
    """How well what was typed fits a person: the more words, the better. 0 if not at all."""
    if typed.startswith("@"):
        return BY_HANDLE if fold(typed[1:]) == fold(handle) else 0
    wanted, theirs = _words(typed), _words(name)
    unused = list(theirs)
    for index, word in enumerate(wanted):
        is_initial = index > 0 and len(word) == 1 and word.isalpha()
        found = [each for each in unused if each == word or (is_initial and each[0] == word)]
        if not found:
            return int(fold(typed) == fold(handle))
        unused.remove(found[0])
    return 2 * sum(len(word) > 1 for word in wanted) + len(wanted) + (wanted[0] == theirs[0])


def is_near(typed: str, *names: str) -> bool:
    """Someone who goes by "Ann" may be the Ann Lee on the list, and Hal may be its Hall."""
    wanted = _words(typed)
    for name in (each for each in names if each.lstrip("@")):
        if name.startswith("@") != typed.startswith("@"):
            continue
        theirs = _words(name)
        missing = [word for word in wanted if word not in theirs]
        unused = [word for word in theirs if word not in wanted]
        if fit(name, typed) or any(
            len(one) == 1 and any(_is_slip(one[0], word) for word in other)
            for one, other in ((missing, unused), (unused, missing))
            if len(one) <= len(other)
        ):
            return True
    return False


def twins(added: Sequence[Entry], entries: Sequence[Entry]) -> dict[Entry, Entry]:
    """For each new entry that may be a correction of one that nobody has taken, that one."""
    found: dict[Entry, Entry] = {}
    names = Counter(fold(each.name) for each in entries)
    free = [each for each in entries if not each.person and names[fold(each.name)] == 1]
    for new in added:
        near = (old for old in free if is_near(old.name, new.name) or is_near(new.name, old.name))
        if twin := next((old for old in near if old not in found.values()), None):
            found[new] = twin
    return found


def _is_slip(one: str, other: str) -> bool:
    """Bo and Jo are two people, and so are Member 101 and Member 102."""
    is_long = max(len(one), len(other)) >= _SHORTEST_WITH_A_SLIP
    return is_long and not (one + other).isdecimal() and OSA.distance(one, other) == 1


def roll_of(terms: Terms, guests: Sequence[str], known: Sequence[Entry] = ()) -> Roll:
    """`known` are the entries of an earlier round, which knows who they are."""
    entries, for_guests = list(terms.voters), []
    for weighed in terms.votes:
        index = _meant(weighed, [*terms.voters, *map(Entry, guests)])
        if index is None and terms.voters:
            raise Refusal(rolls.NOT_A_VOTER.format(name=weighed.name))
        if index is None:
            entries.append(weighed)
        elif index < len(terms.voters):
            person = entries[index].person or weighed.person
            entries[index] = replace(entries[index], weight=weighed.weight, person=person)
        else:
            for_guests.append(Entry(guests[index - len(terms.voters)], weight=weighed.weight))
    free = [each for each in known if each.person and each.name]
    free = [each for each in free if all(each.person != entry.person for entry in entries)]
    for index, entry in enumerate(entries):
        if not entry.person and (same := [e for e in free if fold(e.name) == fold(entry.name)]):
            entries[index] = replace(entry, person=same[0].person)
            free.remove(same[0])
    circle = Circle.EVERYONE if terms.circle == Circle.REGULARS else terms.circle
    return Roll(tuple(entries), bool(terms.voters), circle, tuple(for_guests))


def without_guest(terms: Terms, name: str, others: Sequence[str], roll: Roll) -> Terms:
    """Without the weight that meant this guest, and neither a member nor one of the `others`."""
    everyone = [Entry(name), *terms.voters, *map(Entry, others)]
    members = {fold(each.name) for each in roll.entries}

    def is_theirs(weighed: Entry) -> bool:
        with suppress(Refusal):
            return fold(weighed.name) not in members and _meant(weighed, everyone) == 0
        return False

    return replace(terms, votes=tuple(each for each in terms.votes if not is_theirs(each)))


def with_regulars(roll: Roll, regulars: Sequence[int]) -> Roll:
    others = (Entry("", person=person) for person in regulars if not roll.entry_of(person))
    entries = (*roll.entries, *others)
    return replace(roll, entries=entries, is_limited=True, circle=Circle.REGULARS)


def index_of(typed: Entry, entries: Sequence[Entry]) -> int:
    if (index := _meant(typed, entries)) is None:
        raise Refusal(rolls.NOT_A_VOTER.format(name=typed.name))
    return index


def _meant(typed: Entry, entries: Sequence[Entry]) -> int | None:
    found = (
        [n for n, each in enumerate(entries) if typed.person and each.person == typed.person]
        or [n for n, each in enumerate(entries) if fold(each.name) == fold(typed.name)]
        or [n for n, each in enumerate(entries) if fit(typed.name, each.name)]
    )
    if len(found) > 1:
        names = listed([entries[index].name for index in found], 150)
        raise Refusal(rolls.FITS_SEVERAL.format(name=typed.name, names=names))
    return found[0] if found else None


def _words(name: str) -> list[str]:
    """Without accents and decoration, unless that is all there is."""
    signs = unicodedata.normalize("NFKD", fold(name))
    bare = "".join(sign for sign in signs if not unicodedata.combining(sign))
    return re.findall(r"[^\W_]+", bare) or [fold(name)]
