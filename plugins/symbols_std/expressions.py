"""Expressions and initialisers: resolve their names and type names, then ask `typecheck`.

The request is read-only, so resolving makes a copy of each tree, which shares the literals.
"""

from __future__ import annotations

from c89.contracts import ast, typecheck, typed
from c89.contracts.typecheck import Resolved, ResolvedType, TypecheckAnswer, TypecheckRequest
from c89.contracts.types import UNSIGNED_LONG, FunctionType, PointerType, Type
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.linkage import declare_implicitly
from c89.plugins.symbols_std.names import FAILED
from c89.plugins.symbols_std.predeclared import (
    BUILTINS,
    FUNCTION_NAMES,
    builtin_callee,
    function_name,
)


def type_expression(
    context: Context, node: ast.Expression, wanted: typecheck.Context, expected: Type | None = None
) -> typed.Expression | None:
    return _typecheck(context, node, wanted, expected).expression


def type_condition(
    context: Context, node: ast.Expression, statement: str
) -> typed.Expression | None:
    """`statement` is "if" or "loop"."""
    return _typecheck(context, node, "condition", None, statement).expression


def type_of(context: Context, node: ast.Expression) -> Type | None:
    """The type of an expression that is not evaluated, as it stands: an array stays an array."""
    context.unevaluated_depth += 1
    expression = type_expression(context, node, "operand")
    context.unevaluated_depth -= 1
    return None if expression is None else expression.type


def type_initializer(
    context: Context, node: ast.Initializer, expected: Type
) -> typed.Initializer | None:
    return _typecheck(context, node, "initializer", expected).initializer


def _typecheck(
    context: Context,
    node: ast.Initializer,
    wanted: typecheck.Context,
    expected: Type | None,
    statement: str = "",
) -> TypecheckAnswer:
    unresolved_before = context.unresolved_count
    subject = resolve_initializer(context, node)
    if context.unresolved_count != unresolved_before:
        context.has_errors = True
        return TypecheckAnswer(None)
    request = TypecheckRequest(
        context.target,
        context.dialect,
        subject,
        wanted,
        expected,
        context.symbols,
        context.records,
        statement,
    )
    answer = context.host.ask(request)
    if answer.expression is None and answer.initializer is None:
        context.has_errors = True
    return answer


def resolve_initializer(context: Context, node: ast.Initializer) -> ast.Initializer:
    if isinstance(node, ast.Expression):
        return _resolve(context, node)
    if isinstance(node, ast.Designated):
        designators = [_resolve_designator(context, each) for each in node.designators]
        return ast.Designated(node.position, designators, resolve_initializer(context, node.value))
    assert isinstance(node, ast.InitializerList)
    items = [resolve_initializer(context, item) for item in node.items]
    return ast.InitializerList(node.position, items)


def _resolve_nested(context: Context, node: ast.Syntax) -> ast.Syntax:
    resolved = context.resolve_nested(context, node)
    if resolved is None:
        context.unresolved_count += 1
        return node
    return resolved


def _resolve_type(context: Context, node: ast.TypeName) -> ast.TypeName:
    resolved = _resolve_nested(context, node)
    assert isinstance(resolved, ast.TypeName)
    return resolved


def _resolve_designator(context: Context, node: ast.Designator) -> ast.Designator:
    resolved = node if node.index is None else _resolve_nested(context, node)
    assert isinstance(resolved, ast.Designator)
    return resolved


def _resolve(context: Context, node: ast.Expression) -> ast.Expression:
    if isinstance(node, ast.Name):
        return _resolve_name(context, node)
    if isinstance(node, ast.IntegerLiteral):
        return node
    position = node.position
    if isinstance(node, ast.Binary):
        left = _resolve(context, node.left)
        return ast.Binary(position, node.operator, left, _resolve(context, node.right))
    if isinstance(node, ast.Cast):
        type_name = _resolve_type(context, node.type_name)
        return ast.Cast(position, type_name, _resolve(context, node.operand))
    if isinstance(node, ast.Member):
        return ast.Member(position, _resolve(context, node.base), node.name, node.is_arrow)
    if isinstance(node, ast.Assign):
        target = _resolve(context, node.target)
        value = _resolve(context, node.value)
        return ast.Assign(position, node.operator, target, value, node.is_parenthesized)
    if isinstance(node, ast.Call):
        return _resolve_call(context, node)
    if isinstance(node, ast.Unary):
        return ast.Unary(position, node.operator, _resolve(context, node.operand))
    if isinstance(node, ast.Index):
        return ast.Index(position, _resolve(context, node.base), _resolve(context, node.index))
    if isinstance(node, ast.Increment):
        operand = _resolve(context, node.operand)
        return ast.Increment(position, node.operator, operand, node.is_postfix)
    if isinstance(node, ast.Conditional):
        condition = _resolve(context, node.condition)
        then = _resolve(context, node.then)
        return ast.Conditional(position, condition, then, _resolve(context, node.otherwise))
    if isinstance(node, ast.SizeOf):
        return ast.SizeOf(position, _resolve_measured(context, node.operand, "sizeof", position))
    if isinstance(node, (ast.StringLiteral, ast.CharacterLiteral, ast.FloatLiteral)):
        return node
    if isinstance(node, (ast.CompoundLiteral, ast.StatementExpression)):
        resolved = _resolve_nested(context, node)
        assert isinstance(resolved, ast.Expression)
        return resolved
    return _resolve_builtin(context, node)


