"""Function definitions (6.7.1).

The parameters are declared in the scope of the body. That scope is left while the function's own
name is declared, and then entered again.
"""

from __future__ import annotations

from c89.contracts import ast, typed, unit
from c89.contracts.declarator import FunctionStep
from c89.contracts.type_rules import argument_type, compatible
from c89.contracts.types import INT, FunctionType, VoidType
from c89.plugins.symbols_std.attributes import add_attributes, declared_attributes
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarators import (
    BaseType,
    DeclaredParameter,
    derive_type,
    prototype_step,
    read_parameters,
    read_specifiers,
    read_steps,
    read_storage,
)
from c89.plugins.symbols_std.inline import note_function_specifiers
from c89.plugins.symbols_std.linkage import conflict_code, declare_linked, mark_defined
from c89.plugins.symbols_std.names import FAILED, Entity
from c89.plugins.symbols_std.old_style import matches_prototype, read_old_style_parameters
from c89.plugins.symbols_std.statements import BodyWalker


def define_function(context: Context, node: ast.FunctionDefinition) -> unit.Function | None:
    declarator = node.declarator
    name = declarator.name
    storage = _read_function_storage(context, node)
    base = read_specifiers(context, node.specifiers)
    written = declarator.derivations[-1] if declarator.derivations else None
    if not isinstance(written, (ast.Prototype, ast.IdentifierList)):
        message = f"'{name}' has a body, but its declarator has no parameter list"
        context.error("not-a-function", message, declarator.position)
        context.names.bind(name, FAILED)
        return None
    steps = read_steps(context, declarator.derivations[:-1], name)

    context.open_scope("block")
    parameters = _read_defined_parameters(context, node, written)
    parameter_scope = context.leave_scope()

    type: FunctionType | None = None
    if steps is not None and parameters is not None:
        if isinstance(written, ast.Prototype):
            steps.append(prototype_step(parameters, written))
        else:
            steps.append(FunctionStep([], False, False))
        derived = derive_type(context, base, declarator, steps, False)
        if base is not None and isinstance(derived, FunctionType):
            type = _settle_type(context, declarator, base, derived, parameters)
    entity = _declare_defined(context, declarator, type, storage, parameters)
    attributes = declared_attributes(context, node.specifiers, declarator, "function")
    if entity is not None:
        add_attributes(context, entity, attributes, declarator.position)
        note_function_specifiers(context, entity, node.specifiers)
        context.inline_function = name if entity.is_inline else ""

    context.enter_scope(parameter_scope)
    received = _receive_parameters(context, parameters, type)
    last_parameter = parameters[-1].name if parameters else ""
    walker = BodyWalker(context, name, type, last_parameter)
    body = walker.body(node.body)
    context.leave_scope()
    context.inline_function = ""

    if entity is None or type is None:
        return None
    function = unit.Function(entity.symbol, type, received, body, declarator.position)
    function.inner_blocks = tuple(walker.inner_blocks)
    function.end = node.body.end
    if name == "main" and entity.linkage == "external" and compatible(type.result, INT):
        # C89 leaves the exit status undefined there (5.1.2.2.3), so 0 is right in either dialect.
        end = function.end
        body.statements.append(unit.Return(end, typed.IntegerConstant(INT, end, 0)))
    return function


def _read_function_storage(context: Context, node: ast.FunctionDefinition) -> str:
    storage = read_storage(context, node.specifiers)
    if storage in ("", "static", "extern"):
        return storage
    message = f"function definition declared '{storage}'"
    position = node.declarator.position
    context.report(
        "constraint" if storage == "auto" else "error", "invalid-storage-class", message, position
    )
    return ""


def _read_defined_parameters(
    context: Context, node: ast.FunctionDefinition, written: ast.Prototype | ast.IdentifierList
) -> list[DeclaredParameter] | None:
    if isinstance(written, ast.IdentifierList):
        parameters = read_old_style_parameters(context, written.names, node.declarations)
    else:
        parameters = read_parameters(context, written)
        if node.declarations:
            message = "old-style parameter declarations in prototyped function definition"
            context.error("not-a-parameter", message, node.declarations[0].position)
    if parameters is None:
        return None
    are_complete = True
    for index, parameter in enumerate(parameters):
        if not context.is_complete(parameter.type):
            message = f"parameter {index + 1} ('{parameter.name}') has incomplete type"
            context.error("incomplete-parameter", message, parameter.position)
            context.names.bind(parameter.name, FAILED)
            are_complete = False
        elif not parameter.name:
            message = "ISO C90 does not support omitting parameter names in function definitions"
            context.report("extension", "unnamed-parameter", message, parameter.position)
    return parameters if are_complete else None


def _settle_type(
    context: Context,
    declarator: ast.Declarator,
    base: BaseType,
    type: FunctionType,
    parameters: list[DeclaredParameter],
) -> FunctionType | None:
    """The type of the definition. An old-style one takes the prototype that came before it."""
    name = declarator.name
    position = declarator.position
    result = type.result
    if isinstance(result, VoidType):
        if result.qualifiers:
            message = "function definition has qualified void return type"
            context.report("constraint", "invalid-result-type", message, position)
    elif not context.is_complete(result):
        context.error("invalid-result-type", "return type is an incomplete type", position)
        return None
    entity = context.entities.get(name)
    earlier = None if entity is None else entity.type
    if entity is None or not isinstance(earlier, FunctionType):
        return type
    if base.is_implicit and compatible(result, INT) and isinstance(earlier.result, VoidType):
        message = f"conflicting types for '{name}'; it was declared to return 'void'"
        context.report(
            "constraint", conflict_code(context, name), message, position, entity.previous()
        )
        result = earlier.result
    if type.has_prototype or not earlier.has_prototype:
        return FunctionType(result, type.parameters, type.is_variadic, type.has_prototype)
    if not matches_prototype(context, parameters, earlier, position, entity.declared_at):
        return None
    return FunctionType(result, earlier.parameters, earlier.is_variadic, True)


def _declare_defined(
    context: Context,
    declarator: ast.Declarator,
    type: FunctionType | None,
    storage: str,
    parameters: list[DeclaredParameter] | None,
) -> Entity | None:
    if type is None or parameters is None:
        context.names.bind(declarator.name, FAILED)
        return None
    entity = declare_linked(context, declarator.name, type, storage, declarator.position)
    if entity is not None:
        mark_defined(context, entity, declarator.position)
        if not type.has_prototype:
            entity.old_style_parameters = [argument_type(each.type) for each in parameters]
    return entity


def _receive_parameters(
    context: Context, parameters: list[DeclaredParameter] | None, type: FunctionType | None
) -> list[unit.Parameter]:
    received: list[unit.Parameter] = []
    if type is None or parameters is None:
        return received
    for index, parameter in enumerate(parameters):
        symbol = parameter.symbol
        if symbol is None:
            position = parameter.position
            symbol = context.add_symbol(
                "", "object", parameter.type, "none", "automatic", position, is_parameter=True
            )
        passed_as = type.parameters[index] if type.has_prototype else argument_type(parameter.type)
        received.append(unit.Parameter(symbol, parameter.type, passed_as))
    return received
