"""The AST as S-expressions, one for each external declaration.

Operators come first, as in `(= x (+ a 1))`. A declarator reads from its name outwards, as it is
spoken: `*a[3]` is `(a (array 3) (pointer))`. `_` stands for a part that was left out.
"""

from __future__ import annotations

from typing import Final

from c89.contracts import ast
from c89.contracts.base import ByteText
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.contracts.text.s_expressions import Form, lay_out

_ABSENT: Final = "_"


def render(request: NormalizeRequest, answer: NormalizeAnswer) -> ByteText:
    return "".join([lay_out(_form(item)) for item in answer.unit.items])


def _list(head: str, *parts: ast.Syntax | None) -> list[Form]:
    return [head, *[_form(part) for part in parts]]


def _form(node: ast.Syntax | None) -> Form:
    if node is None:
        return _ABSENT
    if isinstance(node, ast.Expression):
        return _expression(node)
    if isinstance(node, ast.Statement):
        return _statement(node)
    if isinstance(node, ast.Derivation):
        return _derivation(node)
    if isinstance(node, ast.NamedType):
        return _named_type(node)
    return _declaration_part(node)


def _expression(node: ast.Expression) -> Form:
    if isinstance(node, ast.Name):
        return node.name
    if isinstance(node, ast.IntegerLiteral):
        digits = str(node.value) if node.is_decimal or node.value == 0 else hex(node.value)
        return digits + ("u" if node.is_unsigned else "") + "l" * node.longs
    if isinstance(node, ast.FloatLiteral):
        return node.digits + node.suffix
    if isinstance(node, ast.CharacterLiteral):
        return _quoted(node.units, "'", node.is_wide)
    if isinstance(node, ast.StringLiteral):
        size = 4 if node.is_wide else 1
        starts = range(0, len(node.data), size)
        units = [int.from_bytes(node.data[start : start + size], "little") for start in starts]
        return _quoted(units, '"', node.is_wide)
    if isinstance(node, ast.Unary):
        return _list(node.operator, node.operand)
    if isinstance(node, ast.Increment):
        return _list(("post" if node.is_postfix else "pre") + node.operator, node.operand)
    if isinstance(node, ast.Binary):
        return _list(node.operator, node.left, node.right)
    if isinstance(node, ast.Assign):
        return _list(node.operator, node.target, node.value)
    if isinstance(node, ast.Conditional):
        return _list("?:", node.condition, node.then, node.otherwise)
    if isinstance(node, ast.Index):
        return _list("index", node.base, node.index)
    if isinstance(node, ast.Member):
        return ["->" if node.is_arrow else ".", _form(node.base), node.name]
    if isinstance(node, ast.Call):
        return _list("call", node.callee, *node.arguments)
    if isinstance(node, ast.Cast):
        return _list("cast", node.type_name, node.operand)
    if isinstance(node, ast.SizeOf):
        return _list("sizeof", node.operand)
    return _builtin(node)


def _builtin(node: ast.Expression) -> Form:
    if isinstance(node, ast.OffsetOf):
        return _list("offsetof", node.type_name, node.member)
    if isinstance(node, ast.AlignOf):
        return _list("alignof", node.operand)
    if isinstance(node, ast.CompoundLiteral):
        return _list("literal", node.type_name, node.initializer)
    if isinstance(node, ast.StatementExpression):
        return _list("value-of", node.body)
    if isinstance(node, ast.VaStart):
        return _list("va_start", node.cursor, node.last_parameter)
    if isinstance(node, ast.VaArg):
        return _list("va_arg", node.cursor, node.type_name)
    if isinstance(node, ast.VaEnd):
        return _list("va_end", node.cursor)
    if isinstance(node, ast.VaCopy):
        return _list("va_copy", node.destination, node.source)
    assert isinstance(node, ast.OffsetOrigin)
    return _ABSENT


def _quoted(units: list[int], quote: str, is_wide: bool) -> str:
    shown = [
        chr(unit) if 32 <= unit < 127 and chr(unit) not in ("\\", quote) else f"\\x{{{unit:x}}}"
        for unit in units
    ]
    return ("L" if is_wide else "") + quote + "".join(shown) + quote


