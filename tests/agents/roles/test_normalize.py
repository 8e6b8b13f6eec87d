import json
import re

import pytest

from c89.contracts import ast
from c89.core.agent import signatures
from c89.core.agent.definitions import load_definition
from tests.agents.scripted import Say
from tests.support import TESTS

NORMALIZE = "--plugins=normalize_agent"
TASKS = load_definition("normalize").content.tasks
AWKWARD = r"""
#define A(n) __attribute__((aligned(n)))
typedef int T;;
#pragma pack(push, 2)
A(32) struct A(4) S { T a A(8), : 2, b : 3 A(4); struct { long m[4]; } in[2];
#pragma pack(1)
} A(16) s = { .a = 1, 2 }, A(64) * A(8) p A(16);
#pragma pack(pop)
union U { char c; long l; };
enum E { X __attribute__((unused)), Y = X + 1, };
int (*pick(int n, T (*)[3], void (*f)(T, ...)))(char c) { return 0; }
old(a, b) char *b; {
  __extension__ long long wide = 0x1fULL + L'é' + '\377' + sizeof L"a" "b\n";
  for (int i = 0; i < 2; ++i, a--) switch (a) { case 1: default: ; }
  do a = (a += 1) ? (T) 1.5f : -b[a] * (old)(2, "é\0"); while (p->a);
  a = __builtin_offsetof(struct S, in[a + 1].m[s.a]) + ({ goto out; 1; });
  again: __attribute__((unused)) out: int late; if (a) return late; else return 0;
  end:
}
"""


def assert_taught_as_default(studio, *words):
    studio.teach(NORMALIZE, *words)
    taught = (studio.folder / "taught.out").read_text()
    studio.quick(*words, "-o", "default.out")
    assert taught == (studio.folder / "default.out").read_text()


def say(studio, text, errors=()):
    studio.server.intercept = lambda call: Say({"ast": text, "errors": errors})


def replace_in_script(studio, right, wrong):
    script = studio.server.script
    assert any(right in answer for answer in script.values())
    script.update({key: answer.replace(right, wrong) for key, answer in script.items()})


def test_taught_nodes_and_their_lines_are_the_defaults(studio):
    studio.write("a.c", AWKWARD)
    assert_taught_as_default(studio, "--emit=normalize", "a.c")
    assert_taught_as_default(studio, "-S", "-g", TESTS.parent / "examples" / "primes.c")


def test_the_prompts_have_the_contracts_nodes():
    nodes = {each for each in signatures(ast.Syntax) if not each.startswith("TranslationUnit")}
    listed = {
        name: set(re.findall(r"\w+\(.*?\)", " ".join(task.prompt).partition("The nodes:")[2]))
        for name, task in TASKS.items()
    }
    assert listed["standard"] < listed["extended"] == nodes


@pytest.mark.parametrize("task", TASKS)
def test_the_examples_are_what_the_default_says(studio, task):
    for example in TASKS[task].examples:
        *pragmas, tree = example.input.split("\n")
        source = re.sub(r"'([()])'|\(\w+|\)", lambda found: found[1] or "", tree)
        studio.write("a.c", "\n".join(["typedef int T;", *pragmas, source]))
        studio.teach(NORMALIZE, "--emit=normalize", "a.c")
        taught = {piece: answer for (_, _, piece), answer in studio.server.script.items()}
        output = json.loads(taught[example.input])
        assert output["ast"] == example.output["ast"]
        assert [each["code"] for each in output["errors"]] == [
            each["code"] for each in example.output["errors"]
        ]


def test_a_program_runs_and_the_shadow_agrees(studio):
    studio.write("a.c", "int n = 0x28;\nint main(void) { return (n) + 2; }")
    studio.teach(NORMALIZE, "a.c")
    replace_in_script(studio, "Name(n, is_parenthesized)", "Name(n)")
    process = studio.quick(NORMALIZE, *studio.model(), "--shadow", "a.c")
    assert studio.status_of() == 42
    assert "differs" not in process.stderr


@pytest.mark.parametrize(
    ("right", "wrong", "rule", "words"),
    [
        ("(8, 0)", "(10, 0)", "literals", "near `010 ] = { a - ...`"),
        ("Name(a)", 'Name(\\"a; .incbin\\")', "names", "the tree has a and the AST a; .incbin"),
        ("PointerTo(), ", "", "nesting", "the tree has pointer and the AST array"),
        ("Name(c)", "Variable(c)", "notation", "not Variable"),
        (
            "Binary(-, Binary(-, Name(a), Name(b)), Name(c))",
            "Binary(-, Name(a), Binary(-, Name(b), Name(c)))",
            "nesting",
            "the tree has binary and the AST a",
        ),
    ],
)
def test_a_wrong_ast_goes_back_with_the_node_and_the_rule(studio, right, wrong, rule, words):
    studio.write("a.c", "int *p[010] = { a - b - c };")
    studio.teach(NORMALIZE, "--emit=normalize", "a.c")
    replace_in_script(studio, right, wrong)
    process = studio.quick(NORMALIZE, *studio.model(), "-S", "a.c", status=3)
    assert f"the last broke the rule '{rule}'" in process.stderr
    assert words in process.stderr


def test_an_error_is_reported_where_the_model_points(studio):
    studio.write("a.c", r"int c = '\x';")
    say(studio, "", [{"code": "empty-hex-escape", "at": r"'\x'", "message": ""}])
    process = studio.quick(NORMALIZE, *studio.model(), "-S", "a.c", status=1)
    assert r"a.c:1:9: error: \x with no digits" in process.stderr


def test_an_extension_is_refused_in_strict_c89_unless_it_is_excused(studio):
    strict = ["-std=c89", "-pedantic-errors", "-S", "a.c"]
    for excuse, status in (("", 1), ("__extension__", 0)):
        studio.write("a.c", f"{excuse} enum E {{ A, }}; {excuse} long long n;")
        studio.teach(NORMALIZE, *strict, status=status)


@pytest.mark.parametrize(
    ("source", "right", "wrong", "words"),
    [
        (
            "int f(); int main() { return (f)(); }",
            "Name(f, is_parenthesized)",
            "Name(f)",
            "is_parenthesized of a Name: it has False, not True",
        ),
        (
            "int a __attribute__((unused)), b;",
            "a, attributes=[Attribute(unused)])), InitDeclarator(Declarator(b",
            "a)), InitDeclarator(Declarator(b, attributes=[Attribute(unused)]",
            "attributes of a Declarator: it has none, not Attribute",
        ),
    ],
)
def test_the_shadow_finds_what_the_checker_cannot(studio, source, right, wrong, words):
    studio.write("a.c", source)
    studio.teach(NORMALIZE, "-S", "a.c")
    replace_in_script(studio, right, wrong)
    assert words in studio.quick(NORMALIZE, *studio.model(), "--shadow", "-S", "a.c").stderr
