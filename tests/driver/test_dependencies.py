"""The -M flags. Most are held to gcc, byte for byte."""

import os
import shlex

import pytest

from tests.support import require

ODD_HEADERS = ["a b.h", "cost$.h", "no#1.h", "back\\ slash.h", "caf\xe9.h", "latin\udce9.h"]
LONG_HEADERS = [f"{'long' * length}.h" for length in (3, 9, 4, 20, 1)]


@pytest.fixture
def sources(project):
    headers = [*ODD_HEADERS, *LONG_HEADERS]
    for name in [*(f"src/{header}" for header in headers), "src/under.h", "first.h", "out/keep"]:
        project.write(name, "")
    project.write("system/outer.h", "#include <under.h>\n")
    includes = "".join(f'#include "{name}"\n' for name in [*headers, headers[0], "outer.h"])
    project.write("src/main.c", "").write_bytes(
        os.fsencode(f"{includes}int main() {{ return 0; }}")
    )
    project.write("b.S", '#include "first.h"\n')
    project.write("missing.c", '#include "made/later.h"\n#include <first.h>\n')
    return project


def take_rules(project):
    found = {path: path.read_bytes() for path in project.folder.rglob("*.d")}
    for path in found:
        path.unlink()
    return found


@pytest.mark.parametrize(
    "words",
    [
        "-M src/main.c a.c b.S",
        "-MM -MP ./src/main.c",
        "-MM -include first.h src/main.c -o out/rule.d",
        "-MM -MT 'a b' -MQ 'c $d#' -MT '$(z)' src/main.c",
        "-MM -MG -I. missing.c",
        "-MD -c src/main.c b.S",
        "-MMD -c src/main.c -o 'out/my main.x.o'",
        "-MMD -S src/main.c -o out/main.s",
        "-MMD -E src/main.c -o out/other.i",
        "-MMD src/main.c -o out/program",
        "-MMD src/main.c",
        "-MMD a.c",
        "-MMD -fsyntax-only src/main.c",
        "-MT main.lo -MD -MP -MF out/main.d -c src/main.c",
        "-MMD -MF - -c src/main.c",
        "-Wp,-MMD,out/main.d -c src/main.c",
    ],
)
def test_as_gcc(words, sources, cc):
    require("gcc")
    command = [*shlex.split(words), "-nostdinc", "-isystem", "system", "-Isrc"]
    reference = sources.run(
        "gcc", "-fno-canonical-system-headers", *command, errors="surrogateescape"
    )
    rules = take_rules(sources)
    assert reference.returncode == 0
    assert rules or reference.stdout
    assert (cc(*command).stdout, take_rules(sources)) == (reference.stdout, rules)


def test_system_headers_are_listed_only_by_m(cc, project):
    project.write("a.c", "#include <stdio.h>\nnot C at all\n")
    assert " /usr/include/stdio.h" in cc("-M", "a.c").stdout
    assert cc("-MM", "a.c").stdout == "a.o: a.c\n"


def test_sources_that_share_a_file_each_keep_their_rule(cc, project):
    project.write("b.c", "int b;")
    cc("-MMD", "a.c", "b.c", "-o", "program")
    assert (project.folder / "program.d").read_text() == "program: a.c\nprogram: b.c\n"


def test_standard_input_is_no_prerequisite(project):
    project.write("a.h", "")
    assert project.c89("-MM", "-MP", "-", input='#include "a.h"').stdout == "-: a.h\na.h:\n"


def test_a_failed_compile_writes_no_rule(cc, project):
    project.write("a.c", "int a = ;")
    cc("-MD", "-c", "a.c", status=1)
    assert project.files() == ["a.c"]
