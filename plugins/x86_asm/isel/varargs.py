"""`va_start` and `va_arg`: section 3.5.7 of the System V AMD64 ABI.

`va_arg` has no branch. It works out the argument's address both in the register save area and on
the stack, and chooses with conditional moves.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import NO_VALUE, Instruction, Passed
from c89.contracts.machine import NONE, Address
from c89.plugins.x86_asm.isel.abi import (
    Class,
    classify,
    is_passed_in_memory,
    round_up,
    size_of,
    stack_alignment,
)
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.builder import Builder, displaced
from c89.plugins.x86_asm.isel.calls import Entry
from c89.plugins.x86_asm.isel.conditions import Test
from c89.plugins.x86_asm.isel.memory import copy_block, load
from c89.plugins.x86_asm.isel.selector import Selector

_GP_OFFSET: Final = 0
_FP_OFFSET: Final = 4
_OVERFLOW_AREA: Final = 8
_SAVE_AREA: Final = 16

# For each class: its field in the va_list, the size of a saved register, and where they end.
_BANKS: Final[list[tuple[Class, int, int, int]]] = [
    ("integer", _GP_OFFSET, 8, 48),
    ("sse", _FP_OFFSET, 16, 176),
]


def select_va_start(selector: Selector, entry: Entry, instruction: Instruction) -> None:
    out = selector.out
    named = entry.convention
    va_list = match_address(selector, instruction.arguments[0])
    out.add("mov32.mi", [], 8 * named.integer_count, displaced(va_list, _GP_OFFSET))
    out.add("mov32.mi", [], 48 + 16 * named.sse_count, displaced(va_list, _FP_OFFSET))
    unnamed = out.new_frame_object(0, 8, named.stack_size)
    for field, frame_object in ((_OVERFLOW_AREA, unnamed), (_SAVE_AREA, entry.save_area)):
        pointer = out.pointer_to(Address(frame_object=frame_object))
        out.add("mov64.mr", [pointer], None, displaced(va_list, field))


def select_va_arg(selector: Selector, instruction: Instruction) -> None:
    out = selector.out
    signature = instruction.signature
    assert signature is not None and signature.result is not None
    passed = signature.result
    size = size_of(passed)
    if size == 0:
        return
    va_list = match_address(selector, instruction.arguments[0])
    classes = classify(passed)
    overflow = out.compute("load64", [], None, displaced(va_list, _OVERFLOW_AREA))
    on_stack, after = _step_over(out, overflow, passed)
    if is_passed_in_memory(classes) or classes.count("none") == len(classes):
        sources = [(0, size, on_stack)]
    else:
        fits, offsets = _take_registers(out, va_list, classes)
        after = _choose(out, fits, overflow, after)
        area = out.compute("load64", [], None, displaced(va_list, _SAVE_AREA))
        sources = []
        for index, offset in enumerate(offsets):
            if offset != NONE:
                saved = out.pointer_to(Address(area, offset))
                pushed = out.pointer_to(Address(on_stack, displacement=8 * index))
                sources.append(
                    (8 * index, min(8, size - 8 * index), _choose(out, fits, saved, pushed))
                )
    out.add("mov64.mr", [after], None, displaced(va_list, _OVERFLOW_AREA))
    if passed.aggregate is not None:
        destination = match_address(selector, instruction.arguments[1])
        for start, length, source in sources:
            copy_block(out, displaced(destination, start), Address(source), length)
    elif instruction.result != NO_VALUE:
        load(selector, instruction.result, passed.type, Address(sources[0][2]))


def _step_over(out: Builder, overflow: int, passed: Passed) -> tuple[int, int]:
    """Where the argument starts and ends, if it is on the stack."""
    alignment = stack_alignment(passed)
    start = overflow
    if alignment > 8:
        start = out.pointer_to(Address(overflow, displacement=alignment - 1))
        start = out.compute("and64.ri", [start], -alignment)
    return start, out.compute("add64.rr", [out.integer(round_up(size_of(passed), 8)), start])


def _take_registers(out: Builder, va_list: Address, classes: list[Class]) -> tuple[Test, list[int]]:
    """Count off the registers, if there are enough.

    Returns the test for that, and each eightbyte's offset in the save area.
    """
    offsets = [NONE] * len(classes)
    updates: list[tuple[Address, int, int]] = []
    # Negative if some bank has too few.
    spare = NONE
    for bank, field, step, end in _BANKS:
        if bank not in classes:
            continue
        address = displaced(va_list, field)
        old = new = out.compute("zext32.rm", [], None, address)
        for index, each in enumerate(classes):
            if each == bank:
                offsets[index] = new
                new = out.pointer_to(Address(new, displacement=step))
        updates.append((address, old, new))
        left = out.compute("sub64.rr", [out.integer(end), new])
        spare = left if spare == NONE else out.compute("or64.rr", [spare, left])
    fits = Test("zero64", "ge", [spare])
    for address, old, new in updates:
        out.add("mov32.mr", [_choose(out, fits, new, old)], None, address)
    return fits, offsets


def _choose(out: Builder, test: Test, if_true: int, if_false: int) -> int:
    result = out.new_value("i64")
    test.add_to(out, "select", [result, if_false, if_true])
    return result
