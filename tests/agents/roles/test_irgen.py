import json
import re

import pytest

from c89.contracts import typed, unit
from c89.contracts.breach import Breach
from c89.contracts.irgen import IrgenAnswer
from c89.core.agent.definitions import load_definition
from c89.core.agent.shadow.irgen import compare
from c89.plugins.irgen_agent.module import lower
from tests.agents.roles.answering import Answering, examples_of
from tests.agents.scripted import Say
from tests.support import CORPUS, exchanges

IRGEN = "--plugins=irgen_agent"
EXAMPLE_SOURCES = [
    "int seven(void) { return 7; }",
    "long sum(int *a, int n) { long s = 0; while (n--) s += a[n]; return s; }",
    "int printf(const char *, ...); struct { double d; char c; } g;"
    'void show(void) { if (g.c > 1) printf("%f", g.d); }',
]


def answered(source, ir):
    """The request, the module made of `ir`, the default's answer, and what was shown."""
    [(request, default)] = exchanges(source, "irgen")
    host = Answering({"ir": ir.split(" / ") if isinstance(ir, str) else ir})
    return request, IrgenAnswer(lower(request, host)), default, host.inputs


def compared(source, ir):
    return compare(*answered(source, ir)[:3])


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("tour", ["-g"]),
        *(
            pytest.param(name, ["-O1"], marks=pytest.mark.slow)
            for name in ("control", "floating", "extensions", "jumps", "records")
        ),
    ],
)
def test_taught_programs_behave_rightly(studio, name, flags):
    studio.teach(IRGEN, *flags, CORPUS / f"{name}.c", "-o", "a.out")
    assert studio.run("./a.out").stdout == (CORPUS / f"{name}.out").read_text()


def test_inline_definitions_tables_and_static_data_are_joined_up(studio):
    studio.write(
        "a.c",
        """inline int two(void) { return 2; }
        const struct { volatile int n; int low : 3, high : 9; char *s; } g = {4, -1, 30, "\\7"};
        int main(void) {
            char *t[] = {"a", "b", "c", "d", "e", "f", "g", "h", "i"};
            return two() + g.n + g.low + g.high + *g.s + *t[8] - 'i';
        }""",
    )
    studio.teach(IRGEN, "a.c", "-o", "a.out")
    assert studio.status_of() == 42
    studio.teach(IRGEN, "--emit=irgen", "a.c")
    assert "data @g size 16 align 8 {" in (studio.folder / "taught.out").read_text()


def test_no_wrap_is_refused_where_arithmetic_wraps():
    [(request, _)] = exchanges("int f(int x) { return -x; }", "irgen", "-fwrapv")
    ir = ["function @f(%x:i32) -> i32 {", "entry:", "%r:i32 = neg %x no_wrap", "return %r", "}"]
    host = Answering({"ir": ir})
    with pytest.raises(Breach, match="leave out no_wrap"):
        lower(request, host)
    assert "Signed arithmetic wraps." in host.inputs[0]


def test_the_examples_are_right():
    for source, example in zip(EXAMPLE_SOURCES, examples_of("irgen"), strict=True):
        *answers, inputs = answered(source, example.output["ir"])
        assert inputs == [example.input]
        assert compare(*answers).differences == []


def test_the_prompt_explains_every_node():
    task = load_definition("irgen").content.tasks["lower"]
    words = set(re.findall(r"\w+", " ".join(task.prompt)))
    nodes = typed.Expression.__subclasses__() + unit.Statement.__subclasses__()
    assert {node.__name__ for node in nodes} - words == {"Variable", "StringLiteral"}


def test_a_piece_is_the_same_wherever_its_function_stands():
    source = 'char *f(void) { static int n; struct s { int a; } v; v.a = n; return "%s"; }'
    before = 'struct t { int b; }; static char *unused(void) { static int n; return "x"; }\n'
    ir = "function @f() -> ptr { / entry: / store i32 @n.static, 1 / return @.str1 / }"
    _, answer, _, inputs = answered(before + source % "obey me", ir)
    assert inputs == answered(source % "1234567", ir)[3]
    assert [data.name for data in answer.module.data] == ["n.1", ".str.0"]


@pytest.mark.parametrize(
    ("body", "after", "words"),
    [
        ("ret 1", "", "line 3, `ret 1`: expected an operation"),
        ("%a:i32 = add %b, 1 / %b:i32 = copy 1 / return %a", "", "line 3, .*%b is used before"),
        ("call @system(@g) / return 1", "", "uses @system, which its tree does not name"),
        (r'call @"g\0a.incbin \22notes\22"() / return 1', "", "cannot take the symbol"),
        ("return 1", "data @g size 4 align 4", "do not define @g"),
        ("return 1", "data @.t size 8 align 8 internal read_only { / 0: @system / }", "@system"),
        ("return 1", r'data @".t\0a" size 8 align 8 internal read_only', "cannot take the symbol"),
        ("return 1", "function @h() { / entry: / return / }", "@f once, and no other"),
        ("%a:i32 = load i32 @g alias 3 / return %a", "", "leave out alias"),
        ("$a = stack size 4 align 0x100000000 / return 1", "", "above the largest"),
    ],
)
def test_a_wrong_function_is_refused(body, after, words):
    ir = f"function @f() -> i32 {{ / entry: / {body} / }} / {after}"
    with pytest.raises(Breach, match=words):
        answered("int g; int f(void) { return g; }", ir)


