"""Markdown for the definitions of a module, with each type linked to where it is described."""

from __future__ import annotations

import ast
import importlib
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence

from tools.reference.source import Assignment, Class, Module, module_of, read_module

SHARED_MODULES = (
    *("base", "diagnostics", "source_map", "grammar", "ast", "types", "symbol_table"),
    *("typed", "unit", "ir", "ir_ops", "machine", "trials"),
)
"""Those that several roles use, in the order of the pipeline. Each has a page in data/."""

# A module in backquotes. Most of their names are also those of fields, and need a dot to count.
_MENTION = re.compile(
    r"`(?:(grammar|x86|ir_ops|floats|machine|saved_text|trials)(?:\.\w+)?|(ir)\.\w+)`"
)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A column with nothing in it is left out."""
    body = list(rows)
    kept = [index for index in range(len(headings)) if any(row[index] for row in body)]
    lines = [
        "| " + " | ".join(" ".join(row[index].split()).replace("|", "\\|") for index in kept) + " |"
        for row in (headings, *body)
    ]
    return "\n".join([lines[0], "|---" * len(kept) + "|", *lines[1:]])


class Sections:
    """Describes `module` on the page at `path`, which is relative to docs/roles."""

    def __init__(self, path: str, module: Module) -> None:
        self._path = path
        self._module = module

    def link(self, text: str, path: str, anchor: str = "") -> str:
        folder = posixpath.join("docs/roles", posixpath.dirname(self._path))
        relative = posixpath.relpath(posixpath.join("docs/roles", path), folder)
        page = "" if path == self._path else relative
        return f"[{text}]({page}#{anchor.lower()})" if anchor else f"[{text}]({relative})"

    def source_link(self, module: str, text: str = "") -> str:
        return self.link(text or f"`contracts/{module}.py`", f"../../contracts/{module}.py")

    def type_link(self, module: str, name: str, text: str = "") -> str:
        page = f"data/{module}.md" if module in SHARED_MODULES else f"{module}.md"
        return self.link(text or name, self._path if module == self._module.name else page, name)

    def prose(self, text: str) -> str:
        def linked(mention: re.Match[str]) -> str:
            module = mention[1] or mention[2]
            if module in SHARED_MODULES:
                return self.link(mention[0], f"data/{module}.md")
            return self.source_link(module, mention[0])

        return _MENTION.sub(linked, text)

    def message(self, contract: type) -> Iterator[str]:
        """A request or an answer, of which every field must be explained."""
        module = read_module(module_of(contract))
        definition = module.types[contract.__name__]
        assert isinstance(definition, Class)
        meanings = _meanings(module, definition)
        for field in definition.fields:
            if field.name not in meanings:
                raise ValueError(f"the docstring of {definition.name} lacks '- {field.name}: ...'")
        yield f"### {definition.name}"
        yield self.prose(definition.text)
        yield self._fields(module, definition)

    def types(self, left_out: Iterable[str] = ()) -> Iterator[str]:
        for name, definition in self._module.types.items():
            if name not in left_out:
                yield f"### {name}"
                if isinstance(definition, Class):
                    yield from self._class(definition)
                else:
                    yield f"Stands for {self._type(self._module, definition.value)}."
                    yield self.prose(definition.text)

    def constants(self) -> Iterator[str]:
        rows = [
            (f"`{each.name}`", value, self.prose(each.text))
            for each in self._module.constants
            if (value := self._value(each))
        ]
        if rows:
            yield from ("## Constants", table(("name", "value", "meaning"), rows))

    def helpers(self) -> Iterator[str]:
        rows = [(f"`{call}`", self.prose(text)) for call, text in self._module.helpers.items()]
        if rows:
            yield from ("## Helpers", table(("in Python", "meaning"), rows))

    def _class(self, definition: Class) -> Iterator[str]:
        module = self._module
        base = module.resolve(definition.base) if definition.base else None
        yield self.prose(definition.text)
        kinds = [
            self.type_link(module.name, each.name)
            for each in module.types.values()
            if isinstance(each, Class) and each.base
            if module.resolve(each.base) == (module.name, definition.name)
        ]
        lineage = [f"A kind of {self.type_link(*base)}."] if base else []
        yield " ".join(lineage + [f"Its kinds: {', '.join(kinds)}."] * bool(kinds))
        if definition.fields:
            yield self._fields(module, definition)

    def _fields(self, module: Module, definition: Class) -> str:
        meanings = _meanings(module, definition)
        rows = [
            (
                f"`{field.name}`",
                self._type(module, field.type),
                "" if field.default is None else f"`{field.default}`".replace("'", '"'),
                self.prose(meanings.get(field.name, "")),
            )
            for field in definition.fields
        ]
        return table(("field", "type", "default", "meaning"), rows)

    def _type(self, module: Module, annotation: ast.expr) -> str:
        match annotation:
            case ast.BinOp(left, ast.BitOr(), right):
                return f"{self._type(module, left)} or {self._type(module, right)}"
            case ast.Tuple(members):
                return ", ".join(self._type(module, member) for member in members)
            case ast.Subscript(ast.Name("Literal"), choices):
                return "one of " * isinstance(choices, ast.Tuple) + self._type(module, choices)
            case ast.Subscript(container, inside):
                return f"{ast.unparse(container)}[{self._type(module, inside)}]"
            case ast.Constant(str(choice)):
                return f'`"{choice}"`'
        found = module.resolve(annotation)
        written = ast.unparse(annotation)
        return written if found is None else self.type_link(*found, written)

    def _value(self, constant: Assignment) -> str:
        """Nothing, unless it is a number, a word or a set of words."""
        value = getattr(
            importlib.import_module(f"c89.contracts.{self._module.name}"), constant.name
        )
        if isinstance(value, frozenset):
            return " ".join(f"`{word}`" for word in sorted(value))
        return f"`{value}`" if isinstance(value, int | str) else ""


def _meanings(module: Module, definition: Class) -> dict[str, str]:
    """A field may also be explained by the class that it is inherited from."""
    found = module.resolve(definition.base) if definition.base else None
    if found is None:
        return definition.meanings
    home = read_module(found[0])
    base = home.types[found[1]]
    assert isinstance(base, Class)
    return _meanings(home, base) | definition.meanings
