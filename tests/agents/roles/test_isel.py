import re

import pytest

from c89.contracts.isel import IselAnswer
from c89.core.agent.shadow.isel import compare
from c89.plugins.isel_agent.reading import FunctionReader
from tests.agents.roles import back_end
from tests.agents.scripted import Say
from tests.support import exchanges

ISEL = "--plugins=isel_agent"
ANSWER = "int main(void) { return 42; }"


@pytest.mark.parametrize("flags", [["-O0", "-g"], ["-O2", "-fPIC"]])
def test_a_taught_selection_runs_as_the_defaults(studio, flags):
    back_end.assert_taught_like_default(studio, ISEL, *flags)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tour", "jumps", "floating", "integers"])
def test_the_corpus_can_be_taught(studio, name):
    back_end.assert_corpus_program_runs(studio, ISEL, name, "-O2")


def test_a_new_string_elsewhere_changes_no_question(studio):
    function = 'char *g(void) { return "g"; }\n'
    for source in (function, 'char *s = "s";\n' + function):
        studio.write("a.c", source)
        studio.teach(ISEL, "-S", "a.c")
    assert len(studio.server.script) == 1


def test_rare_opcodes_are_listed_only_where_they_may_be_needed(studio):
    studio.write("a.c", "double f(double x) { return x / 3; }" + ANSWER)
    studio.teach(ISEL, "-S", "a.c")
    floating, plain = (piece for _, _, piece in sorted(studio.server.script))
    assert "x0 = divsd.rr x1, x2  # divsd {2}, {0}" in floating
    assert "x87" not in floating and "opcodes" not in plain


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("v7 = const32 42", "there is no const32; there are constant32"),
        ("v7 = add32.rr v1", "it defines 1 and takes 2 values"),
        ("v7 = add32.ri v9, 1", "b0, instruction 1: v9 is never defined"),
        ("v7 = constant32 4294967296", "one immediate of 32 bits"),
        ("v7 = zero 42", "it takes no immediate"),
        ("v7 = load64 [$0]", "`$0` is not declared"),
        ("v7:eax = call_plt @memset", "v7 needs a whole register"),
        ("v7:rax = call_plt @system", "`@system` is not declared"),
        ('v7 = load_got @a\n.incbin "secret"', "is not declared"),
        ('v7 = lea64 [@a;.incbin "secret"]', "is not declared"),
        ('.incbin "secret"', "there is no .incbin"),
        ("jump -> b4", "its block has been left already"),
        ("literal0: size 999999999999 bits 1", "no declaration"),
    ],
)
def test_a_wrong_line_goes_back(studio, line, complaint):
    studio.write("a.c", ANSWER)
    studio.teach(ISEL, "-S", "a.c")
    back_end.say_first(studio, {"lines": ["b0:", "entry", line, "return v7:rax"]})
    studio.quick(ISEL, *studio.model(), "-S", "a.c")
    assert complaint in back_end.objection(studio)


def test_the_examples_are_right(studio):
    seven, show = back_end.examples_of("isel", "select")
    data = 'data @.str.4 size 3 align 1 internal read_only {\n0: "hi\\00"\n}'
    function = show["input"].partition("\nlocal:")[0].replace("@.s0", "@.str.4")
    studio.write("a.ir", "\n".join(["ir 1", data, seven["input"], function, ""]))
    answers = {example["input"]: example["output"] for example in (seven, show)}
    studio.server.intercept = lambda call: Say(answers[call.piece])
    studio.quick(ISEL, *studio.model(), "-c", "a.ir")
    studio.write("b.c", "int seven(void), show(int); main() { show(4); return show(3) + seven(); }")
    studio.quick("a.o", "b.c")
    assert back_end.behaviour(studio, "a.out") == (22, b"hi\n")


def test_floating_values_can_be_copied_and_passed_along_critical_edges(studio):
    studio.write("a.c", "double least(double a, double b) { return a < b ? a : b; }")
    studio.write(
        "b.c", "double least(double, double); main() { return least(4, 9) * least(7, 5); }"
    )
    lines = "b0:|v0:xmm0, v1:xmm1 = entry|branch.ordersd.rr(a) v1, v0 -> b1(v0), b1(v1)|"
    lines += "b1(v2):|v3 = copy v2|return v3:xmm0"
    studio.server.intercept = lambda call: Say({"lines": lines.split("|")})
    studio.quick(ISEL, *studio.model(), "-c", "a.c")
    studio.quick("a.o", "b.c")
    assert studio.status_of() == 20


SOURCE = "int g(void), h(void); int f(int n) { return n < 5 ? g() : h(); }"
SELECTION = (
    "literal0: size 8 bits 1|b0:|v0:rdi = entry|branch.cmp32.ri(l) v0, 5 -> b1, b2|"
    "b1:|v1:rax = call_plt @g|return v1:rax|b2:|v2 = load64 [literal0]|return v2:rax"
)


@pytest.mark.parametrize(
    ("changes", "differences", "is_complete"),
    [
        ({"v0": "v8", "b1": "b7", "literal0": "literal3"}, [], True),
        ({"(l) v0, 5 -> b1, b2": "(ge) v0, 5 -> b3, b1|b3:|jump -> b2"}, [], True),
        ({"(l) v0, 5": "(le) v0, 4"}, [], False),
        ({"load64 [literal0]": "constant64 1"}, [], False),
        (
            {"v0, 5": "v0, 6"},
            ["`branch.cmp32.ri 6` where the default has `branch.cmp32.ri 5`"],
            True,
        ),
        ({"@g": "@h", "bits 1": "bits 2"}, ["literal 0x2", "call_plt h"], True),
    ],
)
def test_the_shadow_tells_form_from_meaning(changes, differences, is_complete):
    request, default = exchanges(SOURCE, "isel")[0]
    changed = re.sub("|".join(map(re.escape, changes)), lambda old: changes[old[0]], SELECTION)
    ours, theirs = (
        IselAnswer(FunctionReader(request).read(text.split("|")), default.registers)
        for text in (changed, SELECTION)
    )
    found = compare(request, ours, theirs)
    assert found.is_complete == is_complete
    for part, difference in zip(differences, found.differences, strict=True):
        assert part in difference.text


def test_the_shadow_catches_a_wrong_constant_and_passes_the_teacher(studio):
    studio.write("a.c", back_end.ORDINARY)
    studio.teach(ISEL, "-S", "a.c")
    stderr = studio.quick(ISEL, *studio.model(), "--shadow", "-S", "a.c").stderr
    assert "shadow-difference" not in stderr and "unproven" not in stderr
    studio.write("a.c", ANSWER)
    wrong = {"lines": ["b0:", "entry", "v5 = constant32 41", "return v5:rax"]}
    studio.server.intercept = lambda call: Say(wrong)
    stderr = studio.quick(ISEL, *studio.model(), "--shadow", "-S", "a.c").stderr
    assert "`constant32 41` where the default has `constant32 42`" in stderr
