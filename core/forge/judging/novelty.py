"""How much of a plugin's code is not what the model was given."""

from __future__ import annotations

import ast
import warnings
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from c89.core.errors import ToolError
from c89.core.forge.tools.folder import Folder

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def code_of(plugin: Folder, source: str) -> dict[str, str]:
    """The text of the plugin's modules, by path."""
    top = Path(source).parent if source.endswith("__init__.py") else Path(source)
    names = [name for name in plugin.files(str(top)) if name.endswith(".py")]
    return {name: plugin.read(name).decode(errors="replace") for name in names}


def lines_of(texts: Iterable[str]) -> list[str]:
    """Those that are neither blank nor only a comment."""
    lines = (line.strip() for text in texts for line in text.splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def new_line_count(before: Iterable[str], after: Iterable[str]) -> int:
    return (Counter(lines_of(after)) - Counter(lines_of(before))).total()


def essence(modules: dict[str, str], role: str) -> list[str]:
    """The code that the hook can reach, less comments, docstrings, annotations and its own names.

    Raises ToolError for a module that does not parse.
    """
    statements = [each for name, text in modules.items() for each in _parse(name, text)]
    owners: dict[str, list[ast.stmt]] = {}
    for statement in statements:
        for name in _bound_by(statement):
            owners.setdefault(name, []).append(statement)
    reached = list(
        dict.fromkeys([*owners.get(f"c89_{role}", []), *filter(_has_effect, statements)])
    )
    for statement in reached:
        for node in ast.walk(statement):
            name = getattr(node, "id", None) or getattr(node, "attr", "")
            reached += [owner for owner in owners.get(name, []) if owner not in reached]
    stripper = _Stripper({name for each in reached for name in _names_made_in(each)})
    return [ast.dump(stripper.visit(statement)) for statement in reached]


def _parse(name: str, text: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text, name).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise ToolError(f"{name} does not parse: {error}") from None
    return [
        each
        for each in body
        if not isinstance(each, ast.Import | ast.ImportFrom) and not _does_nothing(each)
    ]


def _does_nothing(node: ast.AST) -> bool:
    return isinstance(node, ast.Pass) or (
        isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    )


def _has_effect(statement: ast.stmt) -> bool:
    """As when a table is filled, be it by a decorator."""
    return not _bound_by(statement) or bool(getattr(statement, "decorator_list", None))


def _bound_by(statement: ast.stmt) -> set[str]:
    return {statement.name} if isinstance(statement, _DEFINITIONS) else _names_made_in(statement)


def _names_made_in(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, _DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    return names


class _Stripper(ast.NodeTransformer):
    """Numbers the plugin's own names, in the order in which they appear."""

    def __init__(self, own: set[str]) -> None:
        self._own = own
        self._numbers: dict[str, str] = {}

    def visit(self, node: ast.AST) -> ast.AST:
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns"):
                setattr(node, field, None)
            elif field == "body" and isinstance(value, list):
                setattr(node, field, [each for each in value if not _does_nothing(each)])
            elif field in ("id", "arg", "name") and isinstance(value, str) and value in self._own:
                setattr(node, field, self._numbers.setdefault(value, str(len(self._numbers))))
        return self.generic_visit(node)
