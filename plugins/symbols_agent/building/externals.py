"""The unit's declarations and function definitions, in order."""

from __future__ import annotations

import contextlib

from c89.contracts import ast, typed, unit
from c89.contracts.breach import Breach
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.type_rules import argument_type, compatible, unqualified
from c89.contracts.types import INT, FunctionType, VoidType
from c89.core.agent import AgentHost
from c89.plugins.symbols_agent.building.bodies import Body
from c89.plugins.symbols_agent.building.declarations import Declarations
from c89.plugins.symbols_agent.building.entities import finish, link, require_size
from c89.plugins.symbols_agent.building.tables import Binding, OpenFunction, Refused, Tables
from c89.plugins.symbols_agent.building.types import Types
from c89.plugins.symbols_agent.plans import Plan


def build_unit(request: SymbolsRequest, host: AgentHost, plans: list[Plan | None]) -> unit.Unit:
    sound = [plan for plan in plans if plan is not None]
    tables = Tables(request, host, sound)
    if len(sound) == len(plans):
        types = Types(tables)
        declarations = Declarations(types)
        with contextlib.suppress(Refused):
            for plan in sound:
                _follow(plan, types, declarations)
            finish(tables)
    return tables.unit


def _follow(plan: Plan, types: Types, declarations: Declarations) -> None:
    item = plan.excerpt.item
    try:
        if isinstance(item, ast.Declaration):
            declarations.declare(item, unit.Block(item.position, [], []))
        else:
            types.tables.unit.functions.append(_function(item, types, declarations))
    except Breach as breach:
        raise Breach(breach.rule, f"in {plan.excerpt.subject}, {breach.detail}") from None


def _function(
    node: ast.FunctionDefinition, types: Types, declarations: Declarations
) -> unit.Function:
    tables, declarator = types.tables, node.declarator
    name, position = declarator.name, declarator.position
    base, scope = types.base(node.specifiers), tables.new_scope("block")
    type = types.derive(base, declarator, body_scope=scope)
    if not isinstance(type, FunctionType) or not declarator.derivations:
        raise Breach("parameters", f"{name} has a body, and no list of parameters")
    if not isinstance(type.result, VoidType) and not tables.is_complete(type.result):
        tables.refuse("invalid-result-type", f"'{name}' returns an incomplete type", position)
    if isinstance(type.result, VoidType) and type.result.qualifiers:
        tables.report("constraint", "invalid-result-type", "a void result is qualified", position)
    with tables.inside(scope):
        parameters = _parameters(node, type, types)
    if not type.has_prototype:
        type = _old_style_type(tables, declarator, type, parameters)
    passed = type.parameters or [argument_type(each.type) for each in parameters]
    entity = link(tables, declarator, type)
    entity.is_inline |= node.specifiers.is_inline
    # A later prototype must suit the parameters, even if the definition's type does not list them.
    entity.type = FunctionType(type.result, passed, type.is_variadic, True)

    tables.function = OpenFunction(name)
    with tables.inside(scope):
        body = Body(types, declarations, type.result).block(node.body.position, node.body.items)
    tables.function, end = None, node.body.end
    is_external = tables.declared[declarator].linkage == "external"
    if name == "main" and is_external and compatible(type.result, INT):
        body.statements.append(unit.Return(end, typed.IntegerConstant(INT, end, 0)))
    received = [
        unit.Parameter(each.symbol, each.type, way) for each, way in zip(parameters, passed)
    ]
    return unit.Function(entity.symbol, type, received, body, position, end=end)


def _parameters(node: ast.FunctionDefinition, type: FunctionType, types: Types) -> list[Binding]:
    tables, written = types.tables, node.declarator.derivations[-1]
    described: set[ast.Syntax] = set()
    for declaration in node.declarations:
        base = types.base(declaration.specifiers)
        for item in declaration.declarators:
            types.parameter(base, item.declarator)
            described.add(item.declarator)
    names: list[ast.Name | ast.Declarator] = []
    if isinstance(written, ast.IdentifierList):
        names += written.names
    elif isinstance(written, ast.Prototype) and type.parameters:
        names += [each.declarator for each in written.parameters]
    for each in names:
        if not each.name:
            tables.decline("an unnamed parameter in a definition")
        if each in tables.meant:
            tables.bindings[each] = tables.bindings[tables.meant[each]]
            described.discard(tables.meant[each])
        elif isinstance(each, ast.Name):
            tables.add_symbol(each, "object", INT, "automatic", is_parameter=True)
        require_size(tables, each.name, tables.bindings[each].type, each.position)
    if described:
        label = min(tables.declared[each].label for each in described)
        raise Breach("parameters", f"{label} is meant by no name in the list of parameters")
    return [tables.bindings[each] for each in names]


def _old_style_type(
    tables: Tables, node: ast.Declarator, type: FunctionType, parameters: list[Binding]
) -> FunctionType:
    """An old-style definition takes the prototype that came before it (6.5.4.3)."""
    entity = tables.entities.get(node.name)
    earlier = None if entity is None else entity.type
    if not isinstance(earlier, FunctionType) or not earlier.has_prototype:
        return type
    message = f"the parameters of '{node.name}' do not suit its prototype"
    unpromoted = [
        compatible(unqualified(each.type), promised)
        for each, promised in zip(parameters, earlier.parameters)
        if not compatible(argument_type(each.type), promised)
    ]
    if len(parameters) != len(earlier.parameters) or not all(unpromoted):
        tables.refuse("prototype-mismatch", message, node.position)
    if earlier.is_variadic:
        tables.report("constraint", "prototype-mismatch", message, node.position)
    elif unpromoted:
        tables.report("extension", "prototype-mismatch", message, node.position)
    return FunctionType(type.result, earlier.parameters, earlier.is_variadic, True)