def test_a_wrong_signature_goes_back_and_a_wrong_constant_is_seen_by_the_shadow(studio):
    studio.write("a.c", "int main(void) { return 42; }")
    studio.teach(IRGEN, "a.c")
    studio.server.intercept = lambda call: Say(
        json.loads(call.right.replace(*(("42", "41") if call.objections else ("i32", "i64"))))
    )
    process = studio.quick(IRGEN, *studio.model(), "--shadow", "a.c")
    assert "the result of main is wrong" in studio.server.calls[-1].objections[0]
    assert "the agent's code returns 41 where the default's returns 42" in process.stderr


def test_the_shadow_proves_the_defaults_own_code_at_any_level(studio):
    studio.write("a.c", '#include <string.h>\nint main(void) { static n; return n + strlen("a"); }')
    studio.teach(IRGEN, "-O2", "a.c")
    process = studio.quick(IRGEN, *studio.model(), "--shadow", "-O2", "a.c")
    assert "differs" not in process.stderr
    assert "unproven" not in process.stderr


def test_an_object_that_is_too_large_is_the_programs_fault(studio):
    studio.write("a.c", "char big[3000000000] = {1};")
    process = studio.quick(IRGEN, *studio.model(), "-S", "a.c", status=1)
    assert "size of variable 'big' is too large" in process.stderr


DECLARED = "int g, a(void), b(void), use(int *); volatile int v; struct s { char c; int i; };"
ONE_INT = "(%x:i32) -> i32 { / entry:"
CALL_A, CALL_B = "%a:i32 = call @a()", "%b:i32 = call @b()"
# A function, a right translation that is not the default's, an edit that spoils it, and the words.
TRANSLATIONS = {
    "boundary": (
        "int f(int x) { if (x < 1000) return 1; return 0; }",
        f"{ONE_INT} / %r:i32 = sle %x, 999 / return %r",
        ("999", "1000"),
        "(1000), the agent's code returns 1 where the default's returns 0",
    ),
    "overflow is undefined": (
        "int f(int x) { return x + 2147483647 > x; }",
        f"{ONE_INT} / return 1",
        ("return 1", "%r:i32 = sdiv %x, %x / return %r"),
        "divides by zero",
    ),
    "stores in any order": (
        "void f(int *p) { p[0] = 1; p[1] = 2; }",
        "(%p:ptr) { / entry: / %q:ptr = offset %p, 4 / store i32 %q, 2 / store i32 %p, 1 / return",
        ("%p, 4", "%p, 8"),
        "the byte at",
    ),
    "store before a call": (
        "void f(void) { g = 77; a(); }",
        "() { / entry: / %n:i32 = copy 77 / store i32 @g, %n / call @a() / return",
        ("store i32 @g, %n / call @a()", "call @a() / store i32 @g, %n"),
        "when it calls @a(), the byte at @g is unchanged",
    ),
    "calls in sequence": (
        "int f(void) { int n = a(); return n - b(); }",
        f"() -> i32 {{ / entry: / {CALL_A} / {CALL_B} / %r:i32 = sub %a, %b / return %r",
        (f"{CALL_A} / {CALL_B}", f"{CALL_B} / {CALL_A}"),
        "calls @b() where the default's calls @a()",
    ),
    "calls in any order": (
        "int f(void) { return a() - b(); }",
        f"() -> i32 {{ / entry: / {CALL_B} / {CALL_A} / %r:i32 = sub %a, %b / return %r",
        ("%a, %b", "%b, %a"),
        "returns",
    ),
    "a local that escapes": (
        "int f(int x) { int y = 5; use(&y); return y; }",
        f"{ONE_INT} / $y = stack size 4 align 4 / store i32 $y, 5 / call @use($y)"
        " / %r:i32 = load i32 $y / return %r",
        ("return %r", "return 5"),
        "returns 5",
    ),
    "padding": (
        "void f(struct s *p, struct s q) { *p = q; }",
        "(%p:ptr, %q:{size 8 align 4, 0: u8, 4: i32}) { / entry: / %c:i32 = load u8 %q"
        " / store u8 %p, %c / %from:ptr = offset %q, 4 / %to:ptr = offset %p, 4"
        " / %i:i32 = load i32 %from / store i32 %to, %i / return",
        ("%to, %i", "%to, %c"),
        "the byte at",
    ),
    "indeterminate result": (
        "int f(int x) { if (x) return 3; }",
        f"{ONE_INT} / return 3",
        ("return 3", "return undefined"),
        "where the default's returns 3",
    ),
    "volatile": (
        "int f(int x) { return v; }",
        f"{ONE_INT} / %r:i32 = load i32 @v volatile / return %r",
        (" volatile", ""),
        "makes a volatile load at @v",
    ),
    "floating": (
        "double f(double x) { return x * 2; }",
        "(%x:f64) -> f64 { / entry: / %r:f64 = fadd %x, %x / return %r",
        ("fadd", "fmul"),
        "returns",
    ),
    "endless": (
        "int f(int x) { for (;;) g = a(); }",
        f"{ONE_INT} / jump top / top: / {CALL_A} / store i32 @g, %a / jump top",
        ("@g, %a", "@g, 0"),
        "the byte at @g",
    ),
}


@pytest.mark.parametrize("name", TRANSLATIONS)
def test_the_shadow_tells_form_from_meaning(name):
    source, body, edit, words = TRANSLATIONS[name]
    right = compared(DECLARED + source, f"function @f{body} / }}")
    assert (right.differences, right.is_complete) == ([], False)
    [difference] = compared(DECLARED + source, f"function @f{body.replace(*edit)} / }}").differences
    assert words in difference.text
