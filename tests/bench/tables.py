"""CPU time and peak memory of awkward tables, each beside a plain one with as many filled cells.

python -m tests.bench.tables
"""

import io
import time
import tracemalloc
from contextlib import suppress

import openpyxl
from openpyxl.styles import PatternFill

from regretless import RegretlessError
from regretless_bot.reading.catalogues import read_catalogue
from regretless_bot.reading.catalogues.listed import read_option_table
from tests.support.ballot_files import read_table


def workbook(rows, coloured=(), coloured_rows=None):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Attribute", "Value", "Price"])
    for row in range(rows):
        book.active.append([f"part {row % 10}", f"value {row}", row])
    yellow = PatternFill("solid", fgColor="FFFF00")
    for row in coloured_rows or range(1, rows + 2):
        for column in coloured:
            book.active.cell(row, column).fill = yellow
    book.save(saved)
    return saved.getvalue()


def cases():
    plain = workbook(400)
    yield "last column coloured", workbook(400, [16_384]), plain
    yield "last row coloured", workbook(400, [1, 2, 3], [1_048_576]), plain
    yield "50 more columns coloured", workbook(400, range(4, 54)), plain
    headings = ",".join(f"h{n}" for n in range(1_000))
    rows = "\n1" * 99_000
    yield "1,000 headings, 99,000 cells", (headings + rows).encode(), f"h{rows}".encode()
    rows = "\n1,2,3" * 30_000
    yield "a stray cell in column 900", f"a,b,c{',' * 897}x{rows}".encode(), f"a,b,c{rows}".encode()


def with_openpyxl(data, name):
    """As it must be opened for merged and hidden cells to be known."""
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True).active
    return [[cell for cell in row if cell is not None] for row in sheet.values]


def streamed(data, name):
    sheet = openpyxl.load_workbook(io.BytesIO(data), data_only=True, read_only=True).active
    sheet.reset_dimensions()
    return [[cell for cell in row if cell is not None] for row in sheet.values]


def cost(reader, data):
    def run():
        start = time.process_time()
        with suppress(RegretlessError):
            reader(data, "table")
        return time.process_time() - start

    seconds = min(run() for _ in range(3))
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def main():
    for case, awkward, plain in cases():
        for reader in (read_table, read_catalogue, read_option_table):
            seconds, peak = cost(reader, awkward)
            usual_seconds, usual_peak = cost(reader, plain)
            print(
                f"{case:30}{reader.__name__:18}{seconds:7.3f} s ({seconds / usual_seconds:4.1f}×)"
                f"{peak:7.1f} MB ({peak / usual_peak:4.1f}×)"
            )
    for rows, coloured in ((400, []), (40, []), (40, [16_384])):
        for reader in (read_table, with_openpyxl, streamed):
            seconds, peak = cost(reader, workbook(rows, coloured))
            case = f"{rows} rows, coloured {coloured}"
            print(f"{case:30}{reader.__name__:18}{seconds:7.3f} s{peak:7.1f} MB")


if __name__ == "__main__":
    main()
