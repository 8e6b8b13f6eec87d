"""Expressions and declarations, which contain one another through type names and constants."""

from __future__ import annotations

from typing import Final, cast

from c89.contracts import ast
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.grammar import BINARY_RULES, FUNCTION_SPECIFIERS, QUALIFIERS, STORAGE_CLASSES
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.normalize_std import literals
from c89.plugins.normalize_std.tree import as_branch, as_token, is_token, start_of

# These have the form of a call, as in `__asm__("nop");`, so they are no syntax error.
_FOREIGN_OPERATORS: Final = frozenset(
    """
    _Alignof _Pragma _Static_assert __alignof __alignof__ __asm __asm__ __attribute __attribute__
    __extension__ __imag__ __real__ __typeof __typeof__
    """.split()
)
# In `void f(double _Complex)` these would pass for the parameter's name, and the type be wrong.
_FOREIGN_SPECIFIERS: Final = frozenset(
    "_Atomic _Complex _Imaginary __complex __complex__ __int128 __restrict __restrict__".split()
)


def report_extension(code: str, message: str, position: int, host: Host) -> None:
    host.report(Diagnostic("extension", code, message, position))


def _refuse_keyword(name: str, position: int, host: Host) -> None:
    host.report(Diagnostic("error", "unsupported-feature", f"'{name}' is not supported", position))


# Expressions


def expression(node: Branch | Token, host: Host) -> ast.Expression:
    if isinstance(node, Token):
        if node.kind == "identifier":
            return ast.Name(node.position, node.text)
        if node.kind == "integer":
            return literals.integer(node, host)
        if node.kind == "character":
            return literals.character(node, host)
        return literals.floating(node, host)
    rule = node.rule
    children = node.children
    if rule == "parenthesized":
        inner = expression(children[1], host)
        if isinstance(inner, (ast.Name, ast.StringLiteral)):
            inner.is_parenthesized = True
        return inner
    first = children[0]
    if rule in BINARY_RULES:
        operator = as_token(children[1])
        spelling = cast("ast.BinaryOperator", operator.text)
        left = expression(first, host)
        return ast.Binary(operator.position, spelling, left, expression(children[2], host))
    if rule == "member":
        operator = as_token(children[1])
        name = as_token(children[2]).text
        return ast.Member(operator.position, expression(first, host), name, operator.text == "->")
    if rule == "assignment":
        operator = as_token(children[1])
        assigning = cast("ast.AssignOperator", operator.text)
        target = expression(first, host)
        return ast.Assign(operator.position, assigning, target, expression(children[2], host))
    if rule == "call":
        return _call(children, host)
    if rule == "index":
        base = expression(first, host)
        return ast.Index(start_of(children[1]), base, expression(children[2], host))
    if rule == "postfix_increment":
        return _increment(as_token(children[1]), expression(first, host), True)
    if rule == "conditional":
        condition = expression(first, host)
        then = expression(children[2], host)
        otherwise = expression(children[4], host)
        return ast.Conditional(start_of(children[1]), condition, then, otherwise)
    return _prefixed(rule, as_token(first), children, host)


def _prefixed(
    rule: str, first: Token, children: list[Branch | Token], host: Host
) -> ast.Expression:
    """The expressions that start with a token of their own."""
    position = first.position
    if rule == "cast":
        return ast.Cast(position, _type_name(children[1], host), expression(children[3], host))
    if rule == "unary":
        operator = cast("ast.UnaryOperator", first.text)
        return ast.Unary(position, operator, expression(children[1], host))
    if rule == "string_literal":
        return literals.string([as_token(child) for child in children], host)
    if rule == "prefix_increment":
        return _increment(first, expression(children[1], host), False)
    if rule == "sizeof_expression":
        return ast.SizeOf(position, expression(children[1], host))
    if rule == "sizeof_type":
        return ast.SizeOf(position, _type_name(children[2], host))
    if rule == "offsetof":
        return ast.OffsetOf(position, _type_name(children[2], host), _designator(children, host))
    cursor = expression(children[2], host)
    if rule == "va_start":
        return ast.VaStart(position, cursor, expression(children[4], host))
    if rule == "va_arg":
        return ast.VaArg(position, cursor, _type_name(children[4], host))
    if rule == "va_copy":
        return ast.VaCopy(position, cursor, expression(children[4], host))
    assert rule == "va_end", rule
    return ast.VaEnd(position, cursor)


