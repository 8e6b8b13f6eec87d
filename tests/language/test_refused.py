"""Programs that strict C89 must refuse.

In a `.cases` file, each case starts with `=== name`, and marks the line of its first error.
"""

import re

import pytest

from tests.support import C89, TESTS, run

MARK = "/* error */"
STRICTLY = ("-std=c89", "-pedantic-errors")


def read_cases(path):
    pieces = re.split(r"^=== (\S+)\n", path.read_text("latin-1"), flags=re.MULTILINE)
    return dict(zip(pieces[1::2], pieces[2::2]))


def marked_line(source):
    (number,) = [number for number, line in enumerate(source.split("\n"), 1) if line.endswith(MARK)]
    return number


@pytest.mark.parametrize(
    "path", sorted(TESTS.glob("language/refused/*.cases")), ids=lambda path: path.stem
)
def test_each_case_is_refused_at_its_line(path, tmp_path):
    cases = {f"{name}.c": source for name, source in read_cases(path).items()}
    for name, source in cases.items():
        (tmp_path / name).write_text(source, "latin-1")

    process = run(C89, *STRICTLY, "--check", "-c", *cases, cwd=tmp_path, errors="replace")

    first_errors = {}
    for name, line in re.findall(r"^(\S+):(\d+):[1-9]\d*: error: \S", process.stderr, re.MULTILINE):
        first_errors.setdefault(name, int(line))
    assert first_errors == {name: marked_line(source) for name, source in cases.items()}
    assert process.returncode == 1
    assert sorted(made.name for made in tmp_path.iterdir()) == sorted(cases)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        pytest.param("int a;\n/* never closed\nint b;\n", 2, id="unterminated-comment"),
        pytest.param("\n", 1, id="empty-translation-unit"),
        pytest.param("int a;\n#\fdefine A 1\n", 2, id="form-feed-in-directive"),
    ],
)
def test_what_no_marked_line_can_show(source, line, tmp_path):
    (tmp_path / "bad.c").write_text(source)
    process = run(C89, *STRICTLY, "bad.c", cwd=tmp_path)
    assert process.returncode == 1
    assert re.match(rf"bad\.c:{line}:\d+: error: ", process.stderr)
    assert not (tmp_path / "a.out").exists()
