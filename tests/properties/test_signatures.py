"""Random structures and unions cross between c89's code and gcc's, both ways, and through `...`."""

import random

import pytest

from tests.properties.sampling import seeds
from tests.properties.signatures import Program
from tests.support import C89, require, run_ok

MAIN = "void ours_all(void), theirs_all(void); int main(void) { ours_all(); theirs_all(); }\n"


def named(own, other):
    return f"-DSELF(name)={own}_##name", f"-DOTHER(name)={other}_##name"


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("seed", seeds(1))
def test_arguments_and_results_arrive(seed, level, tmp_path):
    require("gcc")
    (tmp_path / "calls.c").write_text(Program(random.Random(f"{seed}{level}"), 25).text)
    (tmp_path / "main.c").write_text(MAIN)
    run_ok("gcc", "-w", "-c", *named("theirs", "ours"), "calls.c", "-o", "theirs.o", cwd=tmp_path)
    operands = "calls.c", "main.c", "theirs.o"
    printed = run_ok(C89, "run", "-w", level, *named("ours", "theirs"), *operands, cwd=tmp_path)
    assert printed == "done\ndone\n"
