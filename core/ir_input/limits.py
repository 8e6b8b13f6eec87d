"""What valid IR may say, but the assembler or the machine cannot do."""

from __future__ import annotations

import re
from collections.abc import Iterator

from c89.contracts.ir import (
    SECLUDED_ALIAS,
    Data,
    DataAddress,
    Function,
    Instruction,
    Signature,
)
from c89.contracts.text.ir_layout import FunctionLayout, ModuleText

_LARGEST_ALIGNMENT = 1 << 28
_WORD_LIMIT = 1 << 63
# As far as code can reach. Only zeros, which take no room in the object file, may go further.
_REACH = 1 << 31
_TAG_LIMIT = 1 << 62
_BACK_ENDS_OWN = re.compile(r"\..+\.(literal|table)[0-9]+")
_MAY_PROMISE_NO_WRAP = ("add", "sub", "mul", "neg", "shl")


def excesses(read: ModuleText) -> Iterator[tuple[int, str]]:
    """Lines and messages, for a module that has passed its checker."""
    for data, line in zip(read.module.data, read.data_lines):
        yield from ((line, fault) for fault in _of_data(data))
    for function, layout in zip(read.module.functions, read.functions):
        yield from _of_function(function, layout)


def _of_data(data: Data) -> Iterator[str]:
    yield from _of_symbol(data.name)
    yield from _of_extent(data.size, data.alignment)
    has_content = any(isinstance(each, DataAddress) or any(each.data) for each in data.pieces)
    if data.size >= _REACH and (has_content or data.is_read_only):
        yield f"@{data.name} is too large: only writable zeros may take 2 GB or more"
    for piece in data.pieces:
        if isinstance(piece, DataAddress):
            yield from _of_symbol(piece.symbol)
            if not -_WORD_LIMIT <= piece.addend < _WORD_LIMIT:
                yield f"the addend {piece.addend} does not fit in 64 bits"


def _of_function(function: Function, layout: FunctionLayout) -> Iterator[tuple[int, str]]:
    symbols = [each.symbol for each in function.constants.values() if each.kind == "global"]
    faults = [fault for symbol in (function.name, *symbols) for fault in _of_symbol(symbol)]
    faults += [*_of_extent(0, function.alignment), *_of_signature(function.signature)]
    yield from ((layout.line, fault) for fault in faults)
    for slot, line in zip(function.stack_objects, layout.stack_objects):
        yield from ((line, fault) for fault in _of_extent(slot.size, slot.alignment))
    for block, lines in zip(function.blocks, layout.blocks):
        for instruction, line in zip(block.instructions, lines.steps):
            yield from ((line, fault) for fault in _of_instruction(instruction))


def _of_instruction(instruction: Instruction) -> Iterator[str]:
    if instruction.no_wrap and instruction.op not in _MAY_PROMISE_NO_WRAP:
        yield f"only {', '.join(_MAY_PROMISE_NO_WRAP)} can be no_wrap"
    access = instruction.access
    if access is not None:
        yield from _of_extent(access.size, access.alignment)
        if not SECLUDED_ALIAS <= access.alias_tag < _TAG_LIMIT:
            yield f"an alias tag is from -1 to 2^62, not {access.alias_tag}"
    if instruction.signature is not None:
        yield from _of_signature(instruction.signature)


def _of_signature(signature: Signature) -> Iterator[str]:
    for passed in (signature.result, *signature.parameters):
        if passed is not None and passed.aggregate is not None:
            yield from _of_extent(passed.aggregate.size, passed.aggregate.alignment)
            if passed.aggregate.size >= _REACH:
                yield "an aggregate of 2 GB or more cannot be passed by value"


def _of_extent(size: int, alignment: int) -> Iterator[str]:
    if size >= _WORD_LIMIT:
        yield f"the size {size} is not below 2^63"
    if alignment > _LARGEST_ALIGNMENT:
        yield f"the alignment {alignment} is above the largest, {_LARGEST_ALIGNMENT}"


def _of_symbol(name: str) -> Iterator[str]:
    if _BACK_ENDS_OWN.fullmatch(name):
        yield f"names such as @{name} are kept for the back end's own constants"
