from pathlib import Path

import c89

PLUGIN = "starter"

# The second call finds the first one's value, unless the array is cleared.
FORGETFUL = """
int swap(int value)
{
    int kept[4], old = kept[1];
    kept[1] = value;
    return old;
}
int main(void) { swap(42); return swap(0); }
"""


def status_with(largest: int, folder: Path) -> int:
    source = folder / "a.c"
    source.write_text(FORGETFUL)
    options = c89.Options(plugins=[PLUGIN], plugin_options={f"{PLUGIN}.largest": str(largest)})
    return c89.run([source], options=options).returncode


def test_a_small_local_starts_as_zero(tmp_path: Path) -> None:
    assert status_with(16, tmp_path) == 0


def test_a_larger_one_is_left_alone(tmp_path: Path) -> None:
    assert status_with(15, tmp_path) == 42
