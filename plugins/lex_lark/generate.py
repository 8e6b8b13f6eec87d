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
    """Each terminal's number, and the patterns by number."""
    grammar = load_grammar()
    terminals = sorted(grammar.terminals, key=lambda terminal: -terminal.priority)
    kept = [terminal for terminal in terminals if terminal.name not in grammar.ignore_tokens]
    lines = [
        HEADER,
        *(f"{terminal.name}: Final = {number}" for number, terminal in enumerate(kept)),
        "",
        "PATTERNS: Final = (",
        *(f"    {terminal.pattern.to_regexp()!a}," for terminal in kept),
        ")",
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (FOLDER / "terminals.py").write_text(module_text())
