"""`c89 verify --repair`, through the real command and the scripted server."""

import json

import pytest

from c89.core.agent.store.events import Asked, Shadowed, Tried
from c89.core.verify.repair.suspects import suspects
from tests.agents.scripted import Fail, Say
from tests.agents.studio import WIRES

IRGEN = "--plugins=irgen_agent"
PROGRAM = "int answer(void) { return 42; }\nint main(void) { return answer(); }\n"
RIGHT, WRONG = "return 42", "return 41"


def answer_with(studio, *replies):
    """The first answers for the function `answer`. Returns the calls that ask for it."""
    studio.write("a.c", PROGRAM)
    studio.teach(IRGEN, "a.c")
    asked = []

    def intercept(call):
        if RIGHT not in call.right:
            return None
        asked.append(call)
        reply = replies[len(asked) - 1] if len(asked) <= len(replies) else RIGHT
        return Say(call.right.replace(RIGHT, reply))

    studio.server.intercept = intercept
    return asked


def repair(studio, *words, status):
    process = studio.c89("verify", "--repair", "-j1", "--json=r.json", *words, status=status)
    return process.stdout, json.loads((studio.folder / "r.json").read_text())


@pytest.mark.slow
@pytest.mark.parametrize("wire", WIRES)
def test_a_well_formed_wrong_constant_is_caught_by_the_shadow_and_mended(studio, server, wire):
    asked = answer_with(studio, WRONG)
    flags = (IRGEN, *studio.model(wire))
    warning = "the irgen agent differs from irgen_std: in function 'answer'"
    assert warning in studio.c89(*flags, "--shadow", "a.c").stderr
    assert studio.status_of() == 41
    earlier = len(server.calls)

    text, report = repair(studio, *flags, "a.c", status=0)
    assert server.calls[earlier:] == asked[1:]
    [objection] = asked[1].objections
    assert "it exited with 41, not 42" in objection and "default" not in objection
    assert text.splitlines()[-4:] == [
        "1 passed, 0 failed, 0 skipped (pass rate 100.0%)",
        "MENDED a.c",
        "  asked again for irgen: function 'answer', since it exited with 41, not 42",
        "repair: 1 retry; cases helped 1, needing a person 0, no agent's fault 0",
    ]
    assert (report["repair"]["counts"]["helped"], report["pass_rate"]) == (1, 1)

    server.stop()
    assert "differs" not in studio.c89(*flags, "--shadow", "a.c").stderr
    assert studio.status_of() == 42


@pytest.mark.slow
def test_when_the_tries_run_out_it_needs_a_person_and_the_answer_is_gone(studio):
    """The checker takes the first try, and two cases share the other two."""
    asked = answer_with(studio, "return %7", WRONG, WRONG)
    studio.write("b.c", PROGRAM)
    flags = (IRGEN, *studio.model())
    text, report = repair(studio, *flags, "a.c", "b.c", status=1)
    assert [len(call.objections) for call in asked] == [0, 1, 2]
    assert "NEEDS A PERSON a.c: the tries have run out" in text
    assert (report["repair"]["counts"]["needs-a-person"], report["repair"]["retries"]) == (2, 2)
    studio.quick(*flags, "a.c")
    assert (len(asked), studio.status_of()) == (4, 42)


@pytest.mark.slow
def test_a_pass_that_the_wrong_answer_caused_ends_as_a_failure_that_is_no_agents(studio):
    asked = answer_with(studio, WRONG)
    studio.write("b.c", f"/* verify: exit=41 */\n{PROGRAM}")
    text, report = repair(studio, IRGEN, *studio.model(), "a.c", "b.c", status=1)
    assert [case["verdict"] for case in report["cases"]] == ["pass", "fail"]
    assert "NO AGENT'S FAULT b.c" in text and "no agent's fault 1" in text
    mended, other = report["repair"]["cases"]
    assert (mended["ending"], other["ending"], other["retries"]) == ("helped", "not-an-agent", [])
    assert len(asked) == 2


@pytest.mark.slow
def test_a_repair_that_is_cut_short_still_reports(studio, server):
    answer_with(studio, WRONG)
    scripted = server.intercept
    server.intercept = lambda call: Fail(401) if call.objections else scripted(call)
    text, report = repair(studio, IRGEN, *studio.model(), "a.c", status=3)
    assert "FAIL a.c" in text and "UNFINISHED a.c" in text
    assert report["repair"]["counts"]["unfinished"] == 1


@pytest.mark.parametrize(
    ("flag", "complaint"),
    [("--no-blame", "goes by the blame"), ("--plugin-opt=agent.cache=false", "through the cache")],
)
def test_repair_needs_blame_and_the_cache(studio, flag, complaint):
    words = ("verify", "--repair", "--plugins=lex_agent", *studio.model(), flag, "a.c")
    assert complaint in studio.quick(*words, status=2).stderr


def tried(request, name):
    return Tried(
        role="irgen",
        request=request,
        task="lower",
        subject=f"function '{name}'",
        key=name,
        number=1,
        turns=[],
        answer="",
        verdict="accepted",
    )


def shadowed(request, *differences, is_complete=True):
    return Shadowed(
        role="irgen",
        request=request,
        plugin="",
        differences=list(differences),
        is_complete=is_complete,
    )


@pytest.mark.parametrize(
    ("shadows", "function", "keys"),
    [
        ([], "", ["f", "ff", "g"]),
        ([], "g", ["g"]),
        ([shadowed(1), shadowed(2)], "", ["f", "ff", "g"]),
        ([shadowed(1), shadowed(2, is_complete=False)], "", ["g"]),
        ([shadowed(1, "some data"), shadowed(2, is_complete=False)], "", ["f", "ff"]),
        ([shadowed(1, "function 'f' returns 1"), shadowed(2)], "", ["f"]),
    ],
)
def test_doubt_falls_on_the_fewest_answers(shadows, function, keys):
    asked = Asked(role="irgen", request=2, function="g", subject="")
    events = [tried(1, "f"), tried(1, "ff"), asked, tried(2, "g"), *shadows]
    assert [each.key for each in suspects(events, "irgen", function)] == keys
