"""The IR's types and operations, and the one table that describes them.

Integer arithmetic wraps round, unless the instruction says `no_wrap`. Division by zero, and signed
division that overflows, may trap. A shift count has either integer type, and is taken modulo the
width. Floating arithmetic is IEEE 754, rounded to nearest; which NaN results is not specified.
Comparisons give an i32 that is 0 or 1, and with a NaN only `fne` holds. A floating value that does
not fit the integer it is converted to gives some value, without a trap.
"""

from __future__ import annotations

from typing import Final, Literal, final

ValueType = Literal["i32", "i64", "ptr", "f32", "f64", "f80"]

MemoryType = Literal["s8", "u8", "s16", "u16", "i32", "i64", "ptr", "f32", "f64", "f80", "bytes"]
"""A narrow integer loads into an i32, extended by its sign letter. "bytes" is any block."""

# fmt: off
Op = Literal[
    "add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or", "xor", "neg", "not",
    "shl", "lshr", "ashr", "smulh", "umulh",
    "fadd", "fsub", "fmul", "fdiv", "fneg", "fabs", "fsqrt",
    "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge",
    "feq", "fne", "flt", "fle", "fgt", "fge",
    "sext8", "zext8", "sext16", "zext16", "sext", "zext", "trunc",
    "sitof", "uitof", "ftosi", "ftoui", "fconvert", "bitcast",
    "offset", "select", "copy",
    "load", "store", "copy_memory", "zero_memory", "lifetime_start", "lifetime_end",
    "alloca", "call", "va_start", "va_arg",
]
# fmt: on

TerminatorOp = Literal["jump", "branch", "switch", "return", "unreachable"]
"""How a block ends.

- jump: to its one target.
- branch: to the first target if its i32 argument is not zero, else to the second.
- switch: to the target whose entry in `cases` equals its integer argument, else to the one extra
  target at the end. Cases are distinct, and in the signed range of the argument's type.
- return: with the result, if the signature has one. An aggregate is copied from the ptr given.
- unreachable: control never gets here.
"""

Effect = Literal["pure", "traps", "reads", "writes"]
"""Any but "writes" may be dropped if unused and not volatile. Only "pure" may be run on a guess."""

VALUE_SIZES: Final[dict[ValueType, int]] = {
    "i32": 4,
    "i64": 8,
    "ptr": 8,
    "f32": 4,
    "f64": 8,
    "f80": 16,
}
MEMORY_SIZES: Final[dict[MemoryType, int]] = {
    "s8": 1,
    "u8": 1,
    "s16": 2,
    "u16": 2,
    "i32": 4,
    "i64": 8,
    "ptr": 8,
    "f32": 4,
    "f64": 8,
    "f80": 16,
}
LOADED_TYPES: Final[dict[MemoryType, ValueType]] = {
    "s8": "i32",
    "u8": "i32",
    "s16": "i32",
    "u16": "i32",
    "i32": "i32",
    "i64": "i64",
    "ptr": "ptr",
    "f32": "f32",
    "f64": "f64",
    "f80": "f80",
}


@final
class Operation:
    """`shape` gives the argument types and the result type.

    `I` is i32 or i64, `F` is any floating type, `W` is i32, i64 or ptr, and `T` is any type. A
    letter means one type throughout a shape, and with a prime it is chosen afresh. `M` is the value
    type of the instruction's Access, and `...` is settled by its Signature.
    """

    def __init__(
        self, shape: str, meaning: str, effect: Effect = "pure", is_commutative: bool = False
    ) -> None:
        self.shape = shape
        self.meaning = meaning
        self.effect = effect
        self.is_commutative = is_commutative


