"""The flags, the terminal and the JSON form, through the real command."""

import contextlib
import json
import os
import pty
import re
import subprocess
import sys

import pytest

from tests.support import C89, require

JSON = "-fdiagnostics-format=json"
SUSPECT = """\
int f(int parameter)
{
    long long unused;
    return 'ab';
}
"""
RED_ERROR = "\33[01;31m\33[Kerror: \33[m\33[K"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("-Wno-such-thing -Wsuch-thing", ["warning -Wmultichar"]),
        ("-w -Wall -Werror", []),
        ("-Wall -Wno-multichar", ["warning -Wunused-variable"]),
        (
            "-Wall -Wextra -Wno-unused-variable",
            ["warning -Wunused-parameter", "warning -Wmultichar"],
        ),
        ("-Werror", ["error -Werror=multichar"]),
        ("-Werror -Wno-error=multichar", ["warning -Wmultichar"]),
        ("-Werror=unused", ["error -Werror=unused-variable", "warning -Wmultichar"]),
        ("-Wall -Werror -Wfatal-errors", ["error -Werror=unused-variable"]),
        ("-Wall -Werror -fmax-errors=1", ["error -Werror=unused-variable"]),
        ("-std=c89 -pedantic", ["warning -Wlong-long", "warning -Wmultichar"]),
        ("-std=c89 -pedantic-errors", ["error -Wlong-long", "warning -Wmultichar"]),
    ],
)
def test_warning_flags(project, flags, expected):
    project.write("a.c", SUSPECT)
    is_refused = any(each.startswith("error") for each in expected)
    process = project.c89("-c", *flags.split(), "a.c", status=int(is_refused))
    found = re.findall(r"^a\.c:\d+:\d+: (\w+): .* \[(.*)\]$", process.stderr, re.MULTILINE)
    assert [" ".join(each) for each in found] == expected
    assert project.files() == (["a.c"] if is_refused else ["a.c", "a.o"])


def test_werror_stops_the_preprocessor_too(project):
    project.write("a.c", "#warning old\n")
    project.c89("-E", "-Werror", "a.c", "-o", "a.i", status=1)
    assert project.files() == ["a.c"]


def test_standard_input_with_a_header_and_a_macro(project):
    project.write("b.h", "int n = BAD;\n")
    source = '#define BAD (1 +)\n#include "b.h"\n'
    lines = project.c89("-c", "-xc", "-", input=source, status=1).stderr.splitlines()
    assert lines.pop(1).startswith("b.h:1:9: error: expected expression")
    assert lines == [
        "In file included from <stdin>:2:",
        "    1 | int n = BAD;",
        "      |         ^~~",
        "<stdin>:1:9: note: in expansion of macro 'BAD'",
        "    1 | #define BAD (1 +)",
        "      |         ^~~",
    ]


def on_a_terminal(project, *words, **variables):
    inherited = {name: value for name, value in project.environment.items() if name != "NO_COLOR"}
    environment = {**inherited, "TERM": "xterm", **variables}
    screen, terminal = pty.openpty()
    with subprocess.Popen([C89, *words], cwd=project.folder, env=environment, stderr=terminal):
        os.close(terminal)
        shown = b""
        # Linux ends a terminal's output with EIO.
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode().replace("\r\n", "\n")


def test_colour_on_a_terminal_only(project):
    project.write("a.c", "int n = nope;\n")
    plain = project.c89("a.c", status=1).stderr
    coloured = on_a_terminal(project, "a.c")
    assert "\33" not in plain
    assert coloured.startswith(f"\33[01m\33[Ka.c:1:9:\33[m\33[K {RED_ERROR}")
    assert "\33[01;31m\33[K^~~~\33[m\33[K" in coloured
    assert re.sub("\33\\[[0-9;]*[mK]", "", coloured) == plain
    assert on_a_terminal(project, "a.c", NO_COLOR="1") == plain
    assert on_a_terminal(project, "a.c", TERM="dumb") == plain
    assert on_a_terminal(project, "a.c", "-fno-diagnostics-color") == plain
    assert on_a_terminal(project, "a.c", "-fdiagnostics-color=always", NO_COLOR="1") == coloured
    assert project.c89("a.c", "-fdiagnostics-color", status=1).stderr == coloured
    bare = on_a_terminal(project, "a.c", "-fdiagnostics-color=never", "-fno-diagnostics-show-caret")
    assert bare.splitlines() == plain.splitlines()[:1]


def test_json_is_one_array_for_all_the_files(project):
    project.write("a.c", "#define BAD nope\nint n = BAD;\n")
    (project.folder / "b.c").write_bytes(b"#warning caf\xe9\n")
    error, warning = json.loads(project.c89(JSON, "-c", "a.c", "b.c", status=1).stderr)
    (note,) = error["children"]
    assert (error["kind"], error["code"], "option" in error) == (
        "error",
        "undeclared-identifier",
        False,
    )
    assert (note["kind"], note["message"]) == ("note", "in expansion of macro 'BAD'")
    assert note["locations"][0]["caret"]["line"] == 1
    assert (warning["message"], warning["option"]) == ("#warning caf<e9>", "-Wcpp")


def test_json_has_the_shape_of_gccs(project):
    require("gcc")
    (project.folder / "a.c").write_bytes("\t/*日*/ int n = 'ab';\n".encode())
    (theirs,) = json.loads(project.run("gcc", JSON, "-c", "a.c").stderr)
    (ours,) = json.loads(project.c89(JSON, "-c", "a.c").stderr)
    del theirs["option_url"]
    assert ours == {**theirs, "code": "multichar"}


@pytest.mark.parametrize(
    ("words", "status", "codes"),
    [
        (["a.c"], 0, []),
        (["unlinked.c"], 1, ["tool"]),
        (["missing.c"], 1, ["tool"]),
        (["--no-such-flag", "a.c"], 2, ["usage"]),
    ],
)
def test_json_is_all_that_reaches_standard_error(project, words, status, codes):
    project.write("unlinked.c", "int f(void);\nint main(void) { return f(); }\n")
    entries = json.loads(project.c89(*words, JSON, status=status).stderr)
    assert [(entry["code"], entry["locations"]) for entry in entries] == [(c, []) for c in codes]


def test_a_clean_compile_imports_no_renderer(project):
    project.write("a.c", "#include <stdlib.h>\nint main(void) { return EXIT_SUCCESS; }\n")
    script = "import c89, sys; print(c89.main(sys.argv[1:]), 'c89.core.diagnostics' in sys.modules)"
    words = ["-Wall", "-std=c89", "-pedantic", "-fdiagnostics-color", "a.c"]
    assert project.run(sys.executable, "-c", script, *words).stdout == "0 False\n"
