"""The walk over a resolved expression: operands first, then the rule of their operator."""

from __future__ import annotations

from c89.contracts import ast, typed
from c89.contracts.type_rules import is_scalar
from c89.contracts.typecheck import Resolved, ResolvedType
from c89.contracts.types import (
    INT,
    VOID,
    ArrayType,
    FunctionType,
    IntegerType,
    PointerType,
    Type,
    VoidType,
)
from c89.plugins.typecheck_std import literals, operators, type_operands
from c89.plugins.typecheck_std.calls import call
from c89.plugins.typecheck_std.casts import cast
from c89.plugins.typecheck_std.conversions import convert
from c89.plugins.typecheck_std.job import Failure, Job, Refusal, quoted
from c89.plugins.typecheck_std.members import field_of, select_member
from c89.plugins.typecheck_std.objects import (
    address_of,
    decay,
    is_bit_field,
    is_lvalue,
    read,
    register_name,
    require_modifiable,
)
from c89.plugins.typecheck_std.pointers import advance


def type_value(job: Job, node: ast.Expression) -> typed.Expression:
    """The value of an expression that must have one."""
    value = read(job, type_expression(job, node))
    if isinstance(value.type, VoidType):
        raise Refusal("void-value", "void value not ignored as it ought to be", node.position)
    return value


def attempt_value(job: Job, node: ast.Expression) -> typed.Expression | None:
    """As `type_value`, but an error is reported and gives None."""
    try:
        return type_value(job, node)
    except Failure as failure:
        job.note_failure(failure)
        return None


def type_discarded(job: Job, node: ast.Expression) -> typed.Expression:
    """A value that nobody wants. It may be void, or even an array that is no lvalue."""
    if isinstance(node, ast.Binary) and node.operator == ",":
        left = type_discarded(job, node.left)
        right = type_discarded(job, node.right)
        return typed.Comma(right.type, node.position, left, right)
    result = type_expression(job, node)
    type = result.type
    if isinstance(type, ArrayType) and not is_lvalue(result):
        return typed.AddressOf(PointerType(type.element), result.position, result)
    return read(job, result)


def type_expression(job: Job, node: ast.Expression) -> typed.Expression:
    """The expression as it stands: an lvalue is not yet read, and an array has not decayed."""
    if isinstance(node, Resolved):
        return node.meaning
    if isinstance(node, ast.IntegerLiteral):
        return literals.integer_constant(job, node)
    if isinstance(node, ast.Binary):
        return _binary(job, node)
    if isinstance(node, ast.Member):
        return select_member(job, type_expression(job, node.base), node)
    if isinstance(node, ast.Cast):
        return _cast(job, node)
    if isinstance(node, ast.Assign):
        return _assign(job, node)
    if isinstance(node, ast.Call):
        callee = type_expression(job, node.callee)
        return call(job, node, callee, [attempt_value(job, one) for one in node.arguments])
    if isinstance(node, ast.Unary):
        if node.operator == "&":
            operand = type_expression(job, node.operand)
            return address_of(job, operand, _member_name(node.operand), node.position)
        return operators.unary(job, node.operator, type_value(job, node.operand), node.position)
    if isinstance(node, ast.Index):
        return _subscript(job, node)
    if isinstance(node, ast.Increment):
        return _increment(job, node)
    if isinstance(node, ast.StringLiteral):
        return literals.string_literal(job, node)
    if isinstance(node, ast.CharacterLiteral):
        return literals.character_constant(job, node)
    if isinstance(node, ast.FloatLiteral):
        return literals.floating_constant(job, node)
    if isinstance(node, ast.Conditional):
        condition = operators.require_scalar(
            type_value(job, node.condition), "non-scalar-conditional"
        )
        then = read(job, type_expression(job, node.then))
        otherwise = read(job, type_expression(job, node.otherwise))
        return operators.conditional(job, condition, then, otherwise, node.position)
    if isinstance(node, ast.SizeOf):
        return _size_of(job, node)
    return _builtin(job, node)


def _named_type(name: ast.TypeName) -> Type:
    assert isinstance(name, ResolvedType)
    return name.type


def _member_name(node: ast.Expression) -> str:
    return node.name if isinstance(node, ast.Member) else ""


def _binary(job: Job, node: ast.Binary) -> typed.Expression:
    operator = node.operator
    position = node.position
    if operator == ",":
        first = type_discarded(job, node.left)
        last = read(job, type_expression(job, node.right))
        return typed.Comma(last.type, position, first, last)
    left = attempt_value(job, node.left)
    right = attempt_value(job, node.right)
    if left is None or right is None:
        raise Failure
    if operator == "&&" or operator == "||":
        code = "non-scalar-and" if operator == "&&" else "non-scalar-or"
        left = operators.require_scalar(left, code)
        return typed.Logical(INT, position, operator, left, operators.require_scalar(right, code))
    comparison = operators.COMPARISONS.get(operator)
    if comparison is not None:
        return operators.compare(job, comparison, left, right, position)
    return operators.arithmetic(job, operators.ARITHMETIC[operator], left, right, position)


def _cast(job: Job, node: ast.Cast) -> typed.Expression:
    type = _named_type(node.type_name)
    if isinstance(type, VoidType):
        operand = type_discarded(job, node.operand)
    else:
        operand = type_value(job, node.operand)
    return cast(job, operand, type, node.position)


