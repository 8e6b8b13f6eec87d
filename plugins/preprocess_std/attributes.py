"""Macros that bear the names of GNU C's keywords, and above all `__attribute__`.

Code for any compiler but gcc defines these away. A system header's definition is ignored, since we
have the keywords. The program's own applies to the program's text alone, so that it cannot change
the layout of the library's structs, and draws a warning where it changes the layout of its own.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Note
from c89.contracts.lex import KEYWORDS
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.tokens import Token

GNU_KEYWORDS: Final = frozenset([word for word in KEYWORDS if word.startswith("__")])

_LAYOUT_ATTRIBUTES: Final = ("packed", "aligned", "mode", "vector_size")


def warn_of_dropped_layout(
    context: Context, argument: list[Token], notes: tuple[Note, ...]
) -> None:
    """`argument` is the list in parentheses that a macro `__attribute__` throws away."""
    depth = 0
    for token in argument:
        name = token.text.strip("_")
        if token.text == "(":
            depth += 1
        elif token.text == ")":
            depth -= 1
        elif depth == 1 and name in _LAYOUT_ATTRIBUTES:
            message = f"'{name}' attribute ignored, because the program defines __attribute__ away"
            context.report_at("warning", "attributes", message, context.place_of(token), notes)
