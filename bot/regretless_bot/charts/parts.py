"""What the charts share: a title, a key, and rows of options, laid out for a phone's screen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from gettext import NullTranslations

from matplotlib.colors import to_rgb

from regretless_bot.charts import fonts
from regretless_bot.charts.page import Page
from regretless_bot.charts.signs import Sign
from regretless_bot.wording import charts as words
from regretless_bot.wording.text import Text, worded

MAX_LEGEND = 700
"""The headline shares the caption."""

WIDTH, MARGIN = 1080, 48
_TITLE_SIZE, _HEADLINE_SIZE, KEY_SIZE = 52, 40, 34
MOST_ROOMY_ROWS = 12
_LONGEST_LEGEND_NAME = 100
_SHORTEST_BAR = 280
INK, QUIET, TRACK = "#1c2430", "#566170", "#f1f3f6"
WINNER_COLOURS, OTHER_COLOURS = ("#e08a00", "#fbdca6"), ("#4878b4", "#c5d7ee")


@dataclass(frozen=True)
class Chart:
    png: bytes
    legend: str
    """Plain text for a caption: the names that the picture could not show."""


def legible(words: Text, language: NullTranslations) -> str:
    """In English if no font has the reader's script."""
    return fonts.drawable(worded(words, language)) or str(words)


def titled_page(title: str, language: NullTranslations, width: int = WIDTH) -> Page:
    page = Page(width)
    page.height = MARGIN - 12
    shown = fonts.drawable(title) or legible(words.UNTITLED, language)
    _draw_lines(page, shown, MARGIN, _TITLE_SIZE, most_lines=2)
    return page


def draw_headline(page: Page, headline: str, ranking: Sequence[str]) -> None:
    """A name that cannot be drawn must not take the doubts with it."""
    for name in sorted(ranking, key=len, reverse=True):
        if not name.isascii():
            headline = headline.replace(name, fonts.drawable(name) or f"#{ranking.index(name) + 1}")
    if shown := " ".join(fonts.drawable(word) or "…" for word in headline.split()):
        _draw_star(page, MARGIN, page.height + _HEADLINE_SIZE, _HEADLINE_SIZE)
        _draw_lines(page, shown, MARGIN + 52, _HEADLINE_SIZE, most_lines=10)


def _draw_star(page: Page, x: float, baseline: float, size: float) -> None:
    page.write("★", x, baseline, size, WINNER_COLOURS[0])


def _draw_lines(
    page: Page, text: str, x: float, size: float, most_lines: int, ink: str = INK
) -> None:
    for line in fonts.wrapped(text, size, page.width - MARGIN - x, most_lines):
        page.write(line, x, page.height + size, size, ink)
        page.height += size * 1.25
    page.height += 14


def finished(page: Page, legend: str) -> Chart:
    page.height += MARGIN // 2
    return Chart(page.png(), legend)


def draw_key(
    page: Page, language: NullTranslations, *entries: tuple[Text, str | Sign, int]
) -> None:
    """Each entry is a meaning, and the colour or sign and the breadth of its mark."""
    x, baseline = float(MARGIN), page.height + KEY_SIZE
    for meaning, mark, breadth in entries:
        text = legible(meaning, language)
        taken = breadth + 12 + fonts.width(text, KEY_SIZE)
        if x + taken > WIDTH - MARGIN:
            x, baseline = MARGIN, baseline + KEY_SIZE * 1.4
        if isinstance(mark, Sign):
            mark.draw(page, x, baseline - 30)
        else:
            page.box(x, baseline - 26, breadth, 28, mark)
        page.write(text, x + breadth + 12, baseline, KEY_SIZE, QUIET)
        x += taken + 44
    page.height = baseline + 32


def draw_note(page: Page, note: Text, language: NullTranslations) -> None:
    if note:
        _draw_lines(page, legible(note, language), MARGIN, KEY_SIZE, most_lines=4, ink=QUIET)


@dataclass(frozen=True)
class Bar:
    """Where an option's bar goes."""

    left: float
    top: float
    length: float
    thickness: float


