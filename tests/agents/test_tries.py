"""Wrong answers go back to the model, and after three the role fails."""

import json

import pytest

from tests.agents.scripted import Say
from tests.agents.studio import WIRES

LEX = "--plugins=lex_agent"
PROGRAM = "int main(void) { return 42; }"
WRONG = Say({"tokens": "int main ( void ) { return 4 2 ; }".split()})


@pytest.fixture(autouse=True)
def _program(studio):
    studio.write("a.c", PROGRAM)
    studio.teach(LEX, "a.c")


@pytest.mark.slow
@pytest.mark.parametrize("wire", WIRES)
def test_a_wrong_answer_is_corrected_on_retry(studio, server, wire):
    server.intercept = lambda call: None if call.objections else WRONG
    studio.c89(LEX, *studio.model(wire), "a.c")
    assert studio.status_of() == 42
    first, second = server.calls
    assert (first.wire, first.piece) == (wire, PROGRAM)
    [objection] = second.objections
    assert "the rule 'maximal-munch' (No token could have" in objection
    assert "'4' at 24 should go on into '2;'" in objection


@pytest.mark.slow
@pytest.mark.parametrize("wire", WIRES)
def test_three_wrong_answers_give_no_output_file(studio, server, wire):
    server.intercept = lambda call: WRONG
    process = studio.c89(LEX, *studio.model(wire), "a.c", status=3)
    assert len(server.calls) == 3
    assert "a.out" not in studio.files()
    assert process.stderr.splitlines()[-1] == (
        f"c89: error: lex plugin 'lex_agent' failed: the line `{PROGRAM}`: no right answer in 3 "
        "tries; the last broke the rule 'maximal-munch': '4' at 24 should go on into '2;' "
        "[agent-gave-up]"
    )


def test_the_code_of_a_failure_is_in_the_json_diagnostics(studio, server):
    server.intercept = lambda call: WRONG
    process = studio.quick(LEX, *studio.model(), "-fdiagnostics-format=json", "a.c", status=3)
    assert "agent-gave-up" in json.dumps(json.loads(process.stderr)[-1]).split('"')


def test_a_later_compile_gets_new_tries(studio, server):
    server.intercept = lambda call: WRONG if len(server.calls) <= 3 else None
    studio.quick(LEX, *studio.model(), "a.c", status=3)
    studio.quick(LEX, *studio.model(), "a.c")
    assert [len(call.objections) for call in server.calls] == [0, 1, 2, 0]


def test_under_fallback_the_default_takes_over(studio, server):
    server.intercept = lambda call: WRONG
    process = studio.quick(LEX, *studio.model(), "--fallback", "a.c")
    assert "[agent-gave-up]; handed to 'lex_lark'" in process.stderr
    assert studio.status_of() == 42


@pytest.mark.parametrize(
    ("answer", "objection"),
    [
        ("Certainly! Here are the tokens.", "'json': the answer is not JSON"),
        ("", "'json'"),
        ('{"tokens": ["\\ud800"]}', "'json'"),
        ("[" * 100_000, "'json'"),
        ({"tokens": ["int", 4]}, "'schema': at $.tokens[1]: 4 is not of type 'string'"),
        (["int"], "'schema'"),
        ({"tokens": [], "run": "rm"}, "'schema'"),
    ],
    ids=["prose", "nothing", "surrogate", "deep", "type", "root", "extra"],
)
def test_the_schema_comes_before_the_checker(studio, server, answer, objection):
    server.intercept = lambda call: None if call.objections else Say(answer)
    studio.quick(LEX, *studio.model(), "a.c")
    assert objection in server.calls[1].objections[0]


def test_an_answer_may_stand_in_a_fence(studio, server):
    server.intercept = lambda call: Say(f"Here:\n```json\n{call.right}\n```\n")
    studio.quick(LEX, *studio.model(), "a.c")
    assert len(server.calls) == 1


def test_a_models_words_cannot_drive_the_terminal(studio, server):
    server.intercept = lambda call: Say({"tokens": ["\x1b[2J"]})
    process = studio.quick(LEX, *studio.model(), "a.c", status=3)
    assert "\x1b" not in process.stderr + studio.quick("trace", "last").stdout
