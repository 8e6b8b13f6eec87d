"""Writes `terminals.py` from `tokens.lark`: run `python -m c89.plugins.lex_lark.generate`."""

from pathlib import Path

from lark import Lark

FOLDER = Path(__file__).parent

HEADER = '''\
"""The terminals of `tokens.lark`, in the order of their priorities. Written by `generate`."""

# fmt: off
from typing import Final
'''


def load_grammar() -> Lark:
    return Lark((FOLDER / "tokens.lark").read_text(), parser="lalr", lexer="basic")


def module_text() -> str:
    """One pattern that skips blanks and then captures a token, and each terminal's group in it."""
    grammar = load_grammar()
    terminals = sorted(grammar.terminals, key=lambda terminal: -terminal.priority)
    ignored = [terminal for terminal in terminals if terminal.name in grammar.ignore_tokens]
    kept = [terminal for terminal in terminals if terminal not in ignored]
    blanks = "|".join(terminal.pattern.to_regexp() for terminal in ignored)
    # Matching the end of the text keeps a search from starting again at each trailing blank.
    pieces = [
        f"(?:{blanks}|)(?:",
        *(f"({terminal.pattern.to_regexp()})|" for terminal in kept),
        r"\Z)",
    ]
    lines = [
        HEADER,
        *(f"{terminal.name}: Final = {group}" for group, terminal in enumerate(kept, 1)),
        "",
        "PATTERN: Final = (",
        *(f"    {piece!a}" for piece in pieces),
        ")",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (FOLDER / "terminals.py").write_text(module_text())
