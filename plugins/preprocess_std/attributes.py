"""A guard against attributes that vanish.

For a compiler other than gcc, glibc's <sys/cdefs.h> defines `__attribute__(x)` as nothing. That is
harmless for hints, but a program that asked for `packed` would silently get another layout.
"""

from __future__ import annotations

from typing import Final

from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.tokens import Token

_HINTS: Final = frozenset(
    """
    access alloc_align alloc_size always_inline artificial assume_aligned cdecl cold const
    deprecated error fallthrough flatten format format_arg hot leaf malloc no_instrument_function
    noclone noinline noipa nonnull nonstring noreturn nothrow pure returns_nonnull sentinel stdcall
    unused used visibility warn_unused_result warning
    """.split()
)


def check_dropped_attributes(context: Context, keyword: Token, argument: list[Token]) -> None:
    """Refuse the program's own attributes that would change its meaning."""
    if context.place_of(keyword).is_system:
        return
    depth = 0
    for token in argument:
        if token.text == "(":
            depth += 1
        elif token.text == ")":
            depth -= 1
        elif depth == 1 and token.is_name() and token.text.strip("_") not in _HINTS:
            message = f"the attribute '{token.text}' is not supported"
            context.report("error", "unsupported-attribute", message, token)
