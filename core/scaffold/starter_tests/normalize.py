from pathlib import Path

import c89

PLUGIN = "starter"


def advice_on(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(
        plugins=[PLUGIN], product="messages", warning_flags=["-Wold-style-definition"]
    )
    return [(each.line, each.text) for each in c89.build([source], options=options).messages]


def test_an_old_style_definition_is_pointed_out(tmp_path: Path) -> None:
    text = "int f(int n) { return n; }\nint g(n) int n; { return n; }\n"
    assert advice_on(text, tmp_path) == [(2, "'g' is defined without a prototype")]


def test_the_result_may_point_to_an_old_style_function(tmp_path: Path) -> None:
    assert advice_on("int (*f(void))() { return 0; }\n", tmp_path) == []