def _resolve_name(context: Context, node: ast.Name) -> ast.Expression:
    name = node.name
    position = node.position
    binding = context.names.visible(name)
    if binding is None:
        if name in FUNCTION_NAMES:
            return Resolved(position, function_name(context, node))
        _report_undeclared(context, name, position)
    elif binding.kind == "enumerator":
        return Resolved(position, typed.IntegerConstant(binding.type, position, binding.value))
    elif binding.kind == "typedef":
        context.error("syntax-error", f"expected expression before '{name}'", position)
    elif binding is not FAILED and not context.rests_on_failure(binding.type):
        entity = binding.entity
        if entity is not None and context.unevaluated_depth == 0:
            entity.is_used = True
            if entity.linkage == "internal":
                context.note_static(name, position)
        if context.wants_advice:
            context.meanings[position] = binding.symbol
        return Resolved(position, typed.Variable(binding.type, position, binding.symbol))
    context.unresolved_count += 1
    return node


def _report_undeclared(context: Context, name: str, position: int) -> None:
    if not context.is_first_mention(name):
        return
    if name in BUILTINS:
        message = f"built-in function '{name}' must be directly called"
        context.error("builtin-not-called", message, position)
    elif name.startswith("__builtin_"):
        context.error("unsupported-builtin", f"built-in '{name}' is not supported", position)
    else:
        where = (
            "here (not in a function)" if context.body is None else "(first use in this function)"
        )
        hint, notes = context.hint_for(name, position, is_called=False)
        message = f"'{name}' undeclared {where}{hint}"
        context.error("undeclared-identifier", message, position, *notes)


def _resolve_call(context: Context, node: ast.Call) -> ast.Expression:
    callee = node.callee
    if isinstance(callee, ast.Name):
        callee = _resolve_callee(context, callee, len(node.arguments))
    else:
        callee = _resolve(context, callee)
    arguments = [_resolve(context, argument) for argument in node.arguments]
    return ast.Call(node.position, callee, arguments)


def _resolve_callee(context: Context, node: ast.Name, argument_count: int) -> ast.Expression:
    position = node.position
    name = node.name
    if name == "alloca" or name in BUILTINS:
        builtin = builtin_callee(context, node)
        if builtin is not None:
            return Resolved(position, builtin)
    is_undeclared = context.names.visible(name) is None and name not in FUNCTION_NAMES
    if is_undeclared and not node.is_parenthesized:
        declare_implicitly(context, name, position)
    callee = _resolve_name(context, node)
    binding = context.names.visible(name)
    entity = None if binding is None else binding.entity
    type = entity.library_type if entity is not None and entity.is_implicit else None
    if type is None:
        return callee
    if argument_count != len(type.parameters):
        type = FunctionType(type.result, [], False, False)
    return ast.Cast(position, ResolvedType(position, PointerType(type)), callee)


def _resolve_measured(
    context: Context, operand: ast.Expression | ast.TypeName, operator: str, position: int
) -> ast.Expression | ast.TypeName:
    """The operand of `sizeof` or `__alignof__`."""
    if isinstance(operand, ast.TypeName):
        type_name = _resolve_type(context, operand)
        if isinstance(type_name, ResolvedType) and context.is_incomplete_enum(type_name.type):
            message = f"invalid application of '{operator}' to an incomplete enumeration"
            context.error("incomplete-enum", message, position)
        return type_name
    context.unevaluated_depth += 1
    expression = _resolve(context, operand)
    context.unevaluated_depth -= 1
    return expression


def _resolve_alignof(context: Context, node: ast.AlignOf) -> ast.Expression:
    """`typecheck` knows of types and members, but not what a declaration has asked for."""
    position = node.position
    written = node.operand
    operand = _resolve_measured(context, written, "__alignof__", position)
    binding = context.names.visible(written.name) if isinstance(written, ast.Name) else None
    if binding is not None:
        entity = binding.entity
        alignment = binding.alignment if entity is None else entity.attributes.alignment
        if alignment:
            return Resolved(position, typed.IntegerConstant(UNSIGNED_LONG, position, alignment))
    return ast.AlignOf(position, operand)


def _resolve_builtin(context: Context, node: ast.Expression) -> ast.Expression:
    position = node.position
    if isinstance(node, ast.AlignOf):
        return _resolve_alignof(context, node)
    if isinstance(node, ast.OffsetOf):
        type_name = _resolve_type(context, node.type_name)
        return ast.OffsetOf(position, type_name, _resolve(context, node.member))
    if isinstance(node, ast.VaStart):
        return _resolve_va_start(context, node)
    if isinstance(node, ast.VaArg):
        cursor = _resolve(context, node.cursor)
        return ast.VaArg(position, cursor, _resolve_type(context, node.type_name))
    if isinstance(node, ast.VaEnd):
        return ast.VaEnd(position, _resolve(context, node.cursor))
    if isinstance(node, ast.VaCopy):
        destination = _resolve(context, node.destination)
        return ast.VaCopy(position, destination, _resolve(context, node.source))
    assert isinstance(node, ast.OffsetOrigin)
    return node


def _resolve_va_start(context: Context, node: ast.VaStart) -> ast.Expression:
    cursor = _resolve(context, node.cursor)
    written = node.last_parameter
    last_parameter = _resolve(context, written)
    body = context.body
    if body is None or not body.is_variadic:
        message = "'va_start' used in function with fixed arguments"
        context.error("va-start-outside-variadic", message, node.position)
    elif not isinstance(written, ast.Name) or written.name != body.last_parameter:
        message = "second parameter of 'va_start' not last named argument"
        context.report("warning", "va-start-parameter", message, written.position)
    return ast.VaStart(node.position, cursor, last_parameter)
