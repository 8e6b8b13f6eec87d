"""The warnings of -Wall, through the real command.

In a file of `cases/`, a comment `/* CODE: text */` or `/* CODE */` marks each warning that its
line must draw. No other line may draw any.
"""

import re
from pathlib import Path

import pytest

from tests.support import run_c89

CASES = Path(__file__).with_name("cases")

_MARK = re.compile(r"/\* ([a-z]+(?:-[a-z]+)*)(?:: (.*?))? \*/")
_WARNING = re.compile(r"^(.*?):(\d+):\d+: warning: (.*) \[-W([a-z-]+)\]$", re.MULTILINE)


def warnings_of(path, *flags):
    """The line, code and text of each warning, all of which must be in that file."""
    found = _WARNING.findall(run_c89("-fsyntax-only", *flags, path).stderr)
    assert {file for file, *_ in found} <= {str(path)}
    return [(int(line), code, text) for _, line, text, code in found]


def assert_warns_as_marked(path, *flags):
    marks = [
        (number, code, text)
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for code, text in _MARK.findall(line)
    ]
    warnings = warnings_of(path, *flags)
    assert sorted(each[:2] for each in warnings) == sorted(each[:2] for each in marks)
    assert {mark for mark in marks if mark[2]} <= set(warnings)


@pytest.mark.parametrize("path", sorted(CASES.glob("*.c")), ids=lambda path: path.stem)
def test_wall(path):
    assert_warns_as_marked(path, "-Wall")


def test_wextra_adds_unused_parameters():
    assert_warns_as_marked(CASES / "extra" / "parameters.c", "-Wall", "-Wextra")
    assert warnings_of(CASES / "extra" / "parameters.c", "-Wall") == []


def test_c89_has_advice_on_what_later_standards_took_away():
    path = CASES / "c89" / "old_style.c"
    assert_warns_as_marked(path, "-std=c89", "-Wall")
    assert [code for _, code, _ in warnings_of(path, "-std=c89")] == ["return-type"]


def test_advice_must_be_asked_for():
    assert warnings_of(CASES / "unused_names.c") == []
    asked = warnings_of(CASES / "unused_names.c", "-Wunused-label")
    assert {code for _, code, _ in asked} == {"unused-label"}


def test_an_error_leaves_no_false_trail(project):
    project.write("a.c", "int f(int *p) { int n = 1; if (p * n) return 1; else return 2; }\n")
    errors = project.c89("-Wall", "-c", "a.c", status=1).stderr
    assert "invalid operands" in errors
    assert "warning" not in errors


def test_deep_and_long_code(project):
    count = 1500
    chain = "".join(f"static void f{n + 1}(void) {{ f{n}(); }}\n" for n in range(count))
    branches = "".join(f"if (n == {n}) return {n}; else " for n in range(count))
    path = project.write(
        "a.c",
        f"void abort(void); static void f0(void) {{ abort(); }}\n{chain}"
        f"int g(int n) {{ {branches} f{count}(); }}\n"
        f"int h(int n) {{ if ({' || '.join(['g(n)'] * count)}) return 1; }} /* return-type */\n"
        f"void k(int n) {{ {' + '.join(['n'] * count)}; }} /* unused-value */\n",
    )
    assert_warns_as_marked(path, "-Wall")