def _increment(operator: Token, operand: ast.Expression, is_postfix: bool) -> ast.Increment:
    if operator.text == "++":
        return ast.Increment(operator.position, "++", operand, is_postfix)
    return ast.Increment(operator.position, "--", operand, is_postfix)


def _call(children: list[Branch | Token], host: Host) -> ast.Call:
    callee = expression(children[0], host)
    if isinstance(callee, ast.Name) and callee.name in _FOREIGN_OPERATORS:
        _refuse_keyword(callee.name, callee.position, host)
    arguments = [expression(children[index], host) for index in range(2, len(children) - 1, 2)]
    return ast.Call(start_of(children[1]), callee, arguments)


def _designator(children: list[Branch | Token], host: Host) -> ast.Expression:
    """The second operand of `__builtin_offsetof`."""
    name = as_token(children[4])
    origin = ast.OffsetOrigin(name.position)
    member: ast.Expression = ast.Member(name.position, origin, name.text, False)
    index = 5
    while index < len(children) - 1:
        operator = as_token(children[index])
        if operator.text == ".":
            member = ast.Member(
                operator.position, member, as_token(children[index + 1]).text, False
            )
            index += 2
        else:
            member = ast.Index(operator.position, member, expression(children[index + 1], host))
            index += 3
    return member


# Declarations


def declaration(node: Branch, host: Host) -> ast.Declaration:
    children = node.children
    written = leading_specifiers(node, host)
    first = 0 if node.rule == "bare_declaration" else 1
    declarators = [
        _init_declarator(children[index], host) for index in range(first, len(children) - 1, 2)
    ]
    return ast.Declaration(written.position, written, declarators)


def _init_declarator(node: Branch | Token, host: Host) -> ast.InitDeclarator:
    if isinstance(node, Branch) and node.rule == "init_declarator":
        declared = declarator(node.children[0], host)
        value = _initializer(node.children[2], host)
        return ast.InitDeclarator(start_of(node.children[1]), declared, value)
    return ast.InitDeclarator(start_of(node), declarator(node, host), None)


def _initializer(node: Branch | Token, host: Host) -> ast.Initializer:
    if isinstance(node, Token) or node.rule != "initializer_list":
        return expression(node, host)
    children = node.children
    position = start_of(node)
    items = [_initializer(children[index], host) for index in range(1, len(children) - 1, 2)]
    if not items:
        message = "ISO C forbids empty initializer braces"
        report_extension("empty-initializer", message, position, host)
    return ast.InitializerList(position, items)


def leading_specifiers(owner: Branch, host: Host) -> ast.Specifiers:
    """The specifiers that `owner` starts with: none, if it starts with its declarator."""
    node = owner.children[0]
    result = ast.Specifiers(start_of(node), [], [], [], [])
    if isinstance(node, Token) or node.rule not in ("specifiers", "specifier_qualifiers"):
        return result
    for child in node.children:
        if isinstance(child, Branch):
            is_enum = child.rule == "enum_specifier"
            result.named.append(_enum(child, host) if is_enum else _record(child, host))
        elif child.kind == "identifier":
            result.named.append(ast.TypedefName(child.position, child.text))
        elif child.text in STORAGE_CLASSES:
            result.storage.append(child.text)
        elif child.text in QUALIFIERS:
            result.qualifiers.append(child.text)
        elif child.text in FUNCTION_SPECIFIERS:
            result.is_inline = True
        else:
            result.keywords.append(child.text)
    return result


def _tag(specifier: Branch) -> str:
    second = as_token(specifier.children[1])
    return second.text if second.kind == "identifier" else ""


def _record(node: Branch, host: Host) -> ast.RecordSpecifier:
    keyword = as_token(node.children[0])
    is_union = keyword.text == "union"
    if len(node.children) == 2:
        return ast.RecordSpecifier(keyword.position, is_union, _tag(node), None)
    members: list[ast.MemberDeclaration] = []
    for child in node.children:
        if isinstance(child, Token):
            continue
        if child.rule == "member_declaration":
            members.append(_member_declaration(child, host))
        else:
            message = "extra semicolon in struct or union specified"
            report_extension("extra-semicolon", message, start_of(child), host)
    if not members:
        report_extension("empty-record", f"{keyword.text} has no members", keyword.position, host)
    return ast.RecordSpecifier(keyword.position, is_union, _tag(node), members)


