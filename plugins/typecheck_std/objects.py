"""Lvalues and function designators (6.2.2.1): reading them, taking their address, changing them."""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.diagnostics import Kind
from c89.contracts.type_rules import unqualified
from c89.contracts.types import (
    CONST,
    VOID,
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.records import facts_of


def read(job: Job, node: typed.Expression) -> typed.Expression:
    """The value of an expression, which may be void: loaded, or decayed to a pointer."""
    if not isinstance(node, typed.Member) and not _is_whole_lvalue(node):
        return node
    type = node.type
    position = node.position
    if not isinstance(type, (IntegerType, PointerType)):
        if isinstance(type, FunctionType):
            return typed.AddressOf(PointerType(type), position, node)
        if isinstance(type, ArrayType):
            _refuse_register(job, node, "register-array", position)
            return decay(job, node, type)
        if isinstance(type, VoidType):
            address = typed.AddressOf(PointerType(type), position, node)
            return typed.Convert(VOID, position, address, False)
        require_defined(job, type, position)
    return typed.Load(unqualified(type) if type.qualifiers else type, position, node)


def decay(job: Job, array: typed.Expression, type: ArrayType) -> typed.Expression:
    if not is_lvalue(array):
        message = "ISO C90 forbids using a non-lvalue array as a pointer"
        job.report("extension", "non-lvalue-array", message, array.position)
    return typed.AddressOf(PointerType(type.element), array.position, array)


def require_defined(job: Job, type: Type, position: int, code: str = "incomplete-type") -> None:
    """Refuse a struct or union that is still incomplete."""
    if isinstance(type, RecordType) and type.record not in job.records:
        message = f"invalid use of undefined type {quoted(type)}"
        raise Refusal(code, message, position)


def is_lvalue(node: typed.Expression) -> bool:
    """Whether `node` is an lvalue or a function designator."""
    return _is_whole_lvalue(typed.whole_of(node))


def is_bit_field(node: typed.Expression) -> bool:
    return isinstance(node, typed.Member) and node.bits is not None


def register_name(job: Job, node: typed.Expression) -> str:
    """The name of the `register` variable that `node` is, or is a member of; otherwise ""."""
    whole = typed.whole_of(node)
    if not isinstance(whole, typed.Variable):
        return ""
    symbol = job.request.symbols[whole.symbol]
    return symbol.name if symbol.storage == "register" else ""


def address_of(job: Job, operand: typed.Expression, member: str, position: int) -> typed.Expression:
    """Unary `&` (6.3.3.2). `member`, here and below, is the operand's name if it is one."""
    type = operand.type
    if not is_lvalue(operand):
        raise Refusal("lvalue-required", "lvalue required as unary '&' operand", position)
    if is_bit_field(operand):
        raise Refusal(
            "address-of-bit-field", f"cannot take address of bit-field '{member}'", position
        )
    _refuse_register(job, operand, "address-of-register", position)
    if isinstance(type, VoidType) and not type.qualifiers:
        message = "taking address of expression of type 'void'"
        kind: Kind = "extension" if isinstance(operand, typed.Dereference) else "constraint"
        job.report(kind, "address-of-void", message, position)
    return typed.AddressOf(PointerType(type), position, operand)


def require_modifiable(
    job: Job, target: typed.Expression, member: str, action: str, code: str, position: int
) -> None:
    """`action` is "assignment", "increment" or "decrement", and `code` that of the refusal."""
    type = target.type
    if not is_lvalue(target) or isinstance(type, FunctionType):
        role = "left operand of assignment" if action == "assignment" else f"{action} operand"
        raise Refusal(code, f"lvalue required as {role}", position)
    if isinstance(type, ArrayType):
        preposition = "to" if action == "assignment" else "of"
        message = f"{action} {preposition} expression with array type"
        raise Refusal(code, message, position)
    if isinstance(type, VoidType):
        raise Refusal(code, "invalid use of void expression", position)
    require_defined(job, type, position, code)
    if type.qualifiers & CONST or (
        isinstance(type, RecordType) and facts_of(type, job.records).has_const_member
    ):
        raise Refusal(code, f"{action} of {_describe_read_only(job, target, member)}", position)


def _is_whole_lvalue(node: typed.Expression) -> bool:
    return isinstance(
        node, (typed.Variable, typed.Dereference, typed.StringLiteral, typed.CompoundLiteral)
    )


def _refuse_register(job: Job, node: typed.Expression, code: str, position: int) -> None:
    name = register_name(job, node)
    if name:
        message = f"address of register variable '{name}' requested"
        raise Refusal(code, message, position)


def _describe_read_only(job: Job, target: typed.Expression, member: str) -> str:
    if isinstance(target, typed.Member):
        if target.base.type.qualifiers & CONST:
            return f"member '{member}' in read-only object"
        return f"read-only member '{member}'"
    name = job.name_of(target)
    if not name:
        return "read-only location"
    assert isinstance(target, typed.Variable)
    is_parameter = job.request.symbols[target.symbol].is_parameter
    return f"read-only {'parameter' if is_parameter else 'variable'} '{name}'"
