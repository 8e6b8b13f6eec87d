"""docs/tutorial.md, followed as a reader would: its code and commands are taken from the page."""

import re

import pytest

from tests.support import TESTS, require
from tests.user_environment import activate_new_environment

PAGE = (TESTS.parent / "docs" / "tutorial.md").read_text()
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
PLUGIN = "hot/src/hot/__init__.py"
RATIO = r"(\d\.\d+)×"
# Instruction counts move a little with the C library, and with each change to a pass.
RATIO_TOLERANCE = 0.015


def patched(code, diff):
    lines = diff.splitlines(keepends=True)
    before = "".join(line[1:] for line in lines if line[0] != "+")
    assert code.count(before) == 1
    return code.replace(before, "".join(line[1:] for line in lines if line[0] != "-"))


def assert_shows(shown, printed):
    """A line of `...` stands for any lines, and `...` within a line for the rest of it."""
    pattern = ""
    for line in shown.splitlines():
        parts = [re.escape(part) for part in re.split(RATIO, line)[::2]]
        text = RATIO.join(parts).replace(re.escape("..."), ".*")
        pattern += r"(?:.*\n)*?" if line == "..." else text + r"\n"
    found = re.fullmatch(pattern, printed)
    assert found, f"the page shows:\n{shown}\nbut the command printed:\n{printed}"
    ratios = [float(ratio) for ratio in re.findall(RATIO, shown)]
    assert [float(each) for each in found.groups()] == pytest.approx(ratios, abs=RATIO_TOLERANCE)


def type_in(project, session):
    for exchange in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]:
        command, shown = re.split(r"(?<!\\)\n", exchange, maxsplit=1)
        process = project.run("sh", "-c", f"{command} 2>&1")
        assert (process.returncode != 0) == ("error:" in shown), (command, process.stdout)
        if shown:
            assert_shows(shown, process.stdout)


@pytest.mark.slow
def test_the_whole_page(project):
    require("valgrind")
    activate_new_environment(project)
    for language, text in BLOCKS:
        if language == "console":
            type_in(project, text)
        elif language == "python":
            project.write(PLUGIN, text)
        else:
            assert language == "diff"
            project.write(PLUGIN, patched((project.folder / PLUGIN).read_text(), text))
    assert "regalloc_color" in (project.folder / "page.html").read_text()


def test_the_bug_and_its_fix(project):
    code = dict(BLOCKS)
    project.write(
        "a.c",
        """
        double one(void) { return 1; }
        double more(double x) { return one() + x; }
        int main(void) { return more(41); }
        """,
    )
    project.write("hot.py", code["python"])
    command = "-O1", "--plugins=regalloc=./hot.py", "a.c"
    assert "broke the rule 'class' on function 'more'" in project.c89(*command, status=3).stderr
    project.write("hot.py", patched(code["python"], code["diff"]))
    project.c89(*command)
    assert project.status_of() == 42


@pytest.mark.parametrize("printed", ["a\nb is 1.100× c\n", "a\nb is 1.000× d\n", "b is 1.000× c\n"])
def test_a_stale_page_is_noticed(printed):
    shown = "a\n...\nb is 1.000× c\n"
    assert_shows(shown, "a\nmore\nb is 1.001× c\n")
    with pytest.raises(AssertionError):
        assert_shows(shown, printed)
