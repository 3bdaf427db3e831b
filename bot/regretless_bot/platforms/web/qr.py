"""A link as a QR code."""

from functools import lru_cache

import htpy as h
import segno
from markupsafe import Markup


def code(url: str, label: str) -> h.Element:
    return h.div(".qr", role="img", aria_label=label)[_drawn(url)]


@lru_cache(maxsize=200)
def _drawn(url: str) -> Markup:
    # Dark on light in either theme: some cameras read no other.
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, dark="#000", light="#fff"))
