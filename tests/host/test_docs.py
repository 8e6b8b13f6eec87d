"""The examples in the docs work as written."""

import re
import shutil
import sys

from c89.contracts import wire
from c89.contracts.checkers.ir import check_module
from c89.contracts.text.ir_parser import parse_module
from tests.support import TESTS

ROOT = TESTS.parent


def first_example(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)[1]


def test_the_plugin(project):
    project.write("counting.py", first_example("plugins.md", "python"))
    assert "keywords=6" in project.c89("--plugins=lex=./counting.py", "--stats", "a.c").stderr


def test_the_json_document():
    assert wire.decode(first_example("plugins.md", "json")).expression.value == 42


def test_the_python_api(project):
    shutil.copytree(ROOT / "examples", project.folder / "examples")
    process = project.run(sys.executable, "-c", first_example("usage.md", "python"))
    assert (process.returncode, process.stderr) == (0, "")
    assert process.stdout.startswith("['primes'] [] ")


def test_the_pass(project):
    project.write("mine.py", first_example("passes.md", "python"))
    project.write("a.c", "int same(int x) { return x & x; }")
    assert "= and" in project.c89("--passes=promote,dce", "--emit=ir", "a.c").stdout
    assert "= and" not in project.c89("--passes=promote,./mine.py,dce", "--emit=ir", "a.c").stdout


def test_the_allocator(project):
    project.write("greedy.py", first_example("register-allocation.md", "python"))
    project.c89("-O1", "--plugins=regalloc=./greedy.py", "a.c")
    assert project.status_of() == 42


def test_the_ir_text():
    module = parse_module(first_example("ir.md", "text"))
    check_module(module)
    assert [function.name for function in module.functions] == ["sum", "pick"]
