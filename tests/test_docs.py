"""The docs name everything that users can type, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from regretless_bot.cli import COMMANDS
from regretless_bot.conversation.commands.command import CARD_REPLY
from regretless_bot.conversation.commands.table import IN_GROUP, IN_PRIVATE
from regretless_bot.reading.opening.messages import read_vote
from regretless_bot.votes.settings import SETTINGS
from regretless_bot.votes.spec import Terms
from tests import doc_tables

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


def text_of(*pages):
    return "\n".join(page.read_text(encoding="utf-8") for page in pages)


def anchors_in(page):
    headings = re.findall(r"(?m)^#+ (.*)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_command_and_setting_is_documented():
    typed = {*IN_GROUP, *IN_PRIVATE} - {CARD_REPLY}
    commands, opening = text_of(ROOT / "docs/commands.md"), text_of(ROOT / "docs/opening.md")
    assert [name for name in typed if f"| `/{name}` |" not in commands] == []
    assert [name for name in SETTINGS if f"| `{name}` |" not in opening] == []
    assert [name for name in COMMANDS if f"regretless {name}" not in text_of(*PAGES)] == []


@pytest.mark.parametrize("page", doc_tables.TABLES, ids=lambda page: page.name)
def test_a_table_follows_its_declarations(page):
    assert text_of(page) == doc_tables.up_to_date(page), "Run python -m tests.doc_tables"


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text_of(page)):
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors_in(target)), (name, anchor)
    assert page == README or f"docs/{page.name}" in text_of(README)


def test_the_examples_work():
    outcome = doctest.testfile(str(README), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed
    example = re.search(r"```\n/vote (.*?)```", text_of(ROOT / "docs/opening.md"), re.S)[1]
    assert [option.name for option in read_vote(example, Terms(), 0).options] == [
        "Thai",
        "Pizza",
        "Sushi",
    ]
