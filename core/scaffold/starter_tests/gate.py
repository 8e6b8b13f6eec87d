from pathlib import Path

import c89

PLUGIN = "starter"


def errors_in(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(
        plugins=[PLUGIN], product="messages", standard="c89", pedantic_errors=True
    )
    try:
        c89.build([source], options=options)
    except c89.CompileError as error:
        return [(message.line, message.text) for message in error.messages]
    return []


def test_an_unknown_directive_is_refused_at_its_own_line(tmp_path: Path) -> None:
    text = "int a\\\nb;\n#improt <stdio.h>\n"
    assert errors_in(text, tmp_path) == [(3, "there is no directive #improt")]


def test_a_line_comment_is_refused_in_strict_c89(tmp_path: Path) -> None:
    assert (2, "C89 has no // comments") in errors_in("int a;\nint b; // two\n", tmp_path)


def test_comments_and_literals_may_hold_anything(tmp_path: Path) -> None:
    assert errors_in('/*\n#improt //\n*/\nchar *text = "\\" //";\n', tmp_path) == []
