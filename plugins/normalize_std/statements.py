"""Statements, function definitions and the translation unit."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.contracts.parse import Branch
from c89.plugins.normalize_std.context import Context
from c89.plugins.normalize_std.hints import drop_hints
from c89.plugins.normalize_std.packing import Packing
from c89.plugins.normalize_std.phrases import (
    declaration,
    declarator,
    expression,
    leading_specifiers,
)
from c89.plugins.normalize_std.tree import as_branch, as_token, is_rule, is_token, start_of


def normalize(request: NormalizeRequest, host: Host) -> NormalizeAnswer:
    context = Context(host, Packing(request.pragmas, host), _compound)
    unit = _translation_unit(request.tree, context)
    return NormalizeAnswer(unit, tuple(context.excused))


def _translation_unit(tree: Branch, context: Context) -> ast.TranslationUnit:
    if not tree.children:
        context.report("extension", "empty-unit", "ISO C forbids an empty translation unit", 0)
        return ast.TranslationUnit(0, [])
    items: list[ast.Declaration | ast.FunctionDefinition] = []
    for child in tree.children:
        node = context.past_extension(as_branch(child))
        if node.rule == "function_definition":
            items.append(_function_definition(node, context))
        elif node.rule == "empty_declaration":
            message = "ISO C does not allow extra ';' outside of a function"
            context.report("extension", "extra-semicolon", message, start_of(node))
        else:
            if node.rule == "bare_declaration":
                message = "data definition has no type or storage class"
                context.report("constraint", "missing-specifiers", message, start_of(node))
            items.append(declaration(node, context))
    return ast.TranslationUnit(start_of(tree), items)


def _function_definition(node: Branch, context: Context) -> ast.FunctionDefinition:
    children = node.children
    written = leading_specifiers(node, context)
    index = 1 if is_rule(children[0], "specifiers") else 0
    declared = declarator(children[index], context)
    parameters = [declaration(as_branch(child), context) for child in children[index + 1 : -1]]
    body = _compound(as_branch(children[-1]), context)
    return ast.FunctionDefinition(written.position, written, declared, parameters, body)


def _compound(node: Branch, context: Context) -> ast.Compound:
    items: list[ast.Statement] = []
    follows_statement = False
    for child in node.children:
        if isinstance(child, Token):
            continue
        if child.rule == "bare_label":
            declarations: list[ast.Statement] = []
            items.append(_bare_label(child, declarations, context))
            items += declarations
            continue
        if child.rule != "declaration" and child.rule != "extended_declaration":
            items.append(_statement(child, context))
            follows_statement = True
            continue
        written = context.past_extension(child)
        if follows_statement:
            message = "ISO C90 forbids mixed declarations and code"
            context.report("extension", "declaration-after-statement", message, start_of(child))
        items.append(declaration(written, context))
        follows_statement = False
    return ast.Compound(start_of(node), items, start_of(node.children[-1]))


def _bare_label(node: Branch, declarations: list[ast.Statement], context: Context) -> ast.Statement:
    """Labels with no statement are given a null one. A declaration after them is set aside."""
    first = as_token(node.children[0])
    position = first.position
    value = expression(node.children[1], context) if first.text == "case" else None
    hints = drop_hints(node, "a label", context)
    last = node.children[-1]
    body: ast.Statement = ast.ExpressionStatement(position, None)
    if isinstance(last, Token) or last.rule == "attribute_specifier":
        context.report("extension", "bare-label", "label at end of compound statement", position)
    elif last.rule == "bare_label":
        body = _bare_label(last, declarations, context)
    else:
        message = "a label can only be part of a statement and a declaration is not a statement"
        context.report("extension", "bare-label", message, start_of(last))
        declarations.append(declaration(context.past_extension(last), context))
    if first.kind == "identifier":
        return ast.Labeled(position, first.text, body, "unused" in hints)
    return ast.Case(position, value, body)


def _statement(phrase: Branch | Token, context: Context) -> ast.Statement:
    node = as_branch(phrase)
    rule = node.rule
    if rule == "expression_statement":
        return _expression_statement(node, context)
    if rule == "compound":
        return _compound(node, context)
    if rule == "attribute_statement":
        drop_hints(node, "a statement", context)
        return ast.ExpressionStatement(start_of(node), None)
    children = node.children
    first = as_token(children[0])
    position = first.position
    if rule == "if_statement":
        condition = expression(children[2], context)
        then = _statement(children[4], context)
        otherwise = _statement(children[6], context) if len(children) == 7 else None
        return ast.If(position, condition, then, otherwise)
    if rule == "do_statement":
        return ast.DoWhile(
            position, _statement(children[1], context), expression(children[4], context)
        )
    if rule == "return_statement":
        return ast.Return(position, _optional_expression(children[1], context))
    if rule == "case_statement":
        return ast.Case(
            position, expression(children[1], context), _statement(children[3], context)
        )
    if rule == "break_statement":
        return ast.Break(position)
    if rule == "for_statement":
        return _for(position, children, context)
    if rule == "while_statement":
        return ast.While(
            position, expression(children[2], context), _statement(children[4], context)
        )
    if rule == "goto_statement":
        return ast.Goto(position, as_token(children[1]).text)
    if rule == "labeled_statement":
        may_be_unused = "unused" in drop_hints(node, "a label", context)
        return ast.Labeled(position, first.text, _statement(children[-1], context), may_be_unused)
    if rule == "switch_statement":
        return ast.Switch(
            position, expression(children[2], context), _statement(children[4], context)
        )
    if rule == "default_statement":
        return ast.Case(position, None, _statement(children[2], context))
    assert rule == "continue_statement", rule
    return ast.Continue(position)


def _expression_statement(node: Branch, context: Context) -> ast.ExpressionStatement:
    value = _optional_expression(node.children[0], context)
    return ast.ExpressionStatement(start_of(node), value)


def _for(position: int, children: list[Branch | Token], context: Context) -> ast.For:
    clause = as_branch(children[2])
    start: ast.Declaration | ast.ExpressionStatement
    if clause.rule == "declaration":
        message = "ISO C90 does not support 'for' loop initial declarations"
        context.report("extension", "declaration-in-for", message, position)
        start = declaration(clause, context)
    else:
        start = _expression_statement(clause, context)
    condition = _optional_expression(children[3], context)
    step = _optional_expression(children[-3], context)
    return ast.For(position, start, condition, step, _statement(children[-1], context))


def _optional_expression(node: Branch | Token, context: Context) -> ast.Expression | None:
    """Where an expression is left out, a semicolon is found in its place."""
    return None if is_token(node, ";") else expression(node, context)
