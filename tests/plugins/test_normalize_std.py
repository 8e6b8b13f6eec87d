"""The default normalizer: literals, the shape of the AST, and what it reports."""

import pytest

from c89.contracts.text.normalize import render
from tests.syntax import Reading


def literal(spelling):
    """The node for a literal, and what was reported of it."""
    reading = Reading(f"int a = {spelling};")
    [declaration] = reading.normalize()[1].unit.items
    return declaration.declarators[0].initializer, reading.findings()


@pytest.mark.parametrize(
    ("spelling", "fields"),
    [
        ("10", (10, True, False, 0)),
        ("010u", (8, False, True, 0)),
        ("0XfLU", (15, False, True, 1)),
        ("0", (0, False, False, 0)),
        ("18446744073709551615ul", (2**64 - 1, True, True, 1)),
        pytest.param("0" * 5000 + "7", (7, False, False, 0), id="many-zeros"),
    ],
)
def test_integer(spelling, fields):
    node, findings = literal(spelling)
    assert (node.value, node.is_decimal, node.is_unsigned, node.longs) == fields
    assert findings == []


@pytest.mark.parametrize(
    ("spelling", "value"),
    [
        (str(2**64 + 5), 5),
        ("1" + "0" * 64, 0),
        ("9" * 5000, (10**5000 - 1) % 2**64),
        ("0x" + "f" * 5000, 2**64 - 1),
    ],
    ids=["just", "round", "decimal", "hexadecimal"],
)
def test_too_large_an_integer_keeps_its_low_bits(spelling, value):
    node, findings = literal(spelling)
    assert node.value == value
    assert findings == [("constraint", "integer constant is too large for its type")]


@pytest.mark.parametrize(
    ("spelling", "units"),
    [
        (r"'\a\b\f\n\r\t\v\\\'\"\?'", [7, 8, 12, 10, 13, 9, 11, 92, 39, 34, 63]),
        (r"'\0\18\1011\377'", [0, 1, 56, 65, 49, 255]),
        (r"'\x00041g'", [65, 103]),
        ("'\xc3\xa9'", [0xC3, 0xA9]),
        ("L'\xc3\xa9'", [0xE9]),
        ("L'\xf0\x9f\x98\x80'", [0x1F600]),
        (r"L'\xffffffff\777'", [2**32 - 1, 511]),
    ],
)
def test_character(spelling, units):
    node, findings = literal(spelling)
    assert (node.units, node.is_wide, findings) == (units, spelling[0] == "L", [])


@pytest.mark.parametrize(
    ("spelling", "data", "is_wide"),
    [
        ('""', b"", False),
        (r'"\x1" "2" "\0"', b"\x012\0", False),
        ('"\xff"', b"\xff", False),
        ('L"a" L"\\x1234"', "a\u1234".encode("utf-32-le"), True),
        ('"\xc3\xa9\\x100" L"b"', "\xe9\u0100b".encode("utf-32-le"), True),
    ],
)
def test_string(spelling, data, is_wide):
    node, findings = literal(spelling)
    assert (node.data, node.is_wide, findings) == (data, is_wide, [])


@pytest.mark.parametrize(
    ("source", "kind", "message"),
    [
        (r"int a = '\400';", "constraint", "octal escape sequence out of range"),
        (r"int a = '\x100';", "constraint", "hex escape sequence out of range"),
        (r"int a = L'\x100000000';", "constraint", "hex escape sequence out of range"),
        (r"int a = '\q';", "constraint", r"unknown escape sequence: '\q'"),
        (r"int a = '\e';", "extension", r"non-ISO-standard escape sequence, '\e'"),
        (r"int a = '\x';", "error", r"\x used with no following hex digits"),
        (r"int a = L'\u00e9';", "error", "universal character names are not supported"),
        ("int a = L'\xff';", "error", "wide literal is not valid UTF-8"),
        ("int a = 1LL;", "extension", "use of C99 long long integer constant"),
        ("", "extension", "ISO C forbids an empty translation unit"),
        ("int a;;", "extension", "ISO C does not allow extra ';' outside of a function"),
        ("struct s { int a;; };", "extension", "extra semicolon in struct or union specified"),
        ("union u {};", "extension", "union has no members"),
        ("enum { A, };", "extension", "comma at end of enumerator list"),
        ("int a[1] = {};", "extension", "ISO C forbids empty initializer braces"),
        ("f() { ; int a; int b; }", "extension", "ISO C90 forbids mixed declarations and code"),
        (
            "f() { for (int a;;); }",
            "extension",
            "ISO C90 does not support 'for' loop initial declarations",
        ),
        ("a, *f();", "constraint", "data definition has no type or storage class"),
        ('f() { __asm__("nop"); }', "error", "'__asm__' is not supported"),
    ],
)
def test_finding(source, kind, message):
    reading = Reading(source)
    reading.normalize()
    assert reading.findings() == [(kind, message)]


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("int *a[3];", "(declare (int) (a (array 3) (pointer)))"),
        ("int (*const a)[];", "(declare (int) (a (pointer const) (array _)))"),
        ("long static const int a;", "(declare (static const long int) a)"),
        ("int a[] = { 1, { 2 }, };", "(declare (int) (= (a (array _)) (braces 1 (braces 2))))"),
        (
            "int f(int (), ...);",
            "(declare (int) (f (function (parameter (int) (_ (old-style-function))) ...)))",
        ),
        (
            "struct s { int a : 1, : 0; } b;",
            "(declare ((struct s (members (declare (int) (: a 1) (: _ 0))))) b)",
        ),
        ("enum { A, B = 2 };", "(declare ((enum _ A (= B 2))))"),
        (
            "f(a) char a; {}",
            "(define () (f (old-style-function a)) (declare (char) a) (block))",
        ),
    ],
)
def test_declaration(source, form):
    reading = Reading(source)
    assert render(*reading.normalize()) == form + "\n"
    assert reading.findings() == []


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("a = b -= c - d - (e - f);", "(= a (-= b (- (- c d) (- e f))))"),
        ("a ? b, c : d ? e : f;", "(?: a (, b c) (?: d e f))"),
        ("*a++ + --b->c[0];", "(+ (* (post++ a)) (pre-- (index (-> b c) 0)))"),
        ("sizeof (int) * (char) 1.5F;", "(* (sizeof (type (int) _)) (cast (type (char) _) 1.5f))"),
        ('g((a, b), L"\\n");', '(call g (, a b) L"\\x{a}")'),
        (
            "__builtin_offsetof(struct s, a.b[1]);",
            "(offsetof (type ((struct s)) _) (index (. (. _ a) b) 1))",
        ),
        ("for (; a;) break;", "(for (nothing) a _ (break))"),
        ("for (;; a) continue;", "(for (nothing) _ a (continue))"),
        ("if (a) if (b) c; else d;", "(if a (if b c d) _)"),
        ("case 1: default: l: return;", "(case 1 (default (label l (return _))))"),
    ],
)
def test_statement(source, form):
    text = render(*Reading(f"f() {{ {source} }}").normalize())
    assert " ".join(text.split()) == f"(define () (f (old-style-function)) (block {form}))"
