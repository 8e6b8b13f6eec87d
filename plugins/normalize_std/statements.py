"""Statements, function definitions and the translation unit."""

from __future__ import annotations

from c89.contracts import ast
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.normalize_std.phrases import (
    declaration,
    declarator,
    expression,
    leading_specifiers,
    report_extension,
)
from c89.plugins.normalize_std.tree import as_branch, as_token, is_token, start_of


def translation_unit(tree: Branch, host: Host) -> ast.TranslationUnit:
    if not tree.children:
        report_extension("empty-unit", "ISO C forbids an empty translation unit", 0, host)
        return ast.TranslationUnit(0, [])
    items: list[ast.Declaration | ast.FunctionDefinition] = []
    for child in tree.children:
        node = as_branch(child)
        if node.rule == "function_definition":
            items.append(_function_definition(node, host))
        elif node.rule == "empty_declaration":
            message = "ISO C does not allow extra ';' outside of a function"
            report_extension("extra-semicolon", message, start_of(node), host)
        else:
            if node.rule == "bare_declaration":
                message = "data definition has no type or storage class"
                host.report(Diagnostic("constraint", "missing-specifiers", message, start_of(node)))
            items.append(declaration(node, host))
    return ast.TranslationUnit(start_of(tree), items)


def _function_definition(node: Branch, host: Host) -> ast.FunctionDefinition:
    children = node.children
    written = leading_specifiers(node, host)
    index = 1 if as_branch(children[0]).rule == "specifiers" else 0
    declared = declarator(children[index], host)
    parameters = [declaration(as_branch(child), host) for child in children[index + 1 : -1]]
    body = _compound(as_branch(children[-1]), host)
    return ast.FunctionDefinition(written.position, written, declared, parameters, body)


def _compound(node: Branch, host: Host) -> ast.Compound:
    items: list[ast.Statement] = []
    follows_statement = False
    for child in node.children:
        if isinstance(child, Token):
            continue
        if child.rule == "bare_label":
            declarations: list[ast.Statement] = []
            items.append(_bare_label(child, declarations, host))
            items += declarations
            continue
        if child.rule != "declaration":
            items.append(_statement(child, host))
            follows_statement = True
            continue
        if follows_statement:
            message = "ISO C90 forbids mixed declarations and code"
            report_extension("declaration-after-statement", message, start_of(child), host)
        items.append(declaration(child, host))
        follows_statement = False
    return ast.Compound(start_of(node), items, start_of(node.children[-1]))


def _bare_label(node: Branch, declarations: list[ast.Statement], host: Host) -> ast.Statement:
    """Labels with no statement are given a null one. A declaration after them is set aside."""
    first = as_token(node.children[0])
    position = first.position
    value = expression(node.children[1], host) if first.text == "case" else None
    last = node.children[-1]
    body: ast.Statement = ast.ExpressionStatement(position, None)
    if isinstance(last, Token):
        report_extension("bare-label", "label at end of compound statement", position, host)
    elif last.rule == "bare_label":
        body = _bare_label(last, declarations, host)
    else:
        message = "a label can only be part of a statement and a declaration is not a statement"
        report_extension("bare-label", message, start_of(last), host)
        declarations.append(declaration(last, host))
    if first.kind == "identifier":
        return ast.Labeled(position, first.text, body)
    return ast.Case(position, value, body)


def _statement(phrase: Branch | Token, host: Host) -> ast.Statement:
    node = as_branch(phrase)
    rule = node.rule
    if rule == "expression_statement":
        return _expression_statement(node, host)
    if rule == "compound":
        return _compound(node, host)
    children = node.children
    first = as_token(children[0])
    position = first.position
    if rule == "if_statement":
        condition = expression(children[2], host)
        then = _statement(children[4], host)
        otherwise = _statement(children[6], host) if len(children) == 7 else None
        return ast.If(position, condition, then, otherwise)
    if rule == "do_statement":
        return ast.DoWhile(position, _statement(children[1], host), expression(children[4], host))
    if rule == "return_statement":
        return ast.Return(position, _optional_expression(children[1], host))
    if rule == "case_statement":
        return ast.Case(position, expression(children[1], host), _statement(children[3], host))
    if rule == "break_statement":
        return ast.Break(position)
    if rule == "for_statement":
        return _for(position, children, host)
    if rule == "while_statement":
        return ast.While(position, expression(children[2], host), _statement(children[4], host))
    if rule == "goto_statement":
        return ast.Goto(position, as_token(children[1]).text)
    if rule == "labeled_statement":
        return ast.Labeled(position, first.text, _statement(children[2], host))
    if rule == "switch_statement":
        return ast.Switch(position, expression(children[2], host), _statement(children[4], host))
    if rule == "default_statement":
        return ast.Case(position, None, _statement(children[2], host))
    assert rule == "continue_statement", rule
    return ast.Continue(position)


def _expression_statement(node: Branch, host: Host) -> ast.ExpressionStatement:
    value = _optional_expression(node.children[0], host)
    return ast.ExpressionStatement(start_of(node), value)


def _for(position: int, children: list[Branch | Token], host: Host) -> ast.For:
    clause = as_branch(children[2])
    start: ast.Declaration | ast.ExpressionStatement
    if clause.rule == "declaration":
        message = "ISO C90 does not support 'for' loop initial declarations"
        report_extension("declaration-in-for", message, position, host)
        start = declaration(clause, host)
    else:
        start = _expression_statement(clause, host)
    condition = _optional_expression(children[3], host)
    step = _optional_expression(children[-3], host)
    return ast.For(position, start, condition, step, _statement(children[-1], host))


def _optional_expression(node: Branch | Token, host: Host) -> ast.Expression | None:
    """Where an expression is left out, a semicolon is found in its place."""
    return None if is_token(node, ";") else expression(node, host)
