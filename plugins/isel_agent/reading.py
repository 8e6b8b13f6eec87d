"""Makes a machine function of the model's lines.

Any edge may have arguments there. One that needs a block to itself is given an empty one here.
"""

from __future__ import annotations

import re
from collections import Counter

from c89.contracts.breach import Breach
from c89.contracts.ir import pack_location
from c89.contracts.isel import IselRequest
from c89.contracts.machine import MachineBlock, MachineFunction, MachineInstruction
from c89.plugins.isel_agent.instructions import read_instruction, split_list
from c89.plugins.isel_agent.memory import Memory
from c89.plugins.isel_agent.values import Values

_BLOCK = r"(b[0-9]{1,9})(?:\(([^()]*)\))?"
_LABEL = re.compile(rf"{_BLOCK}:")
_TARGETS = re.compile(rf"{_BLOCK}(?:, ?{_BLOCK})*")
_LOCATION = re.compile(r" at (-?[0-9]{1,6}):([0-9]{1,9}):([0-9]{1,9})$")

_Edge = tuple[str, tuple[int, ...]]


class FunctionReader:
    def __init__(self, request: IselRequest) -> None:
        self._request = request
        self._values = Values()
        self._memory = Memory(request.function)
        self._blocks: list[MachineBlock] = []
        self._labels: dict[str, int] = {}
        self._edges: dict[int, list[_Edge]] = {}
        source = request.function
        self._location = source.location
        self._locations = {source.location}
        for block in source.blocks:
            self._locations.update(each.location for each in block.instructions)
            self._locations.add(block.terminator.location)

    def read(self, lines: list[str]) -> MachineFunction:
        for line in lines:
            text = " ".join(line.partition("#")[0].split())
            try:
                if text and not self._memory.declare(text):
                    self._read_line(text)
            except Breach as breach:
                raise Breach(breach.rule, f"`{text[:100]}`: {breach.detail}") from None
        self._connect()
        request, source, memory = self._request, self._request.function, self._memory
        opcodes = {each.opcode for block in self._blocks for each in block.instructions}
        return MachineFunction(
            source.name,
            source.linkage,
            source.visibility,
            self._blocks,
            self._values.table(self._blocks),
            memory.frame_objects,
            memory.data,
            outgoing_size=memory.outgoing_size,
            calls_setjmp=source.calls_setjmp,
            outgoing_alignment=memory.outgoing_alignment,
            grows_stack="alloca" in opcodes,
            keeps_frame_pointer=request.level == 0 or request.target.frame_pointers,
            alignment=source.alignment,
            location=source.location,
            inlined_calls=source.inlined_calls,
        )

    def in_models_names(self, complaint: str) -> str:
        names = {f"v{number}": name for name, number in self._values.numbers.items()}
        names.update({f"b{number}": name for name, number in self._labels.items()})
        names.update({name: word for word, name in self._memory.symbols.items() if name[0] == "."})
        return re.sub(r"[\w.$]*\w", lambda found: names.get(found[0], found[0]), complaint)

    def _read_line(self, text: str) -> None:
        if label := _LABEL.fullmatch(text):
            if label[1] in self._labels:
                raise Breach("edges", "there is such a block already")
            self._labels[label[1]] = len(self._blocks)
            self._blocks.append(MachineBlock(list(self._numbers(label[2])), [], [], []))
            return
        if not self._blocks:
            raise Breach("edges", "it is no declaration, and comes before the label `b0:`")
        number = len(self._blocks) - 1
        if number in self._edges:
            raise Breach("control-kinds", "its block has been left already")
        body, arrow, targets = self._without_location(text).partition("->")
        instruction = read_instruction(body.strip(), self._values, self._memory)
        instruction.location = self._location
        self._blocks[-1].instructions.append(instruction)
        if arrow:
            if not _TARGETS.fullmatch(targets.strip()):
                raise Breach("edges", "its targets do not have the form of `-> b1(v2), b3`")
            found = re.findall(_BLOCK, targets)
            self._edges[number] = [(name, self._numbers(given)) for name, given in found]

    def _without_location(self, text: str) -> str:
        found = _LOCATION.search(text)
        if found is None:
            return text
        location = pack_location(int(found[1]), int(found[2]), int(found[3]))
        if location not in self._locations:
            raise Breach("reference", f"nothing in the IR is{found[0]}")
        self._location = location
        return text[: found.start()]

    def _numbers(self, names: str | None) -> tuple[int, ...]:
        return tuple(self._values.number(name) for name in split_list(names))

    def _connect(self) -> None:
        for number, edges in self._edges.items():
            last = self._blocks[number].instructions[-1]
            if last.opcode == "jump_table":
                positions = {edge: index for index, edge in enumerate(dict.fromkeys(edges))}
                last.immediates = tuple(positions[edge] for edge in edges)
                edges[:] = positions
        arrivals = Counter(name for edges in self._edges.values() for name, _ in edges)
        for number, edges in self._edges.items():
            block = self._blocks[number]
            for name, arguments in edges:
                if name not in self._labels:
                    raise Breach("reference", f"there is no block {name}")
                target = self._labels[name]
                if len(edges) == 1:
                    block.arguments = list(arguments)
                elif arguments or arrivals[name] > 1:
                    jump = MachineInstruction("jump", [], location=block.instructions[-1].location)
                    self._blocks.append(MachineBlock([], [jump], [target], list(arguments)))
                    target = len(self._blocks) - 1
                block.successors.append(target)
