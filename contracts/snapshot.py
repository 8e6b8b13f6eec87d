"""Deep copies of requests and answers, much quicker than a trip through JSON. Internal."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

from c89.contracts.base import Dialect, Target
from c89.contracts.ir import Access, Constant, Signature
from c89.contracts.model import Shape, fields_of
from c89.contracts.types import Type

ContractT = TypeVar("ContractT")

_IMMUTABLE = (Type, Target, Dialect, Access, Constant, Signature)


def snapshot(original: ContractT) -> ContractT:
    """A copy that shares only immutable values, and the append-only tables lent to a service."""
    contract: type = type(original)
    return cast(ContractT, _copier(contract)(original))


@cache
def _copier(contract: type) -> Callable[[Any], Any]:
    arguments = (_copying(field.shape, f"old.{field.name}") for field in fields_of(contract))
    source = f"lambda old: contract({', '.join(arguments)})"
    return cast(Callable[[Any], Any], eval(source, {"contract": contract, "copier": _copier}))


def _copying(shape: Shape, value: str) -> str:
    """The Python expression that copies the expression `value`."""
    if shape.kind == "objects":
        is_immutable = all(issubclass(contract, _IMMUTABLE) for contract in shape.classes)
        return value if is_immutable else f"copier(type({value}))({value})"
    if shape.kind == "optional":
        present = _copying(shape.parts[0], value)
        return value if present == value else f"(None if {value} is None else {present})"
    if shape.kind not in ("list", "tuple", "dict"):
        return value
    item = _copying(shape.parts[-1], "item")
    if item == "item":
        return f"{shape.kind}({value})"
    if shape.kind == "dict":
        return f"{{key: {item} for key, item in {value}.items()}}"
    return f"{shape.kind}([{item} for item in {value}])"
