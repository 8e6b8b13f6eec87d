import subprocess

import pytest

from c89.contracts.emit import EmitAnswer
from c89.core.agent.shadow.emit import compare
from tests.agents.roles import back_end
from tests.agents.scripted import Fail, Say
from tests.support import exchanges

EMIT = "--plugins=emit_agent"
ANSWER = "int main(void) { return 42; }"


def main_with(*lines):
    return {"assembly": [".text", ".globl main", "main:", *lines], "errors": []}


@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_taught_assembly_runs_as_the_defaults(studio, level):
    back_end.assert_taught_like_default(studio, EMIT, level)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["control", "jumps", "floating"])
def test_the_corpus_can_be_taught(studio, name):
    back_end.assert_corpus_program_runs(studio, EMIT, name, "-O2", "-g")


def test_lines_reach_the_line_table(studio):
    studio.write("a.c", "int main(void) {\n\n  return 42;\n}\n")
    studio.teach(EMIT, "-g", "a.c")
    words = ["readelf", "--debug-dump=decodedline", studio.folder / "taught.out"]
    rows = subprocess.run(words, capture_output=True, text=True, check=True).stdout.splitlines()
    assert ["a.c", "3"] in [row.split()[:2] for row in rows]


def test_a_new_string_elsewhere_changes_no_functions_question(studio):
    function = 'char *g(void) { return "g"; }\n'
    for source in (function, 'char *s = "s";\n' + function):
        studio.write("a.c", source)
        studio.teach(EMIT, "-S", "a.c")
    assert [task for _, task, _ in studio.server.script].count("function") == 1


def test_much_data_goes_in_several_pieces(studio):
    strings = ", ".join(f'"{number:040}"' for number in range(40))
    studio.write("a.c", f"char *s[] = {{{strings}}}; int main(void) {{ return s[39][39]; }}")
    studio.teach(EMIT, "a.c")
    assert [task for _, task, _ in studio.server.script].count("data") > 2
    assert back_end.behaviour(studio, "taught.out")[0] == ord("9")


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        (['.incbin "secret"', "ret"], "line 4: .incbin is not allowed"),
        (['# 1 "a.c"; .include "secret"', "ret"], "line 4: this comment looks like a line marker"),
        (['nop\n.include "secret"', "ret"], ".include is not allowed"),
        (["movl $42, %ebx", "ret"], "line 4: %rbx has not been saved"),
        (["jmp .L7", "ret"], "line 4: .L7 is not defined"),
        (["done:", "ret"], "done is a label of your own"),
        (["movl $42, %rax", "ret"], "the assembler says: line 4: "),
    ],
)
def test_wrong_assembly_goes_back(studio, lines, complaint):
    studio.write("a.c", ANSWER)
    studio.write("secret", '.error "swordfish"\n')
    studio.teach(EMIT, "a.c")
    back_end.say_first(studio, main_with(*lines))
    process = studio.quick(EMIT, *studio.model(), "a.c")
    assert complaint in back_end.objection(studio)
    assert "swordfish" not in back_end.objection(studio) + process.stderr
    assert studio.status_of() == 42


def test_a_frame_that_is_too_large_is_the_programs_fault_and_a_small_one_is_not(studio):
    studio.write("a.c", "void g(char *); void f(void) { char a[2140000000]; g(a); }")
    studio.teach(EMIT, "-S", "a.c", status=1)
    assert (
        "total size of local" in studio.quick(EMIT, *studio.model(), "-S", "a.c", status=1).stderr
    )
    studio.write("a.c", ANSWER)
    error = {"code": "frame-too-large", "message": "it is"}
    studio.server.intercept = lambda call: Say({"assembly": [], "errors": [error]})
    assert "is not at fault" in studio.quick(EMIT, *studio.model(), "-S", "a.c", status=3).stderr


def test_the_defaults_parts_link_with_the_models(studio):
    studio.write("a.c", back_end.ORDINARY)
    studio.teach(EMIT, "a.c")
    studio.server.intercept = lambda call: Fail(400) if call.task == "data" else None
    assert "handed to" in studio.quick(EMIT, *studio.model(), "--fallback", "a.c").stderr
    assert back_end.behaviour(studio, "a.out") == back_end.behaviour(studio, "taught.out")


def test_the_examples_are_right(studio):
    functions, data = (back_end.examples_of("emit", task) for task in ("function", "data"))
    studio.write("a.c", "int seven(void) { return 7; } int count = 5;")
    answers = {example["input"]: example["output"] for example in functions + data}
    studio.server.intercept = lambda call: Say(answers[call.piece])
    studio.quick(EMIT, *studio.model(), "-c", "a.c")
    studio.write("b.c", 'int seen[10]; const char *const names[3] = {0, "hi"};')
    studio.quick(EMIT, *studio.model(), "-c", "b.c")
    assert len(studio.server.calls) == 3
    # The longer function is held to what it should do.
    studio.write("show.s", "\n".join([*functions[1]["output"]["assembly"], SHOW_TAIL]))
    studio.write("c.c", "int show(int); int main(void) { show(3); show(4); return show(5); }")
    studio.quick("c.c", "show.s")
    assert back_end.behaviour(studio, "a.out") == (5, b"hi\nhi\n")


SHOW_TAIL = '.globl show\n.data\n.LS0: .string "hi"\n.section .note.GNU-stack,"",@progbits\n'
LOOP = "int g(int), h(int); int f(int n) { int s = -1; while (n < 9) s += g(n++); return s; }"


@pytest.mark.parametrize(
    ("changes", "differences", "is_complete"),
    [
        ({".LBf.": ".Lother", ", ": " ,\t", "ret": "retq # done", "$9": "$0x9"}, [], True),
        ({"$-1": "$0xffffffff", "@PLT": "", ".cfi": "# "}, [], True),
        ({"-16(%rbp)": "-4(%rbp)", "$16": "$32"}, [], False),
        ({"%edx": "%esi", "%rdx": "%rsi", "\tret": "\tnop\n\tret"}, [], False),
        ({"$9": "$8"}, ["cmpl $8"], True),
        ({"g@PLT": "h@PLT"}, ["`call h@PLT` where the default has `call g@PLT`"], True),
    ],
)
def test_the_shadow_tells_form_from_meaning(changes, differences, is_complete):
    request, default = exchanges(LOOP, "emit")[0]
    text = default.assembly
    for old, new in changes.items():
        text = text.replace(old, new)
    assert text != default.assembly
    found = compare(request, EmitAnswer(text), default)
    assert found.is_complete == is_complete
    for part, difference in zip(differences, found.differences, strict=True):
        assert part in difference.text


def test_the_shadow_catches_a_wrong_constant_and_passes_the_teacher(studio):
    studio.write("a.c", back_end.ORDINARY)
    studio.teach(EMIT, "-S", "a.c")
    stderr = studio.quick(EMIT, *studio.model(), "--shadow", "-S", "a.c").stderr
    assert "shadow-difference" not in stderr and "unproven" not in stderr
    studio.write("a.c", ANSWER)
    wrong = main_with("push %rbp", "movq %rsp,%rbp", "movl $41,%eax", "leave", "ret")
    studio.server.intercept = lambda call: Say(wrong)
    stderr = studio.quick(EMIT, *studio.model(), "--shadow", "-S", "a.c").stderr
    assert "`movl $41,%eax` where the default has `movl $42, %eax`" in stderr
