"""The benchmarks are too slow to run here, but must not drift away from the code they measure."""

import importlib
from pathlib import Path

import pytest

# Its baseline compiles for several seconds on import.
SLOW_TO_IMPORT = {"aggregation_speed"}
SCRIPTS = {path.stem for path in Path(__file__).parent.glob("bench/*.py")} - SLOW_TO_IMPORT


@pytest.mark.parametrize("name", sorted(SCRIPTS))
def test_a_benchmark_still_imports_and_says_what_it_measures(name):
    assert importlib.import_module(f"tests.bench.{name}").__doc__
