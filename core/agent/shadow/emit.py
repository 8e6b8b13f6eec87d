"""Two texts of the same functions, whatever their labels, comments, spacing and directives.

The checker has held the data to the request already. Another layout of the frame is no difference,
but nothing shows that its objects keep apart, so the comparison is then incomplete.
"""

from __future__ import annotations

import re

from c89.contracts import x86
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.objects import find_label
from c89.contracts.checkers.emit.statements import NAME, Statement, parse_integer
from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.machine import MachineFunction
from c89.core.agent.shadow import Comparison
from c89.core.agent.shadow.shapes import Step, compare_steps

_TOKEN = re.compile(
    rf"(?P<offset>-?\w*)\((?P<base>%\w+)|%\w+|@\w+|(?P<name>[0-9]+[fb]\b|{NAME})"
    r"|(?P<number>[-+]?[0-9]\w*)|\S",
    re.ASCII,
)
_BEFORE_RIP = re.compile(r"\((%rip)\)")
_NEEDLESS_SUFFIX = re.compile(r"(call|jmp|ret|leave|push|pop)q")
_BITS = {"b": 8, "w": 16, "l": 32}


def compare(request: EmitRequest, agents: EmitAnswer, defaults: EmitAnswer) -> Comparison:
    functions = [allocated.function for allocated in request.functions]
    if not functions:
        return Comparison()
    ours, theirs = (_Code(each.assembly, functions).steps() for each in (agents, defaults))
    return compare_steps("', '".join(each.name for each in functions), ours, theirs)


class _Code:
    def __init__(self, assembly: str, functions: list[MachineFunction]) -> None:
        self._listing = listing = Listing(assembly)
        pointers = {number for each in functions for number in x86.frame_registers(each)}
        self._frame_bases = {"%rsp", *(f"%{x86.REGISTER_NAMES[each]}" for each in pointers)}
        self._offsets: dict[tuple[str, object], int] = {}
        self._instructions: list[Statement] = []
        # A label in the code stands for the index of the instruction after it.
        self._places: dict[str, list[int]] = {}
        for statement in listing.code:
            if statement.word == ":":
                self._places.setdefault(statement.rest, []).append(len(self._instructions))
            else:
                self._instructions.append(statement)
        literals = [find_label(listing, data.name) for each in functions for data in each.data]
        self._tables = [
            name
            for name, label in listing.labels.items()
            if label.section == ".rodata" and label not in literals
        ]

    def steps(self) -> list[Step]:
        statements = self._instructions + self._listing.symbolic_data
        return [self._step(statement, index) for index, statement in enumerate(statements)]

    def _step(self, statement: Statement, index: int) -> Step:
        word = _NEEDLESS_SUFFIX.sub(r"\1", statement.word)
        rest = _BEFORE_RIP.sub(r" \1", "".join(statement.rest.split()).removesuffix("@PLT"))
        sizes_frame = word in ("subq", "addq") and rest.endswith("%rsp")
        shape: list[object] = [word]
        constants: list[object] = []
        doubts: list[object] = []
        for token in _TOKEN.finditer(rest):
            if token["base"]:
                offset = _number(token["offset"] or "0", 64)
                if token["base"] in self._frame_bases:
                    known = self._offsets.setdefault((token["base"], offset), len(self._offsets))
                    shape.append(known)
                (doubts if token["base"] in self._frame_bases else constants).append(offset)
                shape.append(f"({token['base']}")
            elif token["number"]:
                shape.append("number")
                number = _number(token["number"], _BITS.get(word[-1], 64))
                (doubts if sizes_frame else constants).append(number)
            elif token["name"]:
                name = token["name"].strip('"')
                place = self._place(name, index)
                shape.append(place)
                constants += [name] if place is None else []
            else:
                shape.append(token[0])
        return Step(shape, tuple(constants), f"{statement.word} {statement.rest}", tuple(doubts))

    def _place(self, name: str, index: int) -> object:
        """Where a label of the part's own is, or None for any other symbol."""
        if name[0].isdigit():
            places = self._places.get(name[:-1], [])
            earlier = sum(place <= index for place in places)
            return places[earlier:][:1] if name[-1] == "f" else places[:earlier][-1:]
        if name in self._tables:
            return "table", self._tables.index(name)
        return self._places.get(name)


def _number(text: str, bits: int) -> object:
    number = parse_integer(text)
    return text if number is None else number % (1 << bits)
