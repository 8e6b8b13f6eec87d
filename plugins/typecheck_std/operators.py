"""The operators of 6.3.3 to 6.3.16, applied to operands that are typed already."""

from __future__ import annotations

from typing import Final, Literal, get_args

from c89.contracts import ast, typed
from c89.contracts.type_rules import compatible, is_arithmetic, is_scalar, unqualified
from c89.contracts.types import (
    INT,
    LONG,
    VOID,
    VOLATILE,
    FloatType,
    IntegerType,
    PointerType,
    RecordType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std.assignment import (
    ASSIGNMENT,
    COMPOUND_ASSIGNMENT,
    convert_as_assigned,
)
from c89.plugins.typecheck_std.conversions import (
    at_width,
    common_type,
    common_width,
    convert,
    is_odd,
    promote,
    promoted_type,
    promoted_width,
)
from c89.plugins.typecheck_std.job import Job, Refusal, quoted
from c89.plugins.typecheck_std.objects import read
from c89.plugins.typecheck_std.pointers import (
    advance,
    compare_pointers,
    distance,
    merge_pointers,
    same_target,
    stride,
)

# Each table also narrows a spelling to the type that the typed tree wants.
ARITHMETIC: Final[dict[str, typed.ArithmeticOperator]] = {
    operator: operator for operator in get_args(typed.ArithmeticOperator)
}
COMPARISONS: Final[dict[str, typed.CompareOperator]] = {
    operator: operator for operator in get_args(typed.CompareOperator)
}
_FLOATING_OPERATORS: Final = frozenset(["+", "-", "*", "/"])


def require_scalar(value: typed.Expression, code: str) -> typed.Expression:
    type = value.type
    if isinstance(type, RecordType):
        message = f"used {'union' if type.is_union else 'struct'} type value"
        raise Refusal(code, f"{message} where scalar is required", value.position)
    return value


def unary(
    job: Job, operator: ast.UnaryOperator, operand: typed.Expression, position: int
) -> typed.Expression:
    """Any but `&`."""
    type = operand.type
    if operator == "*":
        if not isinstance(type, PointerType):
            message = f"invalid type argument of unary '*' (have {quoted(type)})"
            raise Refusal("pointer-required", message, position)
        return typed.Dereference(type.target, position, operand)
    if (
        operator == "-"
        and type is INT
        and isinstance(operand, typed.IntegerConstant)
        and operand.value >= 0
    ):
        # Tables are full of negative numbers, which C has no constants for.
        return typed.IntegerConstant(INT, position, -operand.value)
    if operator == "!" and is_scalar(type):
        return typed.Unary(INT, position, "!", operand)
    if operator == "+" and is_arithmetic(type):
        if isinstance(type, FloatType):
            # In `(int)+1.0` the constant is not the immediate operand of the cast (6.4).
            return typed.Convert(type, position, operand, False)
        return promote(job, operand)
    if (operator == "-" and is_arithmetic(type)) or isinstance(type, IntegerType):
        sign: Literal["-", "~"] = "-" if operator == "-" else "~"
        promoted = promote(job, operand)
        result = typed.Unary(promoted.type, position, sign, promoted)
        return at_width(job, result, promoted_width(job, operand))
    message = f"wrong type argument to unary '{operator}' (have {quoted(type)})"
    raise Refusal("invalid-operand", message, position)


def arithmetic(
    job: Job,
    operator: typed.ArithmeticOperator,
    left: typed.Expression,
    right: typed.Expression,
    position: int,
) -> typed.Expression:
    one = left.type
    other = right.type
    if one is INT and other is INT:
        return typed.Arithmetic(INT, position, operator, left, right)
    if _takes_numbers(operator, one, other):
        if _is_shift(operator):
            type = promoted_type(job, left)
            width = promoted_width(job, left)
            right = promote(job, right)
        else:
            type = common_type(job, left, right)
            width = common_width(job, left, right)
            right = at_width(job, convert(right, type), width)
        left = at_width(job, convert(left, type), width)
        return at_width(job, typed.Arithmetic(type, position, operator, left, right), width)
    if _moves_pointer(operator, one, other):
        if operator == "-":
            return advance(job, left, right, -1, "unsized-subtraction", position)
        return advance(job, left, right, 1, "unsized-addition", position)
    if operator == "+" and _moves_pointer(operator, other, one):
        return advance(job, right, left, 1, "unsized-addition", position)
    if (
        operator == "-"
        and isinstance(one, PointerType)
        and isinstance(other, PointerType)
        and same_target(job, one, other, position)
    ):
        return distance(job, left, right, position)
    raise _invalid_operands(operator, one, other, position)


def compare(
    job: Job,
    operator: typed.CompareOperator,
    left: typed.Expression,
    right: typed.Expression,
    position: int,
) -> typed.Expression:
    one = left.type
    other = right.type
    if one is INT and other is INT:
        return typed.Compare(INT, position, operator, left, right)
    if is_arithmetic(one) and is_arithmetic(other):
        type = common_type(job, left, right)
        width = common_width(job, left, right)
        left = at_width(job, convert(left, type), width)
        right = at_width(job, convert(right, type), width)
        return typed.Compare(INT, position, operator, left, right)
    if not _is_address_like(one) or not _is_address_like(other):
        raise _invalid_operands(operator, one, other, position)
    type = compare_pointers(job, operator, left, right, position)
    return typed.Compare(INT, position, operator, convert(left, type), convert(right, type))


def conditional(
    job: Job,
    condition: typed.Expression,
    then: typed.Expression,
    otherwise: typed.Expression,
    position: int,
) -> typed.Expression:
    one = then.type
    other = otherwise.type
    width = common_width(job, then, otherwise)
    if is_arithmetic(one) and is_arithmetic(other):
        type = common_type(job, then, otherwise)
    elif _is_address_like(one) and _is_address_like(other):
        type = merge_pointers(job, then, otherwise, position)
    elif compatible(one, other):
        type = one
    elif isinstance(one, VoidType) or isinstance(other, VoidType):
        message = "ISO C forbids conditional expression with only one void side"
        job.report("extension", "one-void-arm", message, position)
        type = VOID
    else:
        message = f"type mismatch in conditional expression ({quoted(one)} and {quoted(other)})"
        raise Refusal("conditional-mismatch", message, position)
    then = convert(then, type)
    otherwise = convert(otherwise, type)
    return at_width(job, typed.Conditional(type, position, condition, then, otherwise), width)


def assign(
    job: Job, target: typed.Expression, value: typed.Expression, position: int
) -> typed.Expression:
    """`target`, here and below, is a modifiable lvalue."""
    type = target.type
    if type.qualifiers:
        type = unqualified(type)
    value = convert_as_assigned(job, value, type, ASSIGNMENT, position)
    return typed.Assign(type, position, target, value)


def update(
    job: Job,
    operator: typed.ArithmeticOperator,
    target: typed.Expression,
    value: typed.Expression,
    yields_old_value: bool,
    position: int,
) -> typed.Expression:
    """A compound assignment (6.3.16.2), or an increment as one."""
    old = read(job, target)
    type = old.type
    scale = 1
    if isinstance(type, PointerType) and _moves_pointer(operator, type, value.type):
        computed_in: Type = type
        scale = stride(job, type, "unsized-update", position) * (1 if operator == "+" else -1)
        operator = "+"
        value = convert(value, LONG)
    elif not _takes_numbers(operator, type, value.type):
        if not _is_forgiven_update(operator, type, value.type):
            raise _invalid_operands(f"{operator}=", type, value.type, position)
        return _spelled_out(job, operator, target, value, position)
    elif _is_shift(operator):
        computed_in = promoted_type(job, old)
        value = promote(job, value)
    else:
        computed_in = common_type(job, old, value)
        width = common_width(job, old, value)
        loses_sign = _is_signed(type) and not _is_signed(computed_in)
        if loses_sign and is_odd(width) and operator in ("/", "%"):
            # The old value must be masked before it is divided.
            return _spelled_out(job, operator, target, value, position)
        value = at_width(job, convert(value, computed_in), width)
    return typed.Update(
        type, position, operator, target, value, computed_in, scale, yields_old_value
    )


def _spelled_out(
    job: Job,
    operator: typed.ArithmeticOperator,
    target: typed.Expression,
    value: typed.Expression,
    position: int,
) -> typed.Expression:
    """`target = target operator value`, for what no Update can say."""
    result = arithmetic(job, operator, read(job, target), value, position)
    if any(_has_effect(node) for node in typed.nodes_in(target)):
        types = f"{quoted(target.type)} and {quoted(value.type)}"
        message = f"'{operator}=' on {types} is not supported if its left operand has side effects"
        raise Refusal("invalid-operands", message, position)
    type = unqualified(target.type)
    result = convert_as_assigned(job, result, type, COMPOUND_ASSIGNMENT, position)
    return typed.Assign(type, position, target, result)


def _is_forgiven_update(operator: str, one: Type, other: Type) -> bool:
    """`integer += pointer` and `pointer -= pointer` break a constraint, but gcc only warns."""
    if isinstance(one, PointerType) and isinstance(other, PointerType):
        return operator == "-" and compatible(unqualified(one.target), unqualified(other.target))
    return operator == "+" and _moves_pointer(operator, other, one)


def _has_effect(node: typed.Expression) -> bool:
    if typed.acts(node):
        return True
    return isinstance(node, typed.Load) and node.source.type.qualifiers & VOLATILE != 0


def _takes_numbers(operator: str, one: Type, other: Type) -> bool:
    if isinstance(one, IntegerType) and isinstance(other, IntegerType):
        return True
    return operator in _FLOATING_OPERATORS and is_arithmetic(one) and is_arithmetic(other)


def _moves_pointer(operator: str, one: Type, other: Type) -> bool:
    return (
        isinstance(one, PointerType) and isinstance(other, IntegerType) and operator in ("+", "-")
    )


def _is_signed(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.is_signed


def _is_shift(operator: str) -> bool:
    return operator in ("<<", ">>")


def _is_address_like(type: Type) -> bool:
    return isinstance(type, (PointerType, IntegerType))


def _invalid_operands(operator: str, one: Type, other: Type, position: int) -> Refusal:
    message = f"invalid operands to binary {operator} (have {quoted(one)} and {quoted(other)})"
    return Refusal("invalid-operands", message, position)
