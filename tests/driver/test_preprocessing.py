"""Search paths, predefined macros and the forms of -E."""

import os

import pytest

ORDER = ["quote", "user", "cpath", "system", "c_include_path", "after"]


def test_the_search_order(cc, project, monkeypatch):
    for folder in ORDER:
        onward = "" if folder == ORDER[-1] else "#include_next <x.h>\n"
        project.write(f"{folder}/x.h", f"{folder}\n{onward}")
    monkeypatch.setenv("CPATH", "absent:cpath")
    monkeypatch.setenv("C_INCLUDE_PATH", "c_include_path")
    words = "-E -P -idirafter after -isystem system -Isystem -Iuser -I./user -iquote quote".split()
    project.write("a.c", '#include "x.h"\n')
    assert cc(*words, "a.c").stdout.split() == ORDER
    project.write("a.c", "#include <x.h>\n")
    assert cc(*words, "a.c").stdout.split() == ORDER[1:]


def test_system_folders_draw_no_warnings(cc, project):
    project.write("vendor/x.h", "int *p = 1;\n")
    project.write("a.c", "#include <x.h>\n")
    assert "warning" in cc("-fsyntax-only", "-Ivendor", "a.c").stderr
    assert cc("-fsyntax-only", "-isystem", "vendor", "a.c").stderr == ""
    assert project.files() == ["a.c", "vendor"]


def test_without_standard_folders(cc, project):
    project.write("a.c", "#include <stdio.h>\n")
    assert "libc6-dev" in cc("-nostdinc", "a.c", status=1).stderr


def test_forced_includes_come_in_order_after_the_macros(cc, project):
    project.write("one.h", "1 A\n")
    project.write("inc/two.h", "2\n")
    project.write("a.c", "3\n")
    printed = cc(*"-E -P -include one.h -include two.h -Iinc -DA=a a.c".split()).stdout
    assert printed.split() == ["1", "a", "2", "3"]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", "__PIC__=2 __PIE__=2 __STDC_HOSTED__=1 linux=1"),
        ("-fPIC -std=c99", "__PIC__=2 __STDC_HOSTED__=1 linux=1"),
        ("-fpic -ansi", "__PIC__=1 __STDC_HOSTED__=1"),
        ("-fPIC -fpie -ffreestanding", "__PIC__=1 __PIE__=1 __STDC_HOSTED__=0 linux=1"),
        ("-fno-pie -funsigned-char", "__STDC_HOSTED__=1 __CHAR_UNSIGNED__=1 linux=1"),
        ("-undef -pthread", "__STDC_HOSTED__=1 _REENTRANT=1"),
        ("-undef -x assembler-with-cpp", "__STDC_HOSTED__=1 __ASSEMBLER__=1"),
    ],
)
def test_predefined_macros(words, expected, cc):
    lines = cc("-E", "-dM", *words.split(), os.devnull if "-x" in words else "a.c").stdout
    macros = dict(line.split(" ", 2)[1:] for line in lines.splitlines())
    names = "__PIC__ __PIE__ __STDC_HOSTED__ __CHAR_UNSIGNED__ _REENTRANT __ASSEMBLER__ linux"
    assert [
        f"{name}={macros[name]}" for name in names.split() if name in macros
    ] == expected.split()


def test_prefix_maps_make_a_build_independent_of_its_folder(cc, project, monkeypatch):
    objects = []
    for name in ("here", "over there"):
        source = project.write(f"{name}/a.c", "char *file(void) { return __FILE__; }\n")
        assembly = project.write(f"{name}/b.s", "nop\n")
        monkeypatch.chdir(source.parent)
        cc("-g", "-r", f"-ffile-prefix-map={source.parent}=.", source, assembly, "-o", "a.o")
        objects.append(source.with_suffix(".o").read_bytes())
    assert objects[0] == objects[1]
    assert b".debug_line" in objects[0]
    assert b"./a.c\0" in objects[0]
    assert os.fsencode(project.folder) not in objects[0]
