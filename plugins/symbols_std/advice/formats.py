"""Calls to printf, scanf and their like whose arguments do not suit the format.

As in gcc, types that differ only in signedness suit each other, and `%p` takes any pointer.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts import ast, typed, unit
from c89.contracts.symbol_table import SymbolId
from c89.contracts.type_rules import argument_type, qualifiers_of, spell
from c89.contracts.types import (
    CONST,
    ArrayType,
    FloatType,
    FunctionType,
    IntegerType,
    PointerType,
    Type,
    VoidType,
)
from c89.plugins.symbols_std.advice.format_strings import Format, Wanted, read_format
from c89.plugins.symbols_std.advice.subject import Body, Subject
from c89.plugins.symbols_std.advice.trees import callee_of, unconverted

# The number of the argument that holds the format. A name with `v` before it takes a va_list.
_PRINTERS: Final = {
    "printf": 1,
    "fprintf": 2,
    "sprintf": 2,
    "snprintf": 3,
    "dprintf": 2,
    "asprintf": 2,
    "syslog": 2,
}
_SCANNERS: Final = {"scanf": 1, "fscanf": 2, "sscanf": 2}
_TRANSLATORS: Final = {"gettext": 1, "dgettext": 2, "dcgettext": 2}


@final
class _Signature:
    """As in the `format` attribute: arguments count from 1, and `first` is 0 for a va_list."""

    def __init__(self, is_scanf: bool, format: int, first: int) -> None:
        self.is_scanf = is_scanf
        self.format = format
        self.first = first


@final
class FormatChecker:
    """Checks the calls of one unit."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._constant_texts = _constant_texts(subject.unit)

    def check(self, body: Body) -> None:
        for node in body.expressions:
            if not isinstance(node, typed.Call):
                continue
            symbol = callee_of(node)
            signature = None if symbol is None else self._signature_of(symbol)
            if signature is not None and 0 < signature.format <= len(node.arguments):
                self._check_call(node.arguments, signature)

    def _signature_of(self, symbol: SymbolId) -> _Signature | None:
        attribute = self._subject.attributes.find(symbol, "format")
        if attribute is not None:
            return _declared_signature(attribute)
        # glibc's headers rename the scanf family.
        name = self._subject.library_name(symbol).removeprefix("__isoc99_")
        stem = name.removeprefix("v")
        format = _PRINTERS.get(stem) or _SCANNERS.get(stem)
        if format is None:
            return None
        type = self._subject.symbols[symbol].type
        takes_list = stem != name
        if isinstance(type, FunctionType) and type.has_prototype:
            expected_count = format + 1 if takes_list else format
            if len(type.parameters) != expected_count or type.is_variadic == takes_list:
                return None
        return _Signature(stem in _SCANNERS, format, 0 if takes_list else format + 1)

    def _check_call(self, arguments: list[typed.Expression], signature: _Signature) -> None:
        choices = [arguments[signature.format - 1]]
        surpluses: list[tuple[str, int]] = []
        may_use_all = False
        for choice in choices:
            node = unconverted(choice)
            original = self._translated(node)
            if original is not None:
                choices.append(original)
            elif isinstance(node, typed.Conditional):
                choices += [node.then, node.otherwise]
            else:
                data = self._text_at(node)
                call = _FormatCall(self._subject, arguments, signature, node.position)
                surplus = "" if data is None else call.check(data)
                surpluses.append((surplus, node.position))
                may_use_all = may_use_all or not surplus
        if not may_use_all:
            self._subject.advise("format-extra-args", surpluses[0][0], surpluses[0][1])

    def _translated(self, node: typed.Expression) -> typed.Expression | None:
        """The argument of a function, such as gettext, that returns an equivalent format."""
        if not isinstance(node, typed.Call):
            return None
        symbol = callee_of(node)
        if symbol is None:
            return None
        attribute = self._subject.attributes.find(symbol, "format_arg")
        if attribute is None:
            number = _TRANSLATORS.get(self._subject.library_name(symbol), 0)
        else:
            number = _number_in(attribute, 0)
        return node.arguments[number - 1] if 0 < number <= len(node.arguments) else None

    def _text_at(self, node: typed.Expression) -> bytes | None:
        array = node.operand if isinstance(node, typed.AddressOf) else None
        if array is None or not _is_char_array(array.type):
            return None
        if isinstance(array, typed.Variable):
            return self._constant_texts.get(array.symbol)
        return array.data.removesuffix(b"\0") if isinstance(array, typed.StringLiteral) else None


