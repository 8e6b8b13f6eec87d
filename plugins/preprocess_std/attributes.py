"""A guard against attributes that vanish.

For a compiler other than gcc, glibc's <sys/cdefs.h> defines `__attribute__(x)` as nothing. That is
harmless for hints, but a program or a header that asked for `packed` would silently get another
layout.
"""

from __future__ import annotations

from typing import Final

from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.macros import Macro
from c89.plugins.preprocess_std.tokens import Token

_HINTS: Final = frozenset(
    """
    access alloc_align alloc_size always_inline artificial assume_aligned cdecl cold const
    deprecated error fallthrough flatten format format_arg hot leaf malloc no_instrument_function
    noclone noinline noipa nonnull nonstring noreturn nothrow pure returns_nonnull sentinel stdcall
    unused used visibility warn_unused_result warning
    """.split()
)

# What the C library asks for and can do without. irgen knows by name the calls that return twice.
_NEEDLESS_IN_HEADERS: Final = {
    "pthread.h": ["aligned", "weak", "returns_twice"],
    "ptrace-shared.h": ["aligned"],
}


def check_dropped_attributes(
    context: Context, macro: Macro, keyword: Token, argument: list[Token]
) -> None:
    """Refuse those that change a meaning, unless the program has dropped its own on purpose."""
    place = context.place_of(keyword)
    if not place.is_system and not context.is_system(macro.inclusion):
        return
    header = place.file.rpartition("/")[2] if place.is_system else ""
    needless = _NEEDLESS_IN_HEADERS.get(header, [])
    depth = 0
    for token in argument:
        if token.text == "(":
            depth += 1
        elif token.text == ")":
            depth -= 1
        elif depth == 1 and token.is_name():
            name = token.text.strip("_")
            if name not in _HINTS and name not in needless:
                message = f"the attribute '{name}' is not supported"
                context.report("error", "unsupported-attribute", message, token)
