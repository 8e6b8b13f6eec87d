from pathlib import Path

import c89

PLUGIN = "starter"

PROGRAM = """
int spread(int a, int b) { return (a << 1) ^ (b << 5); }
int main(void) { return spread(5, 1); }
"""


def test_only_the_shift_by_one_goes(tmp_path: Path) -> None:
    source, output = tmp_path / "a.c", tmp_path / "a.s"
    source.write_text(PROGRAM)
    for passes, shifts in (([], 2), ([PLUGIN], 1)):
        c89.build([source], output, c89.Options(passes=passes, product="assembly"))
        assert output.read_text().count("shll") == shifts


def test_the_result_is_the_same(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text(PROGRAM)
    assert c89.run([source], options=c89.Options(passes=[PLUGIN])).returncode == 42
