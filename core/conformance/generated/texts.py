"""Text that is no program: runs of valid tokens for `lex`, and odd files for `gate`."""

from __future__ import annotations

from random import Random

from c89.contracts.base import Dialect, Target
from c89.contracts.gate import GateRequest
from c89.contracts.lex import KEYWORDS, LexRequest
from c89.core.conformance.generated.programs.expressions import literal

_DIALECTS = (Dialect(), Dialect("c89"), Dialect("c89", pedantic=True))

_PUNCTUATORS = """
    [ ] ( ) { } . -> ++ -- & * + - ~ ! / % << >> < > <= >= == != ^ | && || ? : ; ...
    = *= /= %= += -= <<= >>= &= ^= |= ,
""".split()
_NAMES = "x _ L l e1 E u x0 _1 L2 iff Int int_ do1 sizeof_ inline restrict typeof".split()
_FLOATS = "1. .5 0.0 1.5 1e3 1E+3 2e-1 1.e2 .5E-2 09.5 08e1 00.".split()
_CHARACTERS = [*"aZ0 #/*?@", *r"\n \\ \' \" \? \0 \177 \x7f \a".split(), "\xe9"]

_PLAIN_LINES = (
    "",
    "int x;",
    "\t\f\v",
    "/* a comment */",
    "/* over\n#two lines // */ y",
    'char *s = "// no comment /* nor this";',
    "c = '\"'; /* ' */",
    "a = b /**/ / c;",
    "#",
    "#define A 1",
    "  #  undef A",
    "/**/ # /**/ pragma once",
    "#if 0\n#elif 1\n#else\n#endif",
    "#def\\\nine B \\\n 2",
    "/\\\n* spliced *\\\n/",
)
_ODD_LINES = (
    "x = 1; // a line comment",
    "x = 1 /\\\n/ spliced",
    "#warning soon",
    "#include_next <a.h>",
    "#unknown",
    "# 12",
    "??=define C ??( ??)",
    's = "what??!";',
    "x ??/\n= 1;",
    "x = \\ \n1;",
    "int a$b;",
    "@ `",
    "int \xe9;",
    "/* \xe9 \xff */",
    "x\0y",
    "don't",
)


def lex_request(chance: Random) -> LexRequest:
    text = ""
    for _ in range(chance.randint(0, 40)):
        if chance.random() < 0.02:
            text += "\n#pragma " + chance.choice(["once", "odd 'text @", "pack(1)"]) + "\n"
        token = _token(chance)
        may_touch = chance.random() < 0.6 and _may_touch(text, token)
        text += token if may_touch else chance.choice("     \n\n\t\f\v") + token
    return LexRequest(Target(), chance.choice(_DIALECTS), text + chance.choice(["", "\n"]))


def _token(chance: Random) -> str:
    kind = chance.random()
    if kind < 0.5:
        return chance.choice(_PUNCTUATORS)
    if kind < 0.7:
        return chance.choice(chance.choice([_NAMES, sorted(KEYWORDS)]))
    if kind < 0.8:
        return literal(chance).text
    if kind < 0.88:
        return chance.choice(_FLOATS) + chance.choice(["", "", "f", "F", "l", "L"])
    prefix = chance.choice(["", "", "L"])
    if kind < 0.94:
        return prefix + "'" + chance.choice([*_CHARACTERS, '"']) + "'"
    inside = chance.choices([*_CHARACTERS, "'", "/*", "//"], k=chance.randrange(5))
    return prefix + '"' + "".join(inside).replace("??", "?") + '"'


def _may_touch(text: str, token: str) -> bool:
    """Punctuators may run together into others, but must not start a comment or join a number."""
    last, first = text[-1:], token[0]
    if last.isalnum() or last in ("_", "."):
        return not (first.isalnum() or first in "_." or (last in "eE" and first in "+-"))
    return last + first not in ("/*", "//", "??", "<:", "<%", "%>", "%:", ":>")


def gate_request(chance: Random) -> GateRequest:
    lines = chance.choices(_PLAIN_LINES, k=chance.randrange(10))
    lines += chance.choices(_ODD_LINES, k=chance.randrange(3))
    chance.shuffle(lines)
    text = "\n".join(lines) + chance.choice(["\n"] * 6 + ["", "\\\n"])
    text = text.replace("\n", chance.choice(["\n"] * 4 + ["\r\n", "\r"]))
    encoding = chance.choice(["latin-1"] * 17 + ["utf-8-sig", "utf-16", "utf-32"])
    saved = text.encode(encoding).decode("latin-1")
    return GateRequest(Target(), chance.choice(_DIALECTS), "generated.c", saved)
