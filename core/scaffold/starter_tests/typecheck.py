from pathlib import Path

import c89

PLUGIN = "starter"


def advice_on(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=[PLUGIN], product="messages", warning_flags=["-Wfloat-equal"])
    return [(each.line, each.text) for each in c89.build([source], options=options).messages]


def test_floating_equality_is_pointed_out(tmp_path: Path) -> None:
    text = "int f(int n) {\n return n == 0.1;\n}\n"
    assert advice_on(text, tmp_path) == [(2, "rounding may upset this '==' on double values")]


def test_other_comparisons_are_let_by(tmp_path: Path) -> None:
    assert advice_on("int f(int n) { return n == 1 || n < 0.1; }\n", tmp_path) == []
