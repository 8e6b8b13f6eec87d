"""What surrounds a message: includes, macros, functions, notes, and the other messages."""

import re

import pytest

import c89

BARE = "-fno-diagnostics-show-caret"


def outline(text):
    """Each line, but for the wording of errors and warnings, which is the catalogue's to test."""
    return [re.sub(r"(error|warning): .*", r"\1", line) for line in text.splitlines()]


def test_includes_are_named_where_they_change(said):
    files = {"one.h": '\n\n#include "two.h"\nint c = z;\n', "two.h": "int a = x;\nint b = y;\n"}
    assert outline(said('\n#include "one.h"\nint d = w;\n', BARE, files=files)) == [
        "In file included from one.h:3,",
        "                 from a.c:2:",
        "two.h:1:9: error",
        "two.h:2:9: error",
        "In file included from a.c:2:",
        "one.h:4:9: error",
        "a.c:3:9: error",
    ]


def test_a_file_read_twice_is_blamed_on_the_right_include(said):
    source = '#include "x.h"\n#define BAD\n#include "x.h"\n'
    text = said(source, BARE, files={"x.h": "#ifdef BAD\n#error no\n#endif\n"})
    assert outline(text) == ["In file included from a.c:3:", "x.h:2:2: error"]


def test_a_long_chain_of_includes_loses_its_middle(said):
    files = {f"{number}.h": f'#include "{number + 1}.h"\n' for number in range(19)}
    lines = said('#include "0.h"\n', BARE, files={**files, "19.h": "#error\n"}).splitlines()
    assert [line.split("from ")[1] for line in lines[5:8]] == ["13.h:1,", "8 more files,", "4.h:1,"]


def test_a_forced_include(said):
    text = said("int n;\n", BARE, "-include", "x.h", files={"x.h": "int a = x;\n"})
    assert outline(text)[0] == "In file included from <command-line>:"


def test_macros_are_traced_to_their_definitions(said):
    source = '#include "m.h"\n#define OUTER(x) (INNER + x)\nint n = OUTER(1);\n'
    assert outline(said(source, files={"m.h": "#define INNER nope\n"})) == [
        "a.c:3:9: error",
        "    3 | int n = OUTER(1);",
        "      |         ^~~~~",
        "In file included from a.c:1:",
        "m.h:1:9: note: in expansion of macro 'INNER'",
        "    1 | #define INNER nope",
        "      |         ^~~~~",
        "a.c:2:9: note: in expansion of macro 'OUTER'",
        "    2 | #define OUTER(x) (INNER + x)",
        "      |         ^~~~~",
    ]


def test_a_fault_in_an_argument_is_not_the_macros(said):
    text = said("#define TWICE(x) ((x) + (x))\nint n = TWICE('ab');\n", BARE)
    assert outline(text) == ["a.c:2:15: warning"]


def test_a_macro_from_the_command_line_in_a_directive(said):
    assert outline(said("#if N\n#endif\n", BARE, "-DN=1/0")) == [
        "a.c:1:5: error",
        "<command-line>: note: in expansion of macro 'N'",
    ]


def test_a_long_chain_of_macros_loses_its_middle(said):
    chain = "".join(f"#define M{number} M{number + 1}\n" for number in range(20))
    notes = [
        line.split("note: ")[1] for line in said(f"{chain}int n = M0;\n", BARE).split("\n")[1:-1]
    ]
    assert [note.removeprefix("in expansion of macro ") for note in notes] == [
        *("'M19'", "'M18'", "'M17'"),
        "through 14 more macros",
        *("'M2'", "'M1'", "'M0'"),
    ]


def test_system_headers_are_silent_but_for_errors_and_misuse(said):
    header = "static int unused = 'ab';\n#define NIL NIL_\n#define NIL_ ((void *)0)\n"
    flags = (BARE, "-Wall", "-isystem", "system")
    assert said("#include <s.h>\n", *flags, "-Werror", files={"system/s.h": header}) == ""
    assert outline(said("#include <s.h>\nlong n = NIL;\n", *flags)) == ["a.c:2:10: warning"]
    assert outline(said("#include <s.h>\nint NIL;\n", *flags)) == [
        "a.c:2:5: error",
        "In file included from a.c:1:",
        "system/s.h:2:9: note: in expansion of macro 'NIL'",
    ]