def _assign(job: Job, node: ast.Assign) -> typed.Expression:
    target = type_expression(job, node.target)
    code = "invalid-assignment-target"
    require_modifiable(job, target, _member_name(node.target), "assignment", code, node.position)
    value = type_value(job, node.value)
    if node.operator == "=":
        return operators.assign(job, target, value, node.position)
    operator = operators.ARITHMETIC[node.operator[:-1]]
    return operators.update(job, operator, target, value, False, node.position)


def _increment(job: Job, node: ast.Increment) -> typed.Expression:
    position = node.position
    is_upward = node.operator == "++"
    action = "increment" if is_upward else "decrement"
    target = type_expression(job, node.operand)
    code = "invalid-postfix-operand" if node.is_postfix else "invalid-prefix-operand"
    require_modifiable(job, target, _member_name(node.operand), action, code, position)
    if not is_scalar(target.type):
        message = f"wrong type argument to {action} (have {quoted(target.type)})"
        raise Refusal(code, message, position)
    one = typed.IntegerConstant(INT, position, 1)
    return operators.update(job, "+" if is_upward else "-", target, one, node.is_postfix, position)


def _subscript(job: Job, node: ast.Index) -> typed.Expression:
    position = node.position
    pointer = _subscript_operand(job, node.base)
    index = _subscript_operand(job, node.index)
    if not isinstance(pointer.type, PointerType):
        pointer, index = index, pointer
    type = pointer.type
    if not isinstance(type, PointerType):
        message = "subscripted value is neither array nor pointer"
        raise Refusal("invalid-subscript", message, position)
    _require_integer_subscript(index, position)
    if isinstance(type.target, FunctionType):
        raise Refusal("invalid-subscript", "subscripted value is pointer to function", position)
    address = advance(job, pointer, index, 1, "unsized-subscript", position)
    return typed.Dereference(type.target, position, address)


def _subscript_operand(job: Job, node: ast.Expression) -> typed.Expression:
    operand = type_expression(job, node)
    type = operand.type
    if not isinstance(type, ArrayType):
        return read(job, operand)
    if register_name(job, operand):
        message = "ISO C forbids subscripting 'register' array"
        job.report("extension", "register-array", message, node.position)
    return decay(job, operand, type)


def _require_integer_subscript(index: typed.Expression, position: int) -> None:
    if not isinstance(index.type, IntegerType):
        raise Refusal("invalid-subscript", "array subscript is not an integer", position)


def _size_of(job: Job, node: ast.SizeOf) -> typed.Expression:
    if isinstance(node.operand, ast.TypeName):
        return type_operands.size_constant(job, _named_type(node.operand), node.position)
    operand = type_expression(job, node.operand)
    if is_bit_field(operand):
        raise Refusal("sizeof-bit-field", "'sizeof' applied to a bit-field", node.position)
    return type_operands.size_constant(job, operand.type, node.position)


def _align_of(job: Job, node: ast.AlignOf) -> typed.Expression:
    position = node.position
    if isinstance(node.operand, ast.TypeName):
        return type_operands.alignment_constant(job, _named_type(node.operand), position)
    operand = type_expression(job, node.operand)
    if is_bit_field(operand):
        raise Refusal("alignof-bit-field", "'__alignof' applied to a bit-field", position)
    type = operand.type
    if isinstance(operand, typed.Member) and operand.alignment:
        return typed.IntegerConstant(type_operands.SIZE_T, position, operand.alignment)
    if isinstance(type, ArrayType) and type.length is None:
        type = type.element
    return type_operands.alignment_constant(job, type, position)


def _builtin(job: Job, node: ast.Expression) -> typed.Expression:
    position = node.position
    if isinstance(node, ast.AlignOf):
        return _align_of(job, node)
    if isinstance(node, ast.OffsetOf):
        offset = type_operands.Offset(_named_type(node.type_name))
        _follow(job, node.member, offset)
        return offset.total(position)
    if isinstance(node, ast.VaArg):
        cursor = _cursor(job, node.cursor, "va_arg")
        return type_operands.next_argument(job, cursor, _named_type(node.type_name), position)
    if isinstance(node, ast.VaStart):
        cursor = _cursor(job, node.cursor, "va_start")
        type_expression(job, node.last_parameter)
        return typed.VaStart(VOID, position, cursor)
    if isinstance(node, ast.VaEnd):
        return convert(_cursor(job, node.cursor, "va_end"), VOID)
    assert isinstance(node, ast.VaCopy)
    destination = _cursor(job, node.destination, "va_copy")
    return typed.VaCopy(VOID, position, destination, _cursor(job, node.source, "va_copy"))


def _cursor(job: Job, node: ast.Expression, builtin: str) -> typed.Expression:
    return type_operands.require_cursor(job, type_value(job, node), builtin)


def _follow(job: Job, designator: ast.Expression, offset: type_operands.Offset) -> None:
    """Move `offset` along the member designator of an `offsetof`."""
    if isinstance(designator, ast.Member):
        _follow(job, designator.base, offset)
        offset.enter_field(field_of(job, offset.type, designator), designator.position)
    elif isinstance(designator, ast.Index):
        _follow(job, designator.base, offset)
        index = type_value(job, designator.index)
        _require_integer_subscript(index, designator.position)
        offset.enter_element(job, index, designator.position)
