"""Calls, and a function's own entry and returns. No access passes the end of an aggregate."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Instruction, Passed, Terminator
from c89.contracts.machine import NONE, Address, MachineInstruction, Operand
from c89.contracts.x86 import RAX, RDI
from c89.plugins.x86_asm.isel.abi import (
    Convention,
    Part,
    Placement,
    round_up,
    size_of,
    stack_alignment,
)
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.builder import LOADS, Builder, displaced
from c89.plugins.x86_asm.isel.memory import copy_block, load_bytes, store, store_bytes
from c89.plugins.x86_asm.isel.selector import Selector

_SAVE_AREA_SIZE: Final = 176


@final
class Entry:
    """What the function receives. It is set up before the body is selected, and written after."""

    def __init__(self, selector: Selector) -> None:
        function, out = selector.function, selector.out
        self.convention = Convention(function.signature)
        self.result_pointer = out.new_value("ptr") if self.convention.returns_in_memory else NONE
        self.save_area = NONE
        if selector.facts.starts_varargs:
            self.save_area = out.new_frame_object(_SAVE_AREA_SIZE, 16)
        self._objects = [
            _parameter_object(selector, value, passed, placement)
            for value, passed, placement in zip(
                function.parameters, function.signature.parameters, self.convention.arguments
            )
        ]

    def select(self, selector: Selector) -> None:
        function, out = selector.function, selector.out
        if self.save_area == NONE:
            entry = out.add("entry", [])
        else:
            entry = out.add("entry_variadic", [], None, Address(frame_object=self.save_area))
        if self.result_pointer != NONE:
            entry.operands.append(_fixed_definition(self.result_pointer, RDI))
        for index, value in enumerate(function.parameters):
            passed = function.signature.parameters[index]
            parts = self.convention.arguments[index].parts
            home = Address(frame_object=self._objects[index])
            if passed.aggregate is not None:
                whole = [Part(part.offset, 8, part.register) for part in parts]
                _receive_parts(out, entry, whole, home)
            elif selector.machine_value[value] == NONE or passed.type == "f80":
                continue
            elif parts:
                entry.operands.append(_fixed_definition(selector.use(value), parts[0].register))
            else:
                # The value is the whole eightbyte, so that its home holds exactly that.
                opcode = LOADS["i64" if passed.type == "i32" else passed.type]
                out.add(opcode, [selector.use(value)], None, home)
                out.values[selector.use(value)].home = home.frame_object


def _parameter_object(selector: Selector, value: int, passed: Passed, placement: Placement) -> int:
    if passed.aggregate is None and placement.stack_offset == NONE:
        return NONE
    size = round_up(size_of(passed), 8)
    made = selector.out.new_frame_object(size, stack_alignment(passed), placement.stack_offset)
    if passed.aggregate is not None:
        selector.point_at(value, made)
    elif passed.type == "f80":
        selector.machine_value[value] = made
    return made


def select_return(selector: Selector, entry: Entry, terminator: Terminator) -> None:
    out = selector.out
    convention = entry.convention
    passed = selector.function.signature.result
    uses: list[Operand] = []
    if passed is not None and terminator.arguments:
        value = terminator.arguments[0]
        if convention.returns_in_x87:
            if passed.aggregate is None:
                place = selector.place(value)
            else:
                place = out.temporary(16)
                out.add("load_x87", [], None, match_address(selector, value)).places = (place,)
            out.add("return_x87", []).places = (place,)
            return
        if convention.returns_in_memory:
            source = match_address(selector, value)
            copy_block(out, Address(entry.result_pointer), source, size_of(passed))
            uses.append(_fixed_use(entry.result_pointer, RAX))
        else:
            _pass_parts(selector, value, passed, convention.result_parts, uses)
    out.add("return", []).operands = uses


def select_call(selector: Selector, instruction: Instruction, is_tail: bool = False) -> None:
    out = selector.out
    signature = instruction.signature
    assert signature is not None
    convention = Convention(signature)
    out.outgoing_size = max(out.outgoing_size, convention.stack_size)
    out.outgoing_alignment = max(out.outgoing_alignment, convention.stack_alignment)
    arguments = instruction.arguments[len(instruction.arguments) - len(signature.parameters) :]
    # The stack comes first, so that the values for registers are live only briefly.
    for value, passed, placement in zip(arguments, signature.parameters, convention.arguments):
        if placement.stack_offset != NONE:
            _pass_on_stack(selector, value, passed, placement.stack_offset)
    uses: list[Operand] = []
    if convention.returns_in_memory:
        uses.append(_fixed_use(selector.use(instruction.arguments[1]), RDI))
    for value, passed, placement in zip(arguments, signature.parameters, convention.arguments):
        if placement.parts:
            _pass_parts(selector, value, passed, placement.parts, uses)
    if signature.fixed_count is not None:
        uses.append(_fixed_use(out.integer(convention.sse_count), RAX))
    opcodes = "tail_call{}" if is_tail else "call{}_x87" if convention.returns_in_x87 else "call{}"
    call = _add_call(selector, instruction.arguments[0], opcodes)
    call.operands.extend(uses)
    if signature.result is not None and not is_tail:
        _receive_result(selector, instruction, call, signature.result, convention)


def _add_call(selector: Selector, callee: int, opcodes: str) -> MachineInstruction:
    """`opcodes` has a gap for the way in which the callee is reached."""
    constant = selector.facts.constant[selector.facts.holder[callee]]
    if constant is None or constant.kind != "global" or constant.number != 0:
        return selector.out.add(opcodes.format("_indirect"), [selector.use(callee)])
    opcode = opcodes.format("" if constant.symbol in selector.local_symbols else "_plt")
    call = selector.out.add(opcode, [])
    call.symbol = constant.symbol
    return call


def _receive_result(
    selector: Selector,
    instruction: Instruction,
    call: MachineInstruction,
    passed: Passed,
    convention: Convention,
) -> None:
    out = selector.out
    result = instruction.result
    if convention.returns_in_x87:
        call.places = (out.temporary(16) if result == NO_VALUE else selector.place(result),)
        if passed.aggregate is not None:
            address = match_address(selector, instruction.arguments[1])
            out.add("store_x87", [], None, address).places = call.places
    elif passed.aggregate is not None:
        if convention.result_parts:
            address = match_address(selector, instruction.arguments[1])
            _receive_parts(out, call, convention.result_parts, address)
    elif result != NO_VALUE and selector.machine_value[result] != NONE:
        register = convention.result_parts[0].register
        call.operands.append(_fixed_definition(selector.use(result), register))


def _pass_on_stack(selector: Selector, value: int, passed: Passed, offset: int) -> None:
    address = Address(displacement=offset, is_outgoing=True)
    if passed.aggregate is None:
        store(selector, value, passed.type, address)
    else:
        copy_block(selector.out, address, match_address(selector, value), passed.aggregate.size)


def _pass_parts(
    selector: Selector, value: int, passed: Passed, parts: list[Part], uses: list[Operand]
) -> None:
    if passed.aggregate is None:
        uses.append(_fixed_use(selector.use(value), parts[0].register))
        return
    out = selector.out
    address = match_address(selector, value)
    for part in parts:
        source = displaced(address, part.offset)
        if part.is_sse():
            loaded = out.compute("loadsd" if part.size == 8 else "loadss", [], None, source)
        else:
            loaded = load_bytes(out, source, part.size)
        uses.append(_fixed_use(loaded, part.register))


def _receive_parts(
    out: Builder, giver: MachineInstruction, parts: list[Part], address: Address
) -> None:
    for part in parts:
        destination = displaced(address, part.offset)
        if part.is_sse():
            value = out.new_value("f64" if part.size == 8 else "f32")
            out.add("storesd" if part.size == 8 else "storess", [value], None, destination)
        else:
            value = out.new_value("i64")
            store_bytes(out, destination, part.size, value)
        giver.operands.append(_fixed_definition(value, part.register))


def _fixed_use(value: int, register: int) -> Operand:
    return Operand(value, False, False, "fixed", register)


def _fixed_definition(value: int, register: int) -> Operand:
    return Operand(value, True, True, "fixed", register)
