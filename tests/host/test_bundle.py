"""A compiled install takes a compile's plain modules from one bundle of bytecode."""

import sys

import pytest

from c89.core.version import version_line

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("pure" in version_line(), reason="only a compiled install has a bundle"),
]

READ_FROM_SOURCES = """
import sys, c89
from importlib.machinery import SourceFileLoader
assert c89.main(["-O2", "a.c"]) == 0
for name, module in sys.modules.items():
    if name.startswith("c89.") and type(module.__spec__.loader) is SourceFileLoader:
        print(name)
"""


@pytest.fixture(autouse=True)
def source(project):
    project.write("a.c", "#include <stdio.h>\nint main(void) { return puts(__FILE__); }")


def test_a_compile_needs_no_other_bytecode(project):
    process = project.run(sys.executable, "-c", READ_FROM_SOURCES)
    assert (process.returncode, process.stdout) == (0, "")


def test_pure_python_does_without_it(project):
    project.environment["C89_PURE"] = "1"
    assert "c89.core.driver.build\n" in project.run(sys.executable, "-c", READ_FROM_SOURCES).stdout


def test_a_traceback_shows_the_source_of_a_bundled_module(project):
    process = project.run(sys.executable, "-c", "import c89; c89.build(['missing.c'])")
    assert "return build_observed(" in process.stderr
