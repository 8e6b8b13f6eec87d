from pathlib import Path

import c89
from c89.contracts import wire
from c89.contracts.cfg import ControlFlow

PLUGIN = "starter"


def loop_depths(body: str, folder: Path) -> list[int]:
    source = folder / "a.c"
    source.write_text(f"void f(int i, int j) {{ {body} }}\n")
    options = c89.Options(plugins=[PLUGIN], emit="cfg", format="json")
    flow = wire.decode(c89.build([source], options=options).printed.splitlines()[0])
    assert isinstance(flow, ControlFlow)
    return sorted(loop.depth for loop in flow.loops)


def test_loops_nest(tmp_path: Path) -> None:
    assert loop_depths("while (i--) while (j--); while (j++);", tmp_path) == [1, 1, 2]


def test_a_cycle_with_two_entries_is_no_loop(tmp_path: Path) -> None:
    assert loop_depths("if (i) goto b; a: i++; b: if (j--) goto a;", tmp_path) == []
