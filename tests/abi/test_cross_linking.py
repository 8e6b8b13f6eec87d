"""Each side of each case is built by one back end or compiler, and linked to another's."""

import pytest

from tests.configurations import each_configuration
from tests.support import C89, TESTS, require, require_module, run_ok

CASES = TESTS / "abi" / "cases"
FLAGS = ("-std=c89", f"-I{TESTS / 'language' / 'programs'}", "-c")
GCC = ("gcc", "-O2", "-w")

each_case = pytest.mark.parametrize("case", sorted(path.stem for path in CASES.glob("*.h")))
each_side = pytest.mark.parametrize("side", ["caller", "callee"])


def output_of(case, side, compiler, other_compiler, folder):
    """`compiler` builds `side`, and whichever builds the caller also links."""
    caller, callee = (compiler, other_compiler) if side == "caller" else (other_compiler, compiler)
    run_ok(*caller, *FLAGS, CASES / f"{case}.caller.c", "-o", folder / "caller.o")
    run_ok(*callee, *FLAGS, CASES / f"{case}.callee.c", "-o", folder / "callee.o")
    run_ok(caller[0], "caller.o", "callee.o", "-lm", "-o", "program", cwd=folder)
    return run_ok(folder / "program", timeout=60)


@each_configuration
@each_side
@each_case
def test_objects_link_both_ways(case, side, configuration, tmp_path):
    require("gcc")
    assert output_of(case, side, (C89, *configuration), GCC, tmp_path) == "ok\n"


@pytest.mark.parametrize(
    ("level", "other"),
    [
        pytest.param("-O2", GCC, id="O2-gcc"),
        pytest.param("-O0", (C89, "-O2"), id="O0-c89", marks=pytest.mark.slow),
    ],
)
@each_side
@each_case
def test_objects_from_llvm_link_both_ways(case, side, level, other, tmp_path):
    require(other[0])
    require_module("llvmlite")
    llvm = (C89, level, "--plugins=llvm", "--check")
    assert output_of(case, side, llvm, other, tmp_path) == "ok\n"


@each_side
def test_an_outside_allocator_leaves_the_frame_pointers_alone(side, tmp_path):
    require("gcc")
    spilling = (C89, "-O2", f"--plugins=regalloc={TESTS.parent}/examples/spill_everything.py")
    assert output_of("dynamic_frames", side, spilling, GCC, tmp_path) == "ok\n"
