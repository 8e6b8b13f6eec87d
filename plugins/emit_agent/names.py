"""The names that the model sees, and those that the assembler gets.

The compiler's own symbols, such as those of strings, are numbered through the unit. The model sees
`.LS0`, `.LS1` and so on, so an edit elsewhere leaves its question as it was. Any other `.L` label
gets a prefix, since all the parts end up in one file.
"""

from __future__ import annotations

import re

from c89.contracts.base import ByteText

_STRING_OR_LABEL = re.compile(r'"(?:[^"\\]++|\\.)*+"|(?<![\w.])\.L[\w.$]*', re.ASCII)
_DOTTED = re.compile(r"(?<![\w.])\.[\w.$]*\w", re.ASCII)
_ESCAPES = {
    byte: f"\\{byte:03o}" for byte in range(256) if not 32 <= byte < 127 or chr(byte) in '"\\'
}


def quote(text: ByteText) -> str:
    return f'"{text.translate(_ESCAPES)}"'


class Names:
    """Those of one piece. `owner` is a symbol that no other piece defines."""

    def __init__(self, owner: str) -> None:
        self._prefix = f".LB{owner}."
        self.aliases: dict[str, str] = {}

    def shown(self, symbol: str) -> str:
        if symbol.startswith("."):
            return self.aliases.setdefault(symbol, f".LS{len(self.aliases)}")
        return f'"{symbol}"' if symbol.startswith("$") else symbol

    def for_assembler(self, assembly: str) -> str:
        # The default spells them so too, and under --fallback it may write some of the parts.
        spelled = {alias: f".L{symbol}" for symbol, alias in self.aliases.items()}

        def rename(found: re.Match[str]) -> str:
            word = found[0]
            return word if word[0] == '"' else spelled.get(word, self._prefix + word[2:])

        return _STRING_OR_LABEL.sub(rename, assembly)

    def for_model(self, complaint: str) -> str:
        def rename(found: re.Match[str]) -> str:
            return self.aliases.get(found[0].removeprefix(".L"), found[0])

        return _DOTTED.sub(rename, complaint).replace(self._prefix, ".L")
