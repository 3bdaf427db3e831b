"""Why a file cannot be read as a table, and what of a workbook was left out."""

from collections.abc import Sequence

from regretless.sentences import Sentence, _, ngettext

TOO_LARGE = _("{name} is larger than {limit} MB.")
UNPACKS_TOO_LARGE = _("{name} unpacks to more than {limit} MB. Save the sheet as CSV.")
NOT_TEXT = _("{name} is not text that I can read. Save it as UTF-8 CSV or xlsx.")
NOT_A_WORKBOOK = _("{name} is not a readable xlsx file. Save it as CSV.")
OPEN_QUOTE = _("{name}, row {row}: a quotation mark is opened and never closed.")
LONG_CELL = _("{name}, row {row}: a cell runs on too long. Is a quotation mark left open?")
TOO_MANY_COLUMNS = _("{name}, row {row}: more than {limit:,} columns.")
TOO_MANY_ROWS = _("{name} has more than {limit:,} rows.")
TOO_MANY_CELLS = _("{name} has more than {limit:,} cells.")
NO_STORED_VALUE = _(
    "{name}, row {row}: the formula in {cell} has no stored value. "
    "Open the file in a spreadsheet program and save it again, or type the value."
)
NO_SUCH_SHEET = _("{name} has no sheet “{sheet}”, only {sheets}.")

NOT_UNICODE = _("The text was read as {encoding}. If a name looks wrong, save the file as UTF-8.")
OTHER_SHEETS = _("Only the sheet “{sheet}” was read, not {others}.")
HIDDEN_CELLS = _("Hidden rows and columns were read like the others.")
COMMENTS = _("Comments on cells were not read.")


def struck_left_out(rows: Sequence[int]) -> Sentence:
    return ngettext(
        "Row {rows} is struck through, and was left out.",
        "Rows {rows} are struck through, and were left out.",
        len(rows),
    ).format(rows=_some(rows))


def struck_read(rows: Sequence[int]) -> Sentence:
    return ngettext(
        "What is struck through in row {rows} was read like the rest. Delete it to leave it out.",
        "What is struck through in rows {rows} was read like the rest. Delete it to leave it out.",
        len(rows),
    ).format(rows=_some(rows))


def _some(rows: Sequence[int]) -> str:
    return ", ".join(map(str, rows[:20])) + (", …" if rows[20:] else "")
