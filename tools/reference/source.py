"""What a module of the contracts defines, as it is written: aliases keep their names."""

from __future__ import annotations

import ast
import inspect
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from c89 import contracts

_PACKAGE = contracts.__name__
_FIELD_ITEM = re.compile(r"- ((?:\w+, )*\w+): (.*)")


@dataclass
class Field:
    name: str
    type: ast.expr
    default: str | None


@dataclass
class Class:
    """`meanings` are the docstring's items of the form `- field: meaning`; `text` is the rest."""

    name: str
    base: ast.expr | None
    fields: list[Field]
    text: str
    meanings: dict[str, str]


@dataclass
class Assignment:
    """A type alias or a constant. `text` is the string that follows it."""

    name: str
    value: ast.expr
    text: str


@dataclass
class Module:
    """`imports` gives the module that each imported name is from, or is."""

    name: str
    text: str
    imports: dict[str, str] = field(default_factory=dict)
    types: dict[str, Class | Assignment] = field(default_factory=dict)
    constants: list[Assignment] = field(default_factory=list)
    helpers: dict[str, str] = field(default_factory=dict)

    def resolve(self, name: ast.expr) -> tuple[str, str] | None:
        """The module and the name of a type of the contracts; None for one of Python's."""
        if isinstance(name, ast.Subscript):
            return self.resolve(name.value)
        qualifier, _, last = ast.unparse(name).rpartition(".")
        if not qualifier and last in self.types:
            return self.name, last
        home = self.imports.get(qualifier or last)
        return None if home is None else (home, last)


def module_of(contract: type) -> str:
    return contract.__module__.removeprefix(f"{_PACKAGE}.")


@cache
def read_module(name: str) -> Module:
    tree = ast.parse(Path(contracts.__path__[0], f"{name}.py").read_bytes())
    module = Module(name, ast.get_docstring(tree) or "")
    for statement, following in zip(tree.body, [*tree.body[1:], None]):
        match statement:
            case ast.ImportFrom(module=str(source)) if source.startswith(_PACKAGE):
                home = source.removeprefix(_PACKAGE).lstrip(".")
                module.imports |= {each.name: home or each.name for each in statement.names}
            case ast.ClassDef():
                module.types[statement.name] = _class(statement)
                for method in statement.body:
                    module.helpers |= _helper(method, f"{statement.name}.")
            case ast.FunctionDef():
                module.helpers |= _helper(statement, "")
            case ast.Assign([ast.Name(alias)], value) if not isinstance(value, ast.Call):
                module.types[alias] = Assignment(alias, value, _string(following))
            case ast.AnnAssign(ast.Name(constant), _, ast.expr() as value) if constant[0] != "_":
                module.constants.append(Assignment(constant, value, _string(following)))
    return module


def _string(statement: ast.stmt | None) -> str:
    match statement:
        case ast.Expr(ast.Constant(str(text))):
            return inspect.cleandoc(text)
    return ""


def _helper(statement: ast.stmt, prefix: str) -> dict[str, str]:
    """How a documented function or method is called, and its docstring."""
    if not isinstance(statement, ast.FunctionDef) or statement.name.startswith("_"):
        return {}
    text = ast.get_docstring(statement)
    names = ", ".join(each.arg for each in statement.args.args if each.arg != "self")
    is_property = any(ast.unparse(each) == "property" for each in statement.decorator_list)
    return {prefix + statement.name + ("" if is_property else f"({names})"): text} if text else {}


def _class(definition: ast.ClassDef) -> Class:
    fields = _fields(definition)
    text, meanings = _split(ast.get_docstring(definition) or "", {each.name for each in fields})
    base = definition.bases[0] if definition.bases else None
    return Class(definition.name, base, fields, text, meanings)


def _fields(definition: ast.ClassDef) -> list[Field]:
    for method in definition.body:
        if isinstance(method, ast.FunctionDef) and method.name == "__init__":
            arguments = method.args.args[1:]
            given = [ast.unparse(default) for default in method.args.defaults]
            defaults = [None] * (len(arguments) - len(given)) + given
            return [
                Field(argument.arg, argument.annotation, default)
                for argument, default in zip(arguments, defaults)
                if argument.annotation is not None
            ]
    return []


def _split(docstring: str, fields: set[str]) -> tuple[str, dict[str, str]]:
    prose = []
    meanings: dict[str, str] = {}
    for line in docstring.replace("\n  ", " ").splitlines():
        item = _FIELD_ITEM.fullmatch(line)
        if item is not None and fields.issuperset(item[1].split(", ")):
            meanings |= dict.fromkeys(item[1].split(", "), item[2])
        else:
            prose.append(line)
    return "\n".join(prose).strip(), meanings
