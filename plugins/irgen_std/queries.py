"""Questions about the form of a typed expression."""

from __future__ import annotations

from c89.contracts.type_rules import is_bool
from c89.contracts.typed import (
    AddressOf,
    Convert,
    Dereference,
    Expression,
    Load,
    Member,
    PointerAdd,
    StatementExpression,
    acts,
    nodes_in,
    operands_of,
)
from c89.contracts.types import ArrayType, Bits, IntegerType, RecordType
from c89.plugins.irgen_std.type_lowering import TypeLowering


def bits_of(designator: Expression) -> Bits | None:
    return designator.bits if isinstance(designator, Member) else None


def may_alias_anything(designator: Expression, types: TypeLowering) -> bool:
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
            if isinstance(node.type, RecordType) and types.may_overlay(node.type):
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


def member_offset(scalar: Expression) -> int | None:
    """The offset of the innermost struct member that is the scalar, or is an array of such."""
    node = scalar
    while isinstance(node, Dereference):
        pointer = node.pointer
        while isinstance(pointer, PointerAdd):
            pointer = pointer.pointer
        if not isinstance(pointer, AddressOf) or not isinstance(pointer.operand.type, ArrayType):
            return None
        node = pointer.operand
    return node.offset if isinstance(node, Member) else None


def may_act(whole: Expression) -> bool:
    """Whether evaluating `whole` may store, allocate or jump."""
    nodes = [whole]
    for node in nodes:
        if acts(node):
            return True
        nodes.extend(operands_of(node))
    return False


def may_fold(whole: Expression) -> bool:
    """Whether `whole` neither acts nor reads, so that it has the same value at any time."""
    nodes = [whole]
    for node in nodes:
        if isinstance(node, Load) or acts(node):
            return False
        nodes.extend(operands_of(node))
    return True


def holds_statements(whole: Expression) -> bool:
    return any(isinstance(node, StatementExpression) for node in nodes_in(whole))


def keeps_truth(node: Convert) -> bool:
    """Whether the result is zero exactly if the operand is."""
    source = node.operand.type
    target = node.type
    return is_bool(target) or (
        isinstance(source, IntegerType)
        and isinstance(target, IntegerType)
        and target.size >= source.size
    )
