"""Imports run one way."""

import ast
import sys

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "minmax_cli"
RULES = ["core", "search", "spelling", "games", "analysis"]
LAYERS = [RULES, ["picture"], ["terminal"], ["export"], ["api"], ["__init__"], ["cli", "__main__"]]
LIBRARIES = {"click": "cli", "rich": "terminal"}
SOURCES = sorted(PACKAGE.rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_a_module_imports_only_from_above(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    rank = next(rank for rank, parts in enumerate(LAYERS) if layer in parts)
    allowed = [part for parts in LAYERS[: rank + 1] for part in parts]
    for name in imports(path):
        top, second, *_ = [*name.split("."), "__init__"]
        if top == "minmax_cli":
            assert second in allowed, name
        else:
            assert top in sys.stdlib_module_names or LIBRARIES.get(top) == layer, name
