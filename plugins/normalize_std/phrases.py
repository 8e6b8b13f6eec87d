"""Expressions and declarations, which contain one another through type names and constants."""

from __future__ import annotations

from typing import Final, cast

from c89.contracts import ast
from c89.contracts.grammar import BINARY_RULES, QUALIFIERS, STORAGE_CLASSES
from c89.contracts.lex import Token
from c89.contracts.parse import Branch
from c89.plugins.normalize_std import literals
from c89.plugins.normalize_std.context import Context
from c89.plugins.normalize_std.hints import attribute_items, attribute_name, drop_hints
from c89.plugins.normalize_std.tree import (
    as_branch,
    as_token,
    is_rule,
    is_token,
    plain_spelling,
    start_of,
)

# These have the form of a call, as in `__asm__("nop");`, so they are no syntax error.
_FOREIGN_OPERATORS: Final = frozenset(
    "_Alignof _Generic _Pragma _Static_assert __asm __asm__ __imag__ __real__".split()
)
# In `void f(double _Complex)` these would pass for the parameter's name, and the type be wrong.
_FOREIGN_SPECIFIERS: Final = frozenset(
    "_Atomic _Complex _Imaginary __complex __complex__ __int128".split()
)


def _refuse_keyword(name: str, position: int, context: Context) -> None:
    context.report("error", "unsupported-feature", f"'{name}' is not supported", position)


# Expressions


def expression(node: Branch | Token, context: Context) -> ast.Expression:
    if isinstance(node, Token):
        if node.kind == "identifier":
            return ast.Name(node.position, node.text)
        if node.kind == "integer":
            return literals.integer(node, context)
        if node.kind == "character":
            return literals.character(node, context)
        return literals.floating(node, context)
    rule = node.rule
    children = node.children
    if rule == "parenthesized":
        inner = expression(children[1], context)
        if isinstance(inner, (ast.Name, ast.StringLiteral, ast.Assign)):
            inner.is_parenthesized = True
        return inner
    first = children[0]
    if rule in BINARY_RULES:
        operator = as_token(children[1])
        spelling = cast("ast.BinaryOperator", operator.text)
        left = expression(first, context)
        return ast.Binary(operator.position, spelling, left, expression(children[2], context))
    if rule == "member":
        operator = as_token(children[1])
        name = as_token(children[2]).text
        return ast.Member(
            operator.position, expression(first, context), name, operator.text == "->"
        )
    if rule == "assignment":
        operator = as_token(children[1])
        assigning = cast("ast.AssignOperator", operator.text)
        target = expression(first, context)
        return ast.Assign(operator.position, assigning, target, expression(children[2], context))
    if rule == "call":
        return _call(children, context)
    if rule == "index":
        base = expression(first, context)
        return ast.Index(start_of(children[1]), base, expression(children[2], context))
    if rule == "postfix_increment":
        return _increment(as_token(children[1]), expression(first, context), True)
    if rule == "conditional":
        condition = expression(first, context)
        then = expression(children[2], context)
        otherwise = expression(children[4], context)
        return ast.Conditional(start_of(children[1]), condition, then, otherwise)
    return _prefixed(rule, as_token(first), children, context)


