"""Checks a selection: its structure, each instruction against the table, and its calls."""

from __future__ import annotations

from typing import Final

from c89.contracts import x86
from c89.contracts.breach import Breach
from c89.contracts.checkers import machine
from c89.contracts.checkers.machine_symbols import check_symbols
from c89.contracts.ir import Function, Instruction
from c89.contracts.isel import IselAnswer, IselRequest
from c89.contracts.machine import (
    NONE,
    Address,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    RegisterFile,
)

RULES: Final = {
    **{rule: text for rule, text in machine.RULES.items() if rule not in machine.PASS_RULES},
    "same-function": "The name, linkage, visibility, alignment and `calls_setjmp` are the IR "
    "function's.",
    "symbols": "A symbol is the IR's, or a plain name. The function's own data is internal, has "
    "names of its own, and holds its pieces in order. No inlined call is new.",
    "x86-registers": "Registers are numbered as in `x86`, and no reserved one can be allocated.",
    "known-opcode": "Every opcode is in the table.",
    "operand-forms": "Operands have their row's class and width, and constraints no looser.",
    "side-effects": "An instruction declares its row's clobbers, memory limit and being a copy.",
    "opaque-fields": "The immediate, condition, symbol and places are what the row can encode.",
    "address-form": "An address is given where the row has one, and x86 can encode it.",
    "control-kinds": "Only a block's last opcode leaves it, for as many successors as it needs.",
    "position-independent": "A symbol that may lie elsewhere is reached only by the GOT or PLT.",
    "frame": "The registers that reach the frame are left alone. Each `alloca` is declared, keeps "
    "the stack aligned, and gives bytes beyond the space for arguments.",
    "calls-kept": "There is a call for each of the IR's, and every callee is still named.",
    "scalar-convention": "Scalar arguments, results and %al are in the ABI's registers.",
}
LIMITS: Final = (
    "It does not prove that the instructions compute what the IR does, nor where aggregates and "
    "stack arguments go, nor that the right value is in each of the ABI's registers."
)

_SUCCESSOR_COUNTS: Final = {"jump": 1, "branch": 2, "return": 0, "tail": 0, "trap": 0}
_OPEN_ENDED: Final = ("entry", "call", "return", "tail")
_INTEGER_ARGUMENTS: Final = [x86.RDI, x86.RSI, x86.RDX, x86.RCX, 8, 9]
_SSE_ARGUMENTS: Final = list(range(x86.XMM0, x86.XMM0 + 8))
_RESERVED: Final = [x86.RSP, *x86.SCRATCH_REGISTERS]


def check(request: IselRequest, answer: IselAnswer) -> None:
    function = answer.function
    _check_identity(request.function, function)
    _check_registers(answer.registers)
    machine.check_function(function, answer.registers)
    check_symbols(function, _symbols_of(request.function), request.function.inlined_calls)
    own = {function.name} if function.linkage == "internal" else set()
    own.update(request.local_symbols, [data.name for data in function.data])
    for block in function.blocks:
        if block.instructions[-1].opcode == "jump_table":
            own.add(block.instructions[-1].symbol)
    for number, block in enumerate(function.blocks):
        for index, instruction in enumerate(block.instructions):
            try:
                _check_instruction(function, instruction, own)
                _check_control(block, index, number == 0)
            except Breach as breach:
                where = f"b{number}, instruction {index}, {instruction.opcode}"
                raise Breach(breach.rule, f"{where}: {breach.detail}") from None
    _check_frame(function, answer.registers)
    _check_calls(request.function, function)
    _check_returns(request.function, function)


def _symbols_of(source: Function) -> set[str]:
    return {constant.symbol for constant in source.constants.values()} | {source.name}


def _check_identity(source: Function, function: MachineFunction) -> None:
    wanted = (source.name, source.linkage, source.visibility, source.calls_setjmp)
    given = (function.name, function.linkage, function.visibility, function.calls_setjmp)
    if given != wanted:
        raise Breach("same-function", f"{given} should be {wanted}")
    if function.alignment < source.alignment:
        raise Breach("same-function", f"it should be aligned to {source.alignment} bytes")


def _check_registers(registers: RegisterFile) -> None:
    if [register.name for register in registers.registers] != x86.REGISTER_NAMES:
        raise Breach("x86-registers", "the registers are not those of the vocabulary")
    if len(registers.classes) != 2:
        raise Breach("x86-registers", "there must be a general and a floating class")
    for number, each in enumerate(registers.classes):
        for register in each.order:
            if register in _RESERVED or _class_of(register) != number:
                raise Breach("x86-registers", f"class {each.name} may not hold register {register}")


def _class_of(register: int) -> int:
    return x86.FLOATING if register >= x86.XMM0 else x86.GENERAL


