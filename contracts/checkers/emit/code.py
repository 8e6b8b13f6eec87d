"""What can be seen in a function's instructions without knowing what they compute."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.emit.line_table import check_lines
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.mnemonics import (
    CALLS,
    JUMPS,
    LEAVES,
    MOVES,
    POPS,
    RETURNS,
    callee_saved_in,
    is_exit,
    is_save,
    jump_targets,
)
from c89.contracts.checkers.emit.objects import check_start, find_label, names_in, spellings
from c89.contracts.checkers.emit.stack import check_stack
from c89.contracts.checkers.emit.statements import Statement
from c89.contracts.emit import EmitRequest
from c89.contracts.machine import MachineFunction
from c89.contracts.x86 import OPCODES

_ENDINGS: Final = [*CALLS, *JUMPS, *RETURNS, "ud2"]


def check_code(listing: Listing, request: EmitRequest) -> None:
    functions = [allocated.function for allocated in request.functions]
    starts: list[tuple[int, int]] = []
    for index, function in enumerate(functions):
        label = find_label(listing, function.name)
        if label is not None:
            check_start(label, function)
            starts.append((label.position, index))
    starts.sort()
    ends = [start for start, _ in starts[1:]] + [len(listing.code)]
    for (start, index), end in zip(starts, ends):
        code = listing.code[start:end]
        _check_calls(functions[index], code)
        _check_saved_registers(functions[index].name, code)
        check_stack(code)
        if request.target.debug_directory is not None and request.files:
            check_lines(listing, functions[index], code, request.files)


def _check_calls(function: MachineFunction, code: list[Statement]) -> None:
    instructions = [statement for statement in code if statement.word != ":"]
    if not instructions or instructions[-1].word not in _ENDINGS:
        raise Breach("calls", f"{function.name} runs off its end")
    leaving = [each for each in instructions if each.word in CALLS or each.word[0] == "j"]
    named = {name for statement in leaving for name in names_in(statement)}
    has_indirect = any(statement.rest.startswith("*") for statement in leaving)
    labels = jump_targets(code)
    can_return = any(is_exit(each, labels) for each in instructions)
    for block in function.blocks:
        for instruction in block.instructions:
            row = OPCODES.get(instruction.opcode)
            symbol = instruction.symbol
            if row is not None and row.kind == "return" and not can_return:
                raise Breach("calls", f"{function.name} never returns")
            is_made = not named.isdisjoint(spellings(symbol)) if symbol else has_indirect
            if row is not None and row.kind in ("call", "tail") and not is_made:
                raise Breach("calls", f"{function.name} does not call {symbol or 'by pointer'}")


def _check_saved_registers(name: str, code: list[Statement]) -> None:
    saved: set[str] = set()
    restored: set[str] = set()
    labels = jump_targets(code)
    returns = False
    for statement in code:
        word, rest = statement.word, statement.rest
        returns = returns or is_exit(statement, labels)
        if word in LEAVES:
            restored.add("%rbp")
        for register in callee_saved_in(statement):
            if register in saved:
                is_load = word in MOVES and "(" in rest and rest.endswith(register)
                if is_load or (word in POPS and rest == register):
                    restored.add(register)
            elif is_save(statement, register):
                saved.add(register)
            else:
                raise statement.breach("saved-registers", f"{register} has not been saved")
    if returns and saved - restored:
        raise Breach("saved-registers", f"{name} does not restore {min(saved - restored)}")
