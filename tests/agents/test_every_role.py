"""Each role alone, then all together, through the real client libraries and the scripted server."""

import json

import pytest

from c89.core.agent.definitions import AGENT_ROLES
from tests.agents.studio import WIRES
from tests.support import COMPILING_ROLES, require_sandbox

PROGRAM = """
    #define COUNT 4
    int printf(const char *, ...);
    struct pair { char tag; long total; };
    static int weights[COUNT] = {1, 2, 3, 2 * 2};

    static void add(struct pair *to, int amount) { to->total += amount; } /* in place */

    int main(void) {
        struct pair sum;
        int i;
        sum.total = 0;
        for (i = 0; i < COUNT; i++)
            add(&sum, weights[i]);
        printf("%ld\\n", sum.total);
        return sum.total == 10 ? 42 : 1;
    }
"""


@pytest.fixture(autouse=True)
def _program(studio):
    studio.write("a.c", PROGRAM)


def require_right(studio):
    process = studio.run(studio.folder / "a.out")
    assert (process.stdout, process.returncode) == ("10\n", 42)


@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_each_role_alone_builds_a_program_that_runs(studio, server, role):
    studio.teach(f"--plugins={role}=agent", "a.c")
    for wire in WIRES:
        process = studio.quick(f"--plugins={role}=agent", *studio.model(wire), "a.c")
        require_right(studio)
        assert "handed to" not in process.stderr
        is_proven = role in ("lex", "declarator", "cfg", "regalloc")
        assert process.stderr.count("the result is unproven") == (not is_proven)
        (studio.folder / "a.out").unlink()
    assert {(call.wire, call.role) for call in server.calls} == {(wire, role) for wire in WIRES}


@pytest.mark.slow
@pytest.mark.parametrize("wire", WIRES)
def test_all_together_and_then_again_with_the_server_stopped(studio, server, wire):
    studio.teach("--plugins=agent", "a.c")
    words = ["--plugins=agent", *studio.model(wire), "--shadow", "a.c"]
    process = studio.c89(*words)
    require_right(studio)
    assert "warning" not in process.stderr
    assert "handed to" not in process.stderr
    assert {call.role for call in server.calls} == set(COMPILING_ROLES)
    spent = json.loads(studio.c89("usage", "--json").stdout)["roles"]
    assert [each["role"] for each in spent] == COMPILING_ROLES
    server.stop()
    assert ": 0 calls, 0 tokens" in studio.c89(*words, "-o", "again").stderr
    assert (studio.folder / "again").read_bytes() == (studio.folder / "a.out").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(("plugins", "wire"), [("verify=agent", WIRES[0]), ("agent", WIRES[1])])
def test_as_the_verifier_too_alone_and_with_the_other_fifteen(studio, server, plugins, wire):
    require_sandbox()
    studio.teach("verify", "--plugins=verify=agent", "--write=1", "-j1", "a.c")
    [written] = server.script.values()
    studio.write("written.c", "".join(f"{line}\n" for line in json.loads(written)["lines"]))
    for source in ("a.c", "written.c"):
        studio.teach("--plugins=agent", source, "-lm")
    process = studio.c89("verify", f"--plugins={plugins}", *studio.model(wire), "--write=1", "a.c")
    assert "counted apart: 1 passed, 0 failed\n1 passed, 0 failed" in process.stdout
    assert len({call.role for call in server.calls}) == (16 if plugins == "agent" else 1)


def test_a_budget_is_split_by_the_definitions_shares(studio, server):
    studio.teach("--plugins=lex=agent,cfg=agent", "a.c")
    for role, share in (("lex", 1), ("cfg", 99)):
        studio.edit_definition(role, budget_share=share)
    words = ["--plugins=lex=agent,cfg=agent", "--agent-definition=.", "--budget=500k", "a.c"]
    process = studio.quick(*words, *studio.model(), status=3)
    assert "lex's share of the budget has" in process.stderr
    assert "left of 5,000 tokens" in process.stderr
    assert 0 < sum(call.tokens for call in server.calls) <= 5000


def test_all_sixteen_definitions_can_be_exported_and_loaded(studio):
    studio.quick("agents", "export")
    assert len(list((studio.folder / "agents").iterdir())) == len(AGENT_ROLES) == 16
    words = ["--plugins=agent", "--agent-definition=agents", "--budget=0", "a.c"]
    loaded = studio.events(studio.quick(*words, *studio.model(), status=3))[:16]
    assert [(each.role, each.is_shipped) for each in loaded] == [(r, False) for r in AGENT_ROLES]
