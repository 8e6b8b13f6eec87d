"""What `#pragma pack` asks for at each position. One that fits none of its forms asks nothing."""

from __future__ import annotations

import re
from bisect import bisect
from typing import Final, final

from c89.contracts.lex import Token

_NAME: Final = r",(?P<name>[A-Za-z_]\w*)"
_NUMBER: Final = r"(?P<number>0[xX]0*(?:[01248]|10)|0+(?:[124]|[12]0)?|[1248]|16)[uUlL]*"
_FORMS: Final = (
    ("set", rf"(?:{_NUMBER})?"),
    ("push", rf"push(?:{_NAME})?(?:,{_NUMBER})?"),
    ("push", rf"push,{_NUMBER}{_NAME}"),
    ("pop", rf"pop(?:{_NAME})?"),
)


@final
class Packs:
    def __init__(self, pragmas: tuple[Token, ...]) -> None:
        self._positions = [pragma.position for pragma in pragmas]
        self._values = [0]
        # The last entry is in force.
        self._stack = [("", 0)]
        for pragma in pragmas:
            text = re.sub(r"\s*([(),])\s*", r"\1", pragma.text)
            for action, form in _FORMS:
                match = re.match(rf"#\s*pragma\s+pack\({form}\)", text)
                if match is not None:
                    self._apply(action, match.groupdict().get("name") or "", _value(match))
                    break
            self._values.append(self._stack[-1][1])

    def at(self, position: int) -> int:
        return self._values[bisect(self._positions, position)]

    def _apply(self, action: str, name: str, value: int | None) -> None:
        stack = self._stack
        if action == "set":
            stack[-1] = (stack[-1][0], value or 0)
        elif action == "push":
            stack.append((name, stack[-1][1] if value is None else value))
        elif len(stack) > 1:
            if name and any(entry[0] == name for entry in stack):
                while stack[-1][0] != name:
                    stack.pop()
            stack.pop()


def _value(match: re.Match[str]) -> int | None:
    digits = match.groupdict().get("number")
    if digits is None:
        return None
    return int(digits, 16 if "x" in digits.lower() else 8 if digits[0] == "0" else 10)
