"""The abstract syntax tree: the program as written, less its punctuation.

Nothing here knows what a name means. Literals are decoded, but have no type yet. A node's
`position` is that of its operator if it has one, and otherwise of its first token.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import Node, Wide

UnaryOperator = Literal["+", "-", "~", "!", "*", "&"]
BinaryOperator = Literal[
    "*",
    "/",
    "%",
    "+",
    "-",
    "<<",
    ">>",
    "<",
    ">",
    "<=",
    ">=",
    "==",
    "!=",
    "&",
    "^",
    "|",
    "&&",
    "||",
    ",",
]
AssignOperator = Literal["=", "*=", "/=", "%=", "+=", "-=", "<<=", ">>=", "&=", "^=", "|="]


class Syntax(Node):
    """Any node of the AST."""

    def __init__(self, position: int) -> None:
        self.position = position


class Initializer(Syntax):
    """An expression, or a list in braces."""


class Expression(Initializer):
    """Any expression."""


class TypeName(Syntax):
    """The type in a cast, a `sizeof` or a builtin."""


class Statement(Syntax):
    """A statement, or a declaration."""


class NamedType(Syntax):
    """A type specifier that is not a keyword."""


class Derivation(Syntax):
    """One step of a declarator: pointer to, array of or function returning."""


# Expressions


@final
class Name(Expression):
    """An identifier. In parentheses, a call does not declare it (6.3.2.2)."""

    def __init__(self, position: int, name: str, is_parenthesized: bool = False) -> None:
        super().__init__(position)
        self.name = name
        self.is_parenthesized = is_parenthesized


@final
class IntegerLiteral(Expression):
    """`longs` counts the `l` suffixes. Of too large a constant, `value` keeps the low 64 bits."""

    def __init__(
        self, position: int, value: Wide, is_decimal: bool, is_unsigned: bool, longs: int
    ) -> None:
        super().__init__(position)
        self.value = value
        self.is_decimal = is_decimal
        self.is_unsigned = is_unsigned
        self.longs = longs


@final
class FloatLiteral(Expression):
    """`digits` is the decimal or hexadecimal spelling, less its suffix. Rounding needs the type."""

    def __init__(self, position: int, digits: str, suffix: Literal["", "f", "l"]) -> None:
        super().__init__(position)
        self.digits = digits
        self.suffix = suffix


@final
class CharacterLiteral(Expression):
    """`units` are the unsigned codes between the quotes: bytes, or 32 bits each if wide."""

    def __init__(self, position: int, units: list[int], is_wide: bool) -> None:
        super().__init__(position)
        self.units = units
        self.is_wide = is_wide


@final
class StringLiteral(Expression):
    """Adjacent literals, joined, with no terminator. A wide character is four bytes, low first."""

    def __init__(
        self, position: int, data: bytes, is_wide: bool, is_parenthesized: bool = False
    ) -> None:
        super().__init__(position)
        self.data = data
        self.is_wide = is_wide
        self.is_parenthesized = is_parenthesized


@final
class Unary(Expression):
    """A prefix operator other than `++`, `--` and `sizeof`."""

    def __init__(self, position: int, operator: UnaryOperator, operand: Expression) -> None:
        super().__init__(position)
        self.operator = operator
        self.operand = operand


@final
class Increment(Expression):
    """`++` or `--`."""

    def __init__(
        self, position: int, operator: Literal["++", "--"], operand: Expression, is_postfix: bool
    ) -> None:
        super().__init__(position)
        self.operator = operator
        self.operand = operand
        self.is_postfix = is_postfix


@final
class Binary(Expression):
    """An infix operator other than an assignment."""

    def __init__(
        self, position: int, operator: BinaryOperator, left: Expression, right: Expression
    ) -> None:
        super().__init__(position)
        self.operator = operator
        self.left = left
        self.right = right


@final
class Assign(Expression):
    """A simple or compound assignment. As a condition, it shows by parentheses that it is meant."""

    def __init__(
        self,
        position: int,
        operator: AssignOperator,
        target: Expression,
        value: Expression,
        is_parenthesized: bool = False,
    ) -> None:
        super().__init__(position)
        self.operator = operator
        self.target = target
        self.value = value
        self.is_parenthesized = is_parenthesized


@final
class Conditional(Expression):
    """`condition ? then : otherwise`."""

    def __init__(
        self, position: int, condition: Expression, then: Expression, otherwise: Expression
    ) -> None:
        super().__init__(position)
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@final
class Index(Expression):
    """`base[index]`."""

    def __init__(self, position: int, base: Expression, index: Expression) -> None:
        super().__init__(position)
        self.base = base
        self.index = index


@final
class Member(Expression):
    """`base.name` or `base->name`."""

    def __init__(self, position: int, base: Expression, name: str, is_arrow: bool) -> None:
        super().__init__(position)
        self.base = base
        self.name = name
        self.is_arrow = is_arrow


@final
class Call(Expression):
    """`callee(arguments)`."""

    def __init__(self, position: int, callee: Expression, arguments: list[Expression]) -> None:
        super().__init__(position)
        self.callee = callee
        self.arguments = arguments


@final
class Cast(Expression):
    """`(type_name) operand`."""

    def __init__(self, position: int, type_name: TypeName, operand: Expression) -> None:
        super().__init__(position)
        self.type_name = type_name
        self.operand = operand


@final
class SizeOf(Expression):
    """`sizeof`, in either form."""

    def __init__(self, position: int, operand: Expression | TypeName) -> None:
        super().__init__(position)
        self.operand = operand


@final
class AlignOf(Expression):
    """`__alignof__`, in either form."""

    def __init__(self, position: int, operand: Expression | TypeName) -> None:
        super().__init__(position)
        self.operand = operand


@final
class CompoundLiteral(Expression):
    """`(type_name) { ... }`."""

    def __init__(self, position: int, type_name: TypeName, initializer: InitializerList) -> None:
        super().__init__(position)
        self.type_name = type_name
        self.initializer = initializer


@final
class StatementExpression(Expression):
    """`({ ... })`."""

    def __init__(self, position: int, body: Compound) -> None:
        super().__init__(position)
        self.body = body


@final
class OffsetOf(Expression):
    """`__builtin_offsetof(type_name, member)`.

    `member` is a chain of Member and Index nodes whose innermost base is an OffsetOrigin.
    """

    def __init__(self, position: int, type_name: TypeName, member: Expression) -> None:
        super().__init__(position)
        self.type_name = type_name
        self.member = member


@final
class OffsetOrigin(Expression):
    """The object from whose start an OffsetOf measures."""

    def __init__(self, position: int) -> None:
        super().__init__(position)


@final
class VaStart(Expression):
    """`__builtin_va_start(cursor, last_parameter)`."""

    def __init__(self, position: int, cursor: Expression, last_parameter: Expression) -> None:
        super().__init__(position)
        self.cursor = cursor
        self.last_parameter = last_parameter


@final
class VaArg(Expression):
    """`__builtin_va_arg(cursor, type_name)`."""

    def __init__(self, position: int, cursor: Expression, type_name: TypeName) -> None:
        super().__init__(position)
        self.cursor = cursor
        self.type_name = type_name


@final
class VaEnd(Expression):
    """`__builtin_va_end(cursor)`."""

    def __init__(self, position: int, cursor: Expression) -> None:
        super().__init__(position)
        self.cursor = cursor


@final
class VaCopy(Expression):
    """`__builtin_va_copy(destination, source)`."""

    def __init__(self, position: int, destination: Expression, source: Expression) -> None:
        super().__init__(position)
        self.destination = destination
        self.source = source


@final
class InitializerList(Initializer):
    """`{ items }`."""

    def __init__(self, position: int, items: list[Initializer]) -> None:
        super().__init__(position)
        self.items = items


@final
class Designator(Syntax):
    """`.member`, or with an `index`, `[index]`."""

    def __init__(self, position: int, member: str, index: Expression | None) -> None:
        super().__init__(position)
        self.member = member
        self.index = index


@final
class Designated(Initializer):
    """`designators = value`, as an item of a list."""

    def __init__(self, position: int, designators: list[Designator], value: Initializer) -> None:
        super().__init__(position)
        self.designators = designators
        self.value = value


# Declarations


@final
class Attribute(Syntax):
    """One item of an `__attribute__((...))`. `__packed__` has the name "packed"."""

    def __init__(self, position: int, name: str, arguments: list[Expression]) -> None:
        super().__init__(position)
        self.name = name
        self.arguments = arguments


@final
class Specifiers(Syntax):
    """Declaration specifiers, sorted by kind and in written order, repeats and clashes included.

    `storage` holds storage classes and `typedef`; `keywords` holds `int`, `long` and their kin.
    A keyword has its plain spelling: `__restrict` is "restrict". `attributes` are those that do not
    belong to a struct, union or enum.
    """

    def __init__(
        self,
        position: int,
        storage: list[str],
        qualifiers: list[str],
        keywords: list[str],
        named: list[NamedType],
        is_inline: bool = False,
        attributes: tuple[Attribute, ...] = (),
    ) -> None:
        super().__init__(position)
        self.storage = storage
        self.qualifiers = qualifiers
        self.keywords = keywords
        self.named = named
        self.is_inline = is_inline
        self.attributes = attributes


@final
class Declarator(Syntax):
    """`derivations` apply in order to the specifiers' type: `*a[3]` is pointer, then array.

    An abstract declarator has the name "". Otherwise `position` is that of the name. `attributes`
    stand before or after the whole declarator, or after a bit-field's width; `inner_attributes`
    stand inside it.
    """

    def __init__(
        self,
        position: int,
        name: str,
        derivations: list[Derivation],
        attributes: tuple[Attribute, ...] = (),
        inner_attributes: tuple[Attribute, ...] = (),
    ) -> None:
        super().__init__(position)
        self.name = name
        self.derivations = derivations
        self.attributes = attributes
        self.inner_attributes = inner_attributes


@final
class PointerTo(Derivation):
    """`* qualifiers`."""

    def __init__(self, position: int, qualifiers: list[str]) -> None:
        super().__init__(position)
        self.qualifiers = qualifiers


@final
class ArrayOf(Derivation):
    """`[qualifiers length]`. Only a parameter may have `qualifiers`, "static" among them."""

    def __init__(
        self, position: int, length: Expression | None, qualifiers: tuple[str, ...] = ()
    ) -> None:
        super().__init__(position)
        self.length = length
        self.qualifiers = qualifiers


@final
class Parameter(Syntax):
    """One parameter of a prototype. `(void)` is a list of one."""

    def __init__(self, position: int, specifiers: Specifiers, declarator: Declarator) -> None:
        super().__init__(position)
        self.specifiers = specifiers
        self.declarator = declarator


@final
class Prototype(Derivation):
    """A parameter type list."""

    def __init__(self, position: int, parameters: list[Parameter], is_variadic: bool) -> None:
        super().__init__(position)
        self.parameters = parameters
        self.is_variadic = is_variadic


@final
class IdentifierList(Derivation):
    """An old-style parameter list, perhaps empty."""

    def __init__(self, position: int, names: list[Name]) -> None:
        super().__init__(position)
        self.names = names


@final
class WrittenType(TypeName):
    """A type name, as specifiers and an abstract declarator."""

    def __init__(self, position: int, specifiers: Specifiers, declarator: Declarator) -> None:
        super().__init__(position)
        self.specifiers = specifiers
        self.declarator = declarator


@final
class TypedefName(NamedType):
    """An identifier that the parser knew for a typedef name."""

    def __init__(self, position: int, name: str) -> None:
        super().__init__(position)
        self.name = name


@final
class TypeOf(NamedType):
    """`__typeof__(operand)`."""

    def __init__(self, position: int, operand: Expression | TypeName) -> None:
        super().__init__(position)
        self.operand = operand


@final
class MemberDeclarator(Syntax):
    """A member, or with a `width` a bit-field."""

    def __init__(self, position: int, declarator: Declarator, width: Expression | None) -> None:
        super().__init__(position)
        self.declarator = declarator
        self.width = width


@final
class MemberDeclaration(Syntax):
    """One declaration in a struct or union. An anonymous member has no declarators."""

    def __init__(
        self, position: int, specifiers: Specifiers, declarators: list[MemberDeclarator]
    ) -> None:
        super().__init__(position)
        self.specifiers = specifiers
        self.declarators = declarators


@final
class RecordSpecifier(NamedType):
    """`struct` or `union`. `tag` may be "", and `members` is None without braces.

    `attributes` follow the keyword or the closing brace. `pack` is the greatest alignment that
    `#pragma pack` allows a member at the closing brace, or 0.
    """

    def __init__(
        self,
        position: int,
        is_union: bool,
        tag: str,
        members: list[MemberDeclaration] | None,
        attributes: tuple[Attribute, ...] = (),
        pack: int = 0,
    ) -> None:
        super().__init__(position)
        self.is_union = is_union
        self.tag = tag
        self.members = members
        self.attributes = attributes
        self.pack = pack


@final
class Enumerator(Syntax):
    """`name = value`."""

    def __init__(self, position: int, name: str, value: Expression | None) -> None:
        super().__init__(position)
        self.name = name
        self.value = value


@final
class EnumSpecifier(NamedType):
    """`enum`. `tag` may be "", and `enumerators` is None without braces."""

    def __init__(
        self,
        position: int,
        tag: str,
        enumerators: list[Enumerator] | None,
        attributes: tuple[Attribute, ...] = (),
    ) -> None:
        super().__init__(position)
        self.tag = tag
        self.enumerators = enumerators
        self.attributes = attributes


@final
class InitDeclarator(Syntax):
    """`declarator = initializer`."""

    def __init__(
        self, position: int, declarator: Declarator, initializer: Initializer | None
    ) -> None:
        super().__init__(position)
        self.declarator = declarator
        self.initializer = initializer


@final
class Declaration(Statement):
    """A declaration, at any scope."""

    def __init__(
        self, position: int, specifiers: Specifiers, declarators: list[InitDeclarator]
    ) -> None:
        super().__init__(position)
        self.specifiers = specifiers
        self.declarators = declarators


# Statements


@final
class Compound(Statement):
    """`{ items }`, with the closing brace at `end`."""

    def __init__(self, position: int, items: list[Statement], end: int) -> None:
        super().__init__(position)
        self.items = items
        self.end = end


@final
class ExpressionStatement(Statement):
    """`expression;`, or the null statement."""

    def __init__(self, position: int, expression: Expression | None) -> None:
        super().__init__(position)
        self.expression = expression


@final
class If(Statement):
    """`if (condition) then else otherwise`."""

    def __init__(
        self, position: int, condition: Expression, then: Statement, otherwise: Statement | None
    ) -> None:
        super().__init__(position)
        self.condition = condition
        self.then = then
        self.otherwise = otherwise


@final
class While(Statement):
    """`while (condition) body`."""

    def __init__(self, position: int, condition: Expression, body: Statement) -> None:
        super().__init__(position)
        self.condition = condition
        self.body = body


@final
class DoWhile(Statement):
    """`do body while (condition);`."""

    def __init__(self, position: int, body: Statement, condition: Expression) -> None:
        super().__init__(position)
        self.body = body
        self.condition = condition


@final
class For(Statement):
    """`for (start condition; step) body`."""

    def __init__(
        self,
        position: int,
        start: Declaration | ExpressionStatement,
        condition: Expression | None,
        step: Expression | None,
        body: Statement,
    ) -> None:
        super().__init__(position)
        self.start = start
        self.condition = condition
        self.step = step
        self.body = body


@final
class Switch(Statement):
    """`switch (value) body`."""

    def __init__(self, position: int, value: Expression, body: Statement) -> None:
        super().__init__(position)
        self.value = value
        self.body = body


@final
class Case(Statement):
    """`case value: body`, or `default: body` if `value` is None."""

    def __init__(self, position: int, value: Expression | None, body: Statement) -> None:
        super().__init__(position)
        self.value = value
        self.body = body


@final
class Labeled(Statement):
    """`label: body`. It `may_be_unused` if it has the attribute `unused`."""

    def __init__(
        self, position: int, label: str, body: Statement, may_be_unused: bool = False
    ) -> None:
        super().__init__(position)
        self.label = label
        self.body = body
        self.may_be_unused = may_be_unused


@final
class Goto(Statement):
    """`goto label;`."""

    def __init__(self, position: int, label: str) -> None:
        super().__init__(position)
        self.label = label


@final
class Break(Statement):
    """`break;`."""

    def __init__(self, position: int) -> None:
        super().__init__(position)


@final
class Continue(Statement):
    """`continue;`."""

    def __init__(self, position: int) -> None:
        super().__init__(position)


@final
class Return(Statement):
    """`return value;`."""

    def __init__(self, position: int, value: Expression | None) -> None:
        super().__init__(position)
        self.value = value


@final
class FunctionDefinition(Syntax):
    """`declarations` are those of old-style parameters."""

    def __init__(
        self,
        position: int,
        specifiers: Specifiers,
        declarator: Declarator,
        declarations: list[Declaration],
        body: Compound,
    ) -> None:
        super().__init__(position)
        self.specifiers = specifiers
        self.declarator = declarator
        self.declarations = declarations
        self.body = body


@final
class TranslationUnit(Syntax):
    """The external declarations, in order."""

    def __init__(self, position: int, items: list[Declaration | FunctionDefinition]) -> None:
        super().__init__(position)
        self.items = items
