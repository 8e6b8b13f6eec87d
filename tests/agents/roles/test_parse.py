import json

import pytest

from c89.core.agent.definitions import load_definition
from tests.agents.grammar_lines import grammar_lines
from tests.agents.scripted import Say
from tests.support import TESTS

PARSE = "--plugins=parse_agent"
TASKS = load_definition("parse").content.tasks
AWKWARD = r"""
typedef int T, *P, (*F)(T);
__extension__ typedef struct __attribute__((packed)) S { T T; char c : 3; } U;
enum E { A, B } e = A, table[] = { A, B };
struct S make(void) { U u; u.T = ')'; return u; }
int (*old(a, b))[2] T a; struct S *b; { return 0; }
implicit(a) char a; { T * p; { int T; T * a; } return sizeof "(\" ;\t" L"é"; }
typeof(e) same __attribute__((unused)); struct S s = (struct S) { 1 };;
#pragma pack(1)
int later; typedef int L; L l;
"""


def assert_taught_as_default(studio, *words):
    studio.teach(PARSE, "--emit=parse", *words)
    assert (studio.folder / "taught.out").read_text() == studio.quick("--emit=parse", *words).stdout


def test_taught_trees_are_the_defaults(studio):
    studio.write("a.c", AWKWARD)
    assert_taught_as_default(studio, "a.c")
    assert len(studio.server.script) == 12
    studio.write("b.c", "int inline; _Bool restrict;")
    assert_taught_as_default(studio, "-std=c89", "b.c")
    assert_taught_as_default(studio, TESTS.parent / "examples" / "primes.c")


@pytest.mark.parametrize("task", TASKS)
def test_the_prompt_has_the_grammar(task):
    lines = grammar_lines(is_extended=task == "extended")
    assert TASKS[task].prompt[-len(lines) :] == lines


@pytest.mark.parametrize("task", TASKS)
def test_the_examples_are_what_the_default_says(studio, task):
    for example in TASKS[task].examples:
        typedefs = "".join(f"typedef int {name};" for name in example.input["typedefs"])
        studio.write("a.c", typedefs + example.input["source"])
        studio.teach(PARSE, "--emit=parse", "a.c", status=len(example.output["errors"]))
        taught = {piece: answer for (_, _, piece), answer in studio.server.script.items()}
        assert json.loads(taught[json.dumps(example.input)])["tree"] == example.output["tree"]


def test_only_what_mentions_a_typedef_waits_for_it(studio):
    studio.write("a.c", "typedef int T; T n = 42; int other; int main(void) { return n; }")
    studio.teach(PARSE, "a.c")
    process = studio.quick(PARSE, *studio.model(), "--shadow", "a.c")
    assert studio.status_of() == 42
    assert "differs" not in process.stderr
    assert json.loads(studio.server.calls[-1].piece) == {"source": "T n = 42 ;", "typedefs": ["T"]}


@pytest.mark.parametrize(
    ("value", "rule", "words"),
    [
        ("(multiplicative (additive 1 + 2) * 3)", "precedence", "multiplicative at `1 + 2 * 3 ;`"),
        ("(sum 1 + (multiplicative 2 * 3))", "vocabulary", "sum at `1 + 2"),
        ("(additive 1 + 2 * 3)", "shape", "additive at `1 + 2"),
        ("(additive 1 + (multiplicative 2 * 4))", "leaves", "`4`, but the source has `3 ;`"),
        ("(additive 1 + (multiplicative 2 * 3)", "shape", "the declaration is never closed"),
        ("(additive 1 + (multiplicative 2 * 3)))))", "shape", "closes no branch"),
    ],
)
def test_a_wrong_tree_goes_back_with_the_node_and_the_rule(studio, value, rule, words):
    studio.write("a.c", "int n = 1 + 2 * 3;")
    studio.teach(PARSE, "-S", "a.c")
    tree = f"(declaration (specifiers int) (init_declarator n = {value}) ;)"
    studio.server.intercept = lambda call: Say({"tree": tree, "errors": []})
    process = studio.quick(PARSE, *studio.model(), "-S", "a.c", status=3)
    assert f"the last broke the rule '{rule}'" in process.stderr
    assert words in process.stderr


def test_a_name_that_is_no_typedef_is_refused_as_one(studio):
    studio.write("a.c", "a(b);")
    tree = "(declaration (specifiers a) (nested_declarator '(' b ')') ;)"
    studio.server.intercept = lambda call: Say({"tree": tree, "errors": []})
    process = studio.quick(PARSE, *studio.model(), "-S", "a.c", status=3)
    assert "'a' stands among specifiers, but is no typedef name" in process.stderr


def test_a_syntax_error_is_reported_where_the_model_points(studio):
    studio.write("a.c", "int a;\nint n = 1 + * / 2;")
    studio.teach(PARSE, "-S", "a.c", status=1)
    assert "a.c:2:15: error: " in studio.quick(PARSE, *studio.model(), "-S", "a.c", status=1).stderr


def test_the_shadow_finds_a_hidden_typedef_taken_for_a_type(studio):
    studio.write("a.c", "typedef int T;\nvoid f(int T, int a) { { T * a; } }")
    studio.teach(PARSE, "--emit=parse", "a.c")
    right = "(expression_statement (multiplicative T * a) ;)"
    wrong = "(declaration (specifiers T) (pointer_declarator * a) ;)"
    script = studio.server.script
    script.update({key: answer.replace(right, wrong) for key, answer in script.items()})
    process = studio.quick(PARSE, *studio.model(), "--shadow", "--emit=parse", "a.c")
    assert "it reads `T * a ;` as declaration [specifiers pointer_declarator ;]" in process.stderr


def test_a_pragma_that_changes_byte_order_is_left_to_the_default(studio):
    studio.write("a.c", "#pragma scalar_storage_order big-endian\nint n;")
    process = studio.quick(PARSE, *studio.model(), "-S", "a.c", status=1)
    assert "'#pragma scalar_storage_order' is not supported" in process.stderr
    assert not studio.server.calls
