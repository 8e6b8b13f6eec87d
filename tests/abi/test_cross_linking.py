"""Each side of each case is built once by gcc and once by c89, and linked to the other's."""

import pytest

from tests.configurations import each_configuration
from tests.support import C89, TESTS, require, run_ok

CASES = TESTS / "abi" / "cases"
FLAGS = ("-std=c89", f"-I{TESTS / 'language' / 'programs'}", "-c")


@each_configuration
@pytest.mark.parametrize(("ours", "theirs"), [("caller", "callee"), ("callee", "caller")])
@pytest.mark.parametrize("case", sorted(path.stem for path in CASES.glob("*.h")))
def test_objects_link_both_ways(case, ours, theirs, configuration, tmp_path):
    require("gcc")
    run_ok(C89, *configuration, *FLAGS, CASES / f"{case}.{ours}.c", "-o", tmp_path / "ours.o")
    run_ok("gcc", "-O2", "-w", *FLAGS, CASES / f"{case}.{theirs}.c", "-o", tmp_path / "theirs.o")
    linker = C89 if ours == "caller" else "gcc"
    run_ok(linker, "ours.o", "theirs.o", "-lm", "-o", "program", cwd=tmp_path)
    assert run_ok(tmp_path / "program", timeout=60) == "ok\n"
