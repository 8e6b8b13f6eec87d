"""The levels and allocators under which whole programs are tested."""

import pytest

each_configuration = pytest.mark.parametrize(
    "configuration",
    [
        pytest.param(
            [level, f"--plugins=regalloc_{allocator}", "--check"], id=f"{level[1:]}-{allocator}"
        )
        for level in ("-O0", "-O2")
        for allocator in ("linear", "color")
    ],
)
