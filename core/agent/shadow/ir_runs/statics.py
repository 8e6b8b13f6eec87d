"""A module's data. Unnamed constants are known by their content, as their names are free."""

from __future__ import annotations

from c89.contracts.ir import Data, DataAddress, DataBytes, Module
from c89.core.agent.shadow.ir_runs.world import hash_of

REGION_BITS = 24
_GLOBALS = 1 << 46
_LONGEST_QUOTE = 30


class Statics:
    """Each symbol starts a region of 2^REGION_BITS bytes, the same in every module."""

    def __init__(self, module: Module) -> None:
        self._data = {data.name: data for data in module.data}
        self._identities: dict[str, str] = {}
        self._symbols: dict[int, str] = {}
        self._images: dict[str, dict[int, int]] = {}

    def identity(self, symbol: str) -> str:
        data = self._data.get(symbol)
        if data is None or not (symbol.startswith(".") and data.is_read_only):
            return symbol
        if symbol not in self._identities:
            # A table may hold its own address.
            self._identities[symbol] = "."
            self._identities[symbol] = f".{hash_of(self.content(data)):x}"
        return self._identities[symbol]

    def content(self, data: Data) -> object:
        addresses = [
            (piece.offset, self.identity(piece.symbol), piece.addend)
            for piece in data.pieces
            if isinstance(piece, DataAddress)
        ]
        return data.size, list(_set_bytes(data).items()), addresses

    def address(self, symbol: str) -> int:
        region = (_GLOBALS >> REGION_BITS) + hash_of(self.identity(symbol)) % (1 << 21)
        self._symbols[region] = symbol
        return region << REGION_BITS

    def constant_at(self, address: int) -> Data | None:
        data = self._data.get(self._symbols.get(address >> REGION_BITS, ""))
        return data if data is not None and data.is_read_only else None

    def image(self, data: Data) -> dict[int, int]:
        if data.name not in self._images:
            image = self._images[data.name] = _set_bytes(data)
            for piece in data.pieces:
                if isinstance(piece, DataAddress):
                    address = (self.address(piece.symbol) + piece.addend) % (1 << 64)
                    image.update(enumerate(address.to_bytes(8, "little"), piece.offset))
        return self._images[data.name]

    def describe(self, address: int) -> str:
        region, offset = divmod(address, 1 << REGION_BITS)
        symbol, data = self._symbols.get(region), self.constant_at(address)
        if symbol is None:
            return hex(address)
        name = f"@{symbol}"
        if data is not None and symbol.startswith("."):
            start = [self.image(data).get(at, 0) for at in range(min(data.size, _LONGEST_QUOTE))]
            name = repr(bytes(start).rstrip(b"\0"))[1:]
        return f"{name}+{offset}" if offset else name


def _set_bytes(data: Data) -> dict[int, int]:
    return {
        offset: byte
        for piece in data.pieces
        if isinstance(piece, DataBytes)
        for offset, byte in enumerate(piece.data, piece.offset)
        if byte
    }
