"""A few lines of the allocated code, as `--emit=regalloc` has them, with notes under some."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.checkers.regalloc.steps import Step

_INDENT: Final = 7


@final
class Mark:
    """A `note` under the part of a step's line that `pattern` finds, or else under all of it."""

    def __init__(self, step: Step, pattern: str, note: str) -> None:
        self.step = step
        self.pattern = pattern
        self.note = note


def excerpt(text: str, steps: list[list[Step]], marks: list[Mark]) -> list[str]:
    """Of a function's `text`, each marked line and its neighbours. The last mark is the fault."""
    lines = text.splitlines()
    headings = [number for number, line in enumerate(lines) if re.match(r"b\d", line)]
    shown: list[str] = []
    for block in sorted({mark.step.block for mark in marks}):
        start = headings[block]
        shown.append(" " * _INDENT + lines[start])
        shown.extend(_block_excerpt(lines[start + 1 :], steps[block], marks))
    return shown


def _block_excerpt(lines: list[str], steps: list[Step], marks: list[Mark]) -> list[str]:
    marked = [[mark for mark in marks if mark.step.is_same(step)] for step in steps]
    shown: list[str] = []
    is_skipping = False
    for number, step in enumerate(steps):
        if not any(marked[max(number - 1, 0) : number + 2]):
            if not is_skipping:
                shown.append(" " * _INDENT + "  ...")
            is_skipping = True
            continue
        is_skipping = False
        arrow = ">" if marks[-1] in marked[number] else ""
        index = str(step.index) if step.moves is None else ""
        shown.append(arrow.rjust(2) + index.rjust(_INDENT - 2) + lines[number])
        for mark in marked[number]:
            shown.append(" " * _INDENT + _underline(lines[number], mark))
    return shown


def _underline(line: str, mark: Mark) -> str:
    start, end = len(line) - len(line.lstrip()), len(line)
    found = re.search(mark.pattern, line) if mark.pattern else None
    if found is not None:
        start, end = found.span()
    return f"{' ' * start}{'^' * (end - start)} {mark.note}".rstrip()
