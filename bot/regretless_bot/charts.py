"""Pictures of a result and of camps, laid out in pixels for a phone's screen."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.typing import ColorType

from regretless import Result
from regretless.aggregation import Camp
from regretless_bot import lettering
from regretless_bot.wording import charts as words

MAX_LEGEND = 900

_WIDTH, _MARGIN = 1080, 48
_TITLE_SIZE, _KEY_SIZE = 52, 34
_MOST_ROOMY_ROWS = 12
_LONGEST_LEGEND_NAME = 100
_INK, _QUIET, _TRACK = "#1c2430", "#566170", "#f1f3f6"
_WINNER_COLOURS, _OTHER_COLOURS = ("#e08a00", "#fbdca6"), ("#4878b4", "#c5d7ee")


@dataclass(frozen=True)
class Chart:
    png: bytes
    legend: str
    """Plain text for a caption: the names that the picture could not show."""


def result_chart(result: Result, title: str) -> Chart:
    """Each option's expected score and the range still possible, in the order of the ranking."""
    ranges = [result.score_ranges[name] for name in result.ranking]
    roomy = len(ranges) <= _MOST_ROOMY_ROWS
    size, pitch, thickness = (40, 106, 30) if roomy else (30, 44, 24)
    page = _Page(title)
    _draw_key(page, settled=all(low == high for low, high in ranges))

    figures = [
        _figures(result.scores[name], *result.score_ranges[name], with_range=roomy)
        for name in result.ranking
    ]
    figure_widths = [lettering.width(text, size * 0.9) + 24 for text in figures]
    full = _WIDTH - 2 * _MARGIN
    # A few options get their name above a bar of full width. Many get it beside a short one.
    left, length = (_MARGIN, full) if roomy else (540, _WIDTH - _MARGIN - 540 - max(figure_widths))
    rooms = [full - taken if roomy else left - _MARGIN - 16 for taken in figure_widths]
    labels, legend = _labels(result.ranking, size, rooms)
    floor = min(0.0, *(low for low, _ in ranges))
    scale = length / ((max(high for _, high in ranges) - floor) or 1)

    for name, label, text in zip(result.ranking, labels, figures, strict=True):
        baseline = page.height + size
        top = baseline + 16 if roomy else baseline - thickness
        _draw_label(page, label, baseline, size)
        page.write(text, _WIDTH - _MARGIN, baseline, size * 0.9, _QUIET, align="right")
        low, high = ((score - floor) * scale for score in result.score_ranges[name])
        solid, pale = _WINNER_COLOURS if name in result.winners else _OTHER_COLOURS
        for reach, colour in ((length, _TRACK), (high, pale), (low, solid)):
            page.box(left, top, reach, thickness, colour)
        if low < high:
            page.box(
                left + (result.scores[name] - floor) * scale - 3, top - 4, 6, thickness + 8, _INK
            )
        page.height += pitch
    return Chart(page.png(), legend)


