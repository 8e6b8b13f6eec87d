"""#line (C90 6.8.4), and gcc's markers `# 33 "file" 3`, which `-E` writes."""

from __future__ import annotations

from typing import Final

from c89.contracts.source_map import LineDirective
from c89.plugins.preprocess_std.constants import digits_value, string_value
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.tokens import NUMBER, STRING, Token

_C90_LIMIT: Final = 32767
_LIMIT: Final = 2147483647
_FLAGS: Final = ("1", "2", "3", "4")
_SYSTEM_FLAG: Final = "3"


def renumber(context: Context, directive: Token, operands: list[Token], next_line: int) -> None:
    """Obey a directive whose operands are expanded. A marker's `directive` is its number."""
    is_marker = directive.kind == NUMBER
    context.refuse_lookalikes(operands)
    if not operands:
        raise context.refuse("line-number", "#line expects a line number", directive)
    digits = operands[0]
    if digits.text.strip("0123456789"):
        message = f'"{digits.text}" after #{"" if is_marker else "line"} is not a positive integer'
        raise context.refuse("line-number", message, digits)
    number = digits_value(digits.text, 10)
    if number > _LIMIT:
        context.report("constraint", "line-number-range", "line number out of range", digits)
        number = _LIMIT
    elif not is_marker and not 0 < number <= _C90_LIMIT:
        context.report("extension", "line-number-range", "line number out of range", digits)
    current = context.place_of(directive)
    name = current.file
    is_system = current.is_system
    is_macro_text = False
    inclusion = context.inclusions[context.inclusion]
    if len(operands) > 1:
        literal = operands[1]
        if literal.kind != STRING or literal.text.startswith("L"):
            raise context.refuse("line-file", f'"{literal.text}" is not a valid filename', literal)
        name = string_value(context, literal)
        if is_marker:
            flags = _flags(context, operands[2:])
            is_system = _SYSTEM_FLAG in flags
            is_own_file = not inclusion.place(directive.line, 1, True).is_system
            is_macro_text = flags == [_SYSTEM_FLAG] and name == current.file and is_own_file
        else:
            context.expect_end(directive, operands, 2)
    inclusion.renumbered.append(LineDirective(next_line, name, number, is_system, is_macro_text))


def _flags(context: Context, flags: list[Token]) -> list[str]:
    for flag in flags:
        if flag.text not in _FLAGS:
            raise context.refuse("line-flag", f'invalid flag "{flag.text}" in line directive', flag)
    return [flag.text for flag in flags]
