"""Holds the listing's symbols and data to those of the request."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.emit.listing import Image, Label, Listing
from c89.contracts.checkers.emit.statements import NAME, Statement
from c89.contracts.ir import Data, DataAddress, Function
from c89.contracts.machine import MachineFunction

# Registers, relocation kinds and numbers are matched only so as to be passed over.
_REFERENCE: Final = re.compile(rf"[%@]\w+|([0-9]+[fb]\b)|[0-9]\w*|({NAME})", re.ASCII)
_PREFIXES: Final = ("rep", "repe", "repz", "repne", "repnz", "lock", "notrack")


def spellings(symbol: str) -> list[str]:
    return [symbol, ".L" + symbol, ".L" + symbol[1:]] if symbol.startswith(".") else [symbol]


def find_label(listing: Listing, symbol: str) -> Label | None:
    for spelling in spellings(symbol):
        if spelling in listing.labels:
            return listing.labels[spelling]
    if symbol.startswith("."):
        return None
    raise Breach("definitions", f"{symbol} is not defined")


def check_linkage(
    listing: Listing, functions: Sequence[MachineFunction | Function], objects: list[Data]
) -> None:
    defined = [(each.name, each.linkage, each.visibility) for each in functions]
    defined += [(each.name, each.linkage, each.visibility) for each in objects]
    for name, linkage, visibility in defined:
        find_label(listing, name)
        if linkage == "external" and name not in listing.globals:
            raise Breach("linkage", f"{name} is not global")
        if linkage == "external" and (name in listing.hidden) != (visibility == "hidden"):
            raise Breach("linkage", f"{name} should have {visibility} visibility")
    external = {name for name, linkage, _ in defined if linkage == "external"}
    for name in sorted(listing.globals - external):
        if name in listing.labels:
            raise Breach("linkage", f"{name} should not be global")


def check_start(label: Label, function: MachineFunction | Function) -> None:
    if label.section != ".text":
        raise Breach("sections", f"{function.name} cannot be in {label.section}")
    if label.alignment < function.alignment:
        raise Breach("code-alignment", f"{function.name} needs {function.alignment} bytes")


def check_data(listing: Listing, data: Data, renamable: frozenset[str] = frozenset()) -> None:
    """An address of a symbol in `renamable` may be given as that of any local label."""
    label = find_label(listing, data.name)
    if label is None:
        return
    if data.linkage == "external" and data.is_common != (data.name in listing.commons):
        raise Breach("linkage", f"{data.name} should {'' if data.is_common else 'not '}be common")
    wanted, given = _image_of(data), label.image
    if given.size < data.size or listing.sizes.get(data.name, data.size) != data.size:
        raise Breach("data-layout", f"{data.name} should have {data.size} bytes")
    if label.alignment < data.alignment:
        raise Breach("data-layout", f"{data.name} should be aligned to {data.alignment} bytes")
    if not given.is_known or given.pages != wanted.pages:
        raise Breach("data-content", f"{data.name} has the wrong bytes")
    if given.addresses.keys() != wanted.addresses.keys():
        raise Breach("data-content", f"{data.name} has addresses at the wrong offsets")
    for offset, (symbol, addend) in wanted.addresses.items():
        spelling, given_addend = given.addresses[offset]
        is_local = spelling in listing.labels and spelling not in listing.globals
        is_named = _may_spell(spelling, symbol) or (symbol in renamable and is_local)
        if (given_addend - addend) % (1 << 64) or not is_named:
            raise Breach("data-content", f"{data.name} should have {symbol}{addend:+} at {offset}")
    suitable = [".data", ".data.rel.ro"] if data.is_read_only else [".data"]
    if not wanted.addresses and data.is_read_only:
        suitable.append(".rodata")
    if not wanted.addresses and not wanted.pages:
        suitable.append(".bss")
    if label.section not in suitable:
        raise Breach("sections", f"{data.name} cannot be in {label.section}")


def _may_spell(spelling: str, symbol: str) -> bool:
    return spelling == symbol or (symbol.startswith(".") and spelling.startswith("."))


def _image_of(data: Data) -> Image:
    image = Image()
    for piece in data.pieces:
        image.size = piece.offset
        if isinstance(piece, DataAddress):
            image.addresses[piece.offset] = (piece.symbol, piece.addend)
        else:
            image.append(piece.data)
    return image


def names_in(statement: Statement) -> list[str]:
    """The symbols that a statement uses, and local labels in the form `1f` or `1b`."""
    if statement.word in _PREFIXES:
        return []
    found = _REFERENCE.findall(statement.rest)
    return [local or name.strip('"') for local, name in found if local or name]


def check_references(
    listing: Listing, functions: list[MachineFunction], objects: list[Data]
) -> None:
    symbols = {".", "_GLOBAL_OFFSET_TABLE_"}
    own = {data.name for function in functions for data in function.data}
    for data in objects:
        symbols.update([piece.symbol for piece in data.pieces if isinstance(piece, DataAddress)])
    for function in functions:
        for block in function.blocks:
            for instruction in block.instructions:
                (own if instruction.opcode == "jump_table" else symbols).add(instruction.symbol)
                if instruction.address is not None:
                    symbols.add(instruction.address.symbol)
                for place in instruction.places:
                    symbols.add(place.symbol)
    known = {spelling for symbol in symbols - own for spelling in spellings(symbol)}
    known.update(listing.labels)
    awaited: dict[str, Statement] = {}
    for statement in listing.code + listing.symbolic_data:
        if statement.word == ":":
            if statement.rest.isdigit():
                awaited.pop(statement.rest + "f", None)
                known.add(statement.rest + "b")
            continue
        for name in names_in(statement):
            if name[0].isdigit() and name[-1] == "f":
                awaited[name] = statement
            elif name not in known:
                raise statement.breach("labels", f"{name} is not defined")
    for name, statement in awaited.items():
        raise statement.breach("labels", f"{name} is not defined")
