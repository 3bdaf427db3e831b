"""Writes the table of settings into docs/opening.md, from their declarations.

python -m tests.setting_table
"""

import re
from pathlib import Path

from regretless_bot.votes.setting_texts import written
from regretless_bot.votes.setting_types import Scope
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms

PAGE = Path(__file__).parents[1] / "docs/opening.md"
HEADING = "| Setting line | Values | Default | For |\n|---|---|---|---|\n"


def row(setting):
    default = written(setting, Terms()) if setting.field else ""
    scopes = ", ".join(scope.name.lower() for scope in Scope if scope in setting.scope)
    return f"| `{setting.key}` | {setting.about} | {default} | {scopes} |\n"


def table():
    return HEADING + "".join(map(row, SETTINGS.values()))


if __name__ == "__main__":
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(rf"{re.escape(HEADING)}(\|.*\n)*", table(), page), encoding="utf-8")
