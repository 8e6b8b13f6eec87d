"""Store sinking: a scalar at an invariant address stays in a value through an innermost loop.

It is loaded before the loop and stored on each way out. Some store to it must run before any way
out is taken, so neither access can newly trap, nor write where the program did not. The loop may
not call, and no other access in it may touch the scalar.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import (
    ANY_ALIAS,
    NO_VALUE,
    Access,
    Block,
    Function,
    Instruction,
    Phi,
    Terminator,
)
from c89.contracts.ir_ops import LOADED_TYPES, OPERATIONS
from c89.core.kit.addresses import Addresses
from c89.core.kit.inner_loops import InnerLoop, find_inner_loops
from c89.core.kit.ir_editing import rename_predecessor, reorder_blocks
from c89.core.kit.ir_values import replace_values
from c89.core.kit.loops import Loops

_MOST_ACCESSES: Final = 48
_MOST_SCALARS: Final = 4
_MOST_EXITS: Final = 4
_WHOLE_TYPES: Final = frozenset(["i32", "i64", "ptr", "f32", "f64"])


def sink_stores(function: Function, flow: ControlFlow) -> bool:
    """Returns whether it sank any."""
    loops = [loop for loop in find_inner_loops(function, flow) if _may_gain(function, loop)]
    if not loops:
        return False
    sinker = _Sinker(function, flow)
    for loop in loops:
        sinker.visit(loop)
    return sinker.finish()


def _may_gain(function: Function, loop: InnerLoop) -> bool:
    """Whether it only loads and stores, and some store's address may be invariant."""
    found, accesses = False, 0
    for instruction in loop.instructions:
        if instruction.op == "load" or instruction.op == "store":
            accesses += 1
            if instruction.op == "store" and _is_invariant(
                function, loop, instruction.arguments[0]
            ):
                found = True
        elif OPERATIONS[instruction.op].effect == "writes":
            return False
    return found and accesses <= _MOST_ACCESSES


def _is_invariant(function: Function, loop: InnerLoop, pointer: int) -> bool:
    """A constant offset counts, since `licm` leaves that to the addressing mode."""
    offset = loop.definitions.get(pointer)
    if offset is not None and offset.op == "offset" and offset.arguments[1] in function.constants:
        pointer = offset.arguments[0]
    return pointer not in loop.definitions


