"""The levels and allocators under which whole programs are tested."""

import pytest

each_configuration = pytest.mark.parametrize(
    "configuration",
    [
        pytest.param(
            [level, f"--plugins=regalloc_{allocator}", "--check"],
            id=f"{level[1:]}-{allocator}",
            marks=() if allocator == default else pytest.mark.slow,
        )
        for level, default in (("-O0", "linear"), ("-O2", "color"))
        for allocator in ("linear", "color")
    ],
)
