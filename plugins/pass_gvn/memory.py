"""What memory is known to hold, so that a load can take its value from an earlier load or store.

Each block starts with what all its predecessors agree on. A loop header starts with what enters the
loop, less what the loop may change. Only the latest few places are remembered, which bounds both
the work and the registers that reuse ties up.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import ALIAS_CLASSES, ANY_ALIAS, NO_VALUE, Access, Function, Instruction
from c89.contracts.ir_ops import LOADED_TYPES
from c89.core.kit.addresses import Addresses
from c89.core.kit.folding import EXTENSIONS
from c89.core.kit.loop_writes import LoopWrites, is_within

_MOST_REMEMBERED: Final = 24

# A base, a displacement and a size.
Place = tuple[int, int, int]


@final
class _Content:
    """A stored narrow `value` may have stray high bits; a loaded one is extended."""

    def __init__(self, pointer: int, access: Access, value: int, is_loaded: bool) -> None:
        self.pointer = pointer
        self.access = access
        self.value = value
        self.is_loaded = is_loaded

    def serves(self, access: Access) -> bool:
        """It outlasts stores with other tags, yet they may give the same bytes a new type."""
        held, wanted = self.access.alias_tag, access.alias_tag
        return held == wanted or (wanted > 0 and held in (ANY_ALIAS, wanted % ALIAS_CLASSES))

    def agrees_with(self, other: _Content) -> bool:
        return (
            self.value == other.value
            and self.is_loaded == other.is_loaded
            and self.access.type == other.access.type
            and self.access.alias_tag == other.access.alias_tag
        )


@final
class Memory:
    """Call `enter` for each block in reverse postorder, and then tell it of each instruction.

    `overwritten` gathers the stores that a later one in their block hides before anything can read.
    """

    def __init__(self, function: Function, flow: ControlFlow, addresses: Addresses) -> None:
        self._flow = flow
        self._types = function.value_types
        self._addresses = addresses
        self._loops = LoopWrites(function, flow, addresses)
        self._at_end: list[dict[Place, _Content] | None] = [None] * len(function.blocks)
        self._known: dict[Place, _Content] = {}
        self._unread: dict[Place, Instruction] = {}
        self._inspections: dict[tuple[int, ...], Instruction] = {}
        self.overwritten: set[Instruction] = set()

    def enter(self, block: int) -> None:
        flow = self._flow
        loop = flow.loop_of[block]
        is_header = loop != NO_LOOP and flow.loops[loop].header == block
        known: dict[Place, _Content] | None = None
        for source in flow.predecessors[block]:
            if is_header and is_within(flow, flow.loop_of[source], loop):
                continue
            # A predecessor not yet visited closes a cycle that is no loop.
            arriving = self._at_end[source] or {}
            known = dict(arriving) if known is None else _common(known, arriving)
        self._known = known or {}
        if is_header:
            self._known = {
                place: content
                for place, content in self._known.items()
                if not self._loops.may_change(loop, content.pointer, content.access)
            }
        self._at_end[block] = self._known
        self._unread = {}
        self._inspections.clear()

    def load(self, load: Instruction, access: Access) -> int:
        """The value, if known. A load that needs only a conversion of one is turned into that."""
        pointer = load.arguments[0]
        place = self._place(pointer, access)
        content = self._known.get(place)
        if access.is_volatile:
            self._unread = {}
            return NO_VALUE
        if content is not None and content.serves(access):
            held, wanted = LOADED_TYPES[content.access.type], LOADED_TYPES[access.type]
            is_narrow = access.type in EXTENSIONS
            if content.access.type == access.type and (content.is_loaded or not is_narrow):
                return content.value
            if "ptr" not in (held, wanted) or "i64" in (held, wanted):
                load.op = EXTENSIONS.get(access.type, "bitcast")
                load.arguments = [content.value]
                load.access = None
                return NO_VALUE
        self._note_read(pointer, access)
        self._remember(place, _Content(pointer, access, load.result, True))
        return NO_VALUE

    def held(self, block: int, pointer: int, distance: int, access: Access) -> int:
        """What a load so far from the pointer gives at the end of a visited block, or NO_VALUE."""
        base, displacement, size = self._place(pointer, access)
        content = (self._at_end[block] or {}).get((base, displacement + distance, size))
        if content is None or content.access.type != access.type or not content.serves(access):
            return NO_VALUE
        return content.value if content.is_loaded or access.type not in EXTENSIONS else NO_VALUE

    def inspect(self, call: Instruction) -> int:
        """The result of a call that only reads, if the block has made it since its last write."""
        self._unread = {}
        if call.result == NO_VALUE:
            return NO_VALUE
        first = self._inspections.setdefault(tuple(call.arguments), call)
        is_repeat = first is not call and self._types[first.result] == self._types[call.result]
        return first.result if is_repeat else NO_VALUE

    def write(self, writer: Instruction) -> None:
        self._inspections.clear()
        known, access = self._known, writer.access
        for place in list(known):
            if self._addresses.may_change(writer, known[place].pointer, known[place].access):
                del known[place]
        if access is None or access.is_volatile or writer.op != "store":
            self._unread = {}
            return
        pointer, value = writer.arguments
        place = self._place(pointer, access)
        self._remember(place, _Content(pointer, access, value, False))
        if place in self._unread:
            self.overwritten.add(self._unread[place])
        elif len(self._unread) == _MOST_REMEMBERED:
            self._unread = {}
        self._unread[place] = writer

    def _note_read(self, pointer: int, access: Access) -> None:
        for place in list(self._unread):
            if self._addresses.may_change(self._unread[place], pointer, access):
                del self._unread[place]

    def _place(self, pointer: int, access: Access) -> Place:
        return self._addresses.base[pointer], self._addresses.displacement[pointer], access.size

    def _remember(self, place: Place, content: _Content) -> None:
        if len(self._known) >= _MOST_REMEMBERED:
            del self._known[next(iter(self._known))]
        self._known[place] = content


def _common(one: dict[Place, _Content], other: dict[Place, _Content]) -> dict[Place, _Content]:
    return {
        place: content
        for place, content in one.items()
        if place in other and content.agrees_with(other[place])
    }
