"""The IR's types for values and memory of each C type."""

from __future__ import annotations

from c89.contracts.ir_ops import MemoryType, ValueType
from c89.contracts.types import FloatType, IntegerType, Type


def value_type(type: Type) -> ValueType:
    """What holds a value of this type. A struct or union is held by its address."""
    if isinstance(type, IntegerType):
        return "i64" if type.size == 8 else "i32"
    if isinstance(type, FloatType):
        return "f64" if type.size == 8 else "f32" if type.size == 4 else "f80"
    return "ptr"


def memory_type(type: Type) -> MemoryType:
    if isinstance(type, IntegerType) and type.size < 4:
        if type.size == 1:
            return "s8" if type.is_signed else "u8"
        return "s16" if type.is_signed else "u16"
    return value_type(type)
