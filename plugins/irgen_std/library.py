"""Calls of the C library whose meaning is known (7.1.3 reserves the names).

A call counts only if its types are the library's. Some become plain operations, and others say that
they write nothing or never return.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import NO_VALUE, Access, DataBytes, Passed, Signature
from c89.contracts.ir_ops import Effect, MemoryType
from c89.plugins.irgen_std.arithmetic import add_to_pointer, displace, with_number
from c89.plugins.irgen_std.builder import Builder
from c89.plugins.irgen_std.context import Context

_NAMES_BY_SHAPE: Final = {
    "->": "abort",
    "i32 ->": "exit _exit _Exit",
    "ptr i32 ->": "longjmp _longjmp siglongjmp",
    "ptr ptr i32 ptr ->": "__assert_fail",
    "-> ptr": "__ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc __errno_location",
    "i32 -> i32": "abs tolower toupper",
    "i64 -> i64": "labs llabs",
    "f32 -> f32": "fabsf sqrtf",
    "f64 -> f64": "fabs sqrt",
    "f80 -> f80": "fabsl sqrtl",
    "ptr -> i64": "strlen",
    "ptr i32 -> ptr": "strchr strrchr",
    "ptr ptr -> i32": "strcmp",
    "ptr ptr -> i64": "strspn strcspn",
    "ptr ptr -> ptr": "strcpy strstr strpbrk",
    "ptr i32 i64 -> ptr": "memset memchr",
    "ptr ptr i64 -> i32": "memcmp strncmp",
    "ptr ptr i64 -> ptr": "memcpy memmove",
}
_SHAPES: Final = {name: shape for shape, names in _NAMES_BY_SHAPE.items() for name in names.split()}
_READERS: Final = frozenset(
    "strlen strchr strrchr strcmp strspn strcspn strstr strpbrk memchr memcmp strncmp".split()
)
# Another unit may define these: C89 does not reserve the first four, and gcc allows the others.
_NEED_A_HEADER: Final = frozenset("_exit _longjmp siglongjmp llabs tolower toupper".split())

_WORDS: Final[dict[int, MemoryType]] = {8: "i64", 4: "i32", 2: "u16", 1: "u8"}
_LARGEST_BLOCK: Final = 128
_LARGEST_BY_WORDS: Final = 32


def is_known(context: Context, name: str, signature: Signature) -> bool:
    shape = _SHAPES.get(name)
    if shape is None or not context.is_from_library(name, name in _NEED_A_HEADER):
        return False
    words = [_spelling(passed) for passed in signature.parameters] + ["->"]
    if signature.result is not None:
        words.append(_spelling(signature.result))
    return " ".join(words) == shape


def call_known(
    builder: Builder, context: Context, name: str, operands: list[int], signature: Signature
) -> int:
    """`operands` starts with the callee."""
    if signature.result is None:
        builder.call("call", operands, signature)
        builder.end_block("unreachable", [], [])
        builder.resume()
        return NO_VALUE
    if name.startswith("sqrt"):
        return _square_root(builder, operands, signature)
    if len(operands) == 1:
        return _thread_local(builder, name)
    result = _expand(builder, context, name, operands[1:])
    if result != NO_VALUE:
        return result
    effect: Effect = "reads" if name in _READERS else "writes"
    promise = Signature(signature.parameters, signature.result, signature.fixed_count, effect)
    return builder.call("call", operands, promise)


def _spelling(passed: Passed) -> str:
    return passed.type if passed.aggregate is None else "aggregate"


def _expand(builder: Builder, context: Context, name: str, arguments: list[int]) -> int:
    """The result, or NO_VALUE if the call must stay."""
    first, last = arguments[0], arguments[-1]
    type = builder.function.value_types[first]
    if name.startswith("fabs"):
        return builder.compute("fabs", type, arguments)
    if name.endswith("abs"):
        is_negative = builder.compute("slt", "i32", [first, builder.integer(type, 0)])
        negated = builder.compute("neg", type, arguments)
        return builder.compute("select", type, [is_negative, negated, first])
    if name == "tolower" or name == "toupper":
        return _change_case(builder, context, name, first)
    if name == "strlen" or name == "strcpy":
        length = _literal_length(builder, context, last)
        if length is None:
            return NO_VALUE
        if name == "strlen":
            return builder.integer("i64", length)
        return _copy(builder, first, last, length + 1, may_overlap=False)
    size = builder.number_of(last)
    if size is None or size < 0:
        return NO_VALUE
    if name == "memcpy" or name == "memmove":
        return _copy(builder, first, arguments[1], size, name == "memmove")
    return _fill(builder, first, arguments[1], size) if name == "memset" else NO_VALUE


def _thread_local(builder: Builder, name: str) -> int:
    """The address of one of glibc's variables, which is the same throughout a thread."""
    callee = builder.constants.get("ptr", "global", 0, name)
    return builder.call("call", [callee], Signature([], Passed("ptr"), None, "pure"))