def _prefixed(
    rule: str, first: Token, children: list[Branch | Token], context: Context
) -> ast.Expression:
    """The expressions that start with a token of their own."""
    position = first.position
    if rule == "cast":
        return ast.Cast(
            position, _type_name(children[1], context), expression(children[3], context)
        )
    if rule == "unary":
        operator = cast("ast.UnaryOperator", first.text)
        return ast.Unary(position, operator, expression(children[1], context))
    if rule == "string_literal":
        return literals.string([as_token(child) for child in children], context)
    if rule == "prefix_increment":
        return _increment(first, expression(children[1], context), False)
    if rule == "sizeof_expression" or rule == "sizeof_type":
        return ast.SizeOf(position, _operand(children[len(children) // 2], context))
    if rule == "alignof_expression" or rule == "alignof_type":
        return ast.AlignOf(position, _operand(children[len(children) // 2], context))
    if rule == "extended_expression":
        context.excuse(position, children[1])
        return expression(children[1], context)
    if rule == "compound_literal":
        message = "ISO C90 forbids compound literals"
        context.report("extension", "compound-literal", message, start_of(children[3]))
        written = _type_name(children[1], context)
        return ast.CompoundLiteral(
            position, written, _initializer_list(as_branch(children[3]), context)
        )
    if rule == "statement_expression":
        message = "ISO C forbids braced-groups within expressions"
        context.report("extension", "statement-expression", message, position)
        return ast.StatementExpression(position, context.block(as_branch(children[1])))
    if rule == "offsetof":
        return ast.OffsetOf(
            position, _type_name(children[2], context), _designator(children, context)
        )
    cursor = expression(children[2], context)
    if rule == "va_start":
        return ast.VaStart(position, cursor, expression(children[4], context))
    if rule == "va_arg":
        return ast.VaArg(position, cursor, _type_name(children[4], context))
    if rule == "va_copy":
        return ast.VaCopy(position, cursor, expression(children[4], context))
    assert rule == "va_end", rule
    return ast.VaEnd(position, cursor)


def _operand(node: Branch | Token, context: Context) -> ast.Expression | ast.TypeName:
    return _type_name(node, context) if is_rule(node, "type_name") else expression(node, context)


def _increment(operator: Token, operand: ast.Expression, is_postfix: bool) -> ast.Increment:
    if operator.text == "++":
        return ast.Increment(operator.position, "++", operand, is_postfix)
    return ast.Increment(operator.position, "--", operand, is_postfix)


def _call(children: list[Branch | Token], context: Context) -> ast.Call:
    callee = expression(children[0], context)
    if isinstance(callee, ast.Name) and callee.name in _FOREIGN_OPERATORS:
        _refuse_keyword(callee.name, callee.position, context)
    arguments = [expression(children[index], context) for index in range(2, len(children) - 1, 2)]
    return ast.Call(start_of(children[1]), callee, arguments)


def _designator(children: list[Branch | Token], context: Context) -> ast.Expression:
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
            member = ast.Index(operator.position, member, expression(children[index + 1], context))
            index += 3
    return member


# Declarations


def declaration(node: Branch, context: Context) -> ast.Declaration:
    written = leading_specifiers(node, context)
    declarators: list[ast.InitDeclarator] = []
    before: tuple[ast.Attribute, ...] = ()
    for child in node.children[0 if node.rule == "bare_declaration" else 1 : -1]:
        if is_rule(child, "attribute_specifier"):
            before += _attributes([child], context)
        elif not is_token(child, ","):
            declarators.append(_init_declarator(child, context))
            if before:
                declared = declarators[-1].declarator
                declared.attributes, before = before + declared.attributes, ()
    return ast.Declaration(written.position, written, declarators)


def _init_declarator(node: Branch | Token, context: Context) -> ast.InitDeclarator:
    if isinstance(node, Branch) and node.rule == "init_declarator":
        declared = declarator(node.children[0], context)
        value = _initializer(node.children[2], context)
        return ast.InitDeclarator(start_of(node.children[1]), declared, value)
    return ast.InitDeclarator(start_of(node), declarator(node, context), None)


def _initializer(node: Branch | Token, context: Context) -> ast.Initializer:
    if isinstance(node, Branch):
        if node.rule == "initializer_list":
            return _initializer_list(node, context)
        if node.rule == "designated":
            return _designated(node.children, context)
    return expression(node, context)


def _initializer_list(node: Branch, context: Context) -> ast.InitializerList:
    children = node.children
    position = start_of(node)
    items = [_initializer(children[index], context) for index in range(1, len(children) - 1, 2)]
    if not items:
        message = "ISO C forbids empty initializer braces"
        context.report("extension", "empty-initializer", message, position)
    return ast.InitializerList(position, items)


def _designated(children: list[Branch | Token], context: Context) -> ast.Designated:
    position = start_of(children[0])
    message = "ISO C90 forbids specifying subobject to initialize"
    context.report("extension", "designated-initializer", message, position)
    designators = []
    for child in children[:-2]:
        parts = as_branch(child).children
        member = as_token(parts[1]).text if is_token(parts[0], ".") else ""
        index = None if member else expression(parts[1], context)
        designators.append(ast.Designator(start_of(child), member, index))
    return ast.Designated(position, designators, _initializer(children[-1], context))


def _attributes(parts: list[Branch | Token], context: Context) -> tuple[ast.Attribute, ...]:
    """The items of the attribute specifiers among `parts`."""
    found = []
    for item in attribute_items(parts):
        operands = item.children[2:-1:2]
        arguments = [expression(operand, context) for operand in operands]
        found.append(ast.Attribute(start_of(item), attribute_name(item), arguments))
    return tuple(found)


def leading_specifiers(owner: Branch, context: Context) -> ast.Specifiers:
    """The specifiers that `owner` starts with: none, if it starts with its declarator."""
    node = owner.children[0]
    result = ast.Specifiers(start_of(node), [], [], [], [])
    if isinstance(node, Token) or node.rule not in ("specifiers", "specifier_qualifiers"):
        return result
    # Attributes right after a closing brace belong to the type that it closes.
    closed: ast.RecordSpecifier | ast.EnumSpecifier | None = None
    for child in node.children:
        if isinstance(child, Token):
            closed = None
            _sort_specifier(child, result)
        elif child.rule == "attribute_specifier":
            if closed is None:
                result.attributes += _attributes([child], context)
            else:
                closed.attributes += _attributes([child], context)
        elif child.rule == "typeof_specifier":
            closed = None
            result.named.append(ast.TypeOf(start_of(child), _operand(child.children[2], context)))
        else:
            is_enum = child.rule == "enum_specifier"
            tagged = _enum(child, context) if is_enum else _record(child, context)
            closed = tagged if is_token(child.children[-1], "}") else None
            result.named.append(tagged)
    return result


def _sort_specifier(token: Token, specifiers: ast.Specifiers) -> None:
    word = plain_spelling(token)
    if token.kind == "identifier":
        specifiers.named.append(ast.TypedefName(token.position, token.text))
    elif word in STORAGE_CLASSES:
        specifiers.storage.append(word)
    elif word in QUALIFIERS:
        specifiers.qualifiers.append(word)
    elif word == "inline":
        specifiers.is_inline = True
    else:
        specifiers.keywords.append(word)


def _tag(specifier: Branch) -> str:
    for child in specifier.children[1:]:
        if isinstance(child, Token):
            return child.text if child.kind == "identifier" else ""
    return ""


def _record(node: Branch, context: Context) -> ast.RecordSpecifier:
    children = node.children
    keyword = as_token(children[0])
    attributes = _attributes(children, context)
    is_union = keyword.text == "union"
    if not is_token(children[-1], "}"):
        return ast.RecordSpecifier(keyword.position, is_union, _tag(node), None, attributes)
    members: list[ast.MemberDeclaration] = []
    for child in children:
        if isinstance(child, Token):
            continue
        member = context.past_extension(child)
        if member.rule == "member_declaration":
            members.append(_member_declaration(member, context))
        elif member.rule == "empty_declaration":
            message = "extra semicolon in struct or union specified"
            context.report("extension", "extra-semicolon", message, start_of(child))
    if not members:
        message = f"{keyword.text} has no members"
        context.report("extension", "empty-record", message, keyword.position)
    pack = context.packing.at(start_of(children[-1]))
    return ast.RecordSpecifier(keyword.position, is_union, _tag(node), members, attributes, pack)


def _member_declaration(node: Branch, context: Context) -> ast.MemberDeclaration:
    written = leading_specifiers(node, context)
    members = [_member(child, context) for child in node.children[1:-1:2]]
    return ast.MemberDeclaration(written.position, written, members)


def _member(node: Branch | Token, context: Context) -> ast.MemberDeclarator:
    position = start_of(node)
    if isinstance(node, Token) or node.rule != "bit_field":
        return ast.MemberDeclarator(position, declarator(node, context), None)
    children = node.children
    is_named = is_token(children[1], ":")
    declared = declarator(children[0], context) if is_named else ast.Declarator(position, "", [])
    width = expression(children[2 if is_named else 1], context)
    declared.attributes = _attributes(children, context)
    return ast.MemberDeclarator(position, declared, width)


def _enum(node: Branch, context: Context) -> ast.EnumSpecifier:
    children = node.children
    attributes = _attributes(children, context)
    if not is_token(children[-1], "}"):
        return ast.EnumSpecifier(start_of(node), _tag(node), None, attributes)
    enumerators = [
        _enumerator(as_branch(child), context) for child in children if is_rule(child, "enumerator")
    ]
    if is_token(children[-2], ","):
        message = "comma at end of enumerator list"
        context.report("extension", "trailing-enum-comma", message, start_of(children[-2]))
    return ast.EnumSpecifier(start_of(node), _tag(node), enumerators, attributes)


def _enumerator(node: Branch, context: Context) -> ast.Enumerator:
    children = node.children
    name = as_token(children[0])
    drop_hints(node, "an enumerator", context)
    has_value = len(children) > 2 and is_token(children[-2], "=")
    value = expression(children[-1], context) if has_value else None
    return ast.Enumerator(name.position, name.text, value)


# Declarators


def declarator(outermost: Branch | Token, context: Context) -> ast.Declarator:
    """The outermost part of a declarator is the first to apply to the type (6.5.4)."""
    result = ast.Declarator(start_of(outermost), "", [])
    node: Branch | Token | None = outermost
    while isinstance(node, Branch):
        rule = node.rule
        children = node.children
        first = children[0]
        if rule == "attributed_declarator":
            result.attributes = _attributes(children, context)
            node = first
            continue
        result.inner_attributes += _attributes(children, context)
        if rule == "pointer_declarator" or rule == "abstract_pointer":
            result.derivations.append(ast.PointerTo(start_of(first), _keywords(children)))
            node = None if _is_bare(children[-1]) else children[-1]
        elif rule == "nested_declarator" or rule == "abstract_nested":
            node = children[-2]
        elif isinstance(first, Token) and first.kind == "punctuator":
            result.derivations.append(_suffix(children, context))
            node = None
        else:
            result.derivations.append(_suffix(children[1:], context))
            node = first
    if node is not None:
        if node.text in _FOREIGN_SPECIFIERS:
            _refuse_keyword(node.text, node.position, context)
        result.position = node.position
        result.name = node.text
    return result


def _keywords(parts: list[Branch | Token]) -> list[str]:
    return [
        plain_spelling(part) for part in parts if isinstance(part, Token) and part.kind == "keyword"
    ]


def _is_bare(last: Branch | Token) -> bool:
    """Whether a `*` or a `[` that ends with this has no operand after its qualifiers."""
    if isinstance(last, Branch):
        return last.rule == "attribute_specifier"
    return last.kind == "keyword" or last.kind == "punctuator"


def _suffix(parts: list[Branch | Token], context: Context) -> ast.Derivation:
    """The brackets or parentheses of a declarator, with what they hold."""
    opening = as_token(parts[0])
    position = opening.position
    if opening.text == "[":
        length = None if _is_bare(parts[-2]) else expression(parts[-2], context)
        return ast.ArrayOf(position, length, tuple(_keywords(parts)))
    if isinstance(parts[1], Branch):
        parameters = [_parameter(part, context) for part in parts if isinstance(part, Branch)]
        return ast.Prototype(position, parameters, is_token(parts[-2], "..."))
    names = [as_token(part) for part in parts[1:-1:2]]
    return ast.IdentifierList(position, [ast.Name(name.position, name.text) for name in names])


def _parameter(node: Branch, context: Context) -> ast.Parameter:
    written = leading_specifiers(node, context)
    return ast.Parameter(written.position, written, _optional_declarator(node, context))


def _type_name(node: Branch | Token, context: Context) -> ast.WrittenType:
    branch = as_branch(node)
    written = leading_specifiers(branch, context)
    return ast.WrittenType(written.position, written, _optional_declarator(branch, context))


def _optional_declarator(owner: Branch, context: Context) -> ast.Declarator:
    if len(owner.children) == 1:
        return ast.Declarator(start_of(owner), "", [])
    return declarator(owner.children[1], context)
