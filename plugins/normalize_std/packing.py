"""`#pragma pack`, as gcc has it: a limit on the alignment of members, with a stack of limits."""

from __future__ import annotations

import re
from bisect import bisect
from typing import Final, final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.lex import Token

_ALIGNMENTS: Final = (0, 1, 2, 4, 8, 16)
_MALFORMED: Final = {
    "push": "malformed '#pragma pack(push[, id][, <n>])' - ignored",
    "pop": "malformed '#pragma pack(pop[, id])' - ignored",
}


@final
class Packing:
    """A pragma that is malformed draws a warning, and changes nothing."""

    def __init__(self, pragmas: tuple[Token, ...], host: Host) -> None:
        self._host = host
        # Each limit holds from the position at the same index.
        self._positions = [-1]
        self._limits = [0]
        self._saved: list[tuple[str, int]] = []
        for pragma in pragmas:
            words: list[str] = re.findall(r"[\w.]+|\S", pragma.text)[2:]
            if words[:1] == ["pack"]:
                message = "ISO C does not have '#pragma pack'"
                host.report(Diagnostic("extension", "pragma-pack", message, pragma.position))
                self._positions.append(pragma.position)
                self._limits.append(self._limits[-1])
                self._obey(words[1:])

    def at(self, position: int) -> int:
        """The limit that holds there, or 0."""
        return self._limits[bisect(self._positions, position) - 1]

    def _obey(self, words: list[str]) -> None:
        if words[:1] != ["("]:
            self._warn("missing '(' after '#pragma pack' - ignored")
            return
        end = words.index(")") if ")" in words else 0
        operands = words[1:end:2]
        is_list = end == 1 or (end > 0 and end % 2 == 0 and set(words[2:end:2]) <= {","})
        action = words[1] if len(words) > 1 and words[1].isidentifier() else ""
        if action and action not in _MALFORMED:
            self._warn(f"unknown action '{action}' for '#pragma pack' - ignored")
            return
        rest = operands[1:] if action else operands
        names = [word for word in rest if word.isidentifier()]
        numbers = [word for word in rest if not word.isidentifier()]
        fits = len(names) <= (1 if action else 0) and len(numbers) <= (0 if action == "pop" else 1)
        limit = _integer(numbers[0]) if numbers else 0
        if not is_list or not fits or limit < 0:
            self._warn(_MALFORMED.get(action, "malformed '#pragma pack' - ignored"))
            return
        if end < len(words) - 1:
            self._warn("junk at end of '#pragma pack'")
        if limit not in _ALIGNMENTS:
            self._warn(f"alignment must be a small power of two, not {limit}")
        elif action == "pop":
            self._pop("".join(names))
        else:
            if action == "push":
                self._saved.append(("".join(names), self._limits[-1]))
            if numbers or not action:
                self._limits[-1] = limit

    def _pop(self, name: str) -> None:
        if not self._saved:
            self._warn("'#pragma pack (pop)' encountered without matching '#pragma pack (push)'")
            return
        index = len(self._saved) - 1
        while name and index >= 0 and self._saved[index][0] != name:
            index -= 1
        if index < 0:
            self._warn(
                f"'#pragma pack(pop, {name})' encountered without matching"
                f" '#pragma pack(push, {name})'"
            )
        self._limits[-1] = self._saved[index][1]
        del self._saved[index:]

    def _warn(self, message: str) -> None:
        self._host.report(Diagnostic("warning", "pragmas", message, self._positions[-1]))


def _integer(word: str) -> int:
    """The value of an integer constant of modest length, or -1."""
    digits = word.rstrip("uUlL")
    if not re.fullmatch(r"0[xX][0-9a-fA-F]{1,16}|0[0-7]{0,22}|[1-9][0-9]{0,19}", digits):
        return -1
    return int(digits, 16 if digits[1:2] in ("x", "X") else 8 if digits[0] == "0" else 10)
