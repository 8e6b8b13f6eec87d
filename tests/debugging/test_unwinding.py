"""Call-frame information, which is there without `-g`."""

import pytest

from tests.support import TESTS, require, run_c89, run_ok

PROGRAMS = TESTS / "debugging" / "programs"

each_level = pytest.mark.parametrize("level", ["-O0", "-O2"])


@each_level
def test_every_instruction_unwinds_to_the_callers_registers(level, tmp_path):
    require("gcc")
    run_c89(level, "--check", "-c", PROGRAMS / "every_frame.c", cwd=tmp_path)
    run_ok("gcc", PROGRAMS / "single_step.c", "every_frame.o", cwd=tmp_path)
    steps, wrong = map(int, run_ok(tmp_path / "a.out").split())
    assert steps > 500
    assert wrong == 0


@pytest.mark.parametrize("flags", [["-O0"], ["-O2", "-static"]], ids=" ".join)
def test_backtrace_and_thread_cancellation(flags, tmp_path):
    run_c89(*flags, "-pthread", PROGRAMS / "cancelled.c", cwd=tmp_path)
    assert run_ok(tmp_path / "a.out") == "1 1 5\n"
