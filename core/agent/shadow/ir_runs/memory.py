"""The memory of one run: its stack objects, constants, and all else, which the world makes up."""

from __future__ import annotations

from dataclasses import dataclass, field

from c89.core.agent.shadow.ir_runs.statics import REGION_BITS, Statics
from c89.core.agent.shadow.ir_runs.world import World

LARGEST_BLOCK = 1 << 14
STACK = 0x7000 << 32
_FIRST_VALID, _END = 1 << 12, 1 << 47
_WORK_OF_A_VIEW = 20
_REGION = 1 << REGION_BITS


class Misstep(Exception):
    """The function does what is undefined. The words follow "it"."""


class Undecided(Exception):
    """The run cannot go on, through no fault of the function."""


@dataclass
class View:
    """What others can see of memory at one event.

    - sizes: those of the stack objects that they can reach, in the order found. In `bytes`, the
      first of those lies at STACK, and the next one region on, wherever the run has them.
    - bytes: those objects, and what has changed outside since the last call.
    - written: the addresses written outside, whether or not they changed.
    - blocks: what block operations wrote outside, padding and all.
    """

    sizes: list[int] = field(default_factory=list)
    bytes: dict[int, int] = field(default_factory=dict)
    written: frozenset[int] = frozenset()
    blocks: list[range] = field(default_factory=list)


class Memory:
    """`garbage` is the byte that stands for the undefined. It also moves the stack."""

    def __init__(self, world: World, statics: Statics, garbage: int) -> None:
        self.garbage = garbage
        self.work = 0
        self._world, self._statics = world, statics
        self._base = STACK + (garbage << 32) + garbage * 64
        self._objects: list[bytearray] = []
        self._written: dict[int, int] = {}
        self._blocks: list[range] = []
        self._words: dict[int, bytes] = {}
        self._epoch = 0
        self._reached: list[int] = []

    def allocate(self, size: int) -> int:
        if not 0 <= size <= LARGEST_BLOCK:
            raise Undecided
        self.work += size // 64
        self._objects.append(bytearray([self.garbage]) * size)
        return self._base + (len(self._objects) - 1) * _REGION

    def is_local(self, address: int) -> bool:
        return 0 <= address - self._base < len(self._objects) * _REGION

    def read(self, address: int, size: int) -> bytes:
        self._require_valid(address, size, "reads")
        if self.is_local(address):
            index, offset = divmod(address - self._base, _REGION)
            return bytes(self._objects[index][offset : offset + size])
        places = range(address, address + size)
        data = self._statics.constant_at(address)
        if data is not None:
            return bytes(self._statics.image(data).get(at % _REGION, 0) for at in places)
        return bytes(self._written.get(at, self._background(at)) for at in places)

    def write(self, address: int, data: bytes, is_block: bool = False) -> None:
        self._require_valid(address, len(data), "writes")
        if self.is_local(address):
            index, offset = divmod(address - self._base, _REGION)
            self._objects[index][offset : offset + len(data)] = data
            return
        if self._statics.constant_at(address) is not None:
            raise Misstep(f"writes to the constant {self._statics.describe(address)}")
        self._written.update(enumerate(data, address))
        self._blocks += [range(address, address + len(data))] * is_block

    def start_view(self) -> None:
        self._reached = []

    def shown(self, address: int) -> int:
        """An address that is the same wherever the stack lies. Its object joins the view."""
        if not self.is_local(address):
            return address
        index, offset = divmod(address - self._base, _REGION)
        if index not in self._reached:
            self._reached.append(index)
        return STACK + self._reached.index(index) * _REGION + offset

    def shown_bytes(self, data: bytes) -> bytes:
        """The same for each aligned word."""
        words = [data[start : start + 8] for start in range(0, len(data), 8)]
        return b"".join(
            self.shown(int.from_bytes(word, "little")).to_bytes(len(word), "little")
            for word in words
        )

    def view(self, with_locals: bool) -> View:
        view = View(written=frozenset(self._written), blocks=self._blocks.copy())
        for start in sorted({address & ~7 for address in self._written}):
            for at, byte in enumerate(self.shown_bytes(self.read(start, 8)), start):
                if byte != self._background(at):
                    view.bytes[at] = byte
        for number, index in enumerate(self._reached if with_locals else ()):
            content = self.shown_bytes(bytes(self._objects[index]))
            view.sizes.append(len(content))
            view.bytes.update(enumerate(content, STACK + number * _REGION))
        self.work += _WORK_OF_A_VIEW + (len(view.written) + sum(view.sizes)) // 2
        return view

    def overwrite_viewed(self) -> None:
        """A callee may write whatever it can reach."""
        self._epoch += 1
        self._written, self._blocks, self._words = {}, [], {}
        for number, index in enumerate(self._reached):
            start, content = STACK + number * _REGION, self._objects[index]
            content[:] = map(self._background, range(start, start + len(content)))

    def _background(self, address: int) -> int:
        start = address & ~7
        if start not in self._words:
            self._words[start] = self._world.word(self._epoch, start).to_bytes(8, "little")
        return self._words[start][address - start]

    def _require_valid(self, address: int, size: int, verb: str) -> None:
        if size > LARGEST_BLOCK:
            raise Undecided
        self.work += size // 8
        if address >= STACK - _REGION and address < _END:
            index, offset = divmod(address - self._base, _REGION)
            if not self.is_local(address) or offset + size > len(self._objects[index]):
                raise Misstep(f"{verb} outside its stack objects")
        elif not _FIRST_VALID <= address < _END:
            raise Misstep(f"{verb} at the address {address:#x}")
        elif (data := self._statics.constant_at(address)) and address % _REGION + size > data.size:
            raise Misstep(f"{verb} past the end of a constant")
