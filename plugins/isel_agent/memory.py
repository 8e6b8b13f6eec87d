"""What an answer can name besides values: frame objects, literals, jump tables and symbols."""

from __future__ import annotations

import re
from collections.abc import Callable

from c89.contracts.breach import Breach
from c89.contracts.ir import Data, DataBytes, Function
from c89.contracts.machine import NONE, Address, FrameObject
from c89.plugins.isel_agent.question import aliases_of

NUMBER = r"-?(?:0x[0-9a-fA-F]{1,32}|[0-9]{1,39})"
VALUE = r"[v%][0-9]{1,9}"

_COUNT = "([0-9]{1,12})"
_ALIGNMENT = "([0-9]{1,9})"
_FRAME = re.compile(rf"(frame[0-9]+): size {_COUNT} align {_ALIGNMENT}(?: incoming {_COUNT})?")
_OUTGOING = re.compile(rf"outgoing: size {_COUNT}(?: align {_ALIGNMENT})?")
_LITERAL = re.compile(rf"(literal[0-9]+): size (1|2|4|8|16) bits ({NUMBER})")
_TERM = re.compile(rf"({VALUE})(?:\*([0-9]))?")
_TABLE = re.compile(r"table[0-9]{1,9}")
_BLOCK_HELPERS = ("memcpy", "memmove", "memset")


def parse_number(text: str) -> int:
    return int(text, 16 if "x" in text else 10)


class Memory:
    def __init__(self, source: Function) -> None:
        self.frame_objects: list[FrameObject] = []
        self.data: list[Data] = []
        self.outgoing_size = 0
        self.outgoing_alignment = 1
        self.symbols = {f"@{name}": name for name in _BLOCK_HELPERS}
        self.symbols.update({f"@{alias}": name for name, alias in aliases_of(source).items()})
        self._owner = source.name
        self._declared = {
            f"${number}": FrameObject(each.size, each.alignment)
            for number, each in enumerate(source.stack_objects)
        }
        self._numbers: dict[str, int] = {}

    def declare(self, line: str) -> bool:
        """Whether the line is a declaration."""
        if found := _FRAME.fullmatch(line):
            name, size, alignment, incoming = found.groups()
            self._require_new(name)
            self._declared[name] = FrameObject(int(size), int(alignment), int(incoming or NONE))
        elif found := _OUTGOING.fullmatch(line):
            self.outgoing_size, self.outgoing_alignment = int(found[1]), int(found[2] or 1)
        elif found := _LITERAL.fullmatch(line):
            name, length = found[1], int(found[2])
            self._require_new(name)
            content = (parse_number(found[3]) % 256**length).to_bytes(length, "little")
            symbol = self.symbols[name] = f".{self._owner}.{name}"
            self.data.append(
                Data(symbol, "internal", length, length, True, [DataBytes(0, content)])
            )
        return found is not None

    def symbol(self, word: str) -> str:
        if _TABLE.fullmatch(word):
            self.symbols[word] = f".{self._owner}.{word}"
        if word not in self.symbols:
            raise Breach("reference", f"`{word}` is not declared, nor a value, nor the IR's symbol")
        return self.symbols[word]

    def address(self, text: str, use: Callable[[str], int]) -> Address:
        """`use` makes an operand of a value, and gives its index."""
        address = Address()
        for term in filter(None, text.replace(" ", "").replace("-", "+-").split("+")):
            found = _TERM.fullmatch(term)
            has_base = address.base != NONE or address.frame_object != NONE or address.is_outgoing
            if re.fullmatch(NUMBER, term):
                address.displacement += parse_number(term)
            elif found and (found[2] or has_base) and address.index == NONE:
                address.index, address.scale = use(found[1]), int(found[2] or 1)
            elif has_base or address.symbol or (found and found[2]):
                raise Breach("address-form", f"[{text}] has too many parts")
            elif found:
                address.base = use(found[1])
            elif term == "outgoing":
                address.is_outgoing = True
            elif term in self._declared:
                address.frame_object = self._frame_object(term)
            else:
                address.symbol = self.symbol(term)
        return address

    def _frame_object(self, name: str) -> int:
        """One that is never named takes no room."""
        if name not in self._numbers:
            self._numbers[name] = len(self.frame_objects)
            self.frame_objects.append(self._declared[name])
        return self._numbers[name]

    def _require_new(self, name: str) -> None:
        if name in self._declared or name in self.symbols:
            raise Breach("single-definition", f"{name} is declared twice")
