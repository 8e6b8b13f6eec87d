"""Finding cases: directives, expected files, and what is no case."""

import os

import pytest

from c89.core.errors import ToolError, UsageError
from c89.core.verify.cases import find_cases


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content=b""):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)

    return write


def test_cases_are_sorted_and_found_once(write):
    for name in ("suite/b.c", "suite/a/z.c", "suite/notes.txt", "-odd.c"):
        write(name)
    os.symlink("b.c", "suite/link.c")
    cases = find_cases(["suite/b.c", "suite", "./suite/a", "-odd.c"], [])
    assert [case.path for case in cases] == ["./-odd.c", "suite/a/z.c", "suite/b.c"]


def test_directives(write):
    write("suite/part.c")
    write(
        "suite/a.c",
        b"/* verify: role=lex role=parse\r\n   feature='two words' */\r\n"
        b'char *text = "/* verify: nonsense */"; /* to verify: nothing */\r\n'
        b'/* verify: exit=3 flags="-ansi -I include -UA -lz part.c" */\r\n',
    )
    (case,) = find_cases(["suite"], ["-DA", "-Iinc", "-ldl"])
    assert (case.roles, case.features) == (["lex", "parse"], ["two words"])
    assert (case.expected_output, case.expected_status) == (None, 3)
    assert case.flags == "-Iinc -DA=1 -std=c89 -Isuite/include -UA -lz suite/part.c -ldl".split()
    assert len(find_cases(["suite", "suite/part.c"], [])) == 2


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (b"\r\n\r\nint a = 1 @ 2; /* verify: refuse */", 3),
        (b"/* verify: refuse=7 */", 7),
        (b"/* a spliced end *\\\n/ @ /* verify: refuse */", 2),
        (b"/**\n * verify: role=lex\n * refuse=7\n **/", 7),
        (b'\nchar *open = "no end; /* verify: refuse */\nchar *other = "";', 2),
        (b"\nint a; // not C89 /* verify: refuse */", 2),
        (b"char quote = '\"';\nint int a; // verify: refuse", 2),
    ],
)
def test_the_line_of_a_refusal(write, source, line):
    write("a.c", source)
    assert find_cases(["a.c"], [])[0].refused_at == line


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.out", b"one\r\ntwo\r", (b"one\r\ntwo\r", 0)),
        ("a.out", b"\x7fELF\x02", (None, None)),
        ("a.c.expected", b"exit 3\n", (b"exit 3\n", 0)),
        ("a.expect", b"", (b"", 0)),
        ("a.reference_output", b"exit 1\nexit 3\n", (b"exit 1\n", 3)),
        ("a.reference_output", b"no new lineexit 0\n", (b"no new line", 0)),
        ("a.c.reference_output", b"one\r\nexit 12\r\n", (b"one\r\n", 12)),
    ],
)
def test_expected_files(write, name, content, expected):
    write("a.c")
    write(name, content)
    (case,) = find_cases(["."], [])
    assert (case.expected_output, case.expected_status) == expected


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("refused", "unknown directive 'refused'"),
        ("role=lexer", "unknown role 'lexer'"),
        ("exit=256", "needs a number from 0 to 255"),
        ("refuse=", "needs a number"),
        ("refuse refuse=3", "given twice"),
        ("refuse exit=1", "has no exit status"),
        ('flags="-DA', "cannot split"),
        ("flags=-Q", "unknown flag '-Q'"),
        ("flags=-shared", "a case's flags give only"),
        ("flags=--plugins=lex=./a.py", "give only its dialect"),
        ("flags=gone.c", "gone.c: no such file"),
    ],
)
def test_a_bad_directive_is_placed(write, directive, message):
    write("a.c", f"/* verify: role=lex */\n/* verify: {directive} */".encode())
    with pytest.raises(UsageError, match=f"^a.c:2: .*{message}"):
        find_cases(["a.c"], [])


@pytest.mark.parametrize(
    "comment", ["/* verify refuse */", "/* Why.\n verify: exit=3 */", "// VERIFY : role=lex"]
)
def test_a_near_miss_is_not_taken_for_prose(write, comment):
    write("a.c", f"/* Verify: that this is prose. */\n{comment}".encode())
    with pytest.raises(UsageError, match=r"^a.c:2: a directive needs"):
        find_cases(["a.c"], [])


def test_bad_paths(write):
    write("notes.txt")
    with pytest.raises(ToolError, match="gone: no such file or folder"):
        find_cases(["gone"], [])
    with pytest.raises(UsageError, match=r"a case is a \.c file"):
        find_cases(["notes.txt"], [])
