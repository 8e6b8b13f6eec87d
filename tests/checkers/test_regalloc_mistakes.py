"""Typical mistakes in an allocator, as its author meets them: through the command.

Each is an edit to examples/spill_everything.py. The numbers of values are the compiler's business,
so a message is held to a pattern, and its excerpt to the names in its first line.
"""

import re

import pytest

from tests.support import TESTS

SPILLER = (TESTS.parent / "examples" / "spill_everything.py").read_text()
INSTRUCTION = r"b\d+, instruction (?P<{}>\d+) \([\w.]+\)"
READER, WRITER = INSTRUCTION.format("reader"), INSTRUCTION.format("writer")

STORE = "void f(int *p, int x) { *p = x; }"
CALL = "int g(void); void f(int *p) { *p = g(); }"


@pytest.fixture
def refused(project):
    def compile_with(source, right, wrong, rule, pattern):
        """The names that `pattern` finds in the first line, and what each mark points at."""
        assert SPILLER.count(right) == 1
        project.write("mine.py", SPILLER.replace(right, wrong))
        project.write("a.c", source)
        said = project.c89("-O1", "-c", "--plugins=regalloc=./mine.py", "a.c", status=3).stderr
        opening = f"c89: error: regalloc plugin 'mine' broke the rule '{rule}' on function 'f': "
        names = re.match(re.escape(opening) + pattern + "\n", said)
        assert names, said
        assert "a.o" not in project.files()
        return names, marks_in(said)

    return compile_with


def marks_in(message):
    """For each mark: the margin of its line, the text that it underlines, and its note."""
    marks = []
    code = ""
    for line in message.splitlines():
        if mark := re.fullmatch(r" +(\^+) ?(.*)", line):
            marks.append((" ".join(code[:7].split()), code[slice(*mark.span(1))], mark[2]))
        else:
            code = line
    return marks


def test_two_live_values_in_one_register(refused):
    names, marks = refused(
        STORE,
        "value, register = operand.value, operand.which",
        "value, register = operand.value, operand.which if operand.is_definition else 0",
        "use",
        READER + r": (?P<lost>v\d+) is read from rax, which holds (?P<other>v\d+), put there by "
        r"a move at b0, before instruction (?P=reader); (?P=lost) is in .*(?P<slot>slot\d+).*",
    )
    lost, other = names["lost"], names["other"]
    assert [note for _, _, note in marks] == [
        f"(1) {lost} is put in {names['slot']}",
        f"(2) {other} is put in rax",
        f"(3) {lost} is read from rax",
    ]
    assert marks[1][1] == f"{other} slot{other[1:]} -> rax"
    assert marks[2][:2] == (f"> {names['reader']}", f"{lost}@rax")


def test_a_value_kept_across_a_call(refused):
    names, marks = refused(
        CALL,
        "loads[register] = Move(value, ~value, register)",
        "argument = block.instructions[0].operands[0]\n"
        "                    source = argument.which if value == argument.value else ~value\n"
        "                    loads[register] = Move(value, source, register)",
        "move-source",
        r"b0, before instruction \d+: (?P<lost>v\d+) is read from rdi, which was clobbered at "
        r"b0, instruction (?P<call>\d+) \(call\w*\); (?P=lost) is in slot\d+",
    )
    assert marks[1] == (names["call"], "clobbers", "(2) rdi is clobbered")
    assert marks[2][0] == ">"
    assert marks[2][1].startswith(f"{names['lost']} rdi -> ")


def test_a_missing_reload(refused):
    names, marks = refused(
        STORE,
        "if loads:",
        "if False:",
        "use",
        READER + r": (?P<lost>v\d+) is read from (?P<register>\w+), which nothing has written; "
        r"(?P=lost) is in .*(?P<slot>slot\d+).*",
    )
    lost, register = names["lost"], names["register"]
    assert marks[0][1].endswith(f"-> {names['slot']}")
    assert marks == [
        ("", marks[0][1], f"(1) {lost} is put in {names['slot']}"),
        (f"> {names['reader']}", f"{lost}@{register}", f"(2) {lost} is read from {register}"),
    ]


def test_a_wrong_class(refused):
    names, marks = refused(
        "void f(double *p) { p[0] = p[1]; }",
        "    function = request.function\n",
        "    function = request.function\n"
        "    for value in function.values:\n"
        "        value.register_class = 0\n",
        "class",
        WRITER + r": (?P<value>v\d+) is in (?P<register>r\w+), of class general, "
        r"but its own class is \w+",
    )
    assert marks == [(f"> {names['writer']}", f"{names['value']}@{names['register']}", "")]


def test_overlapping_slots(refused):
    names, marks = refused(
        CALL,
        '    host.count("slots"',
        "    answer.slots = [Slot(8)]\n"
        "    for edit in answer.edits:\n"
        "        for move in edit.moves:\n"
        "            move.source = max(move.source, ~0)\n"
        "            move.destination = max(move.destination, ~0)\n"
        '    host.count("slots"',
        "move-source",
        r"b0, before instruction \d+: (?P<lost>v\d+) is read from slot0, which holds "
        r"(?P<other>v\d+), put there by a move at b0, before instruction \d+",
    )
    lost, other = names["lost"], names["other"]
    assert marks[0][1:] == (f"{lost} rdi -> slot0", f"(1) {lost} is put in slot0")
    assert marks[1][1:] == (f"{other} rax -> slot0", f"(2) {other} is put in slot0")
    assert marks[2][::2] == (">", f"(3) {lost} is read from slot0")


def test_a_hand_over_is_told_in_one_line(project):
    project.write("mine.py", SPILLER.replace("if loads:", "if False:"))
    project.write("a.c", STORE)
    said = project.c89("-O1", "-c", "--fallback", "--plugins=regalloc=./mine.py", "a.c").stderr
    assert re.fullmatch(r".* broke the rule 'use' .*; handed to 'regalloc_linear'.*\n", said)