@final
class _FormatCall:
    """The arguments of one call, to be held to the format at `position`."""

    def __init__(
        self,
        subject: Subject,
        arguments: list[typed.Expression],
        signature: _Signature,
        position: int,
    ) -> None:
        self._subject = subject
        self._arguments = arguments
        self._signature = signature
        self._position = position

    def check(self, data: bytes) -> str:
        """Report all but arguments left over, for which the message is returned."""
        signature = self._signature
        text, nul, _ = data.decode("latin-1").partition("\0")
        if nul:
            self._advise("embedded '\\0' in format", "format-contains-nul")
        elif not text:
            family = "scanf" if signature.is_scanf else "printf"
            self._advise(f"zero-length {family} format string", "format-zero-length")
        format = read_format(text, signature.is_scanf)
        for fault in format.faults:
            self._advise(fault)
        if not signature.first:
            return ""
        count = max(len(self._arguments) - signature.first + 1, 0)
        if any(wanted.number is not None for wanted in format.wanted):
            return self._check_numbered(format, count)
        for index, wanted in enumerate(format.wanted):
            if index < count:
                self._check_argument(wanted, signature.first + index)
            else:
                type = spell(argument_type(wanted.type))
                self._advise(f"{wanted.asker} expects a matching '{type}' argument")
        is_surplus = format.is_understood and count > len(format.wanted)
        return "too many arguments for format" if is_surplus else ""

    def _check_numbered(self, format: Format, count: int) -> str:
        used: set[int] = set()
        for wanted in format.wanted:
            number = wanted.number
            if number is None:
                self._advise("missing $ operand number in format")
                return ""
            if not 0 < number <= count:
                self._advise("operand number out of range in format")
                return ""
            used.add(number)
            self._check_argument(wanted, self._signature.first + number - 1)
        if not format.is_understood:
            return ""
        last = max(used)
        # scanf can step over an argument, since it knows each for a pointer.
        if len(used) < last and not self._signature.is_scanf:
            skipped = min(set(range(1, last)) - used)
            self._advise(
                f"format argument {skipped} unused before used argument {last} in '$'-style format"
            )
        return "unused arguments in '$'-style format" if last < count else ""

    def _check_argument(self, wanted: Wanted, number: int) -> None:
        expected = argument_type(wanted.type)
        actual = self._arguments[number - 1].type
        if not _suits(expected, actual):
            self._advise(
                f"{wanted.asker} expects argument of type '{spell(expected)}',"
                f" but argument {number} has type '{spell(actual)}'"
            )
        elif (
            wanted.is_written
            and isinstance(actual, PointerType)
            and actual.target.qualifiers & CONST
        ):
            self._advise(f"writing into constant object (argument {number})")

    def _advise(self, message: str, code: str = "format") -> None:
        self._subject.advise(code, message, self._position)


def _suits(expected: Type, actual: Type) -> bool:
    if isinstance(expected, PointerType):
        return isinstance(actual, PointerType) and (
            isinstance(expected.target, VoidType) or _suits(expected.target, actual.target)
        )
    if isinstance(expected, IntegerType):
        return isinstance(actual, IntegerType) and _rank(expected) == _rank(actual)
    return isinstance(expected, FloatType) and (
        isinstance(actual, FloatType) and expected.name == actual.name
    )


def _rank(type: IntegerType) -> str:
    return type.name.removeprefix("unsigned ").removeprefix("signed ")


def _declared_signature(attribute: ast.Attribute) -> _Signature | None:
    """None for other families of format, such as strftime's."""
    family = attribute.arguments[0] if len(attribute.arguments) == 3 else None
    name = family.name.strip("_").removeprefix("gnu_") if isinstance(family, ast.Name) else ""
    if name not in ("printf", "scanf"):
        return None
    return _Signature(name == "scanf", _number_in(attribute, 1), _number_in(attribute, 2))


def _number_in(attribute: ast.Attribute, index: int) -> int:
    """0, which turns a check off, unless that argument is a plain number."""
    node = attribute.arguments[index] if index < len(attribute.arguments) else None
    return node.value if isinstance(node, ast.IntegerLiteral) else 0


def _constant_texts(whole: unit.Unit) -> dict[SymbolId, bytes]:
    """The string in each const array that a literal fills."""
    texts: dict[SymbolId, bytes] = {}
    for each in whole.objects:
        if _is_char_array(each.type) and qualifiers_of(each.type) == CONST and each.values:
            value = each.values[0].value
            if isinstance(value, unit.Text):
                texts[each.symbol] = value.data.rstrip(b"\0")
    return texts


def _is_char_array(type: Type) -> bool:
    element = type.element if isinstance(type, ArrayType) else None
    return isinstance(element, IntegerType) and element.size == 1
