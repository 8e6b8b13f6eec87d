"""Contract trees as text."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from c89.contracts.model import REQUIRED, Shape
from c89.contracts.types import Type
from c89.core.agent.notation.forms import Form, float_size_after, form_of, implied, is_floating
from c89.core.agent.notation.names import Names
from c89.core.agent.notation.scalars import write_float, write_string
from c89.core.agent.notation.terms import Steps
from c89.core.agent.notation.type_text import write_type

_BARE = re.compile(r"[\w.$+-]+|[-+*/%<>=!~&|^]+", re.ASCII)


@dataclass(frozen=True)
class Writer:
    names: Names
    numbered: Callable[[Any], bool] | None
    numbers: Mapping[int, int]
    spell: Callable[[Any], str | None] | None

    def node(self, node: Any, float_size: int) -> Steps[str]:
        if isinstance(node, Type):
            return (yield from write_type(node, self.names))
        if self.spell is not None and (spelling := self.spell(node)) is not None:
            return spelling
        contract: type = type(node)
        form = form_of(contract)
        head = contract.__name__ + self._number(node, form)
        parts = []
        is_after_gap = False
        for field in form.values:
            value = getattr(node, field.name)
            if value == implied(field):
                is_after_gap = True
                continue
            float_size = float_size_after(field, value, float_size)
            if is_floating(field):
                text = write_float(value, float_size)
            else:
                text = yield self._value(value, field.shape, form, float_size)
            is_named = is_after_gap or field.default is not REQUIRED
            parts.append(f"{field.name}={text}" if is_named else text)
        for flag in form.flags:
            if getattr(node, flag.name) != implied(flag):
                parts.append(flag.name if getattr(node, flag.name) else f"{flag.name}=false")
        if "end" in form.positions and node.end in self.numbers:
            parts.append(f"end=#{self.numbers[node.end]}")
        return f"{head}({', '.join(parts)})"

    def _number(self, node: Any, form: Form) -> str:
        if "position" not in form.positions:
            return ""
        if self.numbered is not None and self.numbered(node):
            return f"#{self.names.number(node)}"
        return f"#{self.numbers[node.position]}" if node.position in self.numbers else ""

    def _value(self, value: Any, shape: Shape, form: Form, float_size: int) -> Steps[str]:
        if value is None:
            return "none"
        if shape.kind == "optional":
            shape = shape.parts[0]
        if shape.kind == "objects":
            return (yield from self.node(value, float_size))
        if shape.kind in ("list", "tuple"):
            items = []
            for item in value:
                items.append((yield self._value(item, shape.parts[0], form, float_size)))
            return f"[{', '.join(items)}]"
        if shape.kind == "id":
            value = self.names.symbol_name(value)
        if isinstance(value, str):
            is_bare = _BARE.fullmatch(value) and value != "none" and not form.is_flag(value)
            return value if is_bare else write_string(value.encode("latin-1"))
        if isinstance(value, bytes):
            return write_string(value)
        if isinstance(value, int):
            return str(value)
        raise TypeError(f"the notation has no form for a {shape.kind}")
