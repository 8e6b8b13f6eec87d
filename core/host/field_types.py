"""Whether each field of an outside plugin's answer holds what its contract declares.

Checkers and later roles take that for granted, as they may of anything that came through JSON.
"""

from __future__ import annotations

from typing import Any, get_args

from c89.contracts import model
from c89.contracts.model import Shape

_SCALARS = {"wide": int, "id": int, "byte-text": str}
_CONTAINERS = {"list": list, "tuple": tuple, "dict": dict, "view": dict}


def find_mistyped(instance: object) -> str | None:
    """What is wrong with the first mistyped field under this instance of a contract, if any."""
    return _Search().in_fields(instance)


class _Search:
    def __init__(self) -> None:
        # By identity: nodes may be shared, but none may hold itself.
        self._is_finished: dict[int, bool] = {}

    def in_fields(self, instance: object) -> str | None:
        contract: type = type(instance)
        if id(instance) in self._is_finished:
            return None if self._is_finished[id(instance)] else f"{contract.__name__} holds itself"
        self._is_finished[id(instance)] = False
        for field in model.fields_of(contract):
            value = getattr(instance, field.name, None)
            fault = self._in_value(field.shape, value, contract, field.name)
            if fault is not None:
                return fault
        self._is_finished[id(instance)] = True
        return None

    def _in_value(self, shape: Shape, value: Any, owner: type, field: str) -> str | None:
        if shape.kind == "optional":
            return None if value is None else self._in_value(shape.parts[0], value, owner, field)
        wanted = _unmet(shape, value)
        if wanted is not None:
            return f"{owner.__name__}.{field} holds {_describe(value)}, where {wanted} is needed"
        if shape.kind == "objects":
            return self.in_fields(value)
        if shape.parts:
            groups: list[Any] = [value, value.values()] if isinstance(value, dict) else [value]
            for part, items in zip(shape.parts, groups):
                for item in items:
                    fault = self._in_value(part, item, owner, field)
                    if fault is not None:
                        return fault
        return None


def _unmet(shape: Shape, value: Any) -> str | None:
    """The type that the value should have, unless it has it. Its parts are not looked at."""
    given: type = type(value)
    if shape.kind == "objects":
        if isinstance(value, shape.classes) and model.is_contract(given):
            return None
        return " or ".join(contract.__name__ for contract in shape.classes)
    wanted = _SCALARS.get(shape.kind) or _CONTAINERS.get(shape.kind) or shape.python
    if given is wanted:
        is_too_wide = given is str and not value.isascii() and max(value) > "\xff"
        return "text with one character per byte" if is_too_wide else None
    choices = get_args(wanted)
    if not choices:
        return wanted.__name__
    if given is type(choices[0]) and value in choices:
        return None
    return " or ".join(map(repr, choices))


def _describe(value: object) -> str:
    if isinstance(value, str) and len(value) <= 40:
        return repr(value)
    return "None" if value is None else f"a value of type {type(value).__name__}"
