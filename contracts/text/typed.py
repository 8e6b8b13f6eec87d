"""Typed expressions and initialisers as S-expressions, each on one line.

A node is `(operation <type> operands...)`. A constant is `value:<type>`, and a variable is its name
and its symbol's id, as in `count#3`.
"""

from __future__ import annotations

from c89.contracts import typed
from c89.contracts.base import ByteText
from c89.contracts.floats import FORMATS
from c89.contracts.symbol_table import SymbolId, SymbolView
from c89.contracts.type_rules import spell
from c89.contracts.types import Bits, FloatType, PointerType


def render_expression(expression: typed.Expression, symbols: SymbolView) -> ByteText:
    """One line, without its newline."""
    pieces: list[str] = []
    _write(expression, symbols, pieces)
    return "".join(pieces)


def render_initializer(initializer: typed.Initializer, symbols: SymbolView) -> ByteText:
    """One line, without its newline: `{<type> +offset = value, ...}`."""
    parts = [
        f" {_place(part.offset, part.bits)} = {render_expression(part.value, symbols)}"
        for part in initializer.values
    ]
    tail = f" and {initializer.flexible_size} bytes" if initializer.flexible_size else ""
    return f"{{<{spell(initializer.type)}>{tail}{','.join(parts)}}}"


def render_symbol(symbol: SymbolId, symbols: SymbolView) -> str:
    entry = symbols.get(symbol)
    return f"{'' if entry is None else entry.name}#{symbol}"


def render_bytes(data: bytes) -> str:
    """A C string literal that spells out every byte, the terminator too."""
    characters = [
        chr(byte) if 32 <= byte < 127 and byte not in b'"\\' else f"\\{byte:03o}" for byte in data
    ]
    return f'"{"".join(characters)}"'


def render_float(bits: int, size: int) -> str:
    """The exact value: in decimal if a double holds it, and otherwise in hexadecimal."""
    format, double = FORMATS[size], FORMATS[8]
    sign = "-" if format.is_negative(bits) else ""
    if format.is_nan(bits):
        return f"{sign}nan"
    if format.is_infinite(bits):
        return f"{sign}inf"
    top, bottom = format.to_ratio(bits & ~format.sign_bit)
    nearest = double.from_ratio(top, bottom)
    nearest_top, nearest_bottom = double.to_ratio(nearest)
    if not double.is_infinite(nearest) and nearest_top * bottom == top * nearest_bottom:
        return f"{sign}{top / bottom!r}"
    zeros = (top & -top).bit_length() - 1
    return f"{sign}{top >> zeros:#x}p{zeros - bottom.bit_length() + 1}"


def _place(offset: int, bits: Bits | None) -> str:
    if bits is None:
        return f"+{offset}"
    return f"+{offset}.{bits.offset}:{bits.width}{' packed' if bits.packed_bytes else ''}"


def _write(node: typed.Expression, symbols: SymbolView, pieces: list[str]) -> None:
    if isinstance(node, typed.Variable):
        pieces.append(render_symbol(node.symbol, symbols))
    elif isinstance(node, typed.IntegerConstant):
        pieces.append(f"{node.value}:<{spell(node.type)}>")
    elif isinstance(node, typed.FloatConstant) and isinstance(node.type, FloatType):
        pieces.append(f"{render_float(node.bits, node.type.size)}:<{spell(node.type)}>")
    elif isinstance(node, typed.StringLiteral):
        pieces.append(render_bytes(node.data))
    elif isinstance(node, typed.CompoundLiteral):
        local = render_symbol(node.symbol, symbols)
        pieces.append(f"(compound-literal {local} {render_initializer(node.initializer, symbols)})")
    else:
        pieces.append(f"({_operation(node)} <{spell(node.type)}>")
        for operand in typed.operands_of(node):
            pieces.append(" ")
            _write(operand, symbols, pieces)
        pieces.append(")")


def _operation(node: typed.Expression) -> str:
    if isinstance(node, (typed.Arithmetic, typed.Compare, typed.Logical, typed.Unary)):
        return node.operator
    if isinstance(node, typed.Member):
        alignment = f" align {node.alignment}" if node.alignment else ""
        return f"member {_place(node.offset, node.bits)}{alignment}"
    if isinstance(node, typed.StatementExpression):
        return f"statement-expression {node.index}"
    if isinstance(node, typed.Convert):
        return "cast" if node.is_cast else "convert"
    if isinstance(node, typed.PointerAdd):
        return f"pointer-add *{node.scale}"
    if isinstance(node, typed.PointerDifference):
        return f"pointer-difference /{node.scale}"
    if isinstance(node, typed.Update):
        timing = "post " if node.yields_old_value else ""
        if isinstance(node.computed_in, PointerType):
            return f"{timing}+= *{node.scale}"
        return f"{timing}{node.operator}= in <{spell(node.computed_in)}>"
    name = type(node).__name__
    return "".join([f"-{letter.lower()}" if letter.isupper() else letter for letter in name])[1:]
