"""Names the construct, from a later C or from GNU C, that a syntax error stumbled on."""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.lex import Token
from c89.plugins.parse_lark.stop import Stop

# Keywords elsewhere, but ordinary identifiers here: they are blamed only near an error.
_FOREIGN_KEYWORDS: Final = frozenset(
    """
    asm _Alignas _Alignof _Atomic _Complex _Decimal32 _Decimal64 _Decimal128 _Float16 _Float128
    _Generic _Imaginary _Noreturn _Pragma _Static_assert _Thread_local __asm __asm__ __auto_type
    __builtin_types_compatible_p __complex __complex__ __float128 __imag__ __int128 __int128_t
    __builtin_va_list __label__ __real__ __thread __uint128_t
    """.split()
)
_NOT_IN_C89: Final = ("inline", "restrict", "typeof")


def refusal(stop: Stop) -> Diagnostic | None:
    keyword = _foreign_keyword(stop)
    if keyword is not None:
        message = f"'{keyword.text}' is not supported"
        if keyword.text in _NOT_IN_C89:
            message += f" under -std=c89; use '__{keyword.text}__'"
        return Diagnostic("error", "unsupported-feature", message, keyword.position)
    construct = _foreign_construct(stop)
    if construct:
        message = f"{construct} are not supported"
        return Diagnostic("error", "unsupported-feature", message, stop.found.position)
    return None


def _foreign_keyword(stop: Stop) -> Token | None:
    """The nearest one in the declaration or statement that has the error."""
    for offset in range(0, stop.start - stop.index - 1, -1):
        token = stop.token(offset)
        is_foreign = token.text in _FOREIGN_KEYWORDS or token.text in _NOT_IN_C89
        if not is_foreign or token.kind == "keyword" or token.text in stop.parser.scopes.typedefs:
            continue
        has_operand = token.text in ("asm", "typeof") and stop.token(offset + 1).text == "("
        if token.text.startswith("_") or offset >= -1 or has_operand:
            return token
    return None


def _foreign_construct(stop: Stop) -> str:
    found, previous, following = stop.found.text, stop.previous.text, stop.token(1)
    before = stop.token(-2)
    if _is_digraph(stop.previous, stop.found) or _is_digraph(stop.found, following):
        return "digraphs"
    if stop.is_at_inner_function():
        return "nested functions"
    if found == ":" and stop.previous.kind == "identifier" and stop.takes("}"):
        return "designators of the form 'member:'" if before.text in ("{", ",") else ""
    if previous == "]" and stop.takes(".") and not stop.takes("+"):
        return "designators without '='" if found not in (",", "}", ";") else ""
    if found == "..." and stop.takes(":"):
        return "case ranges"
    if found == "..." and stop.takes("]") and following.text != "]":
        return "ranges of designators"
    if found == ":" and previous == "?":
        return "conditionals with no middle operand"
    if found == "*" and previous == "goto":
        return "computed gotos"
    if found == "&&" and following.kind == "identifier" and previous in ("=", "{", ",", "return"):
        return "addresses of labels"
    if found == "]" and previous == "*" and (before.text == "[" or before.kind == "keyword"):
        return "variable length arrays"
    if found == "[" and following.text == "[" and not stop.takes("["):
        return "attributes of the form '[[name]]'"
    if _is_prefixed_literal(stop.previous, stop.found):
        return "Unicode literals"
    return ""


def _is_digraph(first: Token, second: Token) -> bool:
    is_joined = second.position == first.position + 1
    return is_joined and first.text + second.text in ("<:", ":>", "<%", "%>", "%:")


def _is_prefixed_literal(first: Token, second: Token) -> bool:
    is_joined = second.position == first.position + len(first.text)
    return is_joined and first.text in ("u8", "u", "U") and second.kind in ("string", "character")
