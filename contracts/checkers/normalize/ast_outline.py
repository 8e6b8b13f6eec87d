"""The outline of an AST: each node is written back as the construct that it must have come from."""

from __future__ import annotations

from typing import TypeAlias, final

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.checkers.normalize.outline import (
    ANYWHERE,
    END,
    Mark,
    Outline,
    character_mark,
    floating_mark,
    integer_mark,
    pack_mark,
    string_mark,
)
from c89.contracts.grammar import QUALIFIERS, STORAGE_CLASSES

Part: TypeAlias = "ast.Syntax | Mark | str | None"
"""A node, a ready mark, a keyword or punctuator, or something left out."""


def outline_ast(item: ast.Syntax) -> list[Mark]:
    writer = _Writer()
    writer.add(item)
    return writer.outline.finish()


def _name(text: str, position: int = ANYWHERE) -> Mark | None:
    return Mark("names", text, position) if text else None


@final
class _Writer:
    def __init__(self) -> None:
        self.outline = Outline()
        self.marks = self.outline.marks

    def add(self, part: Part) -> None:
        if isinstance(part, ast.Expression):
            self._expression(part)
        elif isinstance(part, str):
            self.marks.append(Mark("operators", part))
        elif isinstance(part, Mark):
            self.marks.append(part)
        elif isinstance(part, ast.Statement):
            self._statement(part)
        elif part is not None:
            self._declaration_part(part)

    def _construct(self, name: str, position: int, parts: list[Part]) -> None:
        self.marks.append(Mark("nesting", name, position))
        for part in parts:
            self.add(part)
        self.marks.append(END)

    def _attributes(self, attributes: tuple[ast.Attribute, ...], home: str) -> None:
        for attribute in attributes:
            start = len(self.marks)
            for argument in attribute.arguments:
                self.add(argument)
            self.outline.set_aside(start, attribute.name, home, attribute.position)

    def _expression(self, node: ast.Expression) -> None:
        place = node.position
        if isinstance(node, ast.Name):
            self.add(Mark("names", node.name, place))
        elif isinstance(node, ast.IntegerLiteral):
            self.add(integer_mark(node.value, node.is_decimal, node.is_unsigned, node.longs, place))
        elif isinstance(node, ast.Binary):
            self._construct("binary", place, [node.left, node.operator, node.right])
        elif isinstance(node, ast.Assign):
            self._construct("assignment", place, [node.target, node.operator, node.value])
        elif isinstance(node, ast.Member):
            operator = "->" if node.is_arrow else "."
            self._construct("member", place, [node.base, operator, _name(node.name)])
        elif isinstance(node, ast.Call):
            self._construct("call", place, [node.callee, *node.arguments])
        elif isinstance(node, ast.Cast):
            self._construct("cast", place, [node.type_name, node.operand])
        elif isinstance(node, ast.Unary):
            self._construct("unary", place, [node.operator, node.operand])
        elif isinstance(node, ast.Index):
            self._construct("index", place, [node.base, node.index])
        elif isinstance(node, ast.Increment) and node.is_postfix:
            self._construct("postfix_increment", place, [node.operand, node.operator])
        elif isinstance(node, ast.Increment):
            self._construct("prefix_increment", place, [node.operator, node.operand])
        elif isinstance(node, ast.Conditional):
            self._construct("conditional", place, [node.condition, node.then, node.otherwise])
        elif isinstance(node, ast.SizeOf):
            self._construct("sizeof", place, [node.operand])
        elif isinstance(node, ast.FloatLiteral):
            self.add(floating_mark(node.digits, node.suffix, place))
        elif isinstance(node, ast.CharacterLiteral):
            self.add(character_mark(node.units, node.is_wide, place))
        elif isinstance(node, ast.StringLiteral):
            self.add(string_mark(node.data, node.is_wide, place))
        else:
            self._builtin(node)

    def _builtin(self, node: ast.Expression) -> None:
        place = node.position
        if isinstance(node, ast.OffsetOf):
            self._construct("offsetof", place, [node.type_name, *_designator(node.member)])
        elif isinstance(node, ast.AlignOf):
            self._construct("alignof", place, [node.operand])
        elif isinstance(node, ast.CompoundLiteral):
            self._construct("compound_literal", place, [node.type_name, node.initializer])
        elif isinstance(node, ast.StatementExpression):
            self._construct("statement_expression", place, [node.body])
        elif isinstance(node, ast.VaStart):
            self._construct("va_start", place, [node.cursor, node.last_parameter])
        elif isinstance(node, ast.VaArg):
            self._construct("va_arg", place, [node.cursor, node.type_name])
        elif isinstance(node, ast.VaEnd):
            self._construct("va_end", place, [node.cursor])
        elif isinstance(node, ast.VaCopy):
            self._construct("va_copy", place, [node.destination, node.source])
        else:
            raise _out_of_place(node)

    def _statement(self, node: ast.Statement) -> None:
        place = node.position
        if isinstance(node, ast.ExpressionStatement):
            self._construct("expression_statement", ANYWHERE, [node.expression])
        elif isinstance(node, ast.Declaration):
            self._construct("declaration", ANYWHERE, [node.specifiers, *node.declarators])
        elif isinstance(node, ast.Compound):
            self._construct("compound", place, [*node.items])
        elif isinstance(node, ast.If):
            self._construct("if_statement", place, [node.condition, node.then, node.otherwise])
        elif isinstance(node, ast.While):
            self._construct("while_statement", place, [node.condition, node.body])
        elif isinstance(node, ast.DoWhile):
            self._construct("do_statement", place, [node.body, node.condition])
        elif isinstance(node, ast.For):
            parts: list[Part] = [node.start, node.condition, ";", node.step, node.body]
            self._construct("for_statement", place, parts)
        elif isinstance(node, ast.Switch):
            self._construct("switch_statement", place, [node.value, node.body])
        elif isinstance(node, ast.Case):
            construct = "default_statement" if node.value is None else "case_statement"
            self._construct(construct, place, [node.value, node.body])
        elif isinstance(node, ast.Labeled):
            self._construct("labeled_statement", place, [_name(node.label), node.body])
        elif isinstance(node, ast.Goto):
            self._construct("goto_statement", place, [_name(node.label)])
        elif isinstance(node, ast.Return):
            self._construct("return_statement", place, [node.value])
        elif isinstance(node, ast.Break):
            self._construct("break_statement", place, [])
        elif isinstance(node, ast.Continue):
            self._construct("continue_statement", place, [])
        else:
            raise _out_of_place(node)

    def _declaration_part(self, node: ast.Syntax) -> None:
        if isinstance(node, ast.Specifiers):
            self._specifiers(node)
        elif isinstance(node, ast.Declarator):
            self._attributes(node.attributes, "a declarator")
            self._attributes(node.inner_attributes, "a derivation")
            self._declarator(node, 0)
        elif isinstance(node, ast.TypeOf):
            self._construct("typeof_specifier", node.position, [node.operand])
        elif isinstance(node, ast.Designated):
            self._construct("designated", ANYWHERE, [*node.designators, node.value])
        elif isinstance(node, ast.Designator):
            self._construct("designator", node.position, [_name(node.member), node.index])
        elif isinstance(node, ast.TypedefName):
            self.add(Mark("names", node.name, node.position))
        elif isinstance(node, ast.InitDeclarator):
            self._suffixed("init_declarator", node.declarator, "=", node.initializer)
        elif isinstance(node, ast.MemberDeclarator):
            self._suffixed("bit_field", node.declarator, ":", node.width)
        elif isinstance(node, ast.Parameter):
            self._construct("parameter", ANYWHERE, [node.specifiers, node.declarator])
        elif isinstance(node, ast.WrittenType):
            self._construct("type_name", ANYWHERE, [node.specifiers, node.declarator])
        elif isinstance(node, ast.InitializerList):
            self._construct("initializer_list", node.position, [*node.items])
        elif isinstance(node, ast.MemberDeclaration):
            self._construct("member_declaration", ANYWHERE, [node.specifiers, *node.declarators])
        elif isinstance(node, ast.RecordSpecifier):
            head: list[Part] = ["union" if node.is_union else "struct", _name(node.tag)]
            body: list[Part] = (
                [] if node.members is None else ["{", *node.members, pack_mark(node.pack)]
            )
            self._attributes(node.attributes, "a type")
            self._construct("record_specifier", node.position, head + body)
        elif isinstance(node, ast.EnumSpecifier):
            body = [] if node.enumerators is None else ["{", *node.enumerators]
            self._attributes(node.attributes, "a type")
            self._construct("enum_specifier", node.position, [_name(node.tag), *body])
        elif isinstance(node, ast.Enumerator):
            self._construct("enumerator", ANYWHERE, [_name(node.name, node.position), node.value])
        elif isinstance(node, ast.FunctionDefinition):
            head = [node.specifiers, node.declarator]
            self._construct("function_definition", ANYWHERE, [*head, *node.declarations, node.body])
        else:
            raise _out_of_place(node)

    def _suffixed(
        self, name: str, declarator: ast.Declarator, sign: str, suffix: ast.Syntax | None
    ) -> None:
        if suffix is None:
            self.add(declarator)
        else:
            self._construct(name, ANYWHERE, [declarator, sign, suffix])

    def _specifiers(self, node: ast.Specifiers) -> None:
        is_sorted = (
            STORAGE_CLASSES.issuperset(node.storage)
            and QUALIFIERS.issuperset(node.qualifiers)
            and STORAGE_CLASSES.isdisjoint(node.keywords)
            and QUALIFIERS.isdisjoint(node.keywords)
        )
        if not is_sorted:
            raise Breach("operators", f"a specifier at {node.position} is in the wrong list")
        self._attributes(node.attributes, "specifiers")
        parts: list[Part] = [*node.storage, *node.qualifiers, *node.keywords, *node.named]
        if node.is_inline:
            parts.insert(0, "inline")
        if parts:
            self._construct("specifiers", ANYWHERE, parts)

    def _declarator(self, node: ast.Declarator, depth: int) -> None:
        """The derivations from `depth` on. The first to apply is written outermost."""
        if depth == len(node.derivations):
            self.add(_name(node.name, node.position))
            return
        step = node.derivations[depth]
        before: list[Part] = []
        after: list[Part] = []
        if isinstance(step, ast.PointerTo):
            construct, before = "pointer", ["*", *step.qualifiers]
        elif isinstance(step, ast.ArrayOf):
            construct, after = "array", ["[", *step.qualifiers, step.length]
        elif isinstance(step, ast.Prototype) and step.parameters:
            ellipsis = "..." if step.is_variadic else None
            construct, after = "function", ["(", *step.parameters, ellipsis]
        elif isinstance(step, ast.IdentifierList):
            construct, after = "function", ["(", *step.names]
        else:
            raise _out_of_place(step)
        self.marks.append(Mark("nesting", construct))
        for part in before:
            self.add(part)
        self._declarator(node, depth + 1)
        for part in after:
            self.add(part)
        self.marks.append(END)


def _designator(member: ast.Expression) -> list[Part]:
    """The second operand of `__builtin_offsetof`, which starts with a bare member name."""
    backwards: list[Part] = []
    while True:
        if isinstance(member, ast.Index):
            backwards += [member.index, "["]
            member = member.base
        elif not isinstance(member, ast.Member) or member.is_arrow:
            raise _out_of_place(member)
        elif isinstance(member.base, ast.OffsetOrigin):
            return [_name(member.name), *backwards[::-1]]
        else:
            backwards += [_name(member.name), "."]
            member = member.base


def _out_of_place(node: ast.Syntax) -> Breach:
    return Breach("nesting", f"no source text gives this {type(node).__name__} at {node.position}")
