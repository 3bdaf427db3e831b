"""Writes the table of variables into docs/operations.md, from their declarations.

python -m tests.variable_table
"""

import re
from pathlib import Path

from regretless_bot.settings import VARIABLES

PAGE = Path(__file__).parents[1] / "docs/operations.md"
HEADING = "| Variable | Meaning |\n|---|---|\n"


def table():
    return HEADING + "".join(f"| `{name}` | {meaning} |\n" for name, meaning in VARIABLES.items())


if __name__ == "__main__":
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(rf"{re.escape(HEADING)}(\|.*\n)*", table(), page), encoding="utf-8")
