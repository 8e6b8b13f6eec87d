import copy
import json
import subprocess

import pytest

from c89.core.agent import prompts
from c89.core.agent.definitions import load_definition
from tests.agents.scripted import Say
from tests.support import CORPUS

SYMBOLS = "--plugins=symbols_agent"

SCOPES = """\
typedef int Maker(void);
typedef Maker Alias;
static Alias one;
struct s;
struct s *early;
struct s { char c[3]; unsigned bit : 1; };
enum colour { RED = 2, BLUE };
extern int row[];
int row[] = { 1, 2, 3 }, n, n;
int one(void) { static int count; return ++count; }
int old(a, b) register char b; { return a + b; }
int main(void) {
    enum colour total = sizeof *early + sizeof row;
    int n = 5;
    {
        struct s;
        struct t { struct s *p; } t;
        struct s { long l[2]; };
        enum { BLUE = BLUE + 1 };
        extern int n;
        total += sizeof *t.p + BLUE + n;
    }
    for (;;) {
        switch (one()) { case 1: continue; case RED: break; default: goto n; }
        total += later(n);
    }
n:  return total + old(-1, 2) + (__func__[0] != 'm');
}
int later(int k) { return k; }
"""

HIDING = (
    "int x = 1;\nint main(void) {\n  int x = 42;\n  { int y; }\n  while (x) break;\n  return x;\n}"
)
MAIN = """\
Earlier:
int x#1 = ...;
Now:
int main#2(void) {
  int x#3 = 42;
  {
    int y#4;
  }
  while#5 (x@6) break@7;
  return x@8;
}"""
DEFINED = {"at": 2, "is": "function", "linkage": "external", "form": "definition", "same": 0}
RIGHT = {
    "declares": [DEFINED, {"at": 3, "is": "automatic"}, {"at": 4, "is": "automatic"}],
    "uses": [[6, 3], [7, 5], [8, 3]],
    "errors": [],
}


def changed(field, index, value):
    answer = copy.deepcopy(RIGHT)
    answer[field][index : index + 1] = [] if value is None else [value]
    return answer


def say_first(studio, marker, answer):
    """The first call whose piece has `marker` gets `answer`, and the others the script's."""
    left = [Say(answer)]
    studio.server.intercept = lambda call: left.pop() if left and marker in call.piece else None


def first_objection(studio, process):
    event = next(it for it in studio.events(process) if getattr(it, "verdict", "") == "refused")
    return f"{getattr(event, 'rule', None) or event.code}: {event.detail}"


def test_a_taught_program_means_what_the_defaults_does(studio):
    studio.write("a.c", SCOPES)
    studio.teach(SYMBOLS, "a.c")
    process = studio.quick(SYMBOLS, *studio.model(), "--shadow", "a.c")
    assert studio.status_of() == 42
    assert "differs" not in process.stderr
    assert "unproven" not in process.stderr
    assert "declined" not in process.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", ["control", "jumps", "library", "records"])
def test_taught_programs_of_the_corpus_behave_rightly(studio, capfd, name):
    studio.teach(SYMBOLS, "--check", CORPUS / f"{name}.c", "-lm")
    assert "declined" not in capfd.readouterr().err
    run = subprocess.run([studio.folder / "taught.out"], capture_output=True, check=True)
    assert run.stdout == (CORPUS / f"{name}.out").read_bytes()


def test_a_piece_shows_only_the_declarations_that_it_names_and_no_string(studio):
    studio.write("a.c", f'char *other = "secret";\n{HIDING}')
    studio.teach(SYMBOLS, "a.c")
    assert json.loads(studio.server.script["symbols", "resolve", MAIN]) == RIGHT
    assert not any("secret" in piece for *_, piece in studio.server.script)


def test_the_examples_are_what_the_teacher_says(studio):
    studio.write("a.c", "int main(void) { int a = 6; return a * 7; }")
    studio.write("b.c", "typedef struct node { struct node *next; } Node;")
    studio.write("c.c", "extern int n; int n, put(char c);")
    body = "{ while (k) { static int k; if (g(k)) break; } return k; }"
    studio.write("d.c", f"static int f(int); int k; int f(int k) {body}")
    studio.write("e.c", "long *p = &q;")
    for name in "abcde":
        studio.teach(SYMBOLS, "--emit=symbols", f"{name}.c", status=int(name == "e"))
    definition = load_definition("symbols")
    for example in definition.content.tasks["resolve"].examples:
        taught = json.loads(studio.server.script["symbols", "resolve", example.input])
        faults = [
            [(it["code"], it["at"]) for it in each["errors"]] for each in (taught, example.output)
        ]
        assert faults[0] == faults[1]
        assert faults[0] or taught == example.output
    assert prompts.prompt_for(definition, "resolve").likely_tokens([], False) < 1900


