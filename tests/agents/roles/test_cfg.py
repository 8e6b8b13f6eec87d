import json

import pytest

from c89.contracts.breach import Breach
from c89.contracts.cfg import CfgRequest
from c89.plugins.cfg_agent.graph import analyse
from tests.agents.roles.answering import Answering, examples_of
from tests.agents.scripted import Say
from tests.support import DEFAULT, TARGET, TESTS

CFG = "--plugins=cfg_agent"
# A loop round a diamond, and round a loop of one block.
GRAPH = [[1], [2, 3], [4], [4], [4, 5], [1, 6], []]
OUTER, INNER = {"header": 1, "blocks": [1, 2, 3, 4, 5]}, {"header": 4, "blocks": [4]}
RIGHT = {"order": [*range(7)], "dominators": [-1, 0, 1, 1, 1, 4, 5], "loops": [INNER, OUTER]}


def analysed(targets, output):
    return analyse(CfgRequest(TARGET, DEFAULT, "f", targets), Answering(output))


def test_taught_answers_give_the_defaults_code(studio):
    source = TESTS.parent / "examples" / "primes.c"
    studio.teach(CFG, "-O1", "-S", source)
    default = studio.quick("-O1", "-S", "-o", "-", source).stdout
    assert (studio.folder / "taught.out").read_text() == default


def test_the_examples_are_right():
    for example in examples_of("cfg"):
        targets = [json.loads(line.partition("->")[2]) for line in example.input.splitlines()]
        assert analysed(targets, example.output).order == example.output["order"]


def test_nesting_follows_from_the_blocks():
    flow = analysed(GRAPH, RIGHT)
    assert [flow.depth(block) for block in range(7)] == [0, 1, 1, 1, 2, 1, 0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"order": [0, 1, 2, 4, 3, 5, 6]}, "order: block 3 must come before block 4"),
        ({"order": [0, 1, 2, 3, 4, 5, 99]}, "order: it must list each block once"),
        ({"dominators": [-1, 0, 1, 1, 2, 4, 5]}, "dominators: block 4 has 2"),
        ({"loops": [OUTER]}, "loop-headers"),
        ({"loops": [OUTER, {"header": 4, "blocks": [4, 5]}]}, "block 5 .* 1 has header 4"),
        ({"loops": [OUTER, {"header": 4, "blocks": [4, 6]}]}, "loop-nesting: .* block 6"),
        ({"loops": [{"header": -1, "blocks": [-1]}]}, "only blocks 0 to 6"),
    ],
)
def test_a_wrong_answer_is_refused(change, words):
    with pytest.raises(Breach, match=words):
        analysed(GRAPH, RIGHT | change)


def test_functions_of_one_shape_share_an_answer_that_was_corrected(studio):
    studio.write("a.c", "int f(void) { return 42; } int main(void) { return f(); }")
    studio.teach(CFG, "a.c")
    wrong = {"order": [0], "dominators": [0], "loops": []}
    studio.server.intercept = lambda call: None if call.objections else Say(wrong)
    studio.quick(CFG, *studio.model(), "a.c")
    assert studio.status_of() == 42
    assert {call.piece for call in studio.server.calls} == {"0 -> []"}
    assert "'dominators'" in studio.server.calls[-1].objections[0]