def _member_declaration(node: Branch, host: Host) -> ast.MemberDeclaration:
    children = node.children
    written = leading_specifiers(node, host)
    members = [_member(children[index], host) for index in range(1, len(children) - 1, 2)]
    return ast.MemberDeclaration(written.position, written, members)


def _member(node: Branch | Token, host: Host) -> ast.MemberDeclarator:
    position = start_of(node)
    if isinstance(node, Token) or node.rule != "bit_field":
        return ast.MemberDeclarator(position, declarator(node, host), None)
    children = node.children
    is_named = len(children) == 3
    declared = declarator(children[0], host) if is_named else ast.Declarator(position, "", [])
    return ast.MemberDeclarator(position, declared, expression(children[-1], host))


def _enum(node: Branch, host: Host) -> ast.EnumSpecifier:
    children = node.children
    if len(children) == 2:
        return ast.EnumSpecifier(start_of(node), _tag(node), None)
    enumerators = [_enumerator(child, host) for child in children if isinstance(child, Branch)]
    if is_token(children[-2], ","):
        message = "comma at end of enumerator list"
        report_extension("trailing-enum-comma", message, start_of(children[-2]), host)
    return ast.EnumSpecifier(start_of(node), _tag(node), enumerators)


def _enumerator(node: Branch, host: Host) -> ast.Enumerator:
    name = as_token(node.children[0])
    value = expression(node.children[2], host) if len(node.children) == 3 else None
    return ast.Enumerator(name.position, name.text, value)


# Declarators


def declarator(outermost: Branch | Token, host: Host) -> ast.Declarator:
    """The outermost part of a declarator is the first to apply to the type (6.5.4)."""
    derivations: list[ast.Derivation] = []
    node: Branch | Token | None = outermost
    while isinstance(node, Branch):
        rule = node.rule
        children = node.children
        first = children[0]
        if rule == "pointer_declarator" or rule == "abstract_pointer":
            qualifiers = [
                child.text
                for child in children
                if isinstance(child, Token) and child.kind == "keyword"
            ]
            derivations.append(ast.PointerTo(start_of(first), qualifiers))
            node = children[-1] if len(children) > 1 + len(qualifiers) else None
        elif rule == "nested_declarator" or rule == "abstract_nested":
            node = children[1]
        elif isinstance(first, Token) and first.kind == "punctuator":
            derivations.append(_suffix(children, host))
            node = None
        else:
            derivations.append(_suffix(children[1:], host))
            node = first
    if node is None:
        return ast.Declarator(start_of(outermost), "", derivations)
    if node.text in _FOREIGN_SPECIFIERS:
        _refuse_keyword(node.text, node.position, host)
    return ast.Declarator(node.position, node.text, derivations)


def _suffix(parts: list[Branch | Token], host: Host) -> ast.Derivation:
    """The brackets or parentheses of a declarator, with what they hold."""
    opening = as_token(parts[0])
    position = opening.position
    if opening.text == "[":
        return ast.ArrayOf(position, expression(parts[1], host) if len(parts) == 3 else None)
    if isinstance(parts[1], Branch):
        parameters = [_parameter(part, host) for part in parts if isinstance(part, Branch)]
        return ast.Prototype(position, parameters, is_token(parts[-2], "..."))
    names = [as_token(part) for part in parts[1:-1:2]]
    return ast.IdentifierList(position, [ast.Name(name.position, name.text) for name in names])


def _parameter(node: Branch, host: Host) -> ast.Parameter:
    written = leading_specifiers(node, host)
    return ast.Parameter(written.position, written, _optional_declarator(node, host))


def _type_name(node: Branch | Token, host: Host) -> ast.WrittenType:
    branch = as_branch(node)
    written = leading_specifiers(branch, host)
    return ast.WrittenType(written.position, written, _optional_declarator(branch, host))


def _optional_declarator(owner: Branch, host: Host) -> ast.Declarator:
    if len(owner.children) == 1:
        return ast.Declarator(start_of(owner), "", [])
    return declarator(owner.children[1], host)
