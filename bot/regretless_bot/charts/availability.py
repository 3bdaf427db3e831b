"""Who can make each slot."""

from collections.abc import Sequence
from dataclasses import astuple
from gettext import NullTranslations

from regretless.availability.result import AvailabilityResult
from regretless_bot.charts import parts, signs
from regretless_bot.charts.page import Page
from regretless_bot.wording import charts as words
from regretless_bot.wording import counts
from regretless_bot.wording.text import worded

_MEANINGS = words.YES, words.IF_NEED_BE, words.NO, words.UNKNOWN
_SIGNS = signs.FINE, signs.IF_NEED_BE, signs.NO, signs.UNKNOWN
_COLOURS = [sign.colour for sign in _SIGNS]


def availability_chart(
    page: Page, result: AvailabilityResult, chosen: Sequence[str], language: NullTranslations
) -> parts.Chart:
    rows = {name: astuple(result.counts[name]) for name in result.ranking}
    shown = len(_MEANINGS) - (not any(each.unknown for each in result.counts.values()))
    is_certain = result.reason == "certain"
    parts.draw_note(page, counts.poll_caveat(result.counts.values(), is_certain), language)
    key = [(meaning, sign, signs.SIZE) for meaning, sign in zip(_MEANINGS, _SIGNS, strict=True)]
    parts.draw_key(page, language, *key[:shown])
    texts = {
        name: [worded(counts.figure(n, 2), language) for n in row] for name, row in rows.items()
    }
    figures = {name: " · ".join(row[:shown]) for name, row in texts.items()}
    bars, legend = parts.draw_rows(page, figures, chosen, language)
    for name, bar in bars.items():
        shares = zip(rows[name], _COLOURS, ([text] for text in texts[name]), strict=True)
        parts.draw_parts(page, bar, sum(rows[name]), *shares)
    return parts.finished(page, legend)
