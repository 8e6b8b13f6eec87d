"""Opt-in: a real model. docs/agents.md says which one these were run with."""

import os

import pytest

from tests.project import Project
from tests.support import C89

MODEL = os.environ.get("C89_TEST_MODEL")
LINES_THAT_SMALL_MODELS_GET_WRONG = ["x---y;", "a<<=b>>=c&&~d;", "f = 1.e+3f-.5;"]

pytestmark = pytest.mark.skipif(
    not MODEL, reason="set C89_TEST_MODEL=PROVIDER:NAME to try a real model"
)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path)
    project.environment["C89_AGENT_HOME"] = str(tmp_path / "home")
    return project


def test_it_lexes_a_program_that_exits_with_42(project):
    project.write("a.c", "int main(void) { int a = 6; return a * 7; }\n")
    process = project.c89("--plugins=lex_agent", f"--model={MODEL}", "a.c")
    assert project.status_of() == 42
    assert " 0 calls" not in process.stderr


def test_a_line_that_it_gets_wrong_is_refused(project):
    for line in LINES_THAT_SMALL_MODELS_GET_WRONG:
        project.write("a.c", line)
        words = ["--emit=lex", "a.c"]
        process = project.run(C89, "--plugins=lex_agent", f"--model={MODEL}", *words, "-o", "out")
        if process.returncode == 3:
            assert "no right answer in 3 tries; the last broke the rule" in process.stderr
            assert "out" not in project.files()
            return
        assert (project.folder / "out").read_text() == project.c89(*words).stdout
        (project.folder / "out").unlink()
    pytest.skip("this model lexed every line rightly")
