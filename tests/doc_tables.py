"""Writes the tables of settings, commands and variables into the docs, from their declarations.

python -m tests.doc_tables
"""

import re
from pathlib import Path

from regretless_bot.conversation.commands.table import IN_GROUP, IN_PRIVATE, OFF_THE_MENU, menu
from regretless_bot.settings import VARIABLES
from regretless_bot.votes.setting_texts import written
from regretless_bot.votes.setting_types import Scope
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms

DOCS = Path(__file__).parents[1] / "docs"


def settings():
    yield "Setting line", "Values", "Default", "For"
    for setting in SETTINGS.values():
        default = written(setting, Terms()) if setting.field else ""
        scopes = ", ".join(scope.name.lower() for scope in Scope if scope in setting.scope)
        yield f"`{setting.key}`", setting.about, default, scopes


def commands():
    yield "Command", "Does", "Where"
    for name, line in (menu(is_private=False) | menu(is_private=True) | OFF_THE_MENU).items():
        where = "private" if name not in IN_GROUP else "both" if name in IN_PRIVATE else "group"
        yield f"`/{name}`", line, where


def variables():
    yield "Variable", "Meaning"
    yield from ((f"`{name}`", meaning) for name, meaning in VARIABLES.items())


TABLES = {
    DOCS / "opening.md": settings,
    DOCS / "commands.md": commands,
    DOCS / "operations.md": variables,
}


def up_to_date(page):
    """The page's text, with the table that has this heading written afresh."""
    heading, *rows = (f"| {' | '.join(map(str, cells))} |\n" for cells in TABLES[page]())
    table = "".join([heading, re.sub(r"[^|\n]+", "---", heading), *rows])
    before, after = re.split(rf"{re.escape(heading)}(?:\|.*\n)*", page.read_text(encoding="utf-8"))
    return before + table + after


if __name__ == "__main__":
    for page in TABLES:
        page.write_text(up_to_date(page), encoding="utf-8")
