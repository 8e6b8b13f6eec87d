"""A lexer: one regular expression cuts the text into pieces, and `kind_of` says what each is.

The text has been preprocessed, so it has no comments, and no directives but `#pragma`.
"""

import re

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.lex import LexAnswer, LexRequest, Token, TokenKind, keywords_of

contract_versions = {"lex": 1}

# The first branch that matches wins. A number takes in more than a constant can (C90 6.1.8), so
# `0xe+1` is one faulty token and not a sum.
PIECE = re.compile(
    r"""
      ^[ \t]* (?P<pragma> \#[ \t]*pragma\b.* )
    | (?P<string> L?" (?: \\. | [^"\\\n] )* " )
    | (?P<character> L?' (?: \\. | [^'\\\n] )+ ' )
    | (?P<unclosed> L?["'].* )
    | (?P<word> [A-Za-z_]\w* )
    | (?P<number> \.?\d (?: [eEpP][-+] | [\w.] )* )
    | (?P<punctuator> \.\.\. | -> | \+\+ | -- | && | \|\| | (?: << | >> | [-+*/%&|^<>=!] )=?
                    | [][(){}.,;:?~] )
    | (?P<stray> [^\0-~]+ | \S )
    """,
    re.ASCII | re.MULTILINE | re.VERBOSE,
)
INTEGER = re.compile(r"(0[xX][\da-fA-F]+|0[0-7]*|[1-9]\d*)([uU](ll?|LL?)?|(ll?|LL?)[uU]?)?")
FLOATING = re.compile(
    r"""
    (   (\d+\.\d* | \.\d+) (e[-+]?\d+)?
      | \d+ e[-+]?\d+
      | 0x ([\da-f]+\.?[\da-f]* | \.[\da-f]+) p[-+]?\d+
    ) [fl]?
    """,
    re.IGNORECASE | re.VERBOSE,
)

PLAIN_KINDS: tuple[TokenKind, ...] = ("punctuator", "string", "character", "pragma")
FAULTS = {
    "number": ("invalid-number", "is not a number"),
    "unclosed": ("unterminated-literal", "is an empty or unclosed literal"),
    "stray": ("stray-character", "is not part of C"),
}


@hookimpl
def c89_lex(request: LexRequest, host: Host) -> LexAnswer:
    keywords = keywords_of(request.dialect)
    tokens = []
    for match in PIECE.finditer(request.text):
        shape = str(match.lastgroup)
        text, position = match[shape], match.start(shape)
        kind = kind_of(shape, text, keywords)
        if kind is not None:
            tokens.append(Token(kind, text, position))
        else:
            code, complaint = FAULTS[shape]
            host.report(Diagnostic("error", code, f"'{text}' {complaint}", position))
    host.count("tokens", len(tokens))
    return LexAnswer(tokens)


def kind_of(shape: str, text: str, keywords: frozenset[str]) -> TokenKind | None:
    """None for a piece that is no token."""
    if shape == "word":
        return "keyword" if text in keywords else "identifier"
    if shape == "number" and INTEGER.fullmatch(text):
        return "integer"
    if shape == "number" and FLOATING.fullmatch(text):
        return "floating"
    return next((kind for kind in PLAIN_KINDS if kind == shape), None)
