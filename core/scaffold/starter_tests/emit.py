from pathlib import Path

import c89

PLUGIN = "starter"


def test_each_function_has_a_heading(tmp_path: Path) -> None:
    source, output = tmp_path / "a.c", tmp_path / "a.s"
    source.write_text("int one(void) { return 1; }\nvoid nothing(void) { }\nint data = 2;\n")
    c89.build([source], output, c89.Options(plugins=[PLUGIN], level=1, product="assembly"))
    assert [line for line in output.read_text().splitlines() if line.startswith("# ")] == [
        "# one: slots: 0, registers: rax",
        "# nothing: slots: 0, registers: none",
    ]
