"""Programs that are very large in one way compile, and give the right result."""

import pytest

from bench.shapes import SHAPES
from tests.support import run_c89, run_ok


@pytest.mark.parametrize(
    ("divisor", "level"), [(50, "-O0"), (50, "-O2"), pytest.param(1, "-O2", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize("name", SHAPES)
def test_large_program(name, divisor, level, tmp_path):
    shape = SHAPES[name]
    program = shape.make(shape.size // divisor)
    (tmp_path / "large.c").write_text(program.text)
    assert run_c89(level, "large.c", "-o", "large", cwd=tmp_path).stderr == ""
    assert run_ok(tmp_path / "large") == program.output
