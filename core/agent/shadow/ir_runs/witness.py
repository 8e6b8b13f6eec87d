"""Says how two functions differ in one world.

Each is run twice, with different garbage for whatever is undefined and with its stack elsewhere.
What the default's two runs do not agree on is left open by the program, and is not compared.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from c89.contracts.ir import Function
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.text.typed import render_float
from c89.core.agent.shadow.ir_runs.machine import Event, Machine, Run
from c89.core.agent.shadow.ir_runs.memory import STACK, Undecided
from c89.core.agent.shadow.ir_runs.statics import REGION_BITS, Statics
from c89.core.agent.shadow.ir_runs.world import World

_GARBAGE = (0x00, 0xA5)
_MOST_STEPS = 10_000
_FLOAT_SIZES = {str(type): size for type, size in VALUE_SIZES.items() if type[0] == "f"}


@dataclass(frozen=True)
class Translation:
    function: Function
    statics: Statics

    def show(self, type: str, number: int) -> str:
        if type in _FLOAT_SIZES:
            return render_float(number, _FLOAT_SIZES[type])
        if type != "ptr":
            return type if type[0] == "{" else str(number) + ":i64" * (type == "i64")
        if number < STACK:
            return self.statics.describe(number)
        index, offset = divmod(number - STACK, 1 << REGION_BITS)
        return f"local{index + 1}+{offset}"

    def tell(self, event: Event) -> str:
        operands = [self.show(*operand) for operand in event.operands]
        if event.kind == "return":
            return " ".join(["returns", *operands])
        if event.kind == "call":
            return f"calls {operands[0]}({', '.join(operands[1:])})" + (
                " as variadic" * event.is_variadic
            )
        return f"makes a {event.kind} at {' of '.join(operands)}"


class Trial:
    """`steps` counts the work done so far."""

    def __init__(self, agents: Translation, defaults: Translation) -> None:
        self._agents, self._defaults = agents, defaults
        self.steps = 0

    def difference(self, world: World, arguments: list[int]) -> str | None:
        first = self._run(self._defaults, world, arguments, _GARBAGE[0])
        if first.misstep:
            return None
        theirs = [first, self._run(self._defaults, world, arguments, _GARBAGE[1])]
        if theirs[1].misstep:
            return None
        ours = [self._run(self._agents, world, arguments, garbage) for garbage in _GARBAGE]
        try:
            return self._between(ours, theirs, world.ignores_order)
        except Undecided:
            return None

    def _run(self, side: Translation, world: World, arguments: list[int], garbage: int) -> Run:
        machine = Machine(side.function, side.statics, world, garbage, side is self._defaults)
        run = machine.run(arguments, _MOST_STEPS)
        self.steps += run.steps
        return run

    def _between(self, ours: list[Run], theirs: list[Run], ignores_order: bool) -> str | None:
        if ignores_order:
            if not all(run.has_returned for run in theirs):
                raise Undecided
            for run in ours + theirs:
                run.events.sort(
                    key=lambda event: (event.kind == "return", event.operands, event.contents)
                )
            if _outline(theirs[0].events[:-1]) != _outline(theirs[1].events[:-1]):
                raise Undecided
            for run in ours:
                if run.misstep:
                    return f"the agent's code {run.misstep}"
                if not run.has_returned:
                    raise Undecided
        for index, expected in enumerate(zip(*(run.events for run in theirs))):
            for run in ours:
                if index == len(run.events) and run.misstep:
                    told = self._defaults.tell(expected[0])
                    return f"the agent's code {run.misstep} where the default's {told}"
                if index == len(run.events):
                    raise Undecided
            found = [run.events[index] for run in ours]
            text = self._in_operands(found, expected) or self._in_memory(found, expected)
            if text is not None:
                return text
        return None

    def _in_operands(self, found: Sequence[Event], expected: Sequence[Event]) -> str | None:
        if _outline(expected[:1]) != _outline(expected[1:]):
            if expected[0].kind == expected[1].kind == found[0].kind == found[1].kind == "return":
                return None
            raise Undecided
        right = expected[0]
        # Only such a call says how many vector registers it uses.
        needs_mark = right.is_variadic and any(type[0] == "f" for type, _ in right.operands)
        for event in found:
            if _outline([event]) != _outline([right]) or (needs_mark and not event.is_variadic):
                ours, theirs = self._agents.tell(event), self._defaults.tell(right)
                return f"the agent's code {ours} where the default's {theirs}"
        return None

    def _in_memory(self, found: Sequence[Event], expected: Sequence[Event]) -> str | None:
        """A byte that is garbage on either side may be padding."""
        when = f"when it {self._defaults.tell(expected[0])}"
        events = [*found, *expected]
        for offset, (one, two, right, other) in enumerate(zip(*(each.contents for each in events))):
            if one == two != right == other:
                return f"{when}, byte {offset} passed by value {_contrast(one, right)}"
        views = [event.view for event in events]
        if any(view.sizes != views[0].sizes for view in views):
            raise Undecided
        for at in sorted(views[0].bytes.keys() | views[2].bytes.keys()):
            first, second, wanted, again = (view.bytes.get(at) for view in views)
            if first == second != wanted == again and not _may_be_padding(at, found, expected):
                return f"{when}, the byte at {self._place(at)} {_contrast(first, wanted)}"
        return None

    def _place(self, address: int) -> str:
        names = [side.show("ptr", address) for side in (self._defaults, self._agents)]
        return names[1] if names[0].startswith("0x") else names[0]


def _may_be_padding(address: int, found: Sequence[Event], expected: Sequence[Event]) -> bool:
    """A struct may be copied member by member."""
    written = found[0].view.written
    return address not in written and any(
        address in block and any(at in written for at in block) for block in expected[0].view.blocks
    )


def _outline(events: Sequence[Event]) -> list[object]:
    return [(event.kind, event.operands) for event in events]


def _contrast(ours: int | None, theirs: int | None) -> str:
    one, other = ("unchanged" if byte is None else f"{byte:#04x}" for byte in (ours, theirs))
    return f"is {one} in the agent's code and {other} in the default's"
