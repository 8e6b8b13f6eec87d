"""Flat lists of the nodes in a tree, each before those inside it. Any depth is safe."""

from __future__ import annotations

from c89.contracts import ast, typed, unit
from c89.contracts.symbol_table import SymbolId
from c89.contracts.types import ArrayType


def syntax_in(whole: ast.Syntax) -> list[ast.Syntax]:
    """Everything but attributes and the names of an identifier list."""
    nodes = [whole]
    for node in nodes:
        if isinstance(node, ast.Initializer):
            parts = _parts_of_initializer(node)
        elif isinstance(node, ast.Statement):
            parts = _parts_of_statement(node)
        else:
            parts = _parts_of_declaration(node)
        for part in parts:
            if part is not None:
                nodes.append(part)
    return nodes


def _parts_of_initializer(node: ast.Initializer) -> list[ast.Syntax | None]:
    if isinstance(node, (ast.Name, ast.IntegerLiteral)):
        return []
    if isinstance(node, ast.Binary):
        return [node.left, node.right]
    if isinstance(node, ast.Member):
        return [node.base]
    if isinstance(node, (ast.Unary, ast.Increment, ast.SizeOf, ast.AlignOf)):
        return [node.operand]
    if isinstance(node, ast.Cast):
        return [node.type_name, node.operand]
    if isinstance(node, ast.Assign):
        return [node.target, node.value]
    if isinstance(node, ast.Call):
        return [node.callee, *node.arguments]
    if isinstance(node, ast.Index):
        return [node.base, node.index]
    if isinstance(node, ast.Conditional):
        return [node.condition, node.then, node.otherwise]
    if isinstance(node, ast.InitializerList):
        return [*node.items]
    if isinstance(node, ast.Designated):
        return [*node.designators, node.value]
    if isinstance(node, ast.CompoundLiteral):
        return [node.type_name, node.initializer]
    if isinstance(node, ast.StatementExpression):
        return [node.body]
    if isinstance(node, ast.OffsetOf):
        return [node.type_name, node.member]
    if isinstance(node, ast.VaArg):
        return [node.cursor, node.type_name]
    if isinstance(node, (ast.VaStart, ast.VaEnd)):
        return [node.cursor]
    if isinstance(node, ast.VaCopy):
        return [node.destination, node.source]
    return []


def _parts_of_statement(node: ast.Statement) -> list[ast.Syntax | None]:
    if isinstance(node, ast.ExpressionStatement):
        return [node.expression]
    if isinstance(node, ast.Compound):
        return [*node.items]
    if isinstance(node, ast.Declaration):
        return [node.specifiers, *node.declarators]
    if isinstance(node, ast.If):
        return [node.condition, node.then, node.otherwise]
    if isinstance(node, ast.Return):
        return [node.value]
    if isinstance(node, (ast.While, ast.DoWhile)):
        return [node.condition, node.body]
    if isinstance(node, ast.For):
        return [node.start, node.condition, node.step, node.body]
    if isinstance(node, (ast.Switch, ast.Case)):
        return [node.value, node.body]
    if isinstance(node, ast.Labeled):
        return [node.body]
    return []


def _parts_of_declaration(node: ast.Syntax) -> list[ast.Syntax | None]:
    if isinstance(node, ast.Specifiers):
        return [*node.named]
    if isinstance(node, ast.Declarator):
        return [*node.derivations]
    if isinstance(node, (ast.WrittenType, ast.Parameter)):
        return [node.specifiers, node.declarator]
    if isinstance(node, ast.InitDeclarator):
        return [node.declarator, node.initializer]
    if isinstance(node, ast.Prototype):
        return [*node.parameters]
    if isinstance(node, ast.ArrayOf):
        return [node.length]
    if isinstance(node, ast.RecordSpecifier):
        return [*(node.members or [])]
    if isinstance(node, ast.MemberDeclaration):
        return [node.specifiers, *node.declarators]
    if isinstance(node, ast.MemberDeclarator):
        return [node.declarator, node.width]
    if isinstance(node, ast.EnumSpecifier):
        return [*(node.enumerators or [])]
    if isinstance(node, ast.Enumerator):
        return [node.value]
    if isinstance(node, ast.TypeOf):
        return [node.operand]
    if isinstance(node, ast.Designator):
        return [node.index]
    if isinstance(node, ast.FunctionDefinition):
        return [node.specifiers, node.declarator, *node.declarations, node.body]
    return []


def statements_in(function: unit.Function) -> list[unit.Statement]:
    """Those of its statement expressions too."""
    nodes: list[unit.Statement] = [function.body]
    nodes.extend([inner.body for inner in function.inner_blocks])
    for node in nodes:
        if isinstance(node, unit.Block):
            nodes.extend(node.statements)
        elif isinstance(node, unit.If):
            nodes.append(node.then)
            if node.otherwise is not None:
                nodes.append(node.otherwise)
        elif isinstance(node, (unit.Loop, unit.Switch, unit.Labeled)):
            nodes.append(node.body)
    return nodes


def expressions_in(
    function: unit.Function, statements: list[unit.Statement]
) -> list[typed.Expression]:
    """Every expression in the function that has these `statements`."""
    wholes = [inner.value for inner in function.inner_blocks]
    for node in statements:
        if isinstance(node, unit.Evaluate):
            wholes.append(node.expression)
        elif isinstance(node, unit.If):
            wholes.append(node.condition)
        elif isinstance(node, (unit.Return, unit.Switch)):
            wholes.append(node.value)
        elif isinstance(node, unit.Initialize):
            wholes.extend([part.value for part in node.initializer.values])
        elif isinstance(node, unit.Loop):
            wholes += [node.condition, node.step]
    nodes: list[typed.Expression] = []
    for whole in wholes:
        if whole is not None:
            nodes.extend(typed.nodes_in(whole))
    return nodes


def holders(nodes: list[typed.Expression], found: set[typed.Expression]) -> set[typed.Expression]:
    """`found`, grown by each of the `nodes` that has one of them inside it."""
    for node in reversed(nodes):
        for operand in typed.operands_of(node):
            if operand in found:
                found.add(node)
    return found


def unconverted(node: typed.Expression) -> typed.Expression:
    while isinstance(node, typed.Convert):
        node = node.operand
    return node


def callee_of(call: typed.Call) -> SymbolId | None:
    """The function, or the variable that points to it, if the call names one."""
    node = unconverted(call.callee)
    while True:
        if isinstance(node, typed.AddressOf):
            node = node.operand
        elif isinstance(node, typed.Load):
            node = node.source
        elif isinstance(node, typed.Dereference):
            node = node.pointer
        else:
            return node.symbol if isinstance(node, typed.Variable) else None


def whole_object(place: typed.Expression, subscripts: set[int]) -> typed.Expression:
    """The object from which `.`, and `[]` at the positions given, lead to `place`."""
    while True:
        if isinstance(place, typed.Member):
            place = place.base
            continue
        if not isinstance(place, typed.Dereference) or place.position not in subscripts:
            return place
        address = place.pointer
        array = address.pointer if isinstance(address, typed.PointerAdd) else None
        if not isinstance(array, typed.AddressOf) or not isinstance(array.operand.type, ArrayType):
            return place
        place = array.operand
