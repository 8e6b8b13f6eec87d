from pathlib import Path

import c89

PLUGIN = "starter"

PROGRAM = """
long scale(long n) { return 8 * n + n * 6; }
int main(void) { return scale(-3) != -42; }
"""


def test_only_the_power_of_two_becomes_a_shift(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text(PROGRAM)
    words = c89.build([source], options=c89.Options(passes=[PLUGIN], emit="ir")).printed.split()
    assert (words.count(b"shl"), words.count(b"mul")) == (1, 1)


def test_the_result_is_the_same(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text(PROGRAM)
    assert c89.run([source], options=c89.Options(passes=[PLUGIN])).returncode == 0
