"""The default lexer: its generated pattern, its agreement with lark, and its messages."""

import random

import pytest

from c89.contracts.text.lex import render
from c89.plugins.lex_lark import generate
from tests.syntax import Reading

FRAGMENTS = [
    *"+-*/%&|^<>=!~?:;,.()[]{}'\"\\#@ \t\n\f\xe9",
    *"0 1 8 0x e E f u l L LL int x _ ... 'a' \"s\" \\n".split(),
    "\n#pragma ",
]


def test_committed_pattern_is_current():
    assert (generate.FOLDER / "terminals.py").read_text() == generate.module_text()


def test_scanner_agrees_with_lark():
    grammar = generate.load_grammar()
    chance = random.Random(1)
    text = "\n".join("".join(chance.choices(FRAGMENTS, k=6)) for _ in range(3000))
    reading = Reading(text)
    tokens = reading.lex()[1].tokens
    terminals = {"keyword": "WORD", "identifier": "WORD"}
    ours = [(terminals.get(token.kind, token.kind.upper()), token.position) for token in tokens]
    faulty = ("BAD_NUMBER", "BAD_LITERAL", "STRAY")
    theirs = list(grammar.lex(text))
    valid = [token for token in theirs if token.type not in faulty]
    assert {token.type for token in theirs} == {each.name for each in grammar.terminals} - {"BLANK"}
    assert ours == [(token.type, token.start_pos) for token in valid]
    assert [token.text for token in tokens] == valid
    assert [found.position for found in reading.host.diagnostics] == [
        token.start_pos for token in theirs if token.type in faulty
    ]


@pytest.mark.parametrize(
    ("text", "spellings"),
    [
        ("x---y", "x -- - y"),
        ("a+++++b", "a ++ ++ + b"),
        ("a<<=b>>=c->d", "a <<= b >>= c -> d"),
        ("a..b...c", "a . . b ... c"),
        ("-1 1e-1-1 0xf+1 1.e+1f", "- 1 1e-1 - 1 0xf + 1 1.e+1f"),
        ("09.5 09e1 0 00 1uLL 1llU", "09.5 09e1 0 00 1uLL 1llU"),
        ("L'a'L\"b\"LL'c'L x", "L'a' L\"b\" LL 'c' L x"),
        (r"""'\''"\\"'"'""", r"""'\'' "\\" '"'"""),
        (" \t\n\f\v", ""),
    ],
)
def test_longest_token_wins(text, spellings):
    reading = Reading(text)
    tokens = reading.lex()[1].tokens
    assert [token.text for token in tokens] == spellings.split()
    assert reading.findings() == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a @ b", "stray '@' in program"),
        ("a$b$c", "'$' in identifiers is not supported"),
        ("a ## b", "stray '##' in program"),
        ("a #pragma b", "stray '#' in program"),
        ("a \0 b", "stray '\\0' in program"),
        ("a \xe2\x82\xac b", "stray '\\342' in program"),
        ("caf\xc3\xa9", "non-ASCII characters in identifiers are not supported"),
        ("caf\\u00e9", "non-ASCII characters in identifiers are not supported"),
        ('"abc @\nx', 'missing terminating " character'),
        ("L'\\'\nx", "missing terminating ' character"),
        ("''", "empty character constant"),
        ("0189", 'invalid digit "8" in octal constant'),
        ("0x", 'invalid suffix "x" on integer constant'),
        ("1lL", 'invalid suffix "lL" on integer constant'),
        ("1uu", 'invalid suffix "uu" on integer constant'),
        ("0xe+1", 'invalid suffix "+1" on integer constant'),
        ("1.0u", 'invalid suffix "u" on floating constant'),
        ("1e+", "exponent has no digits"),
        ("1.2.3", "too many decimal points in number"),
        ("0x1.8", "hexadecimal floating constants require an exponent"),
        ("0x1p-", "exponent has no digits"),
        ("1.0iF", "imaginary constants are not supported"),
        ("0b101", "binary constants are not supported"),
    ],
)
def test_one_fault_gives_one_message(text, message):
    reading = Reading(text)
    reading.lex()
    assert reading.findings() == [("error", message)]


def test_text_form():
    assert render(*Reading("#pragma a b\nint x=1.5;").lex()).splitlines() == [
        " 0 pragma     #pragma a b",
        "12 keyword    int",
        "16 identifier x",
        "17 punctuator =",
        "18 floating   1.5",
        "21 punctuator ;",
    ]
