"""A button carries an intent, which packs itself into the button's data and unpacks from it."""

import re
from contextlib import suppress
from dataclasses import dataclass, fields
from datetime import date
from typing import Any, ClassVar

from regretless_bot.limits import Refusal
from regretless_bot.wording import refusals

_PACKABLE: list[type["Intent"]] = []


@dataclass(frozen=True)
class Intent:
    """What a person asks for. One that a button can carry is declared with its `layout`.

    Buttons outlive releases, so a layout never changes. A field that it leaves out has its default.
    """

    layout: ClassVar[str]

    def __init_subclass__(cls, layout: str = "") -> None:
        cls.layout = layout
        if layout:
            _PACKABLE.append(cls)

    def pack(self) -> str:
        values = {name: int(v) if isinstance(v, bool) else v for name, v in vars(self).items()}
        data = self.layout.format_map(values)
        if self.unpack(data) != self:
            raise ValueError(f"A button cannot carry {self!r}")
        return data

    @classmethod
    def unpack(cls, data: str) -> "Intent | None":
        types, values = {each.name: each.type for each in fields(cls)}, {}
        with suppress(ValueError):
            for place, part in zip(cls.layout.split(":"), data.split(":"), strict=True):
                if place.startswith("{"):
                    values[place[1:-1]] = _value(types[place[1:-1]], part)
                elif place != part:
                    return None
            return cls(**values)
        return None


def unpack(data: str) -> Intent:
    """The data may be forged, so whoever acts on the intent checks it against the database."""
    for kind in _PACKABLE:
        if intent := kind.unpack(data):
            return intent
    raise Refusal(refusals.OLD_BUTTON)


def _value(kind: Any, text: str) -> object:
    if not re.fullmatch({int: "[0-9]{1,12}", bool: "[01]"}.get(kind, ".+"), text):
        raise ValueError(text)
    if kind is bool:
        return text == "1"
    return date.fromisoformat(text) if kind is date else kind(text)
