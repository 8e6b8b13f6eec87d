"""Generated programs are strict C89 with no undefined behaviour, and run as they do under gcc."""

import re

import pytest

from c89.core.conformance.generated import generated_program
from tests.properties.sampling import seeds
from tests.support import require, run_c89, run_ok

STRICT = ["-std=c89", "-pedantic-errors"]
SANITIZED = ["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


@pytest.mark.parametrize(
    "seed",
    [pytest.param(seed, marks=[pytest.mark.slow] if seed > 0 else []) for seed in seeds(12)],
)
def test_a_program_prints_what_it_does_under_gcc(seed, tmp_path):
    require("gcc")
    source, program = tmp_path / "generated.c", tmp_path / "generated"
    source.write_text(generated_program(seed))
    run_ok("gcc", *STRICT, *SANITIZED, source, "-o", program)
    checksum = run_ok(program)
    assert re.fullmatch(r"[0-9a-f]{8,16}\n", checksum)
    for flags in ["-O0"], ["-O2", *STRICT]:
        run_c89(*flags, "--check", source, "-o", program)
        assert run_ok(program) == checksum


def test_a_seed_decides_the_program():
    programs = [generated_program(seed) for seed in range(-5, 40)]
    assert programs == [generated_program(seed) for seed in range(-5, 40)]
    assert len(set(programs)) == len(programs)


def test_any_three_programs_in_a_row_have_every_topic():
    def topics(first, count):
        text = "".join(generated_program(first + number) for number in range(count))
        return set(re.findall(r"^static void (\w+)\(void\)$", text, re.MULTILINE))

    assert topics(0, 3) == topics(1234, 3) == topics(0, 30)