def _square_root(builder: Builder, operands: list[int], signature: Signature) -> int:
    """Below zero the library is called after all, for it to set errno."""
    value = operands[1]
    type = builder.function.value_types[value]
    usual, below, end = builder.label(), builder.label(), builder.label()
    incoming: dict[int, int] = {}
    zero = builder.constants.get(type, "float", 0)
    builder.branch(builder.compute("flt", "i32", [value, zero]), below, usual)
    builder.place(usual)
    builder.jump_with(end, builder.compute("fsqrt", type, [value]), incoming)
    builder.place(below)
    cold = Signature(signature.parameters, signature.result, signature.fixed_count, is_cold=True)
    builder.jump_with(end, builder.call("call", operands, cold), incoming)
    return builder.join(end, type, incoming)


def _change_case(builder: Builder, context: Context, name: str, character: int) -> int:
    """glibc's tables run from -128 to 255, and any other number stays as it is."""
    inside, outside, end = builder.label(), builder.label(), builder.label()
    incoming: dict[int, int] = {}
    variable = _thread_local(builder, f"__ctype_{name}_loc")
    shifted = with_number(builder, "add", "i32", character, 128)
    builder.branch(with_number(builder, "ult", "i32", shifted, 384), inside, outside)
    builder.place(inside)
    if builder.is_live:
        table = builder.load("ptr", variable, context.types.tagged_access("ptr"))
        entry = add_to_pointer(builder, table, builder.compute("sext", "i64", [character]), 4)
        changed = builder.load("i32", entry, context.types.tagged_access("i32"))
        builder.jump_with(end, changed, incoming)
    builder.place(outside)
    if builder.is_live:
        builder.jump_with(end, character, incoming)
    return builder.join(end, "i32", incoming)


def _literal_length(builder: Builder, context: Context, pointer: int) -> int | None:
    constant = builder.function.constants.get(pointer)
    data = None if constant is None else context.anonymous_data.get(constant.symbol)
    if constant is None or data is None or constant.number < 0 or len(data.pieces) != 1:
        return None
    piece = data.pieces[0]
    if not isinstance(piece, DataBytes) or piece.offset != 0:
        return None
    end = piece.data.find(0, constant.number)
    return None if end < 0 else end - constant.number


def _words(size: int) -> list[tuple[int, Access]]:
    """The unaligned accesses that cover a block, each after its offset."""
    words: list[tuple[int, Access]] = []
    offset = 0
    for width, type in _WORDS.items():
        while size - offset >= width:
            words.append((offset, Access(type, width, 1)))
            offset += width
    return words


def _copy(builder: Builder, target: int, source: int, size: int, may_overlap: bool) -> int:
    if size > (_LARGEST_BY_WORDS if may_overlap else _LARGEST_BLOCK):
        return NO_VALUE
    if size and size not in _WORDS and not may_overlap:
        builder.write("copy_memory", [target, source], Access("bytes", size, 1))
        return target
    words = _words(size)
    values = [
        builder.load("i64" if word.size == 8 else "i32", displace(builder, source, offset), word)
        for offset, word in words
    ]
    for (offset, word), value in zip(words, values):
        builder.write("store", [displace(builder, target, offset), value], word)
    return target


def _fill(builder: Builder, target: int, filler: int, size: int) -> int:
    byte = builder.number_of(filler)
    if byte is None or size > (_LARGEST_BY_WORDS if byte else _LARGEST_BLOCK):
        return NO_VALUE
    if byte == 0 and size:
        builder.write("zero_memory", [target], Access("bytes", size, 1))
        return target
    pattern = (byte & 0xFF) * 0x0101_0101_0101_0101
    for offset, word in _words(size):
        value = builder.integer("i64" if word.size == 8 else "i32", pattern)
        builder.write("store", [displace(builder, target, offset), value], word)
    return target
