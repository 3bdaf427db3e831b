"""The JSON form of each kind of vote. Slow to load, so it is imported where it is used.

A document holds the settings and what stands of the answers; all else is worked out again. What
has an order is a list, since a JSON store may sort an object's keys. Within a format, a document
only gains fields with defaults.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, ValidationError

from regretless.errors import RegretlessError

FORMAT = 1


class _Part(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class _Statement(_Part):
    tiers: list[Annotated[list[NonNegativeInt], Field(min_length=1)]]
    over: list[NonNegativeInt]
    under: list[NonNegativeInt]


class _StatementOrAbstention(_Statement):
    aside: list[NonNegativeInt] = []


class _Voter(_Part):
    name: str
    said: list[_StatementOrAbstention]
    weight: float = 1


class _VoteSettings(_Part):
    rule: str | list[float]
    goal: str
    threshold: float
    confidence: float | None
    max_choices: int | None
    seed: int
    head_start: dict[str, float]
    weight: dict[str, float]
    fit: bool = False


class _Vote(_Part):
    settings: _VoteSettings
    first_options: list[str]
    """Those that the settings were checked against."""
    options: list[str | None]
    """All that there have been, with None for a removed one. Statements index this list."""
    voters: list[_Voter]


class _Attribute(_Part):
    name: str
    value: str | float


class _AdditiveVote(_Vote):
    attributes: dict[str, list[_Attribute]]


class _StatementOrRefusal(_Statement):
    cannot: list[NonNegativeInt] = []


class _Sharer(_Part):
    name: str
    said: list[_StatementOrRefusal]
    weight: float = 1


class _AssignmentSettings(_Part):
    capacity: dict[str, int]
    max_choices: int | None
    seed: int


class _Assignment(_Part):
    settings: _AssignmentSettings
    options: list[str | None]
    voters: list[_Sharer]


class _Marks(_Part):
    yes: list[str]
    maybe: list[str]
    no: list[str]


class _Attendee(_Part):
    name: str
    weight: float
    said: list[_Marks]


class _Availability(_Part):
    options: list[str]
    voters: list[_Attendee]


class _Values(_Part):
    name: str
    values: list[str]


class _Catalogue(_Part):
    attributes: list[_Values]
    never: list[dict[str, list[str]]]
    needs: list[list[dict[str, list[str]]]]
    prices: dict[str, dict[str, float]]
    budget: float | None
    currency: str


class _ConfiguratorSettings(_Part):
    max_choices: int
    seed: int
    method: Literal["sampler", "setwise"]
    share: bool
    tune: bool
    seconds: float


class _Answer(_Part):
    voter: str | int
    options: list[dict[str, str]]
    favourite: dict[str, str] | None


class _Configurator(_Part):
    settings: _ConfiguratorSettings
    catalogue: _Catalogue
    voters: list[str | int]
    answers: list[_Answer]


_Fraction = Annotated[str, Field(pattern=r"^[0-9]{1,400}(/[1-9][0-9]{0,400})?$")]


class _Project(_Part):
    name: str
    price: _Fraction


class _Backer(_Part):
    name: str
    weight: float
    said: list[list[str]]


class _Budget(_Part):
    total: _Fraction
    rule: str
    projects: list[_Project]
    voters: list[_Backer]


_SHAPES: dict[str, type[_Part]] = {
    "Vote": _Vote,
    "AdditiveVote": _AdditiveVote,
    "Assignment": _Assignment,
    "Availability": _Availability,
    "Budget": _Budget,
    "Configurator": _Configurator,
}


def written(kind: str, fields: dict[str, Any]) -> str:
    """Checked like a document that is read, so that nothing is saved that would not open."""
    try:
        text = json.dumps({"format": FORMAT, "kind": kind, **fields}, separators=(",", ":"))
        _checked(kind, text)
    except (TypeError, RegretlessError) as error:
        raise RegretlessError(f"This vote holds something that JSON cannot: {error}") from None
    return text


@contextmanager
def opened(kind: str, text: str | bytes) -> Iterator[dict[str, Any]]:
    """The document's fields. Whatever the block refuses of them is reported as damage."""
    fields = _checked(kind, text)
    try:
        yield fields
    except RegretlessError as error:
        raise _damaged(error) from None


def _checked(kind: str, text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes | bytearray):
        raise RegretlessError(f"Expected the text from to_json(). Got a {type(text).__name__}.")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise _damaged(f"It is not JSON ({error}).") from None
    if not isinstance(fields, dict) or not {"format", "kind"} <= fields.keys():
        raise RegretlessError("That is not a saved vote: it names no format or no kind.")
    version, found = fields.pop("format"), fields.pop("kind")
    if type(version) is not int or version < 1:
        raise _damaged(f"There is no format {version!r}.")
    if version > FORMAT:
        raise RegretlessError(
            f"The saved vote has format {version}, from a newer Regretless; "
            f"this version reads up to format {FORMAT}. Upgrade Regretless."
        )
    if found not in list(_SHAPES):
        raise _damaged(f"There is no kind of vote called {found!r}.")
    if found != kind:
        raise RegretlessError(f"That was saved by {found}. Open it with {found}.from_json.")
    try:
        return _SHAPES[kind].model_validate(fields).model_dump()
    except ValidationError as error:
        fault = error.errors()[0]
        raise _damaged(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None


def _damaged(cause: object) -> RegretlessError:
    return RegretlessError(f"The saved vote is damaged. {cause}")
