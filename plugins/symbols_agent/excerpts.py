"""What the model sees of each external declaration.

The earlier declarations are picked by spelling, from the source alone. So no excerpt waits for the
answer to another, and an edit changes only those that mention what it touched.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

from c89.contracts import ast
from c89.plugins.symbols_agent.listing import External, list_external
from c89.plugins.symbols_agent.marks import Mark, tag_keyword
from c89.plugins.symbols_agent.phrases import NUMBER, derived

_FileScope = dict[tuple[str, str], list[Mark]]


@dataclass
class Excerpt:
    """The marks are numbered from 1, the `earlier` ones first."""

    item: External
    earlier: list[Mark]
    own: list[Mark]
    listing: str

    @cached_property
    def numbers(self) -> dict[Mark, int]:
        return {mark: number for number, mark in enumerate(self.earlier + self.own, 1)}

    @property
    def text(self) -> str:
        earlier = ["Earlier:", *map(_outline, self.earlier)] if self.earlier else []
        first, *parts = "\n".join([*earlier, "Now:", self.listing]).split(NUMBER)
        return first + "".join(f"{number}{part}" for number, part in enumerate(parts, 1))

    @property
    def subject(self) -> str:
        if isinstance(self.item, ast.FunctionDefinition):
            return f"function '{self.item.declarator.name}'"
        declarators = [mark for mark in self.own if mark.site == "declarator"]
        return next(
            (f"the declaration of '{mark.name}'" for mark in declarators + self.own),
            "a declaration without a name",
        )

    def label(self, mark: Mark) -> str:
        """The mark as the model sees it."""
        number = self.numbers[mark]
        return f"{mark.name}{'#' if number <= len(self.earlier) else mark.sign}{number}"


def excerpts_of(unit: ast.TranslationUnit, decline: Callable[[str], NoReturn]) -> list[Excerpt]:
    excerpts = []
    file_scope: _FileScope = {}
    for item in unit.items:
        listing, marks = list_external(item, decline)
        excerpts.append(Excerpt(item, _earlier(file_scope, marks), marks, listing))
        for mark in marks:
            if not mark.scope and mark.site in ("declarator", "enumerator", "tag"):
                _remember(file_scope.setdefault((mark.name_space, mark.name), []), mark)
    return excerpts


def _remember(kept: list[Mark], mark: Mark) -> None:
    """A name's first declaration, its definition and its last say all. So does one for a tag."""
    if mark.site != "tag":
        kept[1:] = [each for each in kept[1:] if each.has_contents]
        kept.append(mark)
    elif mark.has_contents or not kept:
        kept[:] = [mark]


def _earlier(file_scope: _FileScope, marks: list[Mark]) -> list[Mark]:
    found: dict[Mark, None] = {}
    keys = list(dict.fromkeys((mark.name_space, mark.name) for mark in marks))
    for key in keys:
        for mark in file_scope.get(key, []):
            if mark not in found:
                found[mark] = None
                keys += [("ordinary", name) for name in _aliased(mark)]
    return list(found)


def _aliased(mark: Mark) -> list[str]:
    """The name for which a typedef is just another, which tells whether it is a function's type."""
    node, specifiers = mark.node, mark.specifiers
    if specifiers is None or "typedef" not in specifiers.storage:
        return []
    assert isinstance(node, ast.Declarator)
    named = [] if node.derivations else specifiers.named
    return [each.name for each in named if isinstance(each, ast.TypedefName)]


def _outline(mark: Mark) -> str:
    """An earlier declaration, less its lengths, parameters and contents."""
    node, specifiers, name = mark.node, mark.specifiers, f"{mark.name}#{NUMBER}"
    if mark.site == "enumerator":
        return f"enum {{ {name} }};"
    if specifiers is None:
        return f"{tag_keyword(node)} {name}{' {...}' if mark.has_contents else ''};"
    assert isinstance(node, ast.Declarator)
    words = [*specifiers.storage, *specifiers.keywords, *map(_type_outline, specifiers.named)]
    words.append(derived(name, node.derivations, _empty_suffix))
    if not mark.has_contents:
        return f"{' '.join(words)};"
    is_function = any(map(_is_parameter_list, node.derivations[-1:]))
    return " ".join([*words, "{...}" if is_function else "= ...;"])


def _type_outline(node: ast.NamedType) -> str:
    if isinstance(node, (ast.RecordSpecifier, ast.EnumSpecifier)):
        return f"{tag_keyword(node)} {node.tag or '{...}'}"
    return node.name if isinstance(node, ast.TypedefName) else "__typeof__(...)"


def _empty_suffix(step: ast.Derivation) -> str:
    return "()" if _is_parameter_list(step) else "[]"


def _is_parameter_list(step: ast.Derivation) -> bool:
    return isinstance(step, (ast.Prototype, ast.IdentifierList))
