import pytest

from c89.contracts import typed
from c89.core.agent import signature, signatures
from c89.core.agent.definitions import load_definition
from tests.agents.roles.services import (
    answering_once,
    objection,
    require_examples_taught,
    require_same_code,
    taught,
)
from tests.support import CORPUS

ROLE = "typecheck"
PRELUDE = "int i, j, *p; unsigned u; char c; double d; struct s { int x, y; } s;\n"
SUM = "Arithmetic(int, +, Load(int, i), Load(int, j))"


def returning(expression, type="int"):
    return f"{PRELUDE}{type} f(void) {{\n    return {expression};\n}}\n"


def shadowed(studio, text, tree):
    return answering_once(studio, ROLE, text, "source", {"tree": tree}, "--shadow").stderr


@pytest.mark.parametrize(
    "name",
    ["tour", "extensions"]
    + [pytest.param(each, marks=pytest.mark.slow) for each in ("calls", "floating", "records")],
)
def test_taught_trees_give_the_defaults_code(studio, name):
    require_same_code(studio, ROLE, CORPUS / f"{name}.c")


def test_positions_are_worked_out_as_the_default_gives_them(studio):
    studio.write("a.c", returning("i\n - p[1]\n * (char)\n s\n .y\n + f(\n)"))
    require_same_code(studio, ROLE, "a.c", "-g")


def test_the_examples_are_what_the_teacher_says(studio):
    require_examples_taught(
        studio,
        ROLE,
        """struct s { int x, y; } *p; int f(int), a[3];
        long g(char n) { p->y++; if (f(a[2])); return n + 1; }
        int h(int n) { short v[] = {1, 'a'}; char *t = "hi"; double d = n * 0.5; int k = 7;
        ~d; return 7; }""",
    )


def test_the_prompts_have_the_contracts_signatures():
    by_name = map(signature, (typed.Variable, typed.CompoundLiteral, typed.StatementExpression))
    written = set(signatures(typed.Expression)) - set(by_name)
    tasks = load_definition(ROLE).content.tasks
    wanted = {
        "expression": written,
        "initializer": {*written, signature(typed.Initializer), signature(typed.InitialValue)},
    }
    for name, task in tasks.items():
        assert [each for each in wanted[name] if each not in " ".join(task.prompt)] == []


def test_a_piece_has_only_what_its_expression_reaches(studio):
    text = """struct far { int z; }; int other;
    struct s { struct far *far; struct s *next; long n; };
    long f(struct s *p) { return p->next->n; }
    long g(int shifts_ids, struct s *p) { return p -> next -> n; }"""
    layout = "Layout([Field(next, pointer(struct s), 8), Field(n, long, 16)], 24, 8)"
    assert [shown for shown, _ in taught(studio, ROLE, text)] == [
        {
            "source": "p->next->n",
            "context": "return",
            "expected": "long",
            "names": {"p": "pointer(struct s)"},
            "tags": {"struct s": layout},
        }
    ]


def test_the_sign_of_char_is_part_of_the_piece(studio):
    taught(studio, ROLE, returning(r"'\377'"))
    pieces = taught(studio, ROLE, returning(r"'\377'"), "-funsigned-char")
    assert [output["tree"] for _, output in pieces] == [
        "IntegerConstant(int, -1)",
        "IntegerConstant(int, 255)",
    ]


@pytest.mark.parametrize(
    ("source", "tree", "rule", "words"),
    [
        ("i + j", "Arithmetic(int, +, i, Load(int, j))", "value-or-object", "Variable of type"),
        ("i + c", "Arithmetic(int, +, Load(int, i), Load(char, c))", "operand-types", "for `c`"),
        ("i + j", "Load(int, i)", "follows-source", "symbol 'j' is lost"),
        ("i", "Load(int, Variable(int, j))", "notation", "there is no symbol 'j'"),
        ("i + j", SUM[:-1], "notation", "expected ',' or ')' in Arithmetic"),
        ("s.y", "Load(int, Member(int, s, 2))", "member-layout", "no field at offset 2"),
        ("({ 1; })", "StatementExpression(int, 99)", "follows-source", "by its name with @"),
    ],
)
def test_a_wrong_tree_goes_back_with_the_node_and_the_rule(studio, source, tree, rule, words):
    answering_once(studio, ROLE, returning(source), '"return"', {"tree": tree})
    assert f"'{rule}'" in objection(studio)
    assert words in objection(studio)


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("int a[] = {1, [5] = 2};", "Initializer(array(1000000000000, int))"),
        ("struct s { int n, a[]; } s = {1};", "Initializer(struct s, flexible_size=1000000000000)"),
        ("struct s { int n, a[]; } s = {1};", "Initializer(struct s, flexible_size=-4)"),
    ],
)
def test_an_object_cannot_be_larger_than_its_items_could_make_it(studio, text, tree):
    answering_once(studio, ROLE, text, "expected", {"tree": tree})
    assert "'initializer-layout'" in objection(studio)


