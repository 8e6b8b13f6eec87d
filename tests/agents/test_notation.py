import random

import pytest

from c89.contracts import ast, typed, unit
from c89.contracts.base import Dialect
from c89.contracts.breach import Breach
from c89.contracts.floats import FORMATS
from c89.contracts.symbol_table import Symbol
from c89.contracts.types import INT, Field, Layout, PointerType, RecordType, Type
from c89.core.agent import Notation, read_float, read_string, signature, write_float, write_string


@pytest.fixture
def notation():
    symbols = {id: Symbol("x", "object", INT, "none", "automatic", 1, 0) for id in (7, 9)}
    made = Notation(Dialect(), symbols)
    made.symbol_name(7)
    made.write(RecordType(5, False, "s"))
    return made


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        (Type, "const volatile pointer(array(none, unsigned long long))"),
        (Type, "function(struct s, [pointer(function(void)), function(int, []), ...])"),
        (Type, "aligned(16, const long double)"),
        (ast.Expression, 'Assign(<<=, Name("none"), Binary(",", FloatLiteral(1e+3), Name(a)))'),
        (ast.Expression, 'Member(StringLiteral("a\\n\\0001\\"", is_wide), "is_arrow")'),
        (ast.Statement, "Declaration(Specifiers(keywords=[int]), [InitDeclarator(Declarator(a))])"),
        (ast.NamedType, "RecordSpecifier(s, [], pack=2, is_union)"),
        (unit.Statement, "Block([Local(x, int)], [Loop(body=Break(), tests_first), Return()])"),
        (unit.StaticValue, "StaticValue(0, type=float, value=FloatValue(0.1))"),
    ],
)
def test_what_is_read_is_written_the_same(notation, expected, text):
    assert notation.write(notation.read(text, expected)) == text


def test_white_space_names_and_a_last_comma_are_allowed(notation):
    loose = "Convert (\n is_cast, type = unsigned,\n operand=IntegerConstant(int, 0x10),\n)"
    tidy = "Convert(unsigned int, IntegerConstant(int, 16), is_cast)"
    assert notation.write(notation.read(loose, typed.Expression)) == tidy


def test_things_of_one_name_are_told_apart(notation):
    assert notation.write(typed.Variable(RecordType(6, False, "s"), 0, 9)) == (
        "Variable(struct s.2, x.2)"
    )
    node = notation.read("Variable(struct s.2, x.2)", typed.Variable)
    assert (node.symbol, node.type.record) == (9, 6)


def test_tags_are_described_as_far_as_they_reach(notation):
    records = {5: Layout([Field("p", PointerType(RecordType(8, True, "")), 0)], 8, 8)}
    assert notation.describe_tags(records) == {
        "struct s": "Layout([Field(p, pointer(union unnamed), 0)], 8, 8)",
        "union unnamed": "incomplete",
    }


def test_an_answer_refers_to_numbered_nodes(notation):
    name = ast.Name(20, "a")
    assert notation.write(ast.Unary(10, "-", name), numbered=bool) == "Unary#1(-, Name#2(a))"
    node = notation.read("Index#1(#2, Name(b))", ast.Index, 99)
    assert (node.position, node.base, node.index.position) == (10, name, 10)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "expected a value"),
        ("Load(int, Variable(int, x)) x", "expected the end"),
        ("Load(int, Name(x))", "the source of Load(...): expected IntegerConstant or"),
        ("Load(int)", "the source of Load(...): it is missing from Load(type, source)"),
        ("Variable(int, x, 3)", "Variable(...) has no place for 3"),
        ("Variable(int, y)", "the symbol of Variable(...): there is no symbol 'y'"),
        ("Variable(struct t, x)", "there is no type 'struct t'"),
        ("Variable(const array(1, int), x)", "cannot have qualifiers"),
        ("Variable(array(-1, int), x)", "-1 is out of range"),
        ("Variable(aligned(3, int), x)", "3 is no alignment"),
        ("Variable#4(int, x)", "nothing in the input has the number 4"),
        ("Unary(int, ?, #1)", "? is not one of '-' '~' '!'"),
        ("Load(int, #1)", "#1 is no node"),
        ("Call(int, Variable(int, x), 3)", "expected a list"),
        ('StringLiteral(int, "\\q")', "is not an escape"),
        (f"IntegerConstant(int, {'9' * 5000})", "is not an integer"),
        ("FloatConstant(float, one)", "is not a floating number"),
    ],
)
def test_a_breach_names_the_node(notation, text, words):
    with pytest.raises(Breach) as caught:
        notation.read(text, typed.Expression)
    assert words in caught.value.detail


def test_no_name_holds_a_newline(notation):
    with pytest.raises(Breach, match="no name can"):
        notation.read('Name("a\\n.text")', ast.Name)


def test_depth_needs_no_stack(notation):
    text = "Unary(-, " * 3000 + "Name(a)" + ")" * 3000
    assert notation.write(notation.read(text, ast.Expression)) == text


def test_every_byte_survives():
    data = bytes(range(256)) + b"\x001"
    assert read_string(write_string(data)) == data


@pytest.mark.parametrize("size", FORMATS)
def test_floating_values_survive(size):
    layout, chance = FORMATS[size], random.Random(size)
    ratios = [(chance.getrandbits(80), chance.getrandbits(70) + 1) for _ in range(20)]
    edges = [0, 1, layout.sign_bit, layout.infinity, layout.quiet_nan]
    for bits in edges + [layout.from_ratio(*ratio) for ratio in ratios]:
        assert read_float(write_float(bits, size), size) == bits
    assert read_float("1e999999999999", size) == layout.infinity
    assert read_float("-0x1p-999999999999", size) == layout.sign_bit


def test_a_signature_marks_what_may_be_left_out():
    assert signature(unit.Loop) == "Loop(condition?, body, step?, tests_first?)"
    assert signature(typed.Call) == "Call(type, callee, [arguments])"
