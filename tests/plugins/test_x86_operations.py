"""Runs IR operations in each operand form, and holds the results to Python's arithmetic.

Every function reads its operands from `%in`, 16 bytes apart, and writes its result to `%out`.
"""

import ctypes
import itertools
import math
import operator
import struct

import pytest

from c89.contracts.floats import FORMATS
from c89.contracts.ir_ops import VALUE_SIZES
from tests.plugins.x86_support import load_library

INTEGERS = [0, 1, -1, 3, 7, 24, 31, 33, 255, 65535, -129, 2**31 - 1, -(2**31)]
WIDE_INTEGERS = [2**31, 2**32 - 1, 2**32 + 5, 2**63 - 1, -(2**63)]
FLOATS = [0.0, -0.0, 1.5, -2.25, math.inf, math.nan]


def signed(number, bits):
    return (number + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


def samples(bits):
    return INTEGERS + WIDE_INTEGERS * (bits == 64)


def quotient(left, right):
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def integer_operations(bits):
    def unsigned(operation):
        return lambda left, right: operation(left % 2**bits, right % 2**bits)

    operations = {name: getattr(operator, name) for name in "add sub mul xor eq ne".split()}
    for name in "lt le gt ge".split():
        operations["s" + name] = getattr(operator, name)
        operations["u" + name] = unsigned(getattr(operator, name))
    operations |= {
        "and": operator.and_,
        "or": operator.or_,
        "sdiv": quotient,
        "srem": lambda left, right: left - right * quotient(left, right),
        "udiv": unsigned(operator.floordiv),
        "urem": unsigned(operator.mod),
        "shl": lambda left, right: left << right % bits,
        "ashr": lambda left, right: left >> right % bits,
        "lshr": unsigned(lambda left, right: left >> right % bits),
    }
    if bits == 64:
        operations["smulh"] = lambda left, right: left * right >> 64
        operations["umulh"] = unsigned(lambda left, right: left * right >> 64)
    return operations


def is_comparison(op):
    return op[-2:] in ("eq", "ne", "lt", "le", "gt", "ge")


def function(name, *body):
    return "\n".join([f"function @{name}(%in:ptr, %out:ptr) {{", "b0:", *body, "return", "}", ""])


def operands(type, form):
    """Load %a and %b. Only a plain load can be folded, and a call sends values to slots."""
    flag = "" if form == "memory" else " volatile"
    lines = [
        "%second:ptr = offset %in, 16",
        f"%a:{type} = load {type} %in{flag}",
        f"%b:{type} = load {type} %second{flag}",
    ]
    return lines + ["call @nothing()"] * (form == "slots")


def consumer(user, type):
    """Store %r, or the truth of it."""
    if user == "select":
        return ["%s:i32 = select %r, 1, 0", "store i32 %out, %s"]
    if user == "branch":
        join = ["b2:", "%s:i32 = phi [b0: 0, b1: 1]", "store i32 %out, %s"]
        return ["branch %r, b1, b2", "b1:", "jump b2", *join]
    return [f"store {type} %out, %r"]


def call(library, name, size, *arguments):
    given = b"".join((argument % 2**128).to_bytes(16, "little") for argument in arguments)
    result = ctypes.create_string_buffer(16)
    library[name](given, result)
    return int.from_bytes(result.raw[:size], "little")


def float_bits(number, type):
    format = FORMATS[VALUE_SIZES[type]]
    if math.isnan(number):
        return format.quiet_nan
    size = format.infinity if math.isinf(number) else format.from_ratio(*number.as_integer_ratio())
    return size | format.sign_bit * (math.copysign(1, number) < 0)


@pytest.mark.parametrize("bits", [32, 64])
def test_integer_operations(bits, tmp_path):
    type = f"i{bits}"
    numbers = samples(bits)
    cases, text = [], []

    def add(op, user, form, left, right, pairs):
        result = "i32" if is_comparison(op) else type
        kept = [f"store {type} %out, %a", f"store {type} %out, %b"] * (form == "kept")
        body = [*operands(type, form), f"%r:{result} = {op} {left}, {right}", *kept]
        text.append(function(f"f{len(cases)}", *body, *consumer(user, result)))
        cases.append((op, VALUE_SIZES[result], pairs, text[-1]))

    operations = integer_operations(bits)
    for op in operations:
        for user in ["value", "select", "branch"] if is_comparison(op) else ["value"]:
            for form in ("registers", "memory", "slots", "kept"):
                add(op, user, form, "%a", "%b", list(itertools.product(numbers, numbers)))
        for index, number in enumerate(numbers):
            form = ("registers", "memory", "kept")[index % 3]
            add(op, "value", form, "%a", f"{number}:{type}", [(each, number) for each in numbers])
        for number in (-129, numbers[-1]):
            add(op, "value", "memory", f"{number}:{type}", "%b", [(number, b) for b in numbers])
    library = load_library("".join(text), tmp_path)
    for index, (op, size, pairs, source) in enumerate(cases):
        for left, right in pairs:
            overflows = right == -1 and left == -(1 << bits - 1)
            if op[1:] not in ("div", "rem") or not (right == 0 or overflows):
                expected = operations[op](left, right) % (1 << 8 * size)
                assert call(library, f"f{index}", size, left, right) == expected, (source, left)


def test_multiplication_by_each_small_constant(tmp_path):
    factors = range(-3, 74)
    text = [
        function(
            f"f{index}",
            "%a:i32 = load i32 %in",
            f"%r:i32 = mul %a, {factor}",
            *consumer("value", "i32"),
        )
        for index, factor in enumerate(factors)
    ]
    library = load_library("".join(text), tmp_path)
    for index, factor in enumerate(factors):
        assert call(library, f"f{index}", 4, 0x1234_5679) == 0x1234_5679 * factor % 2**32


def test_narrow_loads_folded_into_their_uses(tmp_path):
    uses = {
        "%w:i64 = sext %a": lambda a: a,
        "%w:i64 = zext %a": lambda a: a % 2**32,
        "%r:i32 = sext8 %a": lambda a: signed(a, 8),
        "%r:i32 = sext16 %a": lambda a: signed(a, 16),
        "%r:i32 = zext16 %a": lambda a: a % 2**16,
    }
    operations = integer_operations(32)
    for number in (-129, -1, 0, 127, 200, 40000):
        for op in ("eq", "slt", "ugt"):
            uses[f"%r:i32 = {op} %a, {number}"] = lambda a, op=op, b=number: operations[op](a, b)
        uses[f"%m:i32 = and %a, {number}\n%r:i32 = ne %m, 0"] = lambda a, b=number: a & b != 0
    cases = list(itertools.product(["s8", "u8", "s16", "u16"], uses))
    text = [
        function(
            f"f{index}",
            f"%a:i32 = load {type} %in",
            use,
            *([] if "%w" in use else ["%w:i64 = sext %r"]),
            "store i64 %out, %w",
        )
        for index, (type, use) in enumerate(cases)
    ]
    library = load_library("".join(text), tmp_path)
    for index, (type, use) in enumerate(cases):
        bits = int(type[1:])
        for stored in (0, 127, 200, -1, 40000, 0x1_0000, 0x100):
            loaded = signed(stored, bits) if type[0] == "s" else stored % 2**bits
            expected = uses[use](loaded) % 2**64
            assert call(library, f"f{index}", 8, stored) == expected, (type, use, stored)


def test_zero_extension_is_not_skipped_for_a_dirty_high_half(tmp_path):
    start = ["%wide:i64 = load i64 %in", "%low:i32 = trunc %wide"]
    merges = [
        ["%m:i32 = copy %low"],
        ["%m:i32 = select %low, %low, 1"],
        ["jump b1", "b1:", "%p:i32 = phi [b0: %low]", "jump b2", "b2:", "%m:i32 = phi [b1: %p]"],
    ]
    end = ["%r:i64 = zext %m", "store i64 %out, %r"]
    text = [function(f"f{index}", *start, *merge, *end) for index, merge in enumerate(merges)]
    library = load_library("".join(text), tmp_path)
    assert [call(library, f"f{index}", 8, -2) for index in range(3)] == [0xFFFF_FFFE] * 3


@pytest.mark.parametrize("type", ["f32", "f64", "f80"])
def test_floating_comparisons_and_arithmetic(type, tmp_path):
    forms = ("registers", "memory", "slots")
    users = ("value", "select", "branch")
    cases = list(itertools.product("eq ne lt le gt ge".split(), users, forms))
    cases += itertools.product(["add", "sub", "mul", "div"], ["value"], forms)
    text = []
    for index, (op, user, form) in enumerate(cases):
        result = "i32" if is_comparison(op) else type
        body = [*operands(type, form), f"%r:{result} = f{op} %a, %b", *consumer(user, result)]
        text.append(function(f"f{index}", *body))
    library = load_library("".join(text), tmp_path)
    for index, (op, *_) in enumerate(cases):
        operation = getattr(operator, op.replace("div", "truediv"))
        pairs = itertools.product(FLOATS, FLOATS) if is_comparison(op) else [(-2.25, 1.5)]
        for left, right in pairs:
            exact = operation(left, right)
            expected = exact if is_comparison(op) else float_bits(exact, type)
            bits = float_bits(left, type), float_bits(right, type)
            assert call(library, f"f{index}", 10, *bits) == expected, (text[index], left, right)


@pytest.mark.parametrize("type", ["f32", "f64", "f80"])
def test_conversions_round_once_and_truncate(type, tmp_path):
    format = FORMATS[VALUE_SIZES[type]]
    text = [
        function(op + bits, *operands(old, "slots"), f"%r:{new} = {op} %a", *consumer("value", new))
        for bits in ("32", "64")
        for sign in "su"
        for op, old, new in ((f"{sign}itof", "i" + bits, type), (f"fto{sign}i", type, "i" + bits))
    ]
    library = load_library("".join(text), tmp_path)
    ties = [2**63 + 2**10 + 1, 2**63 + 2**10, 2**63 + 2**39 + 1, 2**53 + 1, 2**24 + 1]
    for bits, sign in itertools.product((32, 64), "su"):
        for number in samples(64) + ties:
            number = signed(number, bits) if sign == "s" else number % 2**bits
            rounded = format.from_ratio(number, 1)
            assert call(library, f"{sign}itof{bits}", 10, number) == rounded
            source = format.from_ratio(4 * number + (3 if number >= 0 else -3), 4)
            whole = quotient(*format.to_ratio(source))
            if whole == (signed(whole, bits) if sign == "s" else whole % 2**bits):
                assert call(library, f"fto{sign}i{bits}", bits // 8, source) == whole % 2**bits


def test_bitcasts_keep_the_bits(tmp_path):
    text = function(
        "f",
        *operands("i64", "slots"),
        "%x:f64 = bitcast %a",
        "%y:f64 = fneg %x",
        "%r:i64 = bitcast %y",
        *consumer("value", "i64"),
    )
    (given, expected) = struct.unpack("2Q", struct.pack("2d", 1.25, -1.25))
    assert call(load_library(text, tmp_path), "f", 8, given, 0) == expected


def test_phis_swap_all_at_once(tmp_path):
    types = ["i64", "f64", "f80"]
    text = [
        function(
            type,
            *operands(type, "registers"),
            "jump b1",
            "b1:",
            f"%x:{type} = phi [b0: %a, b1: %y]",
            f"%y:{type} = phi [b0: %b, b1: %x]",
            "%n:i32 = phi [b0: 3, b1: %m]",
            "%m:i32 = sub %n, 1",
            "branch %m, b1, b2",
            "b2:",
            f"store {type} %out, %x",
        )
        for type in types
    ]
    library = load_library("".join(text), tmp_path)
    for type in types:
        first, second = (5, 6) if type == "i64" else (float_bits(1.5, type), float_bits(2.5, type))
        assert call(library, type, 10, first, second) == first


@pytest.mark.parametrize("bits", [32, 64])
def test_switches_over_dense_and_sparse_cases(bits, tmp_path):
    low, high = -(1 << bits - 1), (1 << bits - 1) - 1
    runs = [
        range(low, low + 5),
        range(0, 12, 2),
        range(1000, 9000, 1000),
        range(high - 5, high + 1),
    ]
    targets = {number: 1 + number % 3 for run in runs for number in run}
    targets |= dict.fromkeys(range(-500, -490), 2)
    arms = ", ".join(f"{number}: b{target}" for number, target in targets.items())
    text = function(
        "f",
        "%wide:i64 = load i64 %in",
        "%a:i32 = trunc %wide" if bits == 32 else "%a:i64 = copy %wide",
        f"switch %a [{arms}] default b4",
        *[f"b{block}:\njump b4" for block in (1, 2, 3)],
        "b4:",
        "%r:i32 = phi [b0: 0, b1: 1, b2: 2, b3: 3]",
        *consumer("value", "i32"),
    )
    library = load_library(text, tmp_path)
    for number in {signed(case + step, bits) for case in targets for step in (-1, 0, 1)}:
        assert call(library, "f", 4, number + (5 << bits)) == targets.get(number, 0), number


def test_blocks_are_copied_and_cleared_exactly(tmp_path):
    sizes = [*range(1, 66), 255, 256, 257, 1000]
    text = [function(f"copy{n}", f"copy_memory %out, %in size {n} align 1") for n in sizes]
    text += [function(f"zero{n}", f"zero_memory %out size {n} align 1") for n in sizes]
    library = load_library("".join(text), tmp_path)
    source = bytes(range(1, 251)) * 5
    for size in sizes:
        for name, content in (("copy", source[:size]), ("zero", bytes(size))):
            result = ctypes.create_string_buffer(b"\xff" * 1100, 1100)
            library[f"{name}{size}"](source, result)
            assert result.raw == content.ljust(1100, b"\xff")
