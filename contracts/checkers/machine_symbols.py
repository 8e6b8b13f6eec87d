"""The names and data of a machine function, which `emit` copies into the assembly as they are."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.ir import Data, DataAddress, InlinedCall
from c89.contracts.machine import MachineFunction

_PLAIN_NAME: Final = re.compile(r"[A-Za-z_.$][A-Za-z0-9_.$]*")


def check_symbols(
    function: MachineFunction, known: set[str], inlined_calls: tuple[InlinedCall, ...]
) -> None:
    """`known` and `inlined_calls` are those of the IR function."""
    taken = set(known)
    for data in function.data:
        if data.name in taken or not data.name:
            raise Breach("symbols", f"the name {data.name[:80]!r} is not free")
        taken.add(data.name)
        _check_data(data)
    for symbol in _symbols_in(function):
        if symbol and symbol not in known and _PLAIN_NAME.fullmatch(symbol) is None:
            raise Breach("symbols", f"{symbol[:80]!r} is no plain name")
    inlined = {call.name for call in inlined_calls}
    for call in function.inlined_calls:
        if call.name not in inlined:
            raise Breach("symbols", f"the IR has no inlined call of {call.name[:80]!r}")


def _symbols_in(function: MachineFunction) -> list[str]:
    symbols: list[str] = []
    for data in function.data:
        symbols.append(data.name)
        symbols += [piece.symbol for piece in data.pieces if isinstance(piece, DataAddress)]
    for block in function.blocks:
        for instruction in block.instructions:
            symbols.append(instruction.symbol)
            symbols += [place.symbol for place in instruction.places]
            if instruction.address is not None:
                symbols.append(instruction.address.symbol)
    return symbols


def _check_data(data: Data) -> None:
    name = repr(data.name[:80])
    if data.linkage != "internal" or data.is_common:
        raise Breach("symbols", f"{name} is the function's own, so it must be internal")
    if data.alignment <= 0 or data.alignment & (data.alignment - 1):
        raise Breach("symbols", f"{name} cannot be aligned to {data.alignment} bytes")
    end = 0
    for piece in data.pieces:
        if piece.offset < end:
            raise Breach("symbols", f"{name}: the piece at {piece.offset} starts too early")
        end = piece.offset + (8 if isinstance(piece, DataAddress) else len(piece.data))
    if end > data.size:
        raise Breach("symbols", f"{name} has size {data.size}, but its pieces end at {end}")
