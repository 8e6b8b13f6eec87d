"""The parts of IR text that name no value: data, types, attributes and locations."""

from __future__ import annotations

from typing import cast

from c89.contracts.ir import (
    NO_LOCATION,
    Access,
    Aggregate,
    Data,
    DataAddress,
    DataBytes,
    InlinedCall,
    Passed,
    Scalar,
    pack_location,
)
from c89.contracts.ir_ops import MEMORY_SIZES, VALUE_SIZES, MemoryType, ValueType
from c89.contracts.text.ir_tokens import Line


def read_body(header: Line, pending: list[Line]) -> list[Line]:
    header.expect("{")
    body: list[Line] = []
    while pending and pending[-1].tokens != ["}"]:
        body.append(pending.pop())
    if not pending:
        header.fail("this '{' is never closed")
    pending.pop()
    return body


def read_flags(line: Line, allowed: list[str]) -> list[str]:
    flags: list[str] = []
    while line.peek() in allowed:
        flags.append(line.take())
    return flags


def read_data(line: Line, pending: list[Line]) -> Data:
    name = line.symbol()
    size = line.integer_after("size")
    alignment = line.integer_after("align")
    flags = read_flags(line, ["internal", "hidden", "read_only", "common", "kept"])
    return Data(
        name,
        "internal" if "internal" in flags else "external",
        size,
        alignment,
        "read_only" in flags,
        _pieces(read_body(line, pending)) if line.peek() else [],
        "hidden" if "hidden" in flags else "default",
        "common" in flags,
        "kept" in flags,
    )


def _pieces(body: list[Line]) -> list[DataBytes | DataAddress]:
    pieces: list[DataBytes | DataAddress] = []
    pending = body[::-1]
    while pending:
        line = pending.pop()
        offset = line.integer()
        line.expect(":")
        if line.peek().startswith("@"):
            pieces.append(DataAddress(offset, line.symbol(), line.addend()))
            line.finish()
            continue
        rows = [_bytes(line)]
        while pending and pending[-1].peek().startswith('"'):
            rows.append(_bytes(pending.pop()))
        pieces.append(DataBytes(offset, b"".join(rows)))
    return pieces


def _bytes(line: Line) -> bytes:
    text = line.string()
    line.finish()
    if not text.isascii() and max(text) > "\xff":
        line.fail("a character of this string is not a byte")
    return text.encode("latin-1")


def read_value_type(line: Line) -> ValueType:
    if line.peek() not in VALUE_SIZES:
        line.expected(f"a type ({', '.join(VALUE_SIZES)})")
    return cast("ValueType", line.take())


def read_memory_type(line: Line) -> MemoryType:
    if line.peek() not in MEMORY_SIZES:
        line.expected(f"a memory type ({', '.join(MEMORY_SIZES)})")
    return cast("MemoryType", line.take())


def read_passed(line: Line) -> Passed:
    if not line.accept("{"):
        return Passed(read_value_type(line))
    aggregate = Aggregate(line.integer_after("size"), line.integer_after("align"), [])
    aggregate.in_memory = line.accept("in_memory")
    while line.has_next_item("{", "}"):
        offset = line.integer()
        line.expect(":")
        aggregate.scalars.append(Scalar(offset, read_memory_type(line)))
    return Passed("ptr", aggregate)


def read_location(line: Line) -> int:
    if line.peek() != "at":
        return NO_LOCATION
    start = line.index
    file, row, column = line.integer_after("at"), line.integer_after(":"), line.integer_after(":")
    if row < 0 or column < 0:
        line.fail("a location's line and column cannot be negative", start)
    return pack_location(file, row, column)


def read_inlined_call(line: Line) -> InlinedCall:
    name, location, file = line.symbol(), read_location(line), line.integer_after("file")
    call = InlinedCall(name, location, read_location(line), file)
    line.finish()
    return call


def read_access_attributes(line: Line, access: Access) -> None:
    while True:
        if line.accept("align"):
            access.alignment = line.integer()
        elif line.accept("alias"):
            access.alias_tag = line.integer()
        elif line.accept("volatile"):
            access.is_volatile = True
        else:
            return
