from pathlib import Path

import c89

PLUGIN = "starter"


def advice_on(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=[PLUGIN], product="messages", warning_flags=["-Wshadow"])
    return [(each.line, each.text) for each in c89.build([source], options=options).messages]


def test_a_local_that_hides_a_parameter_is_pointed_out(tmp_path: Path) -> None:
    text = "int f(int n) {\n { int n = 2; return n; }\n}\n"
    assert advice_on(text, tmp_path) == [(2, "'n' hides another object")]


def test_neighbours_and_later_objects_are_not_hidden(tmp_path: Path) -> None:
    assert advice_on("void f(void) { { int n; } { int n; } }\nint n;\n", tmp_path) == []
