"""A resolved expression, written as C again. Every operand that has an operator is in brackets."""

from __future__ import annotations

from typing import Final

from c89.contracts import ast, typed
from c89.contracts.typecheck import Resolved, ResolvedType
from c89.contracts.types import INT
from c89.core.agent import Notation, write_string

OPAQUE: Final = (typed.CompoundLiteral, typed.StatementExpression)

_LOOSE: Final = (ast.Unary, ast.Increment, ast.Binary, ast.Assign, ast.Conditional, ast.Cast)
_LONGEST_KEPT: Final = 200


class Source:
    """The subject's `text`, and what was met in writing it.

    - names: what each name in it is. Something typed already that has no name is `@1`, and so on.
    - members: the names of members that it has.
    - nodes: its nodes, each after its operands, less those of an operand that is not evaluated.
    """

    def __init__(self, subject: ast.Initializer, notation: Notation) -> None:
        self._notation = notation
        self._position = subject.position
        self._texts: list[tuple[str, int]] = []
        self.names: dict[str, str] = {}
        self.members: set[str] = set()
        self.nodes: list[ast.Initializer] = []
        self.text = self._write(subject)

    def position_of(self, part: str) -> int:
        """Where the part that a model quotes is, or else the whole."""
        wanted = _bare(part)
        return next((at for text, at in self._texts if _bare(text) == wanted), self._position)

    def text_at(self, position: int) -> str:
        return next((text for text, at in self._texts if at == position), "")

    def _write(self, node: ast.Initializer | ast.TypeName) -> str:
        if isinstance(node, ast.TypeName):
            assert isinstance(node, ResolvedType)
            return self._notation.write(node.type)
        text = _literal(node) or self._operation(node) or self._construct(node)
        self._texts.append((text[:_LONGEST_KEPT], node.position))
        self.nodes.append(node)
        return text

    def _operand(self, node: ast.Expression) -> str:
        return f"({self._write(node)})" if isinstance(node, _LOOSE) else self._write(node)

    def _list(self, *items: ast.Initializer | ast.TypeName) -> str:
        return ", ".join(
            self._operand(item)
            if isinstance(item, ast.Binary) and item.operator == ","
            else self._write(item)
            for item in items
        )

    def _unevaluated(self, node: ast.Expression | ast.TypeName) -> str:
        count = len(self.nodes)
        text = self._write(node)
        del self.nodes[count:]
        return text

    def _operation(self, node: ast.Initializer) -> str:
        operand = self._operand
        match node:
            case ast.Increment(is_postfix=True):
                return operand(node.operand) + node.operator
            case ast.Unary() | ast.Increment():
                return node.operator + operand(node.operand)
            case ast.Binary():
                return f"{operand(node.left)} {node.operator} {operand(node.right)}"
            case ast.Assign():
                return f"{operand(node.target)} {node.operator} {operand(node.value)}"
            case ast.Conditional():
                condition = operand(node.condition)
                return f"{condition} ? {operand(node.then)} : {operand(node.otherwise)}"
            case ast.Index():
                return f"{operand(node.base)}[{self._write(node.index)}]"
            case ast.Member():
                self.members.add(node.name)
                return operand(node.base) + ("->" if node.is_arrow else ".") + node.name
            case ast.Call():
                return f"{operand(node.callee)}({self._list(*node.arguments)})"
            case ast.Cast():
                return f"({self._write(node.type_name)}){operand(node.operand)}"
        return ""

    def _construct(self, node: ast.Initializer) -> str:
        match node:
            case Resolved():
                return self._resolved(node.meaning)
            case ast.SizeOf():
                return f"sizeof({self._unevaluated(node.operand)})"
            case ast.AlignOf():
                return f"__alignof__({self._unevaluated(node.operand)})"
            case ast.OffsetOf():
                return f"__builtin_offsetof({self._list(node.type_name, node.member)})"
            case ast.VaStart():
                cursor, last = self._list(node.cursor), self._unevaluated(node.last_parameter)
                return f"__builtin_va_start({cursor}, {last})"
            case ast.VaArg():
                return f"__builtin_va_arg({self._list(node.cursor, node.type_name)})"
            case ast.VaEnd():
                return f"__builtin_va_end({self._list(node.cursor)})"
            case ast.VaCopy():
                return f"__builtin_va_copy({self._list(node.destination, node.source)})"
            case ast.InitializerList():
                return f"{{{self._list(*node.items)}}}"
            case ast.Designated():
                designators = "".join(map(self._designator, node.designators))
                return f"{designators} = {self._list(node.value)}"
        assert isinstance(node, ast.OffsetOrigin)
        return ""

    def _designator(self, designator: ast.Designator) -> str:
        if designator.index is None:
            return f".{designator.member}"
        return f"[{self._unevaluated(designator.index)}]"

    def _resolved(self, meaning: typed.Expression) -> str:
        notation = self._notation
        is_int = notation.write(meaning.type) == INT.name
        if is_int and isinstance(meaning, typed.IntegerConstant) and meaning.value >= 0:
            return str(meaning.value)
        name, description = f"@{len(self.names) + 1}", self._description(meaning)
        if isinstance(meaning, typed.Variable):
            own = notation.symbol_name(meaning.symbol)
            # A statement expression between two uses may have completed the type.
            if self.names.get(own, description) == description:
                name = own
        self.names[name] = description
        notation.shorthands[name] = meaning
        return name

    def _description(self, meaning: typed.Expression) -> str:
        type = self._notation.write(meaning.type)
        if isinstance(meaning, typed.Variable):
            is_register = self._notation.table[meaning.symbol].storage == "register"
            return f"register {type}" if is_register else type
        if isinstance(meaning, typed.CompoundLiteral):
            return type
        if isinstance(meaning, typed.StatementExpression):
            origin = f", from a bit-field of width {meaning.width}" if meaning.width else ""
            return f"a value of type {type}{origin}"
        return self._notation.write(meaning)


def _literal(node: ast.Initializer) -> str:
    match node:
        case ast.IntegerLiteral():
            digits = str(node.value) if node.is_decimal or node.value < 8 else hex(node.value)
            return digits + "u" * node.is_unsigned + "L" * node.longs
        case ast.FloatLiteral():
            return node.digits + node.suffix
        case ast.CharacterLiteral():
            return "L" * node.is_wide + _quoted(node.units, "'")
        case ast.StringLiteral(is_wide=True):
            starts = range(0, len(node.data), INT.size)
            units = [int.from_bytes(node.data[at : at + INT.size], "little") for at in starts]
            return "L" + _quoted(units, '"')
        case ast.StringLiteral():
            return write_string(node.data)
    return ""


def _quoted(units: list[int], quote: str) -> str:
    """After a hexadecimal escape, a digit would run on, so it is escaped too."""
    parts: list[str] = []
    for unit in units:
        if unit > 0xFF or (parts and parts[-1].startswith("\\") and chr(unit).isalnum()):
            parts.append(f"\\x{unit:x}")
        else:
            parts.append(write_string(bytes([unit]))[1:-1].replace("'", "\\'"))
    return quote + "".join(parts) + quote


def _bare(text: str) -> str:
    return "".join(each for each in text[:_LONGEST_KEPT] if each not in " ()")