def test_an_unused_constant_is_reported_only_in_the_main_file(said):
    source = '#include "c.h"\nstatic const int mine = 1;\n'
    text = said(source, BARE, "-Wall", files={"c.h": "static const int shared = 1;\n"})
    assert outline(text) == ["a.c:2:18: warning"]


def test_functions_are_named_where_they_change(said):
    source = "int f(void) { return 'ab'\n + 'cd'; }\nint n = 'ef';\nint g(void) { return 'gh'; }\n"
    assert outline(said(source, BARE)) == [
        "a.c: In function 'f':",
        "a.c:1:22: warning",
        "a.c:2:4: warning",
        "a.c: At top level:",
        "a.c:3:9: warning",
        "a.c: In function 'g':",
        "a.c:4:22: warning",
    ]


def test_each_file_names_its_own_function(said):
    source = "int main(void) { return 'ab'; }\n"
    text = said(source, BARE, "c.c", "b.c", files={"b.c": source, "c.c": "int n = 'ab';\n"})
    assert [line for line in outline(text) if "warning" not in line] == [
        "b.c: In function 'main':",
        "a.c: In function 'main':",
    ]


def test_the_roles_take_turns_in_source_order(said):
    source = "int a = x;\nint b = '\\q';\n#warning three\nint c; /* ??= */ int d = y;\n#undef A B\n"
    lines = [line.split(":")[1] for line in said(source, BARE).splitlines()]
    assert lines == ["1", "2", "3", "4", "5"]


def test_a_fault_that_two_roles_find_is_reported_once(said):
    text = said("int n; // no\n", BARE, "-std=c89", "-pedantic")
    assert outline(text) == ["a.c:1:8: error"]


def test_a_header_read_twice_draws_its_warning_once(said):
    text = said('#include "w.h"\n#include "w.h"\n', files={"w.h": "#warning old\n"})
    assert text.count("warning: ") == 1


@pytest.mark.parametrize(
    ("flags", "shown", "reason"),
    [
        ([], 100, "-fmax-errors=100"),
        (["-fmax-errors=3"], 3, "-fmax-errors=3"),
        (["-Wfatal-errors"], 1, "-Wfatal-errors"),
        (["-fmax-errors=150"], 150, None),
        (["-fmax-errors=0"], 150, None),
    ],
)
def test_the_limit_on_errors(said, flags, shown, reason):
    lines = said("#error\n" * 150, BARE, *flags).splitlines()
    ending = [f"c89: note: compilation terminated due to {reason}"] if reason else []
    assert [line.split(":")[1] for line in lines[:shown]] == [str(n + 1) for n in range(shown)]
    assert lines[shown:] == ending


@pytest.mark.parametrize(
    ("ending", "flags", "shown"),
    [("", [], 30), ("#error", [], 20), ("#error", ["-fmax-errors=0"], 30)],
)
def test_warnings_do_not_bury_an_error(said, ending, flags, shown):
    text = said("#warning\n" * 30 + ending, BARE, *flags)
    note = "c89: note: the other -Wcpp warnings are left out; -fmax-errors=0 shows them\n"
    assert (text.count("warning: "), note in text) == (shown, shown < 30)
    assert ("a.c:31:2: error" in text) == bool(ending)


def test_a_binary_file_gets_a_short_harmless_answer(said):
    text = said(bytes(range(256)) * 2000)
    assert 0 < text.count("error: ") <= 100
    assert len(text) < 60_000
    assert text.replace("\n", "").isprintable()


def test_the_python_api_carries_it_all(project):
    source = project.write("a.c", "int n = 1;\n\tint n = 2;\n")
    with pytest.raises(c89.CompileError) as raised:
        c89.build([source], project.folder / "a.out")
    (error,) = raised.value.messages
    (note,) = error.notes
    assert (error.severity, error.code, error.line, error.column) == (
        "error",
        "redefinition",
        2,
        13,
    )
    assert (note.severity, note.file, note.line, note.column) == ("note", str(source), 1, 5)
    assert error.render().splitlines() == [
        f"{source}:2:13: error: {error.text} [redefinition]",
        "    2 |         int n = 2;",
        "      |             ^",
        str(note),
        "    1 | int n = 1;",
        "      |     ^",
    ]
