"""What a language has to give, so that people can type in it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product

Words = Mapping[str, str]
"""From a meaning to its spellings, with commas between: `среда, ср` or `сред(а|у|ы)`."""


@dataclass(frozen=True, eq=False)
class Language:
    """Write accents as the dictionary does. People may leave them out."""

    settings: Words = field(default_factory=dict)
    """By the English name."""
    values: Words = field(default_factory=dict)
    numbers: Words = field(default_factory=dict)
    times: Words = field(default_factory=dict)
    """These three are read by putting the English in their place, longest phrase first."""
    idioms: Mapping[str, str] = field(default_factory=dict)
    """Patterns for times whose words depend on their neighbours. Capitals mark the English."""
    places: Words = field(default_factory=dict)
    """By a name that the time zone database knows."""
    currencies: Words = field(default_factory=dict)
    """By their sign."""
    roles: Words = field(default_factory=dict)
    """Words for lists, rankings and commands, by the part that they play."""
    endings: str = ""
    """Those that a name takes inside a sentence."""
    not_a_list: str = ""
    """A pattern for where a word of this language looks like another's "or"."""


def spellings(entry: str) -> Iterator[str]:
    for phrase in filter(None, entry.split(", ")):
        for parts in product(*(part.split("|") for part in re.split("[()]", phrase))):
            yield (spelling := "".join(parts))
            if (spelled_out := spelling.translate(_SPELLED_OUT)) != spelling:
                yield spelled_out
                yield spelling.replace("ß", "ss")


_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def unaccented(text: str) -> str:
    return text if text.isascii() else "".join(map(_base, text))


def bare(text: str) -> str:
    """In small letters and without accents. One character for one, so positions hold."""
    return unaccented(text).lower()


@lru_cache(maxsize=1024)
def _base(letter: str) -> str:
    parts = unicodedata.normalize("NFD", letter.replace("’", "'"))
    return parts[0] if all(map(unicodedata.combining, parts[1:])) else letter
