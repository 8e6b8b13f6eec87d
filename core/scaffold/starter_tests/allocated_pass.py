from pathlib import Path

import c89

PLUGIN = "starter"

PROGRAM = """
int divide(int a, int b) { return a / b; }
int main(void) { return divide(84, 2); }
"""


def test_each_function_is_padded(tmp_path: Path) -> None:
    source, output = tmp_path / "a.c", tmp_path / "a.s"
    source.write_text(PROGRAM)
    padding = {f"{PLUGIN}.padding": "3"}
    options = c89.Options(level=1, passes=[PLUGIN], plugin_options=padding, product="assembly")
    c89.build([source], output, options)
    assert output.read_text().split().count("nop") == 6


def test_the_result_is_the_same(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text(PROGRAM)
    options = c89.Options(level=1, passes=["default", PLUGIN])
    assert c89.run([source], options=options).returncode == 42
