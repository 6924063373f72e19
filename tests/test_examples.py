"""Run the `>>>` examples in the source's docstrings."""

import doctest
import re
from importlib import import_module

import pytest

from tests.helpers import ROOT

#: The start of an example, at any indentation. An example in a module's docstring has none.
EXAMPLE = re.compile(r"^ *>>> ", re.MULTILINE)

MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(ROOT.glob("minmax_cli/**/*.py"))
    if EXAMPLE.search(path.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("name", MODULES)
def test_an_example_prints_what_it_shows(name):
    failed, tried = doctest.testmod(import_module(name), optionflags=doctest.NORMALIZE_WHITESPACE)
    assert (failed, tried > 0) == (0, True)
