from pathlib import Path

import c89
from c89.contracts import wire
from c89.contracts.link import LinkPlan

PLUGIN = "starter"

PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
static void leave(void) { puts("goodbye"); }
int main(void) { return atexit(leave); }
"""


def test_a_program_finds_the_c_library(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text(PROGRAM)
    assert c89.run([source], options=c89.Options(plugins=[PLUGIN])).stdout == b"goodbye\n"


def test_binding_at_the_start_can_be_turned_off(tmp_path: Path) -> None:
    source = tmp_path / "a.c"
    source.write_text("int main(void) { return 0; }\n")
    for setting in ("yes", "no"):
        given = {f"{PLUGIN}.bind_now": setting}
        options = c89.Options(plugins=[PLUGIN], plugin_options=given, emit="link", format="json")
        plan = wire.decode(c89.build([source], options=options).printed)
        assert isinstance(plan, LinkPlan)
        assert ("now" in plan.arguments) == (setting == "yes")
