"""The source line and its caret, whatever the file holds."""

import pytest

BOM = b"\xef\xbb\xbf"


def excerpt(text):
    """The place of the first message, and the two lines under it."""
    headline, source, caret = text.split("\n")[:3]
    return headline.split(": ")[0], source, caret


@pytest.mark.parametrize(
    ("source", "where", "shown", "caret"),
    [
        (b"int n = nope;\n", "1:9", "int n = nope;", "        ^~~~"),
        (b"int n = nope;", "1:9", "int n = nope;", "        ^~~~"),
        (b"\tint\tn = q;\n", "1:21", "        int     n = q;", " " * 20 + "^"),
        (b"\r\n\r\nint n = q;\r\n", "3:9", "int n = q;", "        ^"),
        (b"\r\rint n = q;\rint m;\r", "3:9", "int n = q;", "        ^"),
        (b"\f\n\fint n = q;\n", "2:10", " int n = q;", "         ^"),
        (BOM + b"int n = q;\n", "1:9", "int n = q;", "        ^"),
        (b"int n = q;\x1a", "1:9", "int n = q;", "        ^"),
        (b"int n =\\\n  q;\n", "2:3", "  q;", "  ^"),
        (b"/* one\n two */ int n = q;\n", "2:17", " two */ int n = q;", " " * 16 + "^"),
        ("/*é*/int n = q;\n".encode(), "1:14", "/*é*/int n = q;", " " * 13 + "^"),
        ("/*e\u0301*/int n = q;\n".encode(), "1:14", "/*e\u0301*/int n = q;", " " * 13 + "^"),
        ("/*日本*/int n = q;\n".encode(), "1:17", "/*日本*/int n = q;", " " * 16 + "^"),
        ("/*\u0085*/int n = q;\n".encode(), "1:14", "/*<U+0085>*/int n = q;", " " * 20 + "^"),
        ("/*\u202e*/int n = q;\n".encode(), "1:14", "/*<U+202E>*/int n = q;", " " * 20 + "^"),
        (b"/*\xe9*/int n = q;\n", "1:14", "/*<e9>*/int n = q;", " " * 16 + "^"),
        (b"/*\x1bc*/int n = q;\n", "1:15", "/*<U+001B>c*/int n = q;", " " * 21 + "^"),
        (b"#include <no/such.h>\n", "1:10", "#include <no/such.h>", " " * 9 + "^" + "~" * 10),
        (b'int n["a\\"b" << 1];\n', "1:14", 'int n["a\\"b" << 1];', " " * 13 + "^~"),
    ],
)
def test_the_caret_is_under_the_token(said, source, where, shown, caret):
    line = where.split(":")[0]
    assert excerpt(said(source)) == (f"a.c:{where}", f"    {line} | {shown}", f"      | {caret}")


@pytest.mark.parametrize("fault", ["int n = nope;", "#include <nope>"])
def test_a_line_directive_renames_but_the_physical_line_is_shown(said, fault):
    text = said(f'#line 123456 "other.y"\n{fault}\n', files={"other.y": "wrong\n"})
    where, source, caret = excerpt(text)
    assert where.startswith("other.y:123456:")
    assert source == f" 123456 | {fault}"
    assert caret.startswith("        |  ")


@pytest.mark.parametrize(("before", "after"), [(1000, 1000), (0, 1000), (1000, 0)])
def test_a_long_line_is_shown_in_part(said, before, after):
    where, source, caret = excerpt(said(f"int n = {'1 + ' * before}nope{' + 1' * after};\n"))
    assert where == f"a.c:1:{9 + 4 * before}"
    assert len(source) < 180
    assert (source.startswith("    1 | ..."), source.endswith("...")) == (before > 0, after > 0)
    assert source.index("nope") == caret.index("^~~~")


def test_no_control_character_gets_through(said):
    header = "odd\x1b[2J.h"
    text = said(f'#include "{header}"\n', files={header: b"#error \x1b]0;x\x07 \x9b\n"})
    assert "odd<U+001B>[2J.h:1:2: error: #error <U+001B>]0;x<U+0007> <9b>" in text
    assert text.replace("\n", "").isprintable()
