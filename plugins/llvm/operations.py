"""Arithmetic, conversions and memory.

LLVM leaves undefined much that our IR defines. So no instruction here has a flag such as `nsw` or
`inbounds`, shift counts are masked, and what might be poison is frozen.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Access, Instruction
from c89.contracts.ir_ops import LOADED_TYPES, VALUE_SIZES
from c89.plugins.llvm.builder import Builder
from c89.plugins.llvm.spelling import TYPES

_SAME_IN_LLVM: Final = frozenset("add sub mul and or xor fadd fsub fmul fdiv".split())
_COMPARISONS: Final = {op: f"icmp {op}" for op in "eq ne slt sle sgt sge ult ule ugt uge".split()}
_COMPARISONS.update({f"f{test}": f"fcmp o{test}" for test in "eq lt le gt ge".split()})
_COMPARISONS["fne"] = "fcmp une"
_CASTS: Final = {
    "sext": "sext",
    "zext": "zext",
    "trunc": "trunc",
    "sitof": "sitofp",
    "uitof": "uitofp",
    "copy": "bitcast",
}
_NARROW_TYPES: Final = {"s8": "i8", "u8": "i8", "s16": "i16", "u16": "i16"}


def write_operation(builder: Builder, instruction: Instruction) -> None:
    op = instruction.op
    if op in ("lifetime_start", "lifetime_end"):
        # An object that lives for the whole call is a right one, and a check on those who share.
        return
    if instruction.access is not None:
        _write_access(builder, instruction, instruction.access)
    elif op == "alloca":
        _write_alloca(builder, instruction)
    elif len(instruction.arguments) == 1:
        builder.define(instruction.result, _unary(builder, instruction))
    elif op == "select":
        condition, chosen, other = instruction.arguments
        holds = builder.compute(f"icmp ne {builder.typed(condition)}, 0")
        choice = f"select i1 {holds}, {builder.typed(chosen)}, {builder.typed(other)}"
        builder.define(instruction.result, choice)
    else:
        left, right = instruction.arguments
        builder.define(instruction.result, _binary(builder, op, left, right))


def _write_alloca(builder: Builder, instruction: Instruction) -> None:
    """The size is hidden, or LLVM would put a constant one in the frame, however large."""
    size = builder.hide("i64", builder.operands[instruction.arguments[0]])
    builder.define(instruction.result, f"alloca i8, i64 {size}, align {builder.stack_alignment}")
    if builder.function.calls_setjmp:
        builder.hide("ptr", builder.operands[instruction.result])


def _write_access(builder: Builder, instruction: Instruction, access: Access) -> None:
    op, arguments = instruction.op, instruction.arguments
    address = builder.operands[arguments[0]]
    alignment, is_volatile = access.alignment, access.is_volatile
    narrow = _NARROW_TYPES.get(access.type)
    if op == "load":
        type = TYPES[LOADED_TYPES[access.type]]
        loaded = builder.load(narrow or type, address, alignment, is_volatile)
        cast = "bitcast" if narrow is None else "sext" if access.type[0] == "s" else "zext"
        builder.define(instruction.result, f"{cast} {narrow or type} {loaded} to {type}")
    elif op == "store":
        typed = builder.typed(arguments[1])
        if narrow is not None:
            typed = f"{narrow} {builder.compute(f'trunc {typed} to {narrow}')}"
        builder.store(typed, address, alignment, is_volatile)
    elif op == "copy_memory":
        builder.copy(address, builder.operands[arguments[1]], access.size, alignment, is_volatile)
    else:
        builder.clear(address, access.size, alignment, is_volatile)


def _unary(builder: Builder, instruction: Instruction) -> str:
    op, argument = instruction.op, instruction.arguments[0]
    typed, old, new = (
        builder.typed(argument),
        builder.types[argument],
        builder.types[instruction.result],
    )
    if op in _CASTS:
        return f"{_CASTS[op]} {typed} to {new}"
    if op == "bitcast":
        cast = "ptrtoint" if old == "ptr" else "inttoptr" if new == "ptr" else "bitcast"
        return f"{cast} {typed} to {new}"
    if op == "neg":
        return f"sub {old} 0, {builder.operands[argument]}"
    if op == "not":
        return f"xor {typed}, -1"
    if op == "fneg":
        return f"fneg {typed}"
    if op in ("fabs", "fsqrt"):
        name = "fabs" if op == "fabs" else "sqrt"
        return f"call {new} @llvm.{name}.{builder.function.value_types[argument]}({typed})"
    if op in ("ftosi", "ftoui"):
        return f"freeze {new} {builder.compute(f'fp{op[1:]} {typed} to {new}')}"
    if op == "fconvert":
        types = builder.function.value_types
        growth = VALUE_SIZES[types[instruction.result]] - VALUE_SIZES[types[argument]]
        cast = "fpext" if growth > 0 else "fptrunc" if growth < 0 else "bitcast"
        return f"{cast} {typed} to {new}"
    # What is left is sext8, zext8, sext16 and zext16.
    extension, narrow = op[:4], "i" + op[4:]
    return f"{extension} {narrow} {builder.compute(f'trunc {typed} to {narrow}')} to i32"


def _binary(builder: Builder, op: str, left: int, right: int) -> str:
    typed = builder.typed(left)
    if op in _SAME_IN_LLVM:
        return f"{op} {typed}, {builder.operands[right]}"
    if op == "offset":
        return f"getelementptr i8, {typed}, {builder.typed(right)}"
    if op in _COMPARISONS:
        holds = builder.compute(f"{_COMPARISONS[op]} {typed}, {builder.operands[right]}")
        return f"zext i1 {holds} to i32"
    if op in ("shl", "lshr", "ashr"):
        return f"{op} {typed}, {_shift_count(builder, right, builder.types[left])}"
    if op in ("sdiv", "srem", "udiv", "urem"):
        return f"{op} {typed}, {_divisor(builder, left, right, op[0] == 's')}"
    extension = {"smulh": "sext", "umulh": "zext"}[op]
    wide_left = builder.compute(f"{extension} {typed} to i128")
    wide_right = builder.compute(f"{extension} {builder.typed(right)} to i128")
    product = builder.compute(f"mul i128 {wide_left}, {wide_right}")
    return f"trunc i128 {builder.compute(f'lshr i128 {product}, 64')} to i64"


def _shift_count(builder: Builder, count: int, type: str) -> str:
    masked = builder.compute(f"and {builder.typed(count)}, {31 if type == 'i32' else 63}")
    if builder.types[count] == type:
        return masked
    cast = "trunc" if type == "i32" else "zext"
    return builder.compute(f"{cast} {builder.types[count]} {masked} to {type}")


def _divisor(builder: Builder, dividend: int, divisor: int, is_signed: bool) -> str:
    """LLVM would take a path that divides wrongly for one never run, so it must not see that."""
    type, operand = builder.types[divisor], builder.operands[divisor]
    constant = builder.function.constants.get(divisor)
    if constant is not None and constant.kind == "integer" and constant.number not in (0, -1):
        return operand
    traps = builder.compute(f"icmp eq {type} {operand}, 0")
    if is_signed:
        lowest = -(2**31) if type == "i32" else -(2**63)
        is_lowest = builder.compute(f"icmp eq {builder.typed(dividend)}, {lowest}")
        negates = builder.compute(f"icmp eq {type} {operand}, -1")
        overflows = builder.compute(f"and i1 {is_lowest}, {negates}")
        traps = builder.compute(f"or i1 {traps}, {overflows}")
    return builder.hide(type, operand, traps)
