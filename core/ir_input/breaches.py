"""Says what the IR's checker found in the terms of the text: its lines, labels and names."""

from __future__ import annotations

import re

from c89.contracts.breach import Breach
from c89.contracts.checkers.ir_function import FunctionChecker
from c89.contracts.ir import Function
from c89.contracts.text.ir_layout import FunctionLayout, ModuleText

_BLOCK_LIST = re.compile(r"(?<=blocks )\[([\d, ]*)\]|(?<=predecessors are )\[([\d, ]*)\]")
_NUMBERED = re.compile(r"\bvalue (\d+)|\bb(\d+)\b")


def explain(breach: Breach, read: ModuleText) -> list[tuple[int, str]]:
    """Lines and messages: the first fault of each function, or else the module's `breach`."""
    pairs = zip(read.module.functions, read.functions)
    faults = [fault for each in pairs if (fault := _in_function(*each)) is not None]
    return faults or [(_line_of_definition(breach, read), _message(breach.rule, breach.detail))]


def _message(rule: str, detail: str) -> str:
    return f"{detail} (rule '{rule}')"


def _in_function(function: Function, layout: FunctionLayout) -> tuple[int, str] | None:
    checker = FunctionChecker(function)
    try:
        checker.check()
    except Breach as breach:
        detail = breach.detail.removeprefix(f"@{function.name}").partition(": ")[2]
        return _line_reached(checker, breach, layout), _message(breach.rule, _named(detail, layout))
    return None


def _line_reached(checker: FunctionChecker, breach: Breach, layout: FunctionLayout) -> int:
    if checker.block < 0:
        slot = re.search(r": \$(\d+) has size", breach.detail)
        return layout.line if slot is None else layout.stack_objects[int(slot[1])]
    lines = layout.blocks[checker.block]
    if checker.step >= 0 or breach.rule == "edges":
        return lines.steps[checker.step]
    if breach.rule != "reachable":
        for phi, line in zip(checker.function.blocks[checker.block].phis, lines.phis):
            try:
                checker.check_phi(phi)
            except Breach:
                return line
    return lines.line


def _named(detail: str, layout: FunctionLayout) -> str:
    def blocks(match: re.Match[str]) -> str:
        return re.sub(r"\d+", r"b\g<0>", match[0])

    def name(match: re.Match[str]) -> str:
        if match[2] is not None:
            return layout.blocks[int(match[2])].label
        known = layout.names.get(int(match[1]))
        return "a constant" if known is None else f"%{known}"

    return _NUMBERED.sub(name, _BLOCK_LIST.sub(blocks, detail))


def _line_of_definition(breach: Breach, read: ModuleText) -> int:
    """A module's breach starts with a definition's name. Of two so named, this is the later."""
    module = read.module
    lines = [(each.name, layout.line) for each, layout in zip(module.functions, read.functions)]
    lines += [(each.name, line) for each, line in zip(module.data, read.data_lines)]
    return max(
        (
            line
            for name, line in lines
            if breach.detail.startswith((f"@{name} ", f"@{name}:", f"'{name}' "))
        ),
        default=1,
    )
