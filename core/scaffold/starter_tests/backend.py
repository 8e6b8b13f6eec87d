import subprocess
from pathlib import Path

import c89

PLUGIN = "starter"


def test_the_program_runs_and_is_signed(tmp_path: Path) -> None:
    source, program = tmp_path / "a.c", tmp_path / "a.out"
    source.write_text("int six = 6;\nint main(void) { return six * 7; }\n")
    c89.build([source], program, c89.Options(plugins=[PLUGIN], level=1))
    assert subprocess.call([program]) == 42
    assert b"made by a c89 backend plugin at -O1" in program.read_bytes()
