"""Pictures of a result and of camps."""

from collections.abc import Sequence
from dataclasses import replace
from gettext import NullTranslations

from matplotlib import colormaps
from matplotlib.colors import to_hex

from regretless import Result
from regretless.aggregation import Camp
from regretless.availability.result import AvailabilityResult
from regretless.sentences import ENGLISH
from regretless_bot.charts.availability import availability_chart
from regretless_bot.charts.duels import duels_chart
from regretless_bot.charts.page import Page
from regretless_bot.charts.parts import (
    INK,
    KEY_SIZE,
    MARGIN,
    MOST_ROOMY_ROWS,
    OTHER_COLOURS,
    QUIET,
    WIDTH,
    WINNER_COLOURS,
    Chart,
    draw_headline,
    draw_key,
    draw_label,
    draw_note,
    draw_rows,
    finished,
    labels_of,
    titled_page,
)
from regretless_bot.charts.rounds import by_pile, rounds_chart
from regretless_bot.wording import charts as words
from regretless_bot.wording import counts
from regretless_bot.wording.formats import Figure
from regretless_bot.wording.text import Text, worded


def result_chart(
    result: Result | AvailabilityResult,
    title: str,
    chosen: Sequence[str] | None = None,
    headline: Text | None = None,
    language: NullTranslations = ENGLISH,
) -> Chart:
    """Each option's expected score and the range still possible, in the order of the ranking.

    A count shows its rounds or its head-to-head table instead, and a poll who can come.
    The `chosen`, by default the winners, are marked, and the `headline` says what the mark means.
    """
    chosen = result.winners if chosen is None else chosen
    if isinstance(result, Result) and result.count and result.count.rounds:
        result = replace(result, ranking=by_pile(result.count, result.ranking))
    page = titled_page(title, language)
    headline = _standing(result) if headline is None else headline
    draw_headline(page, worded(headline, language), result.ranking)
    if isinstance(result, AvailabilityResult):
        return availability_chart(page, result, chosen, language)
    if count := result.count:
        for note in counts.caveats(count, is_certain=result.reason == "certain"):
            draw_note(page, note, language)
        draw = rounds_chart if count.rounds else duels_chart
        return draw(page, result, count, chosen, language)
    return _scores_chart(page, result, chosen, language)


def _scores_chart(
    page: Page, result: Result, chosen: Sequence[str], language: NullTranslations
) -> Chart:
    ranges = result.score_ranges
    if all(low == high for low, high in ranges.values()):
        draw_note(page, words.FINAL_SCORES, language)
    else:
        solid, pale = OTHER_COLOURS
        entries = (words.SURE, solid, 40), (words.POSSIBLE, pale, 40), (words.EXPECTED, INK, 6)
        draw_key(page, language, *entries)
    roomy = len(ranges) <= MOST_ROOMY_ROWS
    figures = {
        name: _figures(result.scores[name], *ranges[name], with_range=roomy).worded(language)
        for name in result.ranking
    }
    bars, legend = draw_rows(page, figures, chosen, language)
    floor = min(0.0, *(low for low, _ in ranges.values()))
    whole = (max(high for _, high in ranges.values()) - floor) or 1
    for name, bar in bars.items():
        scores = *ranges[name], result.scores[name]
        low, high, expected = ((score - floor) * bar.length / whole for score in scores)
        solid, pale = WINNER_COLOURS if name in chosen else OTHER_COLOURS
        page.box(bar.left, bar.top, high, bar.thickness, pale)
        page.box(bar.left, bar.top, low, bar.thickness, solid)
        if low < high:
            page.box(bar.left + expected - 3, bar.top - 4, 6, bar.thickness + 8, INK)
    return finished(page, legend)


def _standing(result: Result | AvailabilityResult) -> Text:
    if result.reason != "certain":
        return words.NOT_CERTAIN
    ties = result.ties if isinstance(result, Result) else [result.winners]
    if any(result.winner in tie for tie in ties) and len(result.winners) > 1:
        return words.TIED
    return words.MAY_BE_TIED if result.may_tie else ""


def camps_chart(camps: Sequence[Camp], title: str) -> Chart:
    """A table of places: one column per camp, and rows in the order of the largest camp."""
    size, pitch, left = 30, 48, 540
    column = max(90, min(200, (WIDTH - MARGIN - left) // len(camps)))
    page = titled_page(title, ENGLISH, width=max(WIDTH, left + column * len(camps) + MARGIN))
    page.write(str(words.CAMP_PLACES), MARGIN, page.height + KEY_SIZE, KEY_SIZE, QUIET)
    page.height += 2 * pitch + 16
    page.write(str(words.CAMP_SIZES), left - 16, page.height, size * 0.8, QUIET, align="right")
    for index, camp in enumerate(camps):
        middle = left + column * (index + 0.5)
        page.write(str(camp.size), middle, page.height, size * 0.8, INK, align="center")
    page.height += 16
    options = camps[0].ranking
    labels, legend = labels_of(options, size, [left - MARGIN - 16] * len(options), ENGLISH)
    for name, label in zip(options, labels, strict=True):
        baseline = page.height + size + 3
        draw_label(page, label, baseline, size, ENGLISH)
        for index, camp in enumerate(camps):
            place, start = camp.ranking.index(name), left + column * index
            liking = 1 - place / (len(options) - 1)
            paper = to_hex(colormaps["Blues"](0.9 * liking))
            page.box(start + 2, page.height, column - 4, pitch - 4, paper)
            ink = "white" if liking > 0.66 else INK
            page.write(str(place + 1), start + column / 2, baseline, size, ink, "center")
        page.height += pitch
    return finished(page, legend)


def _figures(expected: float, low: float, high: float, *, with_range: bool) -> Figure:
    if low == high or not with_range:
        return Figure(_number(expected))
    return Figure(f"{_number(expected)} ({_number(low)}{' … ' if low < 0 else '–'}{_number(high)})")


def _number(value: float) -> str:
    ordinary = 1 <= abs(value) < 1e9
    return (f"{value:,.1f}".removesuffix(".0") if ordinary else f"{value:.2g}").replace("-", "−")
