"""The kinds of input file, `-x`, standard input, and paths that are hard to quote."""

import os

import pytest

RETURNS = """
    .globl {name}
{name}:
    # it's a comment, and no directive
    movl ${value}, %eax
    ret
    .section .note.GNU-stack,"",@progbits
"""


def test_every_kind_in_one_link(cc, project):
    project.write("one.s", RETURNS.format(name="one", value=1))
    project.write("two.h", "#ifdef __ASSEMBLER__\n#define TWO 2\n#endif\n")
    project.write("two.S", '#include "two.h"\n' + RETURNS.format(name="two", value="(TWO)"))
    project.write("four.i", '# 1 "four.c"\nint four(void) { int linux = 4; return linux; }\n')
    project.write("eight.txt", "int eight(void) { return 8; }")
    for name, value in (("sixteen", 16), ("rest", 32)):
        project.write(f"{name}.c", f"int {name}(void) {{ return {value}; }}")
    cc("-shared", "sixteen.c", "-o", "libsixteen.so.1.2")
    cc("-c", "rest.c", "-o", "rest.lo")
    project.write("a.c", "main() { return one() + two() + four() + eight() + sixteen() + rest(); }")
    words = "a.c one.s two.S four.i -x c eight.txt -x none ./libsixteen.so.1.2 rest.lo"
    assert cc("-w", *words.split()).stderr == ""
    assert project.status_of() == 63


def test_assembly_gets_its_flags_and_is_blamed_by_line(cc, project):
    project.write("inc/more.s", ".long VALUE\n")
    project.write("b.s", '.data\n.include "more.s"\n')
    cc("-c", "-Iinc", "-Wa,--defsym,VALUE=0x64636261", "b.s")
    assert b"abcd" in (project.folder / "b.o").read_bytes()
    project.write("c.S", "#define A 1\n\nnonsense\n")
    assert "c.S:3: Error: no such instruction" in cc("-c", "c.S", status=1).stderr


def test_standard_input(project):
    project.c89("-x", "c", "-", input="int main(void) { return sizeof __FILE__; }")
    assert project.status_of() == len("<stdin>") + 1
    assert (
        "<stdin>:1:9: error: " in project.c89("-xc", "-c", "-", input="int a = ;", status=1).stderr
    )
    project.c89("-xassembler", "-c", "-", input="nop\n")
    assert "-.o" in project.files()


def test_inputs_that_go_unused(cc, project):
    project.write("b.o", "")
    project.write("c.s", "")
    assert cc("-S", "a.c", "b.o", "c.s", "-lm", "-Wl,-x").stderr.splitlines() == [
        "c89: warning: b.o: linker input file unused because linking not done",
        "c89: warning: c.s: assembler input file unused because assembling not done",
    ]
    assert project.files() == ["a.c", "a.s", "b.o", "c.s"]


def test_a_header_can_be_checked_but_not_precompiled(cc, project):
    project.write("a.h", "int a = ;\n")
    assert "a.h:1:9: error" in cc("-fsyntax-only", "a.h", status=1).stderr
    assert "precompiled headers are not supported" in cc("-c", "a.h", status=2).stderr


@pytest.mark.parametrize("name", ["a b", 'it\'s "x" \\n', "caf\xe9", "\udce9$(x);#*"], ids=range(4))
def test_odd_paths_stay_text(name, cc, project, monkeypatch):
    folder = project.folder / name
    project.write(f"{name}/tmp/keep", "")
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    project.write(f"{name}/x.h", "static char *header = __FILE__;\n")
    source = f"{name}/{name}.c"
    project.write(source, "#include <x.h>\nchar *f(int n) { return n ? header : __FILE__; }")
    project.write("a.c", "char *f(); int puts(); int main() { puts(f(0)); puts(f(1)); }")
    cc("-E", "-I", name, source, "-o", f"{name}/{name}.i")
    cc("-g", "-shared", f"{name}/{name}.i", "-o", f"{name}/lib{name}.so")
    cc("--check", "a.c", "-L", name, "-l", name, "-Xlinker", f"-rpath={folder}", "-o", f"{name}/a")
    printed = project.run(folder / "a", text=False).stdout
    assert os.fsdecode(printed).splitlines() == [source, f"{name}/x.h"]
    assert cc("-c", source, status=1).stderr.startswith(f"{source}:1:")


def test_more_objects_than_a_command_line_holds(cc, project):
    project.write("empty.s", '.section .note.GNU-stack,"",@progbits\n')
    cc("-c", "empty.s", "-o", 'it\'s "empty".o')
    project.write("objects", f'{"./" * 1500}it\\\'s\\ \\"empty\\".o\n' * 1000)
    cc("a.c", "@objects")
    assert project.status_of() == 42
