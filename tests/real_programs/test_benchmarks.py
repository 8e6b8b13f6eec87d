"""The benchmark programs, at their smallest scale, must print what gcc's builds print."""

import pytest

from c89.core.bench import SHIPPED
from tests.support import C89, TESTS, require, run_ok

ROOT = TESTS.parent


@pytest.mark.parametrize("program", sorted(SHIPPED.glob("*.c")), ids=lambda path: path.stem)
def test_benchmark(program, tmp_path):
    require("gcc")
    run_ok("gcc", program, "-lm", "-o", tmp_path / "reference")
    printed = run_ok(
        C89, "run", "-O2", "--check", "-std=c89", "-pedantic-errors", program, "-lm", "2"
    )
    assert printed == run_ok(tmp_path / "reference", "2")


def test_examples():
    assert run_ok(C89, "run", ROOT / "examples" / "hello.c") == "hello, world\n"
    assert run_ok(C89, "run", "-O2", ROOT / "examples" / "primes.c").endswith(
        " 78498 primes up to 1000000\n"
    )
