"""`-g`, as gdb, valgrind and addr2line see it."""

import os
import re
import shutil

import pytest

from tests.support import TESTS, require, require_module, run, run_c89, run_ok

PROGRAMS = TESTS / "debugging" / "programs"
PLACES = {
    mark.group(1): f"{name}:{number}"
    for name in ("lines.c", "lines.h")
    for number, line in enumerate((PROGRAMS / name).read_text().splitlines(), 1)
    if (mark := re.search(r"/\* ([a-z-]+) \*/", line))
}
STACK = [("included", "included"), ("inner", "second"), ("outer", "call"), ("main", "main")]
FRAMES = [(function, PLACES[mark]) for function, mark in STACK]


@pytest.fixture(scope="module", params=["-O0", "-O2", "-O0 --plugins=llvm", "-O2 --plugins=llvm"])
def program(request, tmp_path_factory):
    """Built from a relative path, and debugged from another directory."""
    if "llvm" in request.param:
        require_module("llvmlite")
    flags = request.param.split()
    path = tmp_path_factory.mktemp("debugging") / "lines"
    run_c89("-g", "--check", *flags, "programs/lines.c", "-o", path, cwd=PROGRAMS.parent)
    return path


def gdb(program, *commands):
    require("gdb")
    words = [word for command in commands for word in ("-ex", command)]
    # Without the C library's own debugging information, gdb starts much sooner.
    settings = ["-iex", "set debug-file-directory", "-iex", "set debuginfod enabled off"]
    return run_ok("gdb", "-nx", "-batch", *settings, *words, program, errors="replace")


def lines_shown(output):
    return re.findall(r"^\d+\t.*/\* ([a-z-]+) \*/$", output, re.MULTILINE)


def frames_shown(output):
    return re.findall(r"^#\d+ .*?(\w+) \(\) at \S*?(lines\.[ch]:\d+)$", output, re.MULTILINE)


def test_breakpoints_steps_and_backtraces(program):
    output = gdb(
        program,
        *("tbreak inner", "run", "next", "step", "next", "echo @"),
        *("tbreak included", "continue", "backtrace", "echo @"),
        *("up", "finish", "echo @", "backtrace", "echo @"),
        *(f"tbreak {PLACES['free']}", "continue"),
    )
    stepping, inside, _, finished, at_line = output.split("@")
    shown = lines_shown(stepping)
    assert shown[0] == "first"
    assert "included" in shown
    assert lines_shown(inside) == ["included"]
    assert frames_shown(inside) == FRAMES
    assert [function for function, _ in frames_shown(finished)] == ["outer", "main"]
    assert lines_shown(at_line) == ["free"]


def test_next_stops_at_every_line_that_runs(tmp_path):
    run_c89("-g", PROGRAMS / "lines.c", cwd=tmp_path)
    turn = "for if-skip if-stop call"
    expected = f"{turn} for if-skip continue {turn} for if-skip if-stop break after closing free"
    output = gdb(tmp_path / "a.out", "break outer", "run", *["next"] * expected.count(" "))
    assert lines_shown(output) == expected.split()


@pytest.mark.parametrize("program", ["-O2"], indirect=True)
def test_valgrind_names_lines(program):
    require("valgrind")
    report = run("valgrind", "-q", program).stderr
    assert "Invalid write of size 4" in report
    frames = re.findall(r"0x\w+: (\w+) \((lines\.[ch]:\d+)\)", report)
    assert frames == [*FRAMES, ("main", PLACES["malloc"])]


def test_addr2line_names_lines(program):
    require("addr2line")
    listing = run_ok("objdump", "--disassemble=outer", program)
    call = re.search(r"(\w+):.*call.*<inner>", listing).group(1)
    assert run_ok("addr2line", "-f", "-e", program, call) == f"outer\n{PROGRAMS / PLACES['call']}\n"
    assert run("readelf", "--debug-dump", program).stderr == ""


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_the_code_is_the_same_without_line_tables(level, tmp_path):
    def contents(*flags):
        run_c89(level, *flags, "-c", TESTS / "host" / "tour.c", "-o", "a.o", cwd=tmp_path)
        sections = [f"-j{name}" for name in (".text", ".rodata", ".data", ".eh_frame")]
        return run_ok("objdump", "-sr", *sections, "a.o", cwd=tmp_path)

    assert contents("-g") == contents()


@pytest.mark.parametrize("plugin", ["x86_asm", "llvm"])
def test_odd_paths_stay_text(plugin, tmp_path):
    if plugin == "llvm":
        require_module("llvmlite")
    folder = tmp_path / os.fsdecode(b'a "b"\\c\n\xc3\xa9\xe9; .error')
    name = folder.name + ".c"
    folder.mkdir()
    shutil.copy(PROGRAMS / "lines.h", folder)
    shutil.copy(PROGRAMS / "lines.c", folder / name)
    run_c89("-g", "--check", f"--plugins={plugin}", "-c", name, "-o", "a.o", cwd=folder)
    symbols = run_ok("nm", "-a", "a.o", cwd=folder, text=False)
    assert b" a " + os.fsencode(name) + b"\n" in symbols
    start = re.search(rb"(\w+) T inner", symbols).group(1).decode()
    place = run_ok("addr2line", "-e", "a.o", start, cwd=folder, text=False)
    assert place.startswith(os.fsencode(folder / name) + b":")


def test_units_with_no_code_or_with_renamed_lines_link(project):
    project.write("data.c", "int table[3] = {1, 2, 39};\n")
    project.write("empty.c", "")
    project.write("unused.h", "static int unused(void) { return 1; }\n")
    project.write(
        "a.c",
        """\
        #include "unused.h"
        extern int table[];
        #line 7 ""
        int nameless(void) { return table[0]; }
        #line 500 "grammar.y"
        int main(void) { return nameless() + table[1] + table[2]; }
        """,
    )
    project.c89("-g", "-O1", "--check", "a.c", "data.c", "empty.c")
    assert project.status_of() == 42
    assert project.run("readelf", "--debug-dump", "a.out").stderr == ""
    assert 'Line 500 of "grammar.y"' in gdb(project.folder / "a.out", "info line main")