@final
class _Sinker:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._flow = flow
        self._turns = Loops(flow)
        self._addresses = Addresses(function, flow.order)
        self._addresses.find_escapes()
        self._replacements: dict[int, int] = {}
        # The code for each edge into or out of a loop. Stores come first, where an edge is both.
        self._stores: dict[tuple[int, int], list[Instruction]] = {}
        self._loads: dict[tuple[int, int], list[Instruction]] = {}

    def visit(self, loop: InnerLoop) -> None:
        flow = self._flow
        exits = [
            (number, target)
            for number in loop.blocks
            for target in flow.successors[number]
            if flow.loop_of[target] != loop.index
        ]
        if not 0 < len(exits) <= _MOST_EXITS:
            return
        sure = {
            instruction
            for number in loop.blocks
            if self._turns.runs_every_turn(number, loop.index)
            for instruction in self._function.blocks[number].instructions
        }
        taken: set[Instruction] = set()
        room = _MOST_SCALARS
        for store in loop.instructions:
            if store.op != "store" or store not in sure or store in taken or not room:
                continue
            accesses = self._accesses_like(store, loop, sure)
            if accesses:
                room -= 1
                taken |= accesses
                self._sink(loop, store, accesses, exits)

    def finish(self) -> bool:
        if not self._loads:
            return False
        blocks = self._function.blocks
        count = len(blocks)
        added: dict[int, list[int]] = {}
        for edge in sorted({*self._stores, *self._loads}):
            source, target = edge
            code = self._stores.get(edge, []) + self._loads.get(edge, [])
            end = blocks[source].terminator
            if end.op == "jump":
                blocks[source].instructions += code
                continue
            end.targets = [len(blocks) if old == target else old for old in end.targets]
            rename_predecessor(self._function, [target], source, len(blocks))
            added.setdefault(target, []).append(len(blocks))
            blocks.append(Block([], code, Terminator("jump", [], [target])))
        order: list[int] = []
        for number in range(count):
            order += added.get(number, [])
            order.append(number)
        reorder_blocks(self._function, order)
        replace_values(self._function, self._replacements)
        return True

    def _accesses_like(
        self, store: Instruction, loop: InnerLoop, sure: set[Instruction]
    ) -> set[Instruction] | None:
        """The loop's accesses to the stored scalar, or None if another may touch it."""
        addresses, pointer, access = self._addresses, store.arguments[0], store.access
        assert access is not None
        if access.type not in _WHOLE_TYPES or not _is_invariant(self._function, loop, pointer):
            return None
        # Tags do not keep two stores apart, so the scalar must be accessed after any other store.
        may_be_overwritten = False
        tag = min(access.alias_tag, ANY_ALIAS)
        untagged = Access(access.type, access.size, access.alignment, alias_tag=tag)
        alike: set[Instruction] = set()
        for other in loop.instructions:
            if other.access is None:
                continue
            address = other.arguments[0]
            if other.access.is_volatile:
                return None
            if (
                addresses.base[address] == addresses.base[pointer]
                and addresses.displacement[address] == addresses.displacement[pointer]
                and other.access.type == access.type
                and other.access.alias_tag == access.alias_tag
            ):
                may_be_overwritten = may_be_overwritten and other not in sure
                alike.add(other)
            elif addresses.may_overlap(pointer, access, address, other.access):
                return None
            elif other.op == "store" and not may_be_overwritten:
                may_be_overwritten = addresses.may_overlap(pointer, untagged, address, other.access)
        return None if may_be_overwritten else alike

    def _sink(
        self,
        loop: InnerLoop,
        store: Instruction,
        accesses: set[Instruction],
        exits: list[tuple[int, int]],
    ) -> None:
        function, access = self._function, store.access
        assert access is not None
        type = LOADED_TYPES[access.type]
        entering = self._loads.setdefault((loop.entry, loop.header), [])
        first = function.new_value(type)
        pointer = self._address(loop, store, entering)
        entering.append(Instruction("load", first, [pointer], access=access))
        carried = Phi(function.new_value(type), {loop.entry: first})
        function.blocks[loop.header].phis.append(carried)
        at_end: dict[int, int] = {}
        for number in loop.blocks:
            block = function.blocks[number]
            value = carried.result if number == loop.header else self._join(number, at_end)
            kept: list[Instruction] = []
            for instruction in block.instructions:
                if instruction not in accesses:
                    kept.append(instruction)
                elif instruction.op == "load":
                    self._replacements[instruction.result] = value
                else:
                    value = instruction.arguments[1]
            block.instructions = kept
            at_end[number] = value
        carried.incoming[loop.latch] = at_end[loop.latch]
        for edge in exits:
            leaving = self._stores.setdefault(edge, [])
            operands = [self._address(loop, store, leaving), at_end[edge[0]]]
            leaving.append(Instruction("store", NO_VALUE, operands, access=access))

    def _address(self, loop: InnerLoop, store: Instruction, code: list[Instruction]) -> int:
        """The store's address, for code outside the loop."""
        offset = loop.definitions.get(store.arguments[0])
        if offset is None:
            return store.arguments[0]
        code.append(Instruction("offset", self._function.new_value("ptr"), list(offset.arguments)))
        return code[-1].result

    def _join(self, number: int, at_end: dict[int, int]) -> int:
        incoming = {source: at_end[source] for source in self._flow.predecessors[number]}
        value = next(iter(incoming.values()))
        if len(set(incoming.values())) == 1:
            return value
        phi = Phi(self._function.new_value(self._function.value_types[value]), incoming)
        self._function.blocks[number].phis.append(phi)
        return phi.result
