"""The parameters of an old-style function definition (6.7.1), and their match with a prototype."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.diagnostics import Note
from c89.contracts.type_rules import argument_type, compatible, unqualified
from c89.contracts.types import INT, FunctionType
from c89.plugins.symbols_std.context import Context
from c89.plugins.symbols_std.declarators import (
    DeclaredParameter,
    declare_parameter,
    read_specifiers,
)
from c89.plugins.symbols_std.names import FAILED


def read_old_style_parameters(
    context: Context, names: list[ast.Name], declarations: list[ast.Declaration]
) -> list[DeclaredParameter] | None:
    """Declare the parameters in the current scope. Those without a declaration are int."""
    listed: dict[str, ast.Name] = {}
    for name in names:
        outer = context.names.visible(name.name)
        if name.name in listed:
            message = f"multiple parameters named '{name.name}'"
            context.error("redeclaration", message, name.position)
        elif outer is not None and outer.kind == "typedef":
            message = f"typedef name '{name.name}' used as a parameter name"
            context.error("typedef-as-parameter", message, name.position)
        listed[name.name] = name

    declared: dict[str, DeclaredParameter | None] = {}
    for declaration in declarations:
        _read_declaration(context, declaration, listed, declared)

    parameters: list[DeclaredParameter] = []
    for name in listed.values():
        parameter = declared[name.name] if name.name in declared else _default(context, name)
        if parameter is not None:
            parameters.append(parameter)
    return parameters if len(parameters) == len(names) else None


def _read_declaration(
    context: Context,
    node: ast.Declaration,
    listed: dict[str, ast.Name],
    declared: dict[str, DeclaredParameter | None],
) -> None:
    base = read_specifiers(context, node.specifiers, len(node.declarators))
    if not node.declarators:
        context.report(
            "constraint", "empty-parameter-declaration", "empty declaration", node.position
        )
    for item in node.declarators:
        name = item.declarator.name
        position = item.declarator.position
        if name not in listed:
            message = f"declaration for parameter '{name}' but no such parameter"
            context.error("not-a-parameter", message, position)
            context.names.bind(name, FAILED)
            continue
        if item.initializer is not None:
            context.error("invalid-initializer", f"parameter '{name}' is initialized", position)
        declared[name] = declare_parameter(
            context, node.specifiers, base, item.declarator, is_old_style=True
        )


def _default(context: Context, node: ast.Name) -> DeclaredParameter:
    name = node.name
    context.warn_beyond_c89("implicit-int", f"type of '{name}' defaults to 'int'", node.position)
    symbol = context.declare_unlinked(
        name, "object", INT, "automatic", node.position, is_parameter=True
    )
    return DeclaredParameter(name, symbol, INT, node.position)


def matches_prototype(
    context: Context,
    parameters: list[DeclaredParameter],
    prototype: FunctionType,
    position: int,
    prototype_position: int,
) -> bool:
    """A prototype must have the promoted types (6.5.4.3). gcc also takes the declared ones."""
    note = Note("prototype declaration", prototype_position)
    if len(parameters) != len(prototype.parameters):
        message = "number of arguments doesn't match prototype"
        context.error("prototype-mismatch", message, position, note)
        return False
    matches = True
    for parameter, promised in zip(parameters, prototype.parameters):
        if compatible(argument_type(parameter.type), promised):
            continue
        message = f"argument '{parameter.name}' doesn't match prototype"
        if compatible(unqualified(parameter.type), promised):
            message = f"promoted {message}"
            context.report("extension", "prototype-mismatch", message, parameter.position, note)
        else:
            context.error("prototype-mismatch", message, parameter.position, note)
            matches = False
    if matches and prototype.is_variadic:
        message = "variadic function defined without prototype"
        context.report("constraint", "prototype-mismatch", message, position, note)
    return matches
