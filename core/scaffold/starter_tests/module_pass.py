from pathlib import Path

import c89

PLUGIN = "starter"

PROGRAM = """
static int called(void) { return 1; }
static int in_a_table(void) { return 2; }
static int given_up(void) { return 3; }
int (*table[])(void) = { in_a_table };
int main(void) { int debug = 0; return debug ? given_up() : called(); }
"""


def names_left(passes: list[str], folder: Path) -> list[str]:
    source = folder / "a.c"
    source.write_text(PROGRAM)
    text = c89.build([source], options=c89.Options(level=1, passes=passes, emit="ir")).printed
    return [name for name in ("called", "in_a_table", "given_up") if name.encode() in text]


def test_a_function_goes_with_its_last_call(tmp_path: Path) -> None:
    assert names_left(["default"], tmp_path) == ["called", "in_a_table", "given_up"]
    assert names_left(["default", PLUGIN], tmp_path) == ["called", "in_a_table"]