@pytest.mark.parametrize(
    ("answer", "objection"),
    [
        (changed("uses", 2, None), "marks: x@8 is in neither"),
        (changed("uses", 2, [8, 10**30]), "marks: there is no mark"),
        (changed("uses", 2, [8]), "marks: each of 'uses' is a pair"),
        (changed("uses", 2, [8, 4]), "resolution: x@8 cannot mean y#4"),
        (changed("uses", 2, [8, 6]), "resolution: x@8 cannot mean x@6"),
        (changed("uses", 1, [7, 2]), "jumps: break@7 cannot belong to main#2"),
        (changed("declares", 1, {"at": 3, "is": "label"}), "symbol-entry: x#3"),
        (changed("declares", 0, {**DEFINED, "linkage": "internal"}), "declared-names: main#2"),
        (changed("declares", 0, {**DEFINED, "form": "tentative"}), "definitions: main#2"),
        (
            changed("declares", 0, {**DEFINED, "is": "object"}),
            "symbol-entry: in function 'main', main#2 has the type of a function",
        ),
    ],
)
def test_a_wrong_plan_goes_back_with_its_mark_and_rule(studio, answer, objection):
    studio.write("a.c", HIDING)
    studio.teach(SYMBOLS, "--emit=symbols", "a.c")
    say_first(studio, "main#", answer)
    process = studio.quick(SYMBOLS, *studio.model(), "--emit=symbols", "a.c")
    assert first_objection(studio, process).startswith(objection)
    assert process.stdout == (studio.folder / "taught.out").read_text()
    assert len(studio.server.calls) == 3


def test_a_declared_function_cannot_be_declared_again_by_a_call(studio):
    studio.write("a.c", "void *malloc(unsigned long); int main(void) { return !malloc(1); }")
    studio.teach(SYMBOLS, "-S", "a.c")
    declares = [DEFINED, {**DEFINED, "at": 3, "form": "implicit"}]
    say_first(studio, "main#", {"declares": declares, "uses": [], "errors": []})
    process = studio.quick(SYMBOLS, *studio.model(), "-S", "a.c")
    assert first_objection(studio, process).startswith("resolution: malloc@3 is a use")


@pytest.mark.parametrize(
    ("answer", "status", "difference"),
    [
        (changed("uses", 2, [8, 1]), 1, "`return (load <int> x)` and the default `return (load"),
        (changed("declares", 1, {"at": 3, "is": "static local"}), 42, "in object 'x#1'"),
    ],
)
def test_the_plan_is_followed_and_the_shadow_sees_a_wrong_one(studio, answer, status, difference):
    studio.write("a.c", HIDING)
    studio.teach(SYMBOLS, "a.c")
    say_first(studio, "main#", answer)
    process = studio.quick(SYMBOLS, *studio.model(), "--shadow", "a.c")
    assert studio.status_of() == status
    assert "the symbols agent differs from symbols_std: in function 'main'" in process.stderr
    assert difference in process.stderr


def test_an_error_that_the_model_finds_is_shown_at_its_mark(studio):
    studio.write("a.c", "int main(void) {\n  return 1 + missing;\n}\n")
    studio.teach(SYMBOLS, "a.c", status=1)
    stderr = studio.quick(SYMBOLS, *studio.model(), "a.c", status=1).stderr
    assert "a.c:2:14: error: 'missing' undeclared" in stderr
    assert len(studio.server.calls) == 1


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("int x; long x;", "conflicting-types"),
        ("void f(void) { g(); } static int g(void);", "conflicting-linkage"),
        ("typedef int T; typedef long T;", "redeclaration"),
        ("struct s v;", "incomplete-object"),
        ("int n, m = n;", "non-constant-initializer"),
        ("int n, a[n];", "integer-constant-required"),
        ("int f(int, void);", "void-parameter"),
        ("int f(long); int f(a) { return a; }", "prototype-mismatch"),
        ("void f(int n) { switch (n) { case 2: case 1 + 1:; } }", "duplicate-case"),
        (f"int {'*' * 1100}p;", "type-too-complex"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_of_type_or_value_are_found_as_the_plan_is_followed(studio, capfd, source, code):
    studio.write("a.c", source)
    answers = studio.server.script
    studio.teach(SYMBOLS, "--emit=symbols", "a.c", status=1)
    answers.update(
        {key: json.dumps({**json.loads(said), "errors": []}) for key, said in answers.items()}
    )
    capfd.readouterr()
    studio.teach(SYMBOLS, "--emit=symbols", "a.c", status=1)
    assert f"[{code}]" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("source", "what"),
    [
        ("struct __attribute__((packed)) s { char c; int i; };", "the attribute 'packed'"),
        ("inline int f(void) { return 1; }", "'inline' without 'static'"),
        ("int f(void) { return ({ 1; }); }", "statement expressions"),
        ("int *p = (int[]){ 1 };", "compound literals"),
        ("int f(int n) { return __builtin_expect(n, 0); }", "'__builtin_expect'"),
    ],
)
def test_an_extension_that_is_not_carried_is_declined_before_any_call(studio, source, what):
    studio.write("a.c", f"int first;\n{source}")
    process = studio.quick(SYMBOLS, *studio.model(), "--emit=symbols", "a.c")
    assert f"declined: the agent does not carry {what}" in process.stderr
    assert not studio.server.calls
