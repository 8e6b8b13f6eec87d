"""An object that would swell its object file past the code model's reach is refused."""

import pytest

from tests.support import C89, run


@pytest.mark.parametrize(
    ("definition", "is_refused"),
    [
        ("char huge[1L << 62] = { 1 };", True),
        ("const char huge[1L << 31];", True),
        ("char huge[1L << 31] = { 0 };", False),
    ],
)
def test_only_zeros_may_be_huge(definition, is_refused, tmp_path):
    source = tmp_path / "huge.c"
    source.write_text(definition + "\n")
    process = run(C89, "-S", "-o", "-", source)
    assert process.returncode == int(is_refused)
    assert ("error: size of variable 'huge' is too large" in process.stderr) == is_refused
