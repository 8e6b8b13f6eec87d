"""The fields of each contract class as the notation has them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any, Final, get_args

from c89.contracts.model import REQUIRED, Field, Shape, fields_of, final_classes
from c89.contracts.types import FloatType, Type

_POSITIONS: Final = ("position", "end")


@dataclass(frozen=True)
class Form:
    """A class's fields: the `values` that are written, the `flags`, and the `positions`."""

    values: tuple[Field, ...]
    flags: tuple[Field, ...]
    positions: tuple[str, ...]

    def is_flag(self, word: str) -> bool:
        return any(flag.name == word for flag in self.flags)


@cache
def form_of(contract: type) -> Form:
    fields = fields_of(contract)
    shown = [field for field in fields if field.name not in _POSITIONS]
    return Form(
        tuple(field for field in shown if field.shape.python is not bool),
        tuple(field for field in shown if field.shape.python is bool),
        tuple(field.name for field in fields if field.name in _POSITIONS),
    )


def implied(field: Field) -> Any:
    """What a field holds when it is left out, or REQUIRED."""
    shape = field.shape
    if field.default is not REQUIRED:
        return field.default
    if shape.kind == "optional":
        return None
    if shape.kind in ("list", "tuple"):
        return [] if shape.kind == "list" else ()
    if shape.python is bool:
        return False
    return "" if shape.python is str or "" in get_args(shape.python) else REQUIRED


def is_floating(field: Field) -> bool:
    """Whether it holds a floating value, in the format of the nearest `type` field."""
    return field.name == "bits" and field.shape.kind == "wide"


def float_size_after(field: Field, value: object, size: int) -> int:
    return value.size if field.name == "type" and isinstance(value, FloatType) else size


def holds_types(shape: Shape) -> bool:
    return bool(shape.classes) and issubclass(shape.classes[0], Type)


@cache
def classes_for(bases: tuple[type, ...], is_resolved: bool) -> dict[str, type]:
    return {
        contract.__name__: contract
        for base in bases
        for contract in final_classes(
            base, "c89.contracts.typecheck" if is_resolved else base.__module__
        )
    }


def signature(contract: type) -> str:
    """As in `Call(type, callee, [arguments])`. What may be left out has a question mark."""
    form = form_of(contract)
    parts = [_in_signature(field) for field in form.values]
    parts += [f"{flag.name}?" for flag in form.flags]
    return f"{contract.__name__}({', '.join(parts)})"


def signatures(base: type) -> list[str]:
    """The signature of each class that can stand for `base`."""
    return [signature(contract) for contract in classes_for((base,), False).values()]


def _in_signature(field: Field) -> str:
    is_optional = field.shape.kind == "optional"
    shape = field.shape.parts[0] if is_optional else field.shape
    name = "number" if is_floating(field) else field.name
    text = f"[{name}]" if shape.kind in ("list", "tuple") else name
    return text + "?" if is_optional or field.default is not REQUIRED else text
