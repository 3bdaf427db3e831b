"""The languages that the bot speaks, and their gettext catalogues."""

import gettext
from collections.abc import Iterable
from functools import cache
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).parent / "locale"
"""Holds a `<code>.po` for each language but English."""
NAMES = {
    code: str(Locale(code).display_name).capitalize()
    for code in ("en", *sorted(path.stem for path in CATALOGUES.glob("*.po")))
}
"""What each language calls itself."""


def pick(codes: Iterable[str | None]) -> str:
    """The first that we speak, of codes such as `pt-BR`. Else English."""
    bare = ((code or "").replace("_", "-").partition("-")[0].lower() for code in codes)
    return next((code for code in bare if code in NAMES), "en")


def translation(language: str | None) -> gettext.NullTranslations:
    return _catalogue(pick([language]))


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    compiled = BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
