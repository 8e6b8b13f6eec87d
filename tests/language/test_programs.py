"""Self-checking programs, one per feature. Those not named `ext_*` are strict C89."""

import pytest

from tests.configurations import each_configuration
from tests.support import C89, TESTS, run_ok

PROGRAMS = TESTS / "language" / "programs"

each_program = pytest.mark.parametrize(
    "program",
    [
        pytest.param(path, id=path.stem)
        for path in sorted(PROGRAMS.glob("*.c"))
        if len(path.suffixes) == 1
    ],
)


def output_of(program, flags, folder):
    dialect = [] if program.name.startswith("ext_") else ["-std=c89", "-pedantic-errors"]
    includes = [f"-I{PROGRAMS / 'include'}", f"-I{PROGRAMS / 'include_next'}"]
    others = PROGRAMS.glob(f"{program.stem}.*.c")
    run_ok(C89, *flags, *dialect, *includes, program, *others, "-lm", "-o", folder / "program")
    return run_ok(folder / "program", timeout=60)


@each_configuration
@each_program
def test_program(program, configuration, tmp_path):
    assert output_of(program, configuration, tmp_path) == "ok\n"


@each_program
def test_program_at_o1_as_shared_code(program, tmp_path):
    assert output_of(program, ["-O1", "-fPIC"], tmp_path) == "ok\n"
