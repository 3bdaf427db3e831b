import dataclasses
import doctest
import inspect
import re
from pathlib import Path
from types import FunctionType

import pytest

import regretless
from regretless import aggregation
from regretless.assignment.result import AssignmentResult
from regretless.availability.result import Attendance, AvailabilityResult
from regretless.configuration.configurator import ConfigurationQuestion
from regretless.counting.records import Count, Round
from regretless.funding.result import BudgetResult
from regretless.winners import Winners

DOCS = Path(__file__).parents[2] / "docs"
METHODS = FunctionType | classmethod | staticmethod | property


@pytest.mark.parametrize("page", ["library.md", "method.md", "rules.md", "aggregation.md"])
def test_the_examples_run(page):
    failed, attempted = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize(
    ("vote", "result"),
    [
        (regretless.Vote, regretless.Result),
        (regretless.Availability, AvailabilityResult),
        (regretless.Assignment, AssignmentResult),
        (regretless.Budget, BudgetResult),
    ],
)
def test_the_reference_names_every_setting_method_and_field(vote, result):
    text = (DOCS / "library.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", text))))
    settings = inspect.signature(vote).parameters
    methods = {name for name in vars(vote) if not name.startswith("_")} - {"profile", "set_ballot"}
    fields = [field.name for field in dataclasses.fields(result)]
    assert {*settings, *methods, *fields} - named == set()


@pytest.mark.parametrize("name", regretless.__all__)
def test_every_export_can_be_imported(name):
    assert getattr(regretless, name)


def public_objects():
    exported = [getattr(home, name) for home in (regretless, aggregation) for name in home.__all__]
    returned = [Attendance, AvailabilityResult, ConfigurationQuestion, Count, Round, Winners]
    for thing in filter(callable, [*exported, *returned]):
        yield pytest.param(thing, id=thing.__name__)
        for name, member in vars(thing).items():
            if not name.startswith("_") and isinstance(member, METHODS):
                yield pytest.param(getattr(thing, name), id=f"{thing.__name__}.{name}")


@pytest.mark.parametrize("thing", list(public_objects()))
def test_a_docstring_gives_the_definition_arguments_and_result(thing):
    text = thing.__doc__ or ""
    # A dataclass without a docstring is given its signature for one.
    assert text.strip().endswith(".")
    if isinstance(thing, property):
        return
    if inspect.isclass(thing) and not {"__init__", "__new__"} & vars(thing).keys():
        return
    signature = inspect.signature(thing)
    arguments = [
        name
        for name, parameter in signature.parameters.items()
        if name != "self"
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    assert [name for name in arguments if f"`{name}`" not in text] == []
    if not inspect.isclass(thing) and signature.return_annotation is not None:
        assert "Returns" in text
