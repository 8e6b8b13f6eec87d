"""Walks over a typed function."""

from __future__ import annotations

from c89.contracts import typed, unit


def statements_in(function: unit.Function) -> list[unit.Statement]:
    """All of them, at any depth, with those of its statement expressions."""
    found: list[unit.Statement] = [function.body, *(each.body for each in function.inner_blocks)]
    for node in found:
        if isinstance(node, unit.Block):
            found += node.statements
        elif isinstance(node, unit.If):
            found += [node.then] if node.otherwise is None else [node.then, node.otherwise]
        elif isinstance(node, (unit.Loop, unit.Switch, unit.Labeled)):
            found.append(node.body)
    return found


def expressions_in(function: unit.Function) -> list[typed.Expression]:
    """All of them, each before its operands."""
    wholes = [each.value for each in function.inner_blocks]
    for node in statements_in(function):
        if isinstance(node, unit.Evaluate):
            wholes.append(node.expression)
        elif isinstance(node, unit.Initialize):
            wholes += [part.value for part in node.initializer.values]
        elif isinstance(node, unit.If):
            wholes.append(node.condition)
        elif isinstance(node, unit.Loop):
            wholes += [node.condition, node.step]
        elif isinstance(node, (unit.Switch, unit.Return)):
            wholes.append(node.value)
    return [node for whole in wholes if whole is not None for node in typed.nodes_in(whole)]
