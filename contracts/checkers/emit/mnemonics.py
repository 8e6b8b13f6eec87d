"""The few kinds of instruction that the checker tells apart."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.checkers.emit.statements import Statement

CALLS: Final = ("call", "callq")
JUMPS: Final = ("jmp", "jmpq")
RETURNS: Final = ("ret", "retq")
PUSHES: Final = ("push", "pushq")
POPS: Final = ("pop", "popq")
MOVES: Final = ("mov", "movq")
LEAVES: Final = ("leave", "leaveq")

_CALLEE_SAVED: Final = re.compile(r"%(?:[re]?(bx|bp)l?|(b)[lh]|r(1[2-5])[dwb]?)\b")


def jump_targets(code: list[Statement]) -> set[str]:
    """The labels inside a function. A jump to the first, its name, is a call."""
    return {as_target(statement) for statement in code[1:] if statement.word == ":"}


def as_target(label: Statement) -> str:
    """How a jump from above names a label."""
    return label.rest + "f" if label.rest.isdigit() else label.rest


def is_exit(statement: Statement, labels: set[str]) -> bool:
    """Whether it returns, or jumps to another function by name."""
    if statement.word not in JUMPS:
        return statement.word in RETURNS
    return statement.rest not in labels and statement.rest[:1] not in "*0123456789"


def callee_saved_in(statement: Statement) -> list[str]:
    """The callee-saved registers that it names, each by its full name."""
    found = _CALLEE_SAVED.findall(statement.rest)
    return ["%r" + ("bx" if byte else legacy or number) for legacy, byte, number in found]


def is_save(statement: Statement, register: str) -> bool:
    is_store = statement.word in MOVES and statement.rest.endswith(")")
    return statement.rest.startswith(register) and (is_store or statement.word in PUSHES)
