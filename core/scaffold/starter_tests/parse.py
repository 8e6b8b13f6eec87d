from pathlib import Path

import c89

PLUGIN = "starter"


def advice_on(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=[PLUGIN], product="messages", warning_flags=["-Wunbraced-loop"])
    return [(each.line, each.text) for each in c89.build([source], options=options).messages]


def test_a_body_without_braces_is_pointed_out(tmp_path: Path) -> None:
    text = "void f(int n) {\n while (n) n--;\n do n++; while (n < 9);\n}\n"
    assert advice_on(text, tmp_path) == [
        (2, "the body of this 'while' has no braces"),
        (3, "the body of this 'do' has no braces"),
    ]


def test_braces_are_enough(tmp_path: Path) -> None:
    assert advice_on("void f(int n) { for (; n; n--) { } }\n", tmp_path) == []
