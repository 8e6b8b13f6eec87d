import subprocess
from pathlib import Path

import c89

PLUGIN = "starter"


def evaluate(expression: str, folder: Path) -> tuple[int, list[str]]:
    """The value, as an exit status, and the names of the plugin's counters."""
    source, program = folder / "a.c", folder / "a.out"
    source.write_text(f"unsigned value = {expression};\nint main(void) {{ return value; }}\n")
    result = c89.build([source], program, c89.Options(plugins=[PLUGIN]))
    counters = [name for usage in result.stats if usage.plugin == PLUGIN for name in usage.counters]
    return subprocess.call([program]), counters


def test_it_does_unsigned_arithmetic_itself(tmp_path: Path) -> None:
    assert evaluate("(1u - 2u) * 6u + 48u", tmp_path) == (42, ["evaluated"])


def test_the_rest_goes_to_the_default(tmp_path: Path) -> None:
    status, counters = evaluate("(unsigned)(10.5 * 4)", tmp_path)
    assert status == 42
    assert "passed_on" in counters
