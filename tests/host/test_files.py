"""Odd names, odd outputs and tight limits."""

import os
import resource
import subprocess

import pytest

from tests.support import C89


@pytest.mark.parametrize(
    "stem", ["./@a", "=a", "./-a", "caf\u00e9 au lait", "n" * 250], ids=range(5)
)
def test_odd_names(stem, project):
    (project.folder / "a.c").rename(project.folder / f"{stem}.c")
    project.write("a.o", "what ld would read for @a.o")
    project.c89("-c", f"{stem}.c")
    project.c89(f"{stem}.o")
    assert project.status_of() == 42


def test_a_file_that_looks_like_a_flag(project):
    project.write("-a.c", "int a;")
    assert "write ./-a.c" in project.c89("-a.c", status=2).stderr


def test_a_symlink_is_followed(project):
    target = project.write("bin/program", "old")
    (project.folder / "link").symlink_to(target)
    project.c89("a.c", "-o", "link")
    assert (project.folder / "link").is_symlink()
    assert project.status_of("bin/program") == 42


def test_a_descriptor_is_written_to_and_its_file_not_replaced(project):
    log = project.write("log", "")
    with log.open("a") as stream:
        subprocess.run(
            [C89, "-S", "a.c", "-o/dev/stdout"], cwd=project.folder, stdout=stream, check=True
        )
        stream.write("after")
    assert "twice:" in log.read_text()
    assert log.read_text().endswith("after")


def test_no_output_is_written_unless_all_can_be(project):
    project.write("b.c", "int b;")
    (project.folder / "b.o").mkdir()
    assert "cannot write 'b.o'" in project.c89("-c", "a.c", "b.c", status=1).stderr
    assert project.files() == ["a.c", "b.c", "b.o"]


def test_an_included_file_is_not_overwritten(project):
    header = project.write("b.h", "int b;\n")
    project.write("b.c", '#include "b.h"\n')
    assert "would overwrite" in project.c89("-E", "b.c", "-o", "b.h", status=2).stderr
    assert header.read_text() == "int b;\n"


def test_a_full_standard_output(project):
    process = project.run("sh", "-c", '"$0" -E a.c >/dev/full', C89)
    assert process.returncode == 1
    assert process.stderr.startswith("c89: error: cannot write to standard output: ")
    assert process.stderr.count("\n") == 1


def test_a_closed_standard_output(project):
    process = project.run("sh", "-c", '"$0" a.c >&-', C89)
    assert (process.returncode, process.stderr) == (0, "")
    assert os.access(project.folder / "a.out", os.X_OK)


def test_a_limit_on_address_space(project):
    limit = 900 << 20
    project.c89("a.c", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)))
    assert project.status_of() == 42
