"""What the default normalizer makes of attributes, `__extension__` and `#pragma pack`."""

import pytest

from c89.contracts.text.normalize import render
from tests.syntax import Reading


@pytest.mark.parametrize(
    ("source", "form"),
    [
        ("__const __signed__ *__restrict a;", "(const signed) (a (pointer restrict))"),
        ("__typeof(1) a;", "((typeof 1)) a"),
        ("int a[const static 2];", "(int) (a (array const static 2))"),
        ("int a = { .b[1] = 2 };", "(int) (= a (braces (at .b (index 1) 2)))"),
        ("int a = (int){ 1 };", "(int) (= a (literal (type (int) _) (braces 1)))"),
        ("int a = ({ __alignof__ b; });", "(int) (= a (value-of (block (alignof b))))"),
        ("@((, __x__(1), const,)) int a;", "(int (attribute x 1) (attribute const)) a"),
        ("int a, @((x)) b @((y));", "(int) a (b (attribute x) (attribute y))"),
        ("int (@((x)) *@((y)) a);", "(int) (a (pointer) (inner (attribute x) (attribute y)))"),
        ("enum @((x)) { a } @((y));", "((enum _ (attribute x) (attribute y) a))"),
        ("enum { a } const @((x));", "(const (enum _ a) (attribute x))"),
        ("enum e @((x)) a;", "((enum e) (attribute x)) a"),
        (
            "union { int :1 @((x)); };",
            "((union _ (members (declare (int) (: (_ (attribute x)) 1)))))",
        ),
    ],
)
def test_form(source, form):
    reading = Reading(source.replace("@", " __attribute__"))
    assert render(*reading.normalize()) == f"(declare {form})\n"


def test_a_label_knows_that_it_may_be_unused():
    source = "f() { a: @((cold)); b: @((unused)); c: @((__unused__)) }"
    [function] = Reading(source.replace("@", "__attribute__")).normalize()[1].unit.items
    assert [label.may_be_unused for label in function.body.items] == [False, True, True]


def test_an_assignment_knows_its_parentheses():
    [function] = Reading("f() { a = 1; (a = 1); }").normalize()[1].unit.items
    assert [item.expression.is_parenthesized for item in function.body.items] == [False, True]


@pytest.mark.parametrize(
    ("source", "place"),
    [
        ("f() { a: @ ; }", "a label"),
        ("f() { a: @ }", "a label"),
        ("enum { a @ = 1 };", "an enumerator"),
        ("f() { case 1: @; }", "a statement"),
    ],
)
def test_where_the_ast_keeps_no_attribute_only_a_hint_is_dropped(source, place):
    reading = Reading(source.replace("@", "__attribute__((unused, aligned(8)))"))
    reading.normalize()
    errors = [message for kind, message in reading.findings() if kind == "error"]
    assert errors == [f"the attribute 'aligned' is not supported on {place}"]


def test_extension_excuses_its_operand_and_no_more():
    source = (
        "__extension__ int a[] = { [0] = __extension__ 1LL };"
        "int (*b[__extension__ 2LL])[__extension__ 3LL + 4LL];"
        "struct s { __extension__ enum { C, } c; };"
    )
    reading = Reading(source)
    spans = reading.normalize()[1].excused
    assert [found.position for found in reading.host.diagnostics] == [source.index("4LL")]
    assert [source[span.first : span.last + 1] for span in spans] == [
        "__extension__ int a[] = { [0] = __extension__ 1LL };",
        "__extension__ 2",
        "__extension__ 3",
        "__extension__ enum { C, } c;",
    ]


def packed(operands):
    """The limit after these pragmas, and the warnings."""
    pragmas = "".join(f"#pragma pack{operand}\n" for operand in operands.split())
    reading = Reading(f"{pragmas}struct s {{ int a; }};")
    [declaration] = reading.normalize()[1].unit.items
    warnings = [message for kind, message in reading.findings() if kind == "warning"]
    return declaration.specifiers.named[0].pack, warnings


@pytest.mark.parametrize(
    ("operands", "limit"),
    [
        ("(0x10)", 16),
        ("(2) ()", 0),
        ("(2) (0)", 0),
        ("(2) (push)", 2),
        ("(2) (push,4) (8) (pop)", 2),
        ("(push,1,a)", 1),
        ("(2) (push,a,4) (push,b,8) (push,1) (pop,b)", 4),
        ("(2) (push,a) (push,b,8) (pop,a)", 2),
    ],
)
def test_pack(operands, limit):
    assert packed(operands) == (limit, [])


@pytest.mark.parametrize(
    ("operands", "limit", "warning"),
    [
        ("(2) (3)", 2, "alignment must be a small power of two, not 3"),
        ("(2) (N)", 2, "unknown action 'N' for '#pragma pack' - ignored"),
        ("(2) [1]", 2, "missing '(' after '#pragma pack' - ignored"),
        ("(2) (1", 2, "malformed '#pragma pack' - ignored"),
        ("(2) (1.0)", 2, "malformed '#pragma pack' - ignored"),
        ("(2) (push,1,4)", 2, "malformed '#pragma pack(push[, id][, <n>])' - ignored"),
        ("(2) (push,)", 2, "malformed '#pragma pack(push[, id][, <n>])' - ignored"),
        ("(push,2) (pop,1)", 2, "malformed '#pragma pack(pop[, id])' - ignored"),
        ("(2) (pop)", 2, "'#pragma pack (pop)' encountered without matching"),
        ("(2) (push,a,4) (pop,b)", 2, "'#pragma pack(pop, b)' encountered without matching"),
        ("(2);", 2, "junk at end of '#pragma pack'"),
    ],
)
def test_faulty_pack(operands, limit, warning):
    given, [message] = packed(operands)
    assert (given, message[: len(warning)]) == (limit, warning)
