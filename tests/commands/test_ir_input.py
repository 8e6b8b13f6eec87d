"""IR text as a source file."""

import re

import pytest

from tests.support import TESTS

SQUARES, WITHOUT_PHIS = re.findall(
    r"```ir\n(.*?)```", (TESTS.parent / "docs/ir.md").read_text(), re.S
)


def test_the_example_in_the_docs_runs(project):
    project.write("squares.ir", SQUARES)
    assert project.c89("run", "-O2", "squares.ir").stdout == "385\n"


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2"])
def test_a_front_end_need_not_make_phis(project, command, level):
    project.write("sum.ir", WITHOUT_PHIS)
    command(level, "--check", "sum.ir")
    assert project.status_of() == 42
    assert ("= phi" in command(level, "--emit=ir", "sum.ir").out) == (level != "-O0")


def test_ir_links_with_c_and_objects(project, command):
    function = "ir 1\nfunction @NAME(%n:i32) -> i32 {\nb:\n  %m:i32 = mul %n, 3\n  return %m\n}\n"
    project.write("f.txt", function.replace("NAME", "f"))
    windows = function.replace("NAME", "g").replace("\n", "\r\n")
    (project.folder / "g.ir").write_bytes(windows.encode("utf-8-sig"))
    project.write("a.c", "int f(int), g(int); int main(void) { return f(g(2)); }\n")
    command("-c", "-O1", "g.ir")
    command("a.c", "g.o", "-x", "ir", "f.txt")
    assert project.status_of() == 18
    assert "\t.loc 1 4 " in command("-S", "-g", "-o", "-", "g.ir").out
    assert "function g" in command("--emit=regalloc", "g.ir").out.replace("@", "")
    assert "g.ir: IR input file unused" in command("--emit=lex", "g.ir").err
    assert command("-fsyntax-only", "g.ir") == ("", "")


def test_locations_and_no_builtin_survive(project, command):
    project.write("a.c", 'int printf(const char *, ...);\nint main(void) { printf("x\\n"); }\n')
    for flags in (["-g"], ["-fno-builtin"], []):
        command("-O2", "--emit=irgen", "a.c", "-o", "a.ir", *flags)
        again = command("-O2", "-S", "-o", "-", "a.ir", *flags[: flags == ["-g"]]).out
        assert again.replace("a.ir", "a.c") == command("-O2", "-S", "-o", "-", "a.c", *flags).out
        assert ("printf" in again) == (flags == ["-fno-builtin"])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("ir 1", "ir 2", "1:1: error: IR text of version 2 cannot be read"),
        ("%n, %n", "%n, %m", "13:25: error: %m is not defined [ir-syntax]"),
        ("%n, %n", "%n, %next", "13:3: error: %next is used before it is defined"),
        ("entry: 0, ", "", "12:3: error: the phi of %sum names the blocks [loop], but"),
        ("loop, done", "loop, loop", "18:1: error: the entry does not reach this block"),
        ("loop, done", "entry, done", "17:3: error: an edge leads to entry"),
        ("return 0", "return %n", "20:3: error: return takes ['i32'] here"),
        ("size 5", "size 4", "3:1: error: @.format has size 4, but its pieces end at 5"),
        ("size 5", "size 0x10000000000", "3:1: error: @.format is too large"),
        ("(@.format", "(@.other", "7:1: error: @main uses @.other, which is not defined"),
        ("@printf", '@"a b"', "7:1: error: the assembler cannot take the symbol 'a b'"),
        ("%next, 10", "%next, 10 no_wrap", "16:3: error: only add, sub"),
        ("return 0", "return 0 at 3:1:1", "7:1: error: @main has a location in the unknown file"),
    ],
)
def test_a_fault_is_a_diagnostic(project, command, old, new, expected):
    project.write("bad.ir", SQUARES.replace(old, new))
    assert command("-S", "bad.ir", status=1).err.startswith(f"bad.ir:{expected}")
    assert "bad.s" not in project.files()