def draw_rows(
    page: Page,
    figures: Mapping[str, str],
    chosen: Sequence[str],
    language: NullTranslations,
) -> tuple[dict[str, Bar], str]:
    """A row for each option, with its name, its figures and an empty bar. Also gives the legend."""
    roomy = len(figures) <= MOST_ROOMY_ROWS
    size, pitch, thickness = (40, 106, 30) if roomy else (30, 44, 24)
    widths = [fonts.width(text, size * 0.9) + 24 for text in figures.values()]
    full = WIDTH - 2 * MARGIN
    # A few options get their name above a bar of full width. Many get it beside a short one.
    left = MARGIN if roomy else min(540, WIDTH - MARGIN - max(widths) - _SHORTEST_BAR)
    length = full if roomy else WIDTH - MARGIN - left - max(widths)
    rooms = [full - taken if roomy else left - MARGIN - 16 for taken in widths]
    labels, legend = labels_of(list(figures), size, rooms, language)
    bars = {}
    for (name, text), label in zip(figures.items(), labels, strict=True):
        baseline = page.height + size
        top = baseline + 16 if roomy else baseline - thickness
        draw_label(page, label, baseline, size, language, is_chosen=name in chosen)
        page.write(text, WIDTH - MARGIN, baseline, size * 0.9, QUIET, align="right")
        page.box(left, top, length, thickness, TRACK)
        bars[name] = Bar(left, top, length, thickness)
        page.height += pitch
    return bars, legend


def draw_parts(page: Page, bar: Bar, whole: float, *parts: tuple[float, str, list[str]]) -> None:
    """Fills a bar from the left. A part is an amount, a colour, and texts to try for size."""
    x, size = bar.left, bar.thickness * 0.85
    for amount, colour, texts in parts:
        reach = bar.length * amount / (whole or 1)
        if reach > 0:
            page.box(x, bar.top, max(reach - 2, reach / 2), bar.thickness, colour)
        fitting = (each for each in texts if reach > size and fonts.width(each, size) + 8 <= reach)
        if text := next(fitting, ""):
            ink = ink_on(colour)
            page.write(text, x + reach / 2, bar.top + size * 0.95, size, ink, "center")
        x += reach


def ink_on(paper: str) -> str:
    return "white" if sum(to_rgb(paper)) < 1.5 and paper != WINNER_COLOURS[0] else INK


def labels_of(
    names: Sequence[str], size: float, rooms: Sequence[float], language: NullTranslations
) -> tuple[list[tuple[int, str]], str]:
    """Each row's number and text, and a legend for the rows that the text does not identify."""
    texts = [
        fonts.fitted(fonts.drawable(name), size, room - _indent(size))
        for name, room in zip(names, rooms, strict=True)
    ]
    uses, more = Counter(texts), worded(words.MORE_NAMES, language)
    lines: list[str] = []
    for number, (name, text) in enumerate(zip(names, texts, strict=True), 1):
        if text and uses[text] == 1:
            continue
        line = f"{number}. {' '.join(name.split())[:_LONGEST_LEGEND_NAME]}"
        # Telegram counts a caption in UTF-16 units.
        caption = "\n".join([*lines, line, more])
        if len(caption.encode("utf-16-le", "replace")) > 2 * MAX_LEGEND:
            lines.append(more)
            break
        lines.append(line)
    return list(enumerate(texts, 1)), "\n".join(lines)


def draw_label(
    page: Page,
    label: tuple[int, str],
    baseline: float,
    size: float,
    language: NullTranslations,
    *,
    is_chosen: bool = False,
) -> None:
    """The number is drawn apart, or a right-to-left name would carry it to its other end."""
    number, text = label
    start = MARGIN + _indent(size)
    if is_chosen:
        _draw_star(page, MARGIN - size * 0.6, baseline, size)
    page.write(f"{number}.", start - size * 0.3, baseline, size, QUIET, align="right")
    shown = text or legible(words.SEE_CAPTION, language)
    page.write(shown, start, baseline, size, INK if text else QUIET)


def _indent(size: float) -> float:
    return 2.1 * size