def test_the_model_may_find_an_error_and_say_where(studio):
    errors = [{"code": "invalid-operands", "at": "j*i", "message": "no such product"}]
    changes = {"errors": errors, "tree": ""}
    process = answering_once(studio, ROLE, returning("i + j * i"), "source", changes, status=1)
    assert "a.c:3:18: error: no such product [invalid-operands]" in process.stderr


def test_a_broken_constraint_is_a_warning_and_has_a_tree(studio):
    process = answering_once(studio, ROLE, returning("p"), "source", {}, "--shadow")
    assert "[-Wint-conversion]" in process.stderr
    assert "shadow-difference" not in process.stderr


def test_a_well_formed_wrong_constant_is_caught_by_the_shadow_alone(studio):
    tree = "Arithmetic(int, +, Load(int, i), IntegerConstant(int, 41))"
    said = shadowed(studio, returning("i + 42"), tree)
    assert len(studio.server.calls) == 1
    assert "the constant 41 of type 'int', and the default has the constant 42" in said
    assert "a.c:3:16: note: it is here" in said


@pytest.mark.parametrize(
    ("text", "tree", "words"),
    [
        (returning("0.1", "double"), "FloatConstant(double, 0x1.8p0)", "constant 1.5"),
        (returning("i - j"), "Arithmetic(int, -, Load(int, j), Load(int, i))", "Variable 'j'"),
        (returning("s.y"), "Load(int, Member(int, s, 0))", "Member at offset 0"),
        (returning("(char)i"), "Load(int, i)", "converted to 'char'"),
        (returning("i++"), "Update(int, +, i, IntegerConstant(int, 1), int, 1)", "the old value"),
        (
            returning("i < 1u"),
            "Compare(int, <, Load(int, i), IntegerConstant(int, 1))",
            "of type 'unsigned int'",
        ),
        (
            "int a[] = {5, 0};",
            "Initializer(array(2, int), [InitialValue(4, value=IntegerConstant(int, 5))])",
            "zero at offset 0",
        ),
    ],
)
def test_the_shadow_reports_a_difference_of_meaning(studio, text, tree, words):
    said = shadowed(studio, text, tree)
    assert "shadow-difference" in said
    assert words in said


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        (returning("2 * -3"), "IntegerConstant(int, -6)"),
        (returning("0", "double"), "Convert(double, IntegerConstant(int, 0))"),
        (returning("c", "long"), "Convert(long, Convert(int, Load(char, c)))"),
        (returning("j + i"), SUM),
        (
            returning("p - 1", "int *"),
            "PointerAdd(pointer(int), Load(pointer(int), p), IntegerConstant(long, 1), -4)",
        ),
        (returning("&*p", "int *"), "Load(pointer(int), p)"),
        (
            "void f(int i) { i++; }",
            "Convert(void, Update(int, +, i, IntegerConstant(int, 1), int, 1))",
        ),
        (
            'char t[] = "a";',
            "Initializer(array(2, char), [InitialValue(0, value=IntegerConstant(char, 97))])",
        ),
    ],
)
def test_a_difference_of_form_is_none(studio, text, tree):
    said = shadowed(studio, text, tree)
    assert len(studio.server.calls) == 1
    assert "shadow-difference" not in said
    assert "unproven" not in said


def test_what_the_shadow_cannot_decide_is_unproven(studio):
    tree = "Arithmetic(int, *, Load(int, i), IntegerConstant(int, 1))"
    said = shadowed(studio, returning("i"), tree)
    assert "shadow-difference" not in said
    assert "neither the checkers nor the shadow can" in said
