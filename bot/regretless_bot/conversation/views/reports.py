"""A report's sections as lines of text."""

from collections.abc import Sequence

from regretless_bot.votes.reports import Row, Section
from regretless_bot.wording import results
from regretless_bot.wording.text import Clipped, Numbered, Text, bold, dotted, italic, lines

_SHORTEST_LINE = 30


def section_blocks(sections: Sequence[Section], room: int) -> list[Text]:
    """In about `room` characters. Long texts are cut, and then the last rows are left out.

    A ranking stays whole: it comes with its names cut so that no two look alike.
    """
    room -= sum(len(str(lines(each.title, each.note, each.footnote))) for each in sections)
    wanted = sum(_length(row) for section in sections for row in section.rows)
    count = sum(len(section.rows) for section in sections)
    each = room if wanted <= room else max(room // max(count, 1), _SHORTEST_LINE)
    blocks = []
    for section in sections:
        shown = []
        for row in section.rows:
            if _length(row) > each and len(str(row.figure)) > each // 2:
                figure_room = max(each - len(str(row.label)) - 4, each // 2)
                row = row._replace(figure=Clipped(row.figure, figure_room))
            label_room = max(each - _length(row._replace(label="")), 40 if row.note else 12)
            if len(str(row.label)) > label_room and not row.place:
                row = row._replace(label=Clipped(row.label, label_room))
            room -= _length(row)
            if room >= 0 or row.place:
                shown.append(_line(row))
        left_out = len(section.rows) - len(shown)
        more = results.MORE_ROWS.format(count=left_out) if left_out else ""
        note, footnote = italic(section.note), italic(section.footnote)
        blocks.append(lines(bold(section.title), note, *shown, more, footnote))
    return blocks


def _length(row: Row) -> int:
    return len(str(_line(row))) + 1


def _line(row: Row) -> Text:
    line = dotted(row.label, row.figure, row.note)
    return Numbered(" ", (row.place, line)) if row.place else line
