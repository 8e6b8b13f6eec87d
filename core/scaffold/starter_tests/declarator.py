from pathlib import Path

import c89

PLUGIN = "starter"


def advice_on(text: str, folder: Path) -> list[tuple[int, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=[PLUGIN], product="messages", warning_flags=["-Wpadded"])
    return [(each.line, each.text) for each in c89.build([source], options=options).messages]


def test_a_hole_is_pointed_out(tmp_path: Path) -> None:
    text = "struct loose { char tag; long value; };\n"
    assert advice_on(text, tmp_path) == [(1, "a 7-byte hole follows the member 'tag'")]


def test_a_tight_struct_and_a_union_have_none(tmp_path: Path) -> None:
    text = "struct tight { long value; char tag; };\nunion either { char tag; long value; };\n"
    assert advice_on(text, tmp_path) == []
