import dataclasses
import doctest
import inspect
from pathlib import Path

import pytest

import regretless

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["library.md", "method.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_reference_names_every_setting_method_and_field():
    text = (DOCS / "library.md").read_text(encoding="utf-8")
    settings = inspect.signature(regretless.Vote).parameters
    methods = {name for name in vars(regretless.Vote) if not name.startswith("_")} - {"profile"}
    fields = [field.name for field in dataclasses.fields(regretless.Result)]
    assert [name for name in (*settings, *methods, *fields) if f"`{name}" not in text] == []


@pytest.mark.parametrize("name", regretless.__all__)
def test_every_export_can_be_imported(name):
    assert getattr(regretless, name)
