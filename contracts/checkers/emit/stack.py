"""Follows the stack and frame pointers through a function, and holds the unwinder's rules to them.

The walk goes forwards, and once more if a jump backwards was the first to reach some label.
Distances are in bytes below the stack pointer at the entry.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.checkers.emit.mnemonics import (
    CALLS,
    JUMPS,
    LEAVES,
    MOVES,
    POPS,
    PUSHES,
    RETURNS,
    as_target,
    callee_saved_in,
    is_exit,
    is_save,
    jump_targets,
)
from c89.contracts.checkers.emit.statements import Statement, parse_integer

_RETURN_ADDRESS: Final = 8
_DWARF_REGISTERS: Final = {"3": "%rbx", "6": "%rbp", "7": "%rsp"}
_DWARF_REGISTERS.update({str(number): f"%r{number}" for number in range(12, 16)})


@final
class _Pointers:
    """Where %rsp and %rbp point, if that is known."""

    def __init__(self, stack: int | None, frame: int | None) -> None:
        self.stack = stack
        self.frame = frame


@final
class _Rules:
    """The caller's frame starts at `register` plus `offset`, and `saved` count from there."""

    def __init__(self, register: str, offset: int, saved: dict[str, int]) -> None:
        self.register = register
        self.offset = offset
        self.saved = saved


def check_stack(code: list[Statement]) -> None:
    at_label: dict[str, _Pointers] = {}
    if not _walk(code, at_label).isdisjoint(at_label):
        _walk(code, at_label)


def _walk(code: list[Statement], at_label: dict[str, _Pointers]) -> set[str]:
    """Returns the labels at which nothing was known."""
    skipped: set[str] = set()
    pointers: _Pointers | None = _Pointers(0, None)
    labels = jump_targets(code)
    unwinder = _Unwinder()
    for statement in code:
        word = statement.word
        rest = as_target(statement) if word == ":" else statement.rest
        if (word == ":" or word[0] == "j") and rest in labels:
            if pointers is not None:
                at_label[rest] = _meet(statement, rest, at_label.get(rest, pointers), pointers)
            if word == ":":
                pointers = at_label.pop(rest, None) if rest[0].isdigit() else at_label.get(rest)
                if pointers is None:
                    skipped.add(rest)
        for directive in statement.preamble:
            unwinder.follow(directive)
        if pointers is None or word == ":":
            continue
        depth = pointers.stack
        if depth is not None and word in CALLS and depth % 16 != 8:
            raise statement.breach("stack", "the stack is not aligned to 16 bytes")
        if depth and is_exit(statement, labels):
            raise statement.breach("stack", f"{depth} bytes are left on the stack")
        unwinder.check(statement, pointers)
        pointers = _step(statement, pointers)
    return skipped


def _meet(statement: Statement, label: str, one: _Pointers, other: _Pointers) -> _Pointers:
    if one.stack is None or other.stack is None:
        return _Pointers(None, one.frame)
    if one.stack != other.stack:
        raise statement.breach("stack", f"paths reach {label} with different stacks")
    return one


def _step(statement: Statement, before: _Pointers) -> _Pointers | None:
    word, rest = statement.word, statement.rest
    stack, frame = before.stack, before.frame
    if word in RETURNS or word in JUMPS or word == "ud2":
        return None
    if word in LEAVES:
        return _Pointers(_plus(frame, -8), None)
    if word in PUSHES:
        return _Pointers(_plus(stack, 8), frame)
    if word in POPS:
        return _Pointers(_plus(stack, -8), None if rest == "%rbp" else frame)
    if not rest.endswith(("%rsp", "%rbp")) or word.startswith(("test", "cmp")):
        return before
    source = statement.arguments()[0]
    if rest.endswith("%rbp"):
        return _Pointers(stack, stack if word in MOVES and source == "%rsp" else None)
    if word in MOVES and source == "%rbp":
        return _Pointers(frame, frame)
    if word in ("lea", "leaq") and source.endswith("(%rbp)"):
        rise = parse_integer(source.removesuffix("(%rbp)") or "0")
        return _Pointers(None if rise is None else _plus(frame, -rise), frame)
    step = parse_integer(source.removeprefix("$"))
    if step is None or word not in ("sub", "subq", "add", "addq"):
        return _Pointers(None, frame)
    return _Pointers(_plus(stack, step if word.startswith("sub") else -step), frame)


def _plus(distance: int | None, step: int) -> int | None:
    return None if distance is None else distance + step


@final
class _Unwinder:
    """Runs the `.cfi_` directives. Outside a procedure of theirs there is nothing to check."""

    def __init__(self) -> None:
        self._rules: _Rules | None = None
        self._remembered: list[_Rules] = []
        self._pushed: dict[str, int] = {}

    def follow(self, directive: Statement) -> None:
        word, rules = directive.word, self._rules
        if word == ".cfi_startproc":
            self._rules = _Rules("%rsp", _RETURN_ADDRESS, {})
        elif rules is None or word == ".cfi_endproc":
            self._rules = None
        elif word == ".cfi_remember_state":
            self._remembered.append(_Rules(rules.register, rules.offset, dict(rules.saved)))
        elif word == ".cfi_restore_state":
            if not self._remembered:
                raise directive.breach("unwinding", "no state has been remembered")
            self._rules = self._remembered.pop()
        else:
            _change(rules, directive)

    def check(self, instruction: Statement, pointers: _Pointers) -> None:
        rules = self._rules
        if rules is None:
            return
        known = {"%rsp": pointers.stack, "%rbp": pointers.frame}
        if rules.register in known and known[rules.register] != rules.offset - _RETURN_ADDRESS:
            raise instruction.breach(
                "unwinding", f"the caller's frame is not at {rules.offset}({rules.register})"
            )
        for register in callee_saved_in(instruction):
            if register in rules.saved:
                if rules.saved[register] != self._pushed.get(register, rules.saved[register]):
                    raise instruction.breach("unwinding", f"{register} was saved elsewhere")
            elif not is_save(instruction, register):
                raise instruction.breach("unwinding", f"no rule says where {register} was saved")
            if instruction.word in PUSHES and pointers.stack is not None:
                self._pushed.setdefault(register, -pointers.stack - 8 - _RETURN_ADDRESS)


def _change(rules: _Rules, directive: Statement) -> None:
    word, arguments = directive.word, directive.arguments() or [""]
    register = _DWARF_REGISTERS.get(arguments[0], "%" + arguments[0].removeprefix("%"))
    number = parse_integer(arguments[-1]) or 0
    if word in (".cfi_def_cfa", ".cfi_def_cfa_register"):
        rules.register = register
    if word in (".cfi_def_cfa", ".cfi_def_cfa_offset"):
        rules.offset = number
    elif word == ".cfi_adjust_cfa_offset":
        rules.offset += number
    elif word == ".cfi_offset":
        rules.saved[register] = number
    elif word == ".cfi_rel_offset":
        rules.saved[register] = number - rules.offset
    elif word == ".cfi_restore":
        rules.saved.pop(register, None)
