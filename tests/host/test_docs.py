"""The examples in the docs work as written."""

import re
import shutil
import sys

from c89.contracts import wire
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
