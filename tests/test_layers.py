"""Imports run one way."""

import ast
import sys

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "minmax_cli"
LAYERS = ["errors", "games", "notation", "search", "analysis", "drawing", "render", "export"]
LAYERS += ["api", "__init__", "cli", "__main__"]
LIBRARIES = {"click": "cli", "rich": "render"}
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
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for name in imports(path):
        top, second, *_ = [*name.split("."), "__init__"]
        if top == "minmax_cli":
            assert second in allowed, name
        else:
            assert top in sys.stdlib_module_names or LIBRARIES.get(top) == layer, name


@pytest.mark.parametrize("command", ["value", "tree", "play", "stats", "match", "batch"])
def test_no_command_knows_a_game(command):
    known = [name for name in imports(PACKAGE / "cli" / f"{command}.py") if ".games." in name]
    assert set(known) <= {"minmax_cli.games.game"}
