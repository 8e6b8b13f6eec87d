from pathlib import Path

import c89

PLUGIN = "starter"


def expand(text: str, folder: Path, macros: dict[str, str | None]) -> list[bytes]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(
        plugins=[PLUGIN], product="preprocessed", line_markers=False, macros=macros
    )
    return c89.build([source], options=options).printed.split()


def test_the_macro_counts_the_lines(tmp_path: Path) -> None:
    assert expand("one\n__LINE_COUNT__\nthree\n", tmp_path, {}) == [b"one", b"3", b"three"]


def test_the_user_can_undefine_it(tmp_path: Path) -> None:
    assert expand("__LINE_COUNT__\n", tmp_path, {"__LINE_COUNT__": None}) == [b"__LINE_COUNT__"]
