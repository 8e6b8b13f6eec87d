"""Lays out S-expressions: a list stays on one line if it fits, and is indented if not."""

from __future__ import annotations

from typing import Final, TypeAlias

Form: TypeAlias = "str | list[Form]"

_WIDTH: Final = 100
# Without a limit, the text of a long chain would be quadratic in its length.
_DEEPEST_INDENT: Final = 60


def lay_out(form: Form) -> str:
    lines: list[str] = []
    _write(form, 0, 0, lines)
    return "\n".join(lines) + "\n"


def _write(form: Form, indent: int, closers: int, lines: list[str]) -> None:
    """Write `form`, and after it the `closers` parentheses of the lists that it ends."""
    margin = " " * min(indent, _DEEPEST_INDENT)
    if isinstance(form, str) or len(form) < 2 or _room_after(form, _WIDTH - len(margin)) >= 0:
        lines.append(margin + _flat(form) + ")" * closers)
        return
    lines.append(f"{margin}({_flat(form[0])}")
    follows_atom = True
    for item in form[1:-1]:
        if follows_atom and isinstance(item, str) and len(lines[-1]) + len(item) < _WIDTH:
            lines[-1] += " " + item
        else:
            _write(item, indent + 2, 0, lines)
        follows_atom = isinstance(item, str)
    _write(form[-1], indent + 2, closers + 1, lines)


def _room_after(form: Form, room: int) -> int:
    """The columns left once `form` is written flat. It stops counting below zero."""
    if isinstance(form, str):
        return room - len(form)
    room -= 1
    for item in form:
        if room < 0:
            break
        room = _room_after(item, room) - 1
    return room


def _flat(form: Form) -> str:
    if isinstance(form, str):
        return form
    return "(" + " ".join([_flat(item) for item in form]) + ")"
