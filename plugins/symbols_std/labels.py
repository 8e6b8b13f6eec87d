"""The labels of one function, and the rule that no jump leads into a statement expression."""

from __future__ import annotations

from typing import final

from c89.contracts.diagnostics import NO_POSITION, Note
from c89.plugins.symbols_std.context import Context


@final
class Region:
    """A function's body or a statement expression. It holds the gotos from `first_goto` on."""

    def __init__(self, first_goto: int) -> None:
        self.first_goto = first_goto
        self.is_open = True


@final
class _NamedLabel:
    """Until it has a `region`, `gotos` has the serial number and position of each jump to it."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.region: Region | None = None
        self.position = NO_POSITION
        self.gotos: list[tuple[int, int]] = []


@final
class Labels:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.regions = [Region(0)]
        self._count = 0
        self._goto_count = 0
        self._named: dict[str, _NamedLabel] = {}

    def new(self) -> int:
        self._count += 1
        return self._count - 1

    def open_region(self) -> None:
        self.regions.append(Region(self._goto_count))

    def close_region(self) -> None:
        self.regions.pop().is_open = False

    def go_to(self, name: str, position: int) -> int:
        label = self._label(name)
        if label.region is None:
            label.gotos.append((self._goto_count, position))
        elif not label.region.is_open:
            self._refuse_jump(name, label, position)
        self._goto_count += 1
        return label.number

    def define(self, name: str, position: int) -> int:
        label = self._label(name)
        if label.region is not None:
            note = Note(f"previous definition of '{name}'", label.position)
            self.context.error("duplicate-label", f"duplicate label '{name}'", position, note)
            return label.number
        region = self.regions[-1]
        label.region = region
        label.position = position
        for serial, source in label.gotos:
            if serial < region.first_goto:
                self._refuse_jump(name, label, source)
        return label.number

    def report_undefined(self) -> None:
        missing = [name for name, label in self._named.items() if label.region is None]
        if not missing:
            return
        defined = [name for name, label in self._named.items() if label.region is not None]
        for name in missing:
            message = f"label '{name}' used but not defined"
            if self.context.may_hint():
                from c89.plugins.symbols_std.hints import did_you_mean

                message += did_you_mean(name, defined)
            self.context.error("undefined-label", message, self._named[name].gotos[0][1])

    def _label(self, name: str) -> _NamedLabel:
        label = self._named.get(name)
        if label is None:
            label = _NamedLabel(self.new())
            self._named[name] = label
        return label

    def _refuse_jump(self, name: str, label: _NamedLabel, position: int) -> None:
        note = Note(f"label '{name}' defined here", label.position)
        message = "jump into statement expression"
        self.context.error("jump-into-expression", message, position, note)