def _statement(node: ast.Statement) -> Form:
    if isinstance(node, ast.ExpressionStatement):
        return ["nothing"] if node.expression is None else _form(node.expression)
    if isinstance(node, ast.Declaration):
        return _list("declare", node.specifiers, *node.declarators)
    if isinstance(node, ast.Compound):
        return _list("block", *node.items)
    if isinstance(node, ast.If):
        return _list("if", node.condition, node.then, node.otherwise)
    if isinstance(node, ast.While):
        return _list("while", node.condition, node.body)
    if isinstance(node, ast.DoWhile):
        return _list("do", node.body, node.condition)
    if isinstance(node, ast.For):
        return _list("for", node.start, node.condition, node.step, node.body)
    if isinstance(node, ast.Switch):
        return _list("switch", node.value, node.body)
    if isinstance(node, ast.Case):
        if node.value is None:
            return _list("default", node.body)
        return _list("case", node.value, node.body)
    if isinstance(node, ast.Labeled):
        return ["label", node.label, _form(node.body)]
    if isinstance(node, ast.Goto):
        return ["goto", node.label]
    if isinstance(node, ast.Return):
        return _list("return", node.value)
    return ["break" if isinstance(node, ast.Break) else "continue"]


def _derivation(node: ast.Derivation) -> Form:
    if isinstance(node, ast.PointerTo):
        return ["pointer", *node.qualifiers]
    if isinstance(node, ast.ArrayOf):
        return ["array", *node.qualifiers, _form(node.length)]
    if isinstance(node, ast.Prototype):
        return _list("function", *node.parameters) + (["..."] if node.is_variadic else [])
    assert isinstance(node, ast.IdentifierList)
    return _list("old-style-function", *node.names)


def _named_type(node: ast.NamedType) -> Form:
    if isinstance(node, ast.RecordSpecifier):
        record: list[Form] = ["union" if node.is_union else "struct", node.tag or _ABSENT]
        record += [_form(item) for item in node.attributes]
        if node.pack:
            record.append(["pack", str(node.pack)])
        return record if node.members is None else [*record, _list("members", *node.members)]
    if isinstance(node, ast.EnumSpecifier):
        parts = [*node.attributes, *(node.enumerators or [])]
        return ["enum", node.tag or _ABSENT, *[_form(item) for item in parts]]
    if isinstance(node, ast.TypeOf):
        return _list("typeof", node.operand)
    assert isinstance(node, ast.TypedefName)
    return node.name


def _declaration_part(node: ast.Syntax) -> Form:
    if isinstance(node, ast.Specifiers):
        named = [_form(item) for item in [*node.named, *node.attributes]]
        inline = ["inline"] if node.is_inline else []
        return [*node.storage, *inline, *node.qualifiers, *node.keywords, *named]
    if isinstance(node, ast.Declarator):
        name = node.name or _ABSENT
        whole = _list(name, *node.derivations[::-1], *node.attributes)
        if node.inner_attributes:
            whole.append(_list("inner", *node.inner_attributes))
        return whole if len(whole) > 1 else name
    if isinstance(node, ast.Attribute):
        return ["attribute", *_list(node.name, *node.arguments)]
    if isinstance(node, ast.Designated):
        return _list("at", *node.designators, node.value)
    if isinstance(node, ast.Designator):
        return f".{node.member}" if node.index is None else _list("index", node.index)
    if isinstance(node, ast.InitDeclarator):
        if node.initializer is None:
            return _form(node.declarator)
        return _list("=", node.declarator, node.initializer)
    if isinstance(node, ast.InitializerList):
        return _list("braces", *node.items)
    if isinstance(node, ast.Parameter):
        return _list("parameter", node.specifiers, node.declarator)
    if isinstance(node, ast.WrittenType):
        return _list("type", node.specifiers, node.declarator)
    if isinstance(node, ast.MemberDeclaration):
        return _list("declare", node.specifiers, *node.declarators)
    if isinstance(node, ast.MemberDeclarator):
        if node.width is None:
            return _form(node.declarator)
        return _list(":", node.declarator, node.width)
    if isinstance(node, ast.Enumerator):
        return node.name if node.value is None else ["=", node.name, _form(node.value)]
    assert isinstance(node, ast.FunctionDefinition)
    return _list("define", node.specifiers, node.declarator, *node.declarations, node.body)