def _check_instruction(
    function: MachineFunction, instruction: MachineInstruction, own: set[str]
) -> None:
    row = x86.OPCODES.get(instruction.opcode)
    if row is None:
        raise Breach("known-opcode", "no such opcode")
    if instruction.is_copy != (row.kind == "copy"):
        raise Breach("side-effects", "it is wrongly marked as a copy, or wrongly not")
    if instruction.is_copy:
        return
    if row.clobbers & ~instruction.clobbers:
        raise Breach("side-effects", "a clobber is missing")
    slots = sum([operand.constraint == "any" for operand in instruction.operands])
    if min(slots, instruction.memory_limit) > row.memory_limit:
        raise Breach("side-effects", f"at most {row.memory_limit} operands can be in memory")
    _check_fields(instruction, row)
    if ("{a}" in row.assembly) != (instruction.address is not None):
        raise Breach("address-form", "an address is missing, or has no use")
    in_address: list[int] = []
    if instruction.address is not None:
        _check_address(function, instruction.address, own)
        in_address = _address_operands(function, instruction.address, instruction.operands)
    for place in instruction.places:
        _check_address(function, place, own)
        if place.base != NONE or place.index != NONE:
            raise Breach("address-form", "a place uses an operand")
    _check_operands(function, instruction.operands, row, in_address)
    if "{s}" in row.assembly and "{s}@" not in row.assembly and instruction.symbol not in own:
        raise Breach("position-independent", f"{instruction.symbol} is called directly")


def _check_operands(
    function: MachineFunction, operands: list[Operand], row: x86.Opcode, in_address: list[int]
) -> None:
    if len(operands) < len(row.operands):
        raise Breach("operand-forms", f"it needs {len(row.operands)} operands")
    for index, operand in enumerate(operands):
        value = function.values[operand.value]
        if operand.constraint == "fixed" and operand.which in _RESERVED:
            raise Breach("x86-registers", f"operand {index} is in a reserved register")
        if index < len(row.operands):
            form = row.operands[index]
            is_right = (
                _meets(operand, form)
                and value.register_class == form.register_class
                and (operand.is_definition or value.width >= form.width)
            )
        elif index in in_address:
            is_right = True
        else:
            is_right = operand.constraint == "fixed" and row.kind in _OPEN_ENDED
        if not is_right:
            raise Breach("operand-forms", f"operand {index} does not suit the row")


def _meets(operand: Operand, form: x86.OperandForm) -> bool:
    if operand.is_definition != form.is_definition:
        return False
    if form.is_late and not form.is_definition and not operand.is_late:
        return False
    if form.constraint == "any":
        return True
    if form.constraint == "register":
        return operand.constraint != "any"
    return operand.constraint == form.constraint and operand.which == form.which


def _check_fields(instruction: MachineInstruction, row: x86.Opcode) -> None:
    assembly = row.assembly
    if "{i}" in assembly:
        limit = 1 << (row.immediate_bits - 1)
        if len(instruction.immediates) != 1 or not -limit <= instruction.immediates[0] < limit:
            raise Breach("opaque-fields", f"it needs one immediate of {row.immediate_bits} bits")
    if row.kind == "branch" or "{c}" in assembly:
        condition = instruction.condition
        is_for_branch = condition == "oe" or condition == "une"
        if condition not in x86.OPPOSITE_CONDITIONS or (is_for_branch and row.kind != "branch"):
            raise Breach("opaque-fields", f"it cannot take the condition '{condition}'")
    if ("{s}" in assembly or row.kind == "table") and not instruction.symbol:
        raise Breach("opaque-fields", "it needs a symbol")
    if f"{{p[{len(instruction.places)}]}}" in assembly:
        raise Breach("opaque-fields", "it needs more places")


def _check_address(function: MachineFunction, address: Address, own: set[str]) -> None:
    has_symbol = address.symbol != ""
    bases = [address.base != NONE, address.frame_object != NONE, address.is_outgoing, has_symbol]
    if sum(bases) > 1 or (has_symbol and address.index != NONE):
        raise Breach("address-form", "its address has parts that cannot go together")
    if address.scale not in (1, 2, 4, 8) or not -(1 << 31) <= address.displacement < 1 << 31:
        raise Breach("address-form", "its scale or displacement is out of range")
    if not NONE <= address.frame_object < len(function.frame_objects):
        raise Breach("address-form", f"there is no frame object {address.frame_object}")
    if address.is_outgoing and not 0 <= address.displacement <= function.outgoing_size:
        raise Breach("address-form", "its address is outside the space for arguments")
    if has_symbol and address.symbol not in own:
        raise Breach("position-independent", f"{address.symbol} is addressed directly")


def _address_operands(
    function: MachineFunction, address: Address, operands: list[Operand]
) -> list[int]:
    indices = [index for index in (address.base, address.index) if index != NONE]
    for index in indices:
        if (
            not 0 <= index < len(operands)
            or operands[index].is_definition
            or operands[index].constraint == "any"
            or function.values[operands[index].value].register_class != x86.GENERAL
        ):
            raise Breach("address-form", f"operand {index} is no use of a general register")
    return indices


