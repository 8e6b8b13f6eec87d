"""Questions about the form of a typed expression."""

from __future__ import annotations

from c89.contracts.typed import (
    AddressOf,
    Assign,
    Call,
    Convert,
    Dereference,
    Expression,
    Member,
    PointerAdd,
    Update,
    VaArg,
    nodes_in,
)
from c89.contracts.types import Bits, RecordType


def bits_of(designator: Expression) -> Bits | None:
    return designator.bits if isinstance(designator, Member) else None


def may_alias_anything(designator: Expression) -> bool:
    """Whether an object may be of another type than it is reached by.

    That is so of a bit-field's unit, of all that lies in a union, and of `*(T *)&object`, which the
    standard forbids but which shows its intent.
    """
    if bits_of(designator) is not None:
        return True
    node = designator
    is_converted = False
    while True:
        if isinstance(node, Member):
            node = node.base
            if isinstance(node.type, RecordType) and node.type.is_union:
                return True
        elif isinstance(node, (Dereference, PointerAdd)):
            node = node.pointer
        elif isinstance(node, Convert):
            is_converted = True
            node = node.operand
        elif isinstance(node, AddressOf):
            if is_converted:
                return True
            node = node.operand
        else:
            return False


def may_write_memory(whole: Expression) -> bool:
    return any(isinstance(node, (Call, Assign, Update, VaArg)) for node in nodes_in(whole))
