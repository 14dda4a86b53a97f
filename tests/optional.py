"""The packages of requirements-dev.txt. Without them, the tests that use them skip with a note."""

from importlib import import_module
from importlib.util import find_spec

import pytest


def need(name):
    if not find_spec(name.partition(".")[0]):
        pytest.skip(f"needs {name}: pip install -r requirements-dev.txt", allow_module_level=True)
    return import_module(name)


def given(strategies):
    """Hypothesis's `given`, seeded and quick. `strategies` makes its arguments from the module."""
    if not find_spec("hypothesis"):
        return pytest.mark.skip("needs hypothesis: pip install -r requirements-dev.txt")
    import hypothesis.strategies

    seeded = hypothesis.settings(derandomize=True, deadline=None, database=None, max_examples=40)
    return lambda test: seeded(hypothesis.given(*strategies(hypothesis.strategies))(test))


def browser():
    """tests.browser, which needs these."""
    for name in ("playwright", "axe_playwright_python"):
        need(name)
    return import_module("tests.browser")
