"""What can be seen in a function's instructions without knowing what they compute."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.objects import find_label, names_in, spellings
from c89.contracts.checkers.emit.statements import Statement, parse_integer
from c89.contracts.machine import MachineFunction
from c89.contracts.x86 import OPCODES

_CALLEE_SAVED: Final = re.compile(r"%(?:[re]?(bx|bp)l?|(b)[lh]|r(1[2-5])[dwb]?)\b")
_CALLS: Final = ("call", "callq")
_JUMPS: Final = ("jmp", "jmpq")
_RETURNS: Final = ("ret", "retq")
_ENDINGS: Final = [*_CALLS, *_JUMPS, *_RETURNS, "ud2"]
_PUSHES: Final = ("push", "pushq")
_POPS: Final = ("pop", "popq")
_MOVES: Final = ("mov", "movq")
_LEAVES: Final = ("leave", "leaveq")


def check_code(listing: Listing, functions: list[MachineFunction]) -> None:
    starts: list[tuple[int, int]] = []
    for index, function in enumerate(functions):
        label = find_label(listing, function.name)
        if label is not None:
            if label.section != ".text":
                raise Breach("sections", f"{function.name} cannot be in {label.section}")
            starts.append((label.position, index))
    starts.sort()
    ends = [start for start, _ in starts[1:]] + [len(listing.code)]
    for (start, index), end in zip(starts, ends):
        code = listing.code[start:end]
        _check_calls(functions[index], code)
        _check_saved_registers(functions[index].name, code)
        _check_stack(code)


def _check_calls(function: MachineFunction, code: list[Statement]) -> None:
    instructions = [statement for statement in code if statement.word != ":"]
    if not instructions or instructions[-1].word not in _ENDINGS:
        raise Breach("calls", f"{function.name} runs off its end")
    leaving = [each for each in instructions if each.word in _CALLS or each.word[0] == "j"]
    named = {name for statement in leaving for name in names_in(statement)}
    has_indirect = any(statement.rest.startswith("*") for statement in leaving)
    labels = _jump_targets(code)
    can_return = any(_is_exit(each, labels) for each in instructions)
    for block in function.blocks:
        for instruction in block.instructions:
            row = OPCODES.get(instruction.opcode)
            symbol = instruction.symbol
            if row is not None and row.kind == "return" and not can_return:
                raise Breach("calls", f"{function.name} never returns")
            is_made = not named.isdisjoint(spellings(symbol)) if symbol else has_indirect
            if row is not None and row.kind in ("call", "tail") and not is_made:
                raise Breach("calls", f"{function.name} does not call {symbol or 'by pointer'}")


def _jump_targets(code: list[Statement]) -> set[str]:
    """The labels inside a function. A jump to the first, its name, is a call."""
    return {_as_target(statement) for statement in code[1:] if statement.word == ":"}


def _is_exit(statement: Statement, labels: set[str]) -> bool:
    """Whether it returns, or jumps to another function by name."""
    if statement.word not in _JUMPS:
        return statement.word in _RETURNS
    return statement.rest not in labels and statement.rest[:1] not in "*0123456789"


def _as_target(label: Statement) -> str:
    """How a jump from above names a label."""
    return label.rest + "f" if label.rest.isdigit() else label.rest


def _check_saved_registers(name: str, code: list[Statement]) -> None:
    saved: set[str] = set()
    restored: set[str] = set()
    labels = _jump_targets(code)
    returns = False
    for statement in code:
        word, rest = statement.word, statement.rest
        returns = returns or _is_exit(statement, labels)
        if word in _LEAVES:
            restored.add("%rbp")
        for legacy, byte, number in _CALLEE_SAVED.findall(rest):
            register = "%r" + ("bx" if byte else legacy or number)
            if register in saved:
                is_load = word in _MOVES and "(" in rest and rest.endswith(register)
                if is_load or (word in _POPS and rest == register):
                    restored.add(register)
            elif rest.startswith(register) and (word in _PUSHES or _is_store(statement)):
                saved.add(register)
            else:
                raise statement.breach("saved-registers", f"{register} has not been saved")
    if returns and saved - restored:
        raise Breach("saved-registers", f"{name} does not restore {min(saved - restored)}")


def _is_store(statement: Statement) -> bool:
    return statement.word in _MOVES and statement.rest.endswith(")")


def _check_stack(code: list[Statement]) -> None:
    """Follows the bytes pushed since the entry, forwards, for as long as they are known."""
    depth: int | None = 0
    at_label: dict[str, int] = {}
    labels = _jump_targets(code)
    for statement in code:
        word = statement.word
        rest = _as_target(statement) if word == ":" else statement.rest
        if (word == ":" or word[0] == "j") and rest in labels:
            if depth is not None and at_label.setdefault(rest, depth) != depth:
                raise statement.breach("stack", f"paths reach {rest} with different stacks")
            if word == ":":
                depth = at_label.pop(rest, None) if rest[0].isdigit() else at_label.get(rest)
        if depth is None:
            continue
        if word in _CALLS and depth % 16 != 8:
            raise statement.breach("stack", "the stack is not aligned to 16 bytes")
        if depth != 0 and _is_exit(statement, labels):
            raise statement.breach("stack", f"{depth} bytes are left on the stack")
        depth = _depth_after(statement, depth)


def _depth_after(statement: Statement, depth: int) -> int | None:
    word = statement.word
    if word in _PUSHES or word in _POPS:
        return depth + (8 if word in _PUSHES else -8)
    if word in _RETURNS or word in _JUMPS or word in _LEAVES or word == "ud2":
        return None
    if not statement.rest.endswith("%rsp") or word.startswith(("test", "cmp")):
        return depth
    step = parse_integer(statement.arguments()[0].removeprefix("$"))
    if step is None or word not in ("sub", "subq", "add", "addq"):
        return None
    return depth + (step if word.startswith("sub") else -step)
