"""The shape of each contract class, read from its source. Internal.

mypyc erases annotations, so they are parsed from the `.py` files that ship beside the compiled
modules, and evaluated in each module's namespace.
"""

from __future__ import annotations

import ast
import importlib
import os
import types
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from c89.contracts.base import Node

_PACKAGE = "c89.contracts."

REQUIRED: Any = object()

ShapeKind = Literal[
    "plain", "wide", "byte-text", "id", "view", "optional", "list", "tuple", "dict", "objects"
]


@dataclass(frozen=True)
class Shape:
    """What a field holds.

    `python` is the type of a plain value, or the table that an id or a view belongs to. `parts` are
    the shapes inside a container. "objects" are instances of any of `classes`.
    """

    kind: ShapeKind
    python: Any = None
    parts: tuple[Shape, ...] = ()
    classes: tuple[type, ...] = ()


@dataclass(frozen=True)
class Field:
    name: str
    shape: Shape
    default: Any


def name_of(contract: type) -> str:
    return f"{contract.__module__.removeprefix(_PACKAGE)}.{contract.__name__}"


@cache
def is_contract(candidate: type) -> bool:
    """Whether this is one of the `@final` classes here: not a base, nor an outsider's subclass."""
    module = candidate.__module__
    return module.startswith(_PACKAGE) and candidate in final_classes(candidate, module)


def is_node(contract: type) -> bool:
    return issubclass(contract, Node)


def description_of(contract: type) -> str:
    return ast.get_docstring(_definitions(contract.__module__)[contract.__name__]) or ""


@cache
def fields_of(contract: type) -> tuple[Field, ...]:
    """The arguments of the class's `__init__`, in order."""
    definition = _definitions(contract.__module__)[contract.__name__]
    signature = next(
        item.args
        for item in definition.body
        if isinstance(item, ast.FunctionDef) and item.name == "__init__"
    )
    namespace = _namespace(contract.__module__)
    arguments = signature.args[1:]
    defaults = [_evaluate(default, namespace) for default in signature.defaults]
    defaults = [REQUIRED] * (len(arguments) - len(defaults)) + defaults
    return tuple(
        Field(argument.arg, _shape(_evaluate(argument.annotation, namespace)), default)
        for argument, default in zip(arguments, defaults)
    )


def final_classes(base: type, module: str) -> list[type]:
    """The classes that can stand for `base`: those beside it, and those that `module` adds."""
    found = []
    for home in dict.fromkeys((base.__module__, module)):
        for name, definition in _definitions(home).items():
            contract = getattr(importlib.import_module(home), name)
            is_final = any(ast.unparse(mark) == "final" for mark in definition.decorator_list)
            if is_final and issubclass(contract, base):
                found.append(contract)
    return found


@cache
def _definitions(module: str) -> dict[str, ast.ClassDef]:
    path = os.path.join(os.path.dirname(__file__), module.removeprefix(_PACKAGE) + ".py")
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    return {item.name: item for item in tree.body if isinstance(item, ast.ClassDef)}


@cache
def _namespace(module: str) -> dict[str, Any]:
    """The module's names, with the aliases that mean more than their Python type marked."""
    names = dict(vars(importlib.import_module(module)))
    marks: dict[str, tuple[ShapeKind, str | None]] = {
        "Wide": ("wide", None),
        "ByteText": ("byte-text", None),
        "SymbolId": ("id", "symbols"),
        "RecordId": ("id", "records"),
        "SymbolView": ("view", "symbols"),
        "RecordView": ("view", "records"),
    }
    for alias in marks.keys() & names.keys():
        names[alias] = Annotated[names[alias], marks[alias]]
    return names


def _evaluate(expression: ast.expr | None, namespace: dict[str, Any]) -> Any:
    assert expression is not None
    return eval(compile(ast.Expression(expression), "<contract>", "eval"), namespace)


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        kind, table = arguments[1]
        return Shape(kind, table, _shape(arguments[0]).parts)
    if origin is Literal or annotation in (int, str, bool, float, bytes):
        return Shape("plain", annotation)
    if origin in (Union, types.UnionType):
        members = [_shape(member) for member in arguments if member is not type(None)]
        classes = tuple(contract for member in members for contract in member.classes)
        shape = Shape("objects", classes=classes) if classes else members[0]
        return Shape("optional", parts=(shape,)) if len(members) < len(arguments) else shape
    if origin in (list, tuple):
        return Shape(origin.__name__, parts=(_shape(arguments[0]),))
    if origin is dict:
        return Shape("dict", parts=(_shape(arguments[0]), _shape(arguments[1])))
    return Shape("objects", classes=(annotation,))
