"""Random array loops compute at -O2, where many run in vectors, what they do under gcc -O0."""

import random
import re

import pytest

from tests.properties.array_loops import program
from tests.properties.sampling import seeds
from tests.support import TESTS, require, run_c89, run_ok

SPILLER = TESTS.parent / "examples" / "spill_everything.py"
FLAGS = {
    "checked": ["--check", "-g"],
    "crowded": ["--plugins=regalloc_linear", "--registers", "4"],
    "spilled": [f"--plugins=regalloc={SPILLER}"],
}


@pytest.mark.parametrize("way", FLAGS)
@pytest.mark.parametrize("seed", seeds(1))
def test_loops_agree_with_gcc(seed, way, tmp_path):
    require("gcc")
    driver, loops = program(random.Random(f"{seed}{way}"), 30)
    (tmp_path / "driver.c").write_text(driver)
    (tmp_path / "loops.c").write_text(loops)
    run_ok("gcc", "-w", "-c", "driver.c", "loops.c", cwd=tmp_path)
    run_ok("gcc", "driver.o", "loops.o", "-o", "theirs", cwd=tmp_path)
    operands = "loops.c", "driver.o", "-o", "ours"
    built = run_c89("-w", "-O2", "--stats", *FLAGS[way], *operands, cwd=tmp_path)
    assert re.search(r"vector_loops=[1-9]", built.stderr)
    assert run_ok(tmp_path / "ours") == run_ok(tmp_path / "theirs")