def _check_control(block: MachineBlock, index: int, is_entry: bool) -> None:
    instruction = block.instructions[index]
    kind = x86.OPCODES[instruction.opcode].kind
    count = len(block.successors)
    if kind == "entry" and not (is_entry and index == 0):
        raise Breach("control-kinds", "an entry must come first")
    if (kind in _SUCCESSOR_COUNTS or kind == "table") != (index == len(block.instructions) - 1):
        raise Breach("control-kinds", "a block must be left by its last instruction, and no other")
    if _SUCCESSOR_COUNTS.get(kind, count) != count:
        raise Breach("control-kinds", f"it cannot have {count} successors")
    if kind == "table" and (count == 0 or set(instruction.immediates) != set(range(count))):
        raise Breach("control-kinds", "its entries do not match its successors")


def _check_frame(function: MachineFunction, registers: RegisterFile) -> None:
    reserved = x86.frame_registers(function)
    used = set(registers.classes[x86.GENERAL].order)
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.opcode == "alloca":
                _check_alloca(function, instruction)
            if reserved:
                operands = instruction.operands
                used.update([each.which for each in operands if each.constraint == "fixed"])
    for register in reserved:
        if register in used:
            raise Breach("frame", f"the frame needs {x86.REGISTER_NAMES[register]}")


def _check_alloca(function: MachineFunction, alloca: MachineInstruction) -> None:
    if not function.grows_stack:
        raise Breach("frame", "there is an alloca, but `grows_stack` is not set")
    if alloca.immediates[0] != -max(x86.STACK_ALIGNMENT, function.outgoing_alignment):
        raise Breach("frame", "an alloca does not keep the stack aligned")
    address = alloca.address
    start = address.displacement if address is not None and address.is_outgoing else NONE
    if start != function.outgoing_size or start % x86.STACK_ALIGNMENT:
        raise Breach("frame", "an alloca must start at the aligned end of the space for arguments")


def _check_calls(source: Function, function: MachineFunction) -> None:
    made = 0
    named: set[str] = set()
    # For each callee, the different sets of registers that its calls are given.
    given: dict[str, set[int]] = {}
    for block in function.blocks:
        for instruction in block.instructions:
            named.add(instruction.symbol)
            if instruction.address is not None:
                named.add(instruction.address.symbol)
            if x86.OPCODES[instruction.opcode].kind in ("call", "tail"):
                made += 1
                given.setdefault(instruction.symbol, set()).add(_fixed_uses(instruction))
    calls = [each for block in source.blocks for each in block.instructions if each.op == "call"]
    if made < len(calls):
        raise Breach("calls-kept", f"the IR has {len(calls)} calls, and the answer {made}")
    for call in calls:
        callee = source.constants.get(call.arguments[0])
        if callee is None or callee.kind != "global":
            continue
        if callee.symbol not in named:
            raise Breach("calls-kept", f"nothing calls {callee.symbol}")
        needed = _argument_registers(source, call)
        candidates = given.get(callee.symbol, set()) | given.get("", set())
        if all(needed & ~registers for registers in candidates):
            raise Breach("scalar-convention", f"a call of {callee.symbol} lacks a register")


def _fixed_uses(instruction: MachineInstruction) -> int:
    mask = 0
    for operand in instruction.operands:
        if operand.constraint == "fixed" and not operand.is_definition:
            mask |= 1 << operand.which
    return mask


def _argument_registers(source: Function, call: Instruction) -> int:
    """The registers of the scalars before the first aggregate, and %al."""
    signature = call.signature
    if signature is None:
        return 0
    mask = 0 if signature.fixed_count is None else 1 << x86.RAX
    if signature.result is not None and signature.result.aggregate is not None:
        return mask
    integers, sses = _INTEGER_ARGUMENTS[::-1], _SSE_ARGUMENTS[::-1]
    for passed, value in zip(signature.parameters, call.arguments[1:]):
        if passed.aggregate is not None:
            break
        free = sses if passed.type[0] == "f" else integers
        if passed.type != "f80" and free:
            register = free.pop()
            if not _is_undefined(source, value):
                mask |= 1 << register
    return mask


def _is_undefined(source: Function, value: int) -> bool:
    return value in source.constants and source.constants[value].kind == "undefined"


def _check_returns(source: Function, function: MachineFunction) -> None:
    result = source.signature.result
    if result is None or result.aggregate is not None:
        return
    for block in source.blocks:
        ending = block.terminator
        if ending.op == "return" and any(_is_undefined(source, each) for each in ending.arguments):
            return
    register = x86.XMM0 if result.type[0] == "f" else x86.RAX
    for number, each in enumerate(function.blocks):
        last = each.instructions[-1]
        if x86.OPCODES[last.opcode].kind != "return":
            continue
        if result.type == "f80":
            is_right = last.opcode == "return_x87"
        else:
            is_right = _fixed_uses(last) >> register & 1 == 1
        if not is_right:
            raise Breach("scalar-convention", f"b{number} does not return an {result.type}")
