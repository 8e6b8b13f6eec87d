import pytest

from c89.contracts.cfg import CfgRequest
from c89.contracts.checkers.regalloc import check
from c89.contracts.regalloc import RegallocRequest
from c89.plugins.isel_agent.reading import FunctionReader
from c89.plugins.regalloc_agent.question import describe
from c89.plugins.regalloc_agent.reading import read_allocation
from tests.agents.roles import back_end
from tests.agents.scripted import Say
from tests.support import DEFAULT, TARGET, exchanges, new_host

REGALLOC = "--plugins=regalloc_agent"
ANSWER = "int main(void) { return 42; }"


@pytest.mark.parametrize("flags", [["-O0"], ["-O2", "--registers=4"]])
def test_a_taught_allocation_runs_as_the_defaults(studio, flags):
    back_end.assert_taught_like_default(studio, REGALLOC, *flags)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["pressure", "jumps", "floating"])
def test_the_corpus_can_be_taught(studio, name):
    back_end.assert_corpus_program_runs(studio, REGALLOC, name, "-O2")


def test_functions_that_differ_in_names_and_constants_are_one_question(studio):
    studio.write("a.c", "int f(void) { return 1; }\n" + ANSWER)
    studio.teach(REGALLOC, "a.c")
    assert len(studio.server.script) == 1


def test_the_models_choice_stands_and_a_missing_move_is_explained(studio):
    studio.write("a.c", ANSWER)
    wrong = {"homes": ["v0@r9"], "exceptions": [], "moves": []}
    right = {**wrong, "moves": ["b0.2 v0 r9 -> slot0", "b0.2 v0 slot0 -> rax"]}
    studio.server.intercept = lambda call: Say(right if call.objections else wrong)
    process = studio.quick(REGALLOC, *studio.model(), "--shadow", "-S", "-o", "-", "a.c")
    assert "movl $42, %r9d" in process.stdout
    assert "shadow-difference" not in process.stderr and "unproven" not in process.stderr
    said = back_end.objection(studio)
    assert "rule 'use'" in said and "b0, instruction 2 (return): v0 is read from rax" in said
    assert "v0 is in r9" in said


@pytest.mark.parametrize(
    ("field", "text", "complaint"),
    [
        ("homes", "v0@eax", "`eax`, which is no register or slot"),
        ("homes", "v7@rax", "there is no value v7"),
        ("homes", "v0@slot999999999", "number the slots from 0"),
        ("homes", "v0@rsp", "may not be allocated"),
        ("homes", "v0@frame3", "does not exist"),
        ("homes", "v0@none", "v0 is read from rax"),
        ("homes", "rax", "does not have the form"),
        ("exceptions", "b0.9 v0@rax", "no such instruction"),
        ("exceptions", "b0.0 v0@rax", "has no operand v0"),
        ("moves", "b0->b5 v0 rax -> rdx", "no such edge"),
    ],
)
def test_a_senseless_answer_goes_back(studio, field, text, complaint):
    studio.write("a.c", ANSWER)
    studio.teach(REGALLOC, "-S", "a.c")
    back_end.say_first(studio, {"homes": ["v0@rax"], "exceptions": [], "moves": [], field: [text]})
    studio.quick(REGALLOC, *studio.model(), "-S", "a.c")
    assert complaint in back_end.objection(studio)


EXAMPLES = [
    "b0:|entry|v0 = constant32 1|return v0:rax",
    "b0:|v0:rdi, v1:rsi = entry|v2 = sub32.rr v0, v1|return v2:rax",
    "b0:|v0:rdi = entry|v1:rax = call_plt @memset, v0:rdi|v2 = imul32.rr v1, v0|return v2:rax",
    "b0:|v0:rdi = entry|jump -> b1(v0)|b1(v1):|branch.cmp32.ri(g) v1, 9 -> b2, b3|"
    "b2:|v2 = sar32.ri v1, 1|jump -> b1(v2)|b3:|return v1:rax",
]


def test_the_examples_are_right():
    selection, selected = exchanges(ANSWER, "isel")[0]
    for lines, example in zip(EXAMPLES, back_end.examples_of("regalloc", "allocate"), strict=True):
        function = FunctionReader(selection).read(lines.split("|"))
        targets = [block.successors for block in function.blocks]
        flow = new_host().call(CfgRequest(TARGET, DEFAULT, function.name, targets))
        request = RegallocRequest(TARGET, DEFAULT, function, selected.registers, flow, [])
        assert describe(request) == example["input"]
        check(request, read_allocation(request, example["output"]))