def camps_chart(camps: Sequence[Camp], title: str) -> Chart:
    """A table of places: one column per camp, and rows in the order of the largest camp."""
    size, pitch, left = 30, 48, 540
    column = max(90, min(200, (_WIDTH - _MARGIN - left) // len(camps)))
    page = _Page(title, width=max(_WIDTH, left + column * len(camps) + _MARGIN))
    page.write(words.CAMP_PLACES, _MARGIN, page.height + _KEY_SIZE, _KEY_SIZE, _QUIET)
    page.height += 2 * pitch + 16
    page.write(words.CAMP_SIZES, left - 16, page.height, size * 0.8, _QUIET, align="right")
    for index, camp in enumerate(camps):
        middle = left + column * (index + 0.5)
        page.write(str(camp.size), middle, page.height, size * 0.8, _INK, align="center")
    page.height += 16
    options = camps[0].ranking
    labels, legend = _labels(options, size, [left - _MARGIN - 16] * len(options))
    for name, label in zip(options, labels, strict=True):
        baseline = page.height + size + 3
        _draw_label(page, label, baseline, size)
        for index, camp in enumerate(camps):
            place, start = camp.ranking.index(name), left + column * index
            liking = 1 - place / (len(options) - 1)
            page.box(
                start + 2, page.height, column - 4, pitch - 4, colormaps["Blues"](0.9 * liking)
            )
            ink = "white" if liking > 0.6 else _INK
            page.write(str(place + 1), start + column / 2, baseline, size, ink, align="center")
        page.height += pitch
    return Chart(page.png(), legend)


class _Page:
    """A picture that grows downwards. It uses no pyplot, whose state threads would share."""

    def __init__(self, title: str, width: int = _WIDTH) -> None:
        self._figure = Figure(dpi=lettering.DPI, facecolor="white")
        self._axes = self._figure.add_axes((0, 0, 1, 1))
        self._axes.set_axis_off()
        self._width, self.height = width, float(_MARGIN - 12)
        shown = lettering.drawable(title) or words.UNTITLED
        for line in lettering.wrapped(shown, _TITLE_SIZE, width - 2 * _MARGIN):
            self.write(line, _MARGIN, self.height + _TITLE_SIZE, _TITLE_SIZE, _INK)
            self.height += _TITLE_SIZE * 1.25
        self.height += 14

    def write(
        self, text: str, x: float, baseline: float, size: float, colour: str, align: str = "left"
    ) -> None:
        font = lettering.font(size)
        self._axes.text(
            x, baseline, text, fontproperties=font, color=colour, ha=align, parse_math=False
        )

    def box(self, x: float, y: float, width: float, height: float, colour: ColorType) -> None:
        self._axes.add_artist(Rectangle((x, y), width, height, facecolor=colour, linewidth=0))

    def png(self) -> bytes:
        height = round(self.height) + _MARGIN // 2
        self._figure.set_size_inches(self._width / lettering.DPI, height / lettering.DPI)
        self._axes.set(xlim=(0, self._width), ylim=(height, 0))
        picture = io.BytesIO()
        self._figure.savefig(picture, format="png", dpi=lettering.DPI)
        return picture.getvalue()


def _draw_key(page: _Page, *, settled: bool) -> None:
    x, baseline = float(_MARGIN), page.height + _KEY_SIZE
    solid, pale = _OTHER_COLOURS
    if settled:
        page.write(words.FINAL_SCORES, x, baseline, _KEY_SIZE, _QUIET)
    else:
        for text, colour, breadth in (
            (words.SURE, solid, 40),
            (words.POSSIBLE, pale, 40),
            (words.EXPECTED, _INK, 6),
        ):
            page.box(x, baseline - 26, breadth, 28, colour)
            page.write(text, x + breadth + 12, baseline, _KEY_SIZE, _QUIET)
            x += breadth + lettering.width(text, _KEY_SIZE) + 56
    page.height = baseline + 32


def _figures(expected: float, low: float, high: float, *, with_range: bool) -> str:
    if low == high or not with_range:
        return _number(expected)
    return f"{_number(expected)} ({_number(low)}{' … ' if low < 0 else '–'}{_number(high)})"


def _number(value: float) -> str:
    ordinary = 1 <= abs(value) < 1e9
    return (f"{value:,.1f}".removesuffix(".0") if ordinary else f"{value:.2g}").replace("-", "−")


def _labels(
    names: Sequence[str], size: float, rooms: Sequence[float]
) -> tuple[list[tuple[int, str]], str]:
    """Each row's number and text, and a legend for the rows that the text does not identify."""
    texts = [
        lettering.fitted(lettering.drawable(name), size, room - _indent(size))
        for name, room in zip(names, rooms, strict=True)
    ]
    uses = Counter(texts)
    lines: list[str] = []
    for number, (name, text) in enumerate(zip(names, texts, strict=True), 1):
        if text and uses[text] == 1:
            continue
        line = f"{number}. {' '.join(name.split())[:_LONGEST_LEGEND_NAME]}"
        # Telegram counts a caption in UTF-16 units.
        caption = "\n".join([*lines, line, words.MORE_NAMES])
        if len(caption.encode("utf-16-le", "replace")) > 2 * MAX_LEGEND:
            lines.append(words.MORE_NAMES)
            break
        lines.append(line)
    return list(enumerate(texts, 1)), "\n".join(lines)


def _draw_label(page: _Page, label: tuple[int, str], baseline: float, size: float) -> None:
    """The number is drawn apart, or a right-to-left name would carry it to its other end."""
    number, text = label
    start = _MARGIN + _indent(size)
    page.write(f"{number}.", start - size * 0.3, baseline, size, _QUIET, align="right")
    page.write(text or words.SEE_CAPTION, start, baseline, size, _INK if text else _QUIET)


def _indent(size: float) -> float:
    return 1.8 * size
