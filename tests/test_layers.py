"""Imports point one way, as docs/architecture.md lays out."""

import ast
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "src" / "hashlife"

# From the bottom up. A part may import those before it.
ORDER = [
    *("_native", "limits", "errors", "text", "machine", "grammars", "count", "settings"),
    *("neighbourhood", "board", "rule", "plane", "arrays", "engine", "pattern", "formats"),
    *("library", "source", "soups", "analysis", "ant", "render", "search", "gui", "cli"),
    "__main__",
]

# Methods that are there for convenience, and import what they need when called.
CONVENIENCES = {("pattern", "formats"), ("pattern", "render"), ("ant", "render")}

MODULES = sorted(set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"})


def imports(node, in_function=False):
    """Each part of the package that is imported, and whether that is inside a function."""
    names = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        assert node.level == 0
        names = [f"{node.module}.{alias.name}" for alias in node.names]
    for name in names:
        if name.startswith("hashlife.") and name != "hashlife.__version__":
            yield name.split(".")[1], in_function
    for child in ast.iter_child_nodes(node):
        yield from imports(child, in_function or isinstance(node, ast.FunctionDef))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_imports_point_down(path):
    own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    allowed = ORDER[: ORDER.index(own) + 1]
    for other, in_function in imports(ast.parse(path.read_text(encoding="utf-8"))):
        assert other in allowed or (in_function and (own, other) in CONVENIENCES)