OPERATIONS: Final[dict[Op, Operation]] = {
    "add": Operation("I I -> I", "sum", is_commutative=True),
    "sub": Operation("I I -> I", "difference"),
    "mul": Operation("I I -> I", "product", is_commutative=True),
    "smulh": Operation("i64 i64 -> i64", "high half of the signed product", is_commutative=True),
    "umulh": Operation("i64 i64 -> i64", "high half of the unsigned product", is_commutative=True),
    "sdiv": Operation("I I -> I", "signed quotient, rounded towards zero", "traps"),
    "udiv": Operation("I I -> I", "unsigned quotient", "traps"),
    "srem": Operation("I I -> I", "signed remainder", "traps"),
    "urem": Operation("I I -> I", "unsigned remainder", "traps"),
    "and": Operation("I I -> I", "bitwise and", is_commutative=True),
    "or": Operation("I I -> I", "bitwise or", is_commutative=True),
    "xor": Operation("I I -> I", "bitwise exclusive or", is_commutative=True),
    "neg": Operation("I -> I", "negation"),
    "not": Operation("I -> I", "complement"),
    "shl": Operation("I I' -> I", "shift left"),
    "lshr": Operation("I I' -> I", "shift right, filling with zeros"),
    "ashr": Operation("I I' -> I", "shift right, filling with the sign"),
    "fadd": Operation("F F -> F", "sum", is_commutative=True),
    "fsub": Operation("F F -> F", "difference"),
    "fmul": Operation("F F -> F", "product", is_commutative=True),
    "fdiv": Operation("F F -> F", "quotient"),
    "fneg": Operation("F -> F", "flip the sign bit"),
    "fabs": Operation("F -> F", "clear the sign bit"),
    "fsqrt": Operation("F -> F", "square root; a NaN below zero"),
    "eq": Operation("W W -> i32", "equal", is_commutative=True),
    "ne": Operation("W W -> i32", "not equal", is_commutative=True),
    "slt": Operation("W W -> i32", "signed less"),
    "sle": Operation("W W -> i32", "signed less or equal"),
    "sgt": Operation("W W -> i32", "signed greater"),
    "sge": Operation("W W -> i32", "signed greater or equal"),
    "ult": Operation("W W -> i32", "unsigned less"),
    "ule": Operation("W W -> i32", "unsigned less or equal"),
    "ugt": Operation("W W -> i32", "unsigned greater"),
    "uge": Operation("W W -> i32", "unsigned greater or equal"),
    "feq": Operation("F F -> i32", "equal", is_commutative=True),
    "fne": Operation("F F -> i32", "not equal, or unordered", is_commutative=True),
    "flt": Operation("F F -> i32", "less"),
    "fle": Operation("F F -> i32", "less or equal"),
    "fgt": Operation("F F -> i32", "greater"),
    "fge": Operation("F F -> i32", "greater or equal"),
    "sext8": Operation("i32 -> i32", "sign-extend the low 8 bits"),
    "zext8": Operation("i32 -> i32", "zero-extend the low 8 bits"),
    "sext16": Operation("i32 -> i32", "sign-extend the low 16 bits"),
    "zext16": Operation("i32 -> i32", "zero-extend the low 16 bits"),
    "sext": Operation("i32 -> i64", "sign-extend"),
    "zext": Operation("i32 -> i64", "zero-extend"),
    "trunc": Operation("i64 -> i32", "keep the low half"),
    "sitof": Operation("I -> F", "signed integer to floating"),
    "uitof": Operation("I -> F", "unsigned integer to floating"),
    "ftosi": Operation("F -> I", "floating to signed integer, towards zero"),
    "ftoui": Operation("F -> I", "floating to unsigned integer, towards zero"),
    "fconvert": Operation("F -> F'", "to another floating type"),
    "bitcast": Operation("T -> T'", "the same bits: i64 to or from ptr or f64, i32 to or from f32"),
    "offset": Operation("ptr i64 -> ptr", "move a pointer by so many bytes; it keeps its object"),
    "select": Operation(
        "i32 W W -> W", "the second argument if the first is not 0, else the third"
    ),
    "copy": Operation("T -> T", "the same value"),
    "load": Operation("ptr -> M", "read memory", "reads"),
    "store": Operation("ptr M ->", "write memory; a narrow store keeps the low bits", "writes"),
    "copy_memory": Operation(
        "ptr ptr ->", "copy the second block to the first; they are the same or apart", "writes"
    ),
    "zero_memory": Operation("ptr ->", "clear a block", "writes"),
    "lifetime_start": Operation("ptr ->", "a stack object comes to life, undefined", "writes"),
    "lifetime_end": Operation("ptr ->", "a stack object dies", "writes"),
    "alloca": Operation(
        "i64 -> ptr", "so many new bytes, aligned to 16, until the function returns", "writes"
    ),
    "call": Operation(
        "ptr ... -> ...",
        "call the first argument; for an aggregate result there is no value, and the second "
        "argument points to aligned memory for it that the callee cannot otherwise reach",
        "writes",
    ),
    "va_start": Operation("ptr ->", "point a va_list at the first variable argument", "writes"),
    "va_arg": Operation(
        "ptr ... -> ...",
        "take the signature's result from a va_list; an aggregate goes to the second argument",
        "writes",
    ),
}
