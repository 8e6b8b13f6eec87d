"""Data classes that cost next to nothing to define, for those that every compile needs.

`dataclasses` writes and compiles each class's methods, which takes longer than compiling a small
program does. These share one set of methods. `dataclasses.replace`, `fields` and `asdict` work on
them all the same, as does `inspect.signature`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, dataclass_transform

ClassT = TypeVar("ClassT", bound=type)

_REQUIRED: Any = object()


class _Field:
    def __init__(self, default: object, factory: Callable[[], object] | None, shown: bool) -> None:
        self.default = default
        self.factory = factory
        self.is_shown = shown


def field(
    *,
    default: object = _REQUIRED,
    default_factory: Callable[[], object] | None = None,
    hidden: bool = False,
) -> Any:
    """A `hidden` field is neither compared nor printed."""
    return _Field(default, default_factory, not hidden)


@dataclass_transform(field_specifiers=(field,))
def record(*, frozen: bool = False, kw_only: bool = False) -> Callable[[ClassT], ClassT]:
    """As `dataclasses.dataclass`, for a class with no base."""

    def complete(cls: ClassT) -> ClassT:
        for name, member in _Shape(cls, frozen, kw_only).members().items():
            setattr(cls, name, member)
        return cls

    return complete


class _Shape:
    def __init__(self, cls: type, is_frozen: bool, is_keyword_only: bool) -> None:
        self._class = cls
        self._is_frozen = is_frozen
        self._is_keyword_only = is_keyword_only
        self._fields: dict[str, _Field] = {}
        for name in cls.__annotations__:
            given = getattr(cls, name, _REQUIRED)
            self._fields[name] = given if isinstance(given, _Field) else _Field(given, None, True)
        self._positional = () if is_keyword_only else tuple(self._fields)
        self._shown = [name for name, each in self._fields.items() if each.is_shown]

    def members(self) -> dict[str, object]:
        def initialise(instance: object, /, *values: object, **named: object) -> None:
            vars(instance).update(self._bind(values, named))

        def equals(instance: object, other: object) -> object:
            if type(other) is not type(instance):
                return NotImplemented
            return self._key(instance) == self._key(other)

        def describe(instance: object) -> str:
            shown = ", ".join(f"{name}={getattr(instance, name)!r}" for name in self._shown)
            return f"{type(instance).__name__}({shown})"

        members: dict[str, object] = {
            "__init__": initialise,
            "__eq__": equals,
            "__hash__": (lambda instance: hash(self._key(instance))) if self._is_frozen else None,
            "__repr__": describe,
            "__match_args__": self._positional,
            "__dataclass_fields__": _OnDemand(lambda: self._twin().__dataclass_fields__),
            "__dataclass_params__": _OnDemand(lambda: self._twin().__dataclass_params__),
            "__signature__": _OnDemand(self._signature),
        }
        if self._is_frozen:
            members["__setattr__"] = members["__delattr__"] = _refuse_change
        return members

    def _key(self, instance: object) -> tuple[object, ...]:
        return tuple([getattr(instance, name) for name in self._shown])

    def _bind(self, values: tuple[object, ...], named: dict[str, object]) -> dict[str, object]:
        title = self._class.__name__
        if len(values) > len(self._positional):
            raise TypeError(f"{title}() takes at most {len(self._positional)} positional arguments")
        bound = dict(zip(self._positional, values))
        for name, value in named.items():
            if name in bound or name not in self._fields:
                raise TypeError(f"{title}() got an unexpected keyword argument '{name}'")
            bound[name] = value
        for name, each in self._fields.items():
            if name not in bound:
                bound[name] = each.factory() if each.factory else each.default
                if bound[name] is _REQUIRED:
                    raise TypeError(f"{title}() is missing the argument '{name}'")
        return bound

    def _twin(self) -> Any:
        """A real data class with the same fields."""
        import dataclasses

        fields = []
        for name, each in self._fields.items():
            traits: dict[str, Any] = {"compare": each.is_shown, "repr": each.is_shown}
            if each.factory:
                traits["default_factory"] = each.factory
            elif each.default is not _REQUIRED:
                traits["default"] = each.default
            fields.append((name, self._class.__annotations__[name], dataclasses.field(**traits)))
        return dataclasses.make_dataclass(
            self._class.__name__, fields, frozen=self._is_frozen, kw_only=self._is_keyword_only
        )

    def _signature(self) -> object:
        import inspect

        return inspect.signature(self._twin())


class _OnDemand:
    """A class attribute that is worked out when it is first read."""

    def __init__(self, make: Callable[[], object]) -> None:
        self._make = make
        self._value: object = None

    def __get__(self, instance: object, owner: type) -> object:
        if self._value is None:
            self._value = self._make()
        return self._value


def _refuse_change(instance: object, name: str, value: object = None) -> None:
    raise AttributeError(f"cannot change '{name}': use dataclasses.replace for a changed copy")
