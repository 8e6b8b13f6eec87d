"""`symbols_std`: how grave each finding is, that it comes alone, and what the unit holds."""

import pytest

from c89.contracts import typed
from c89.contracts.base import Dialect
from c89.contracts.symbols import SymbolsRequest
from c89.contracts.text.symbols import render
from c89.contracts.type_rules import spell
from tests.support import DEFAULT, STRICT, TARGET, exchanges, new_host

C89_DIALECT = Dialect("c89")


def analyse(source, dialect=DEFAULT):
    ((_, normalized),) = exchanges(source + "\n", "normalize")
    request = SymbolsRequest(TARGET, dialect, normalized.unit)
    host = new_host()
    answer = host.call(request)
    return request, answer, [f"{found.kind} {found.code}" for found in host.diagnostics]


def findings(source, dialect=DEFAULT):
    return analyse(source, dialect)[2]


def unit_of(source):
    return analyse(source)[1].unit


def object_types(source):
    unit = unit_of(source)
    return [spell(each.type, unit.symbols[each.symbol].name) for each in unit.objects]


FINDINGS = {
    "constraint non-variable-in-for": [
        "void f(void) { for (enum { A } i = A; i; ) ; }",
        "void f(void) { for (struct s { int a; } i = {0}; i.a; ) ; }",
        "void f(void) { for (int i = 0, g(void); i; ) ; }",
    ],
    "constraint func-outside-function": ["char *name = __func__;"],
    "error braced-group-outside-function": ["int a = ({ 1; });"],
    "error builtin-not-called": ["void f(void) { __builtin_alloca(1); (void)__builtin_alloca; }"],
    "error integer-constant-required": [
        "void f(int n) { int a[] = { [n] = 1 }; a[0] = sizeof a; }",
        "int n; int a __attribute__((aligned(n)));",
    ],
    "error invalid-attribute": [
        "int a __attribute__((aligned(-8)));",
        "int a __attribute__((aligned(1L << 29)));",
        "int a __attribute__((aligned(4, 8)));",
        "struct s { int a; } __attribute__((packed(1)));",
        "void f(int a __attribute__((aligned(8))));",
        'int a __attribute__((visibility("secret")));',
    ],
    "error invalid-compound-literal": ["int a = sizeof (struct s){ 0 };"],
    "error invalid-initializer": [
        "long a[] = (int[]){ 1 };",
    ],
    "error jump-into-expression": [
        "void f(void) { goto in; ({ in: ; }); }",
        "void f(void) { ({ in: ; }); goto in; }",
        "void f(void) { ({ goto in; }); ({ in: ; }); }",
        "void f(void) { sizeof ({ in: 1; }); goto in; }",
        "void f(int n) { switch (n) ({ default: ; }); }",
    ],
    "error misplaced-break": ["void f(void) { while (({ break; 1; })) ; }"],
    "error unsupported-attribute": [
        "__attribute__((weak)) int a, b;",
        "void f(void) __attribute__((returns_twice));",
        "typedef int T __attribute__((may_alias));",
        'int a __attribute__((visibility("protected")));',
        "int *__attribute__((aligned(16))) p;",
        "typedef int T __attribute__((aligned(2), aligned(8)));",
        "typedef struct s T __attribute__((aligned(1))); struct s { int a; };",
        "typedef int T __attribute__((aligned(32))); struct s { T a : 1; };",
    ],
    "extension alloca": ["char *alloca(); void f(void) { alloca(1); }"],
    "warning attributes": [
        "__attribute__((unheard_of)) int a, b;",
        "int a __attribute__((packed));",
        "int a __attribute__((aligned(0)));",
        "typedef struct { int a; } T __attribute__((packed));",
        "typedef void T __attribute__((aligned(8)));",
        "__attribute__((packed)) struct s { int a; };",
        "struct __attribute__((packed)) s *p;",
        "struct s { char a __attribute__((packed)); };",
        "enum __attribute__((aligned(8))) e { A };",
        "void f(void) { int a __attribute__((used)); }",
        'static int a __attribute__((visibility("hidden")));',
        'int a __attribute__((visibility("hidden"))), a __attribute__((visibility("default")));',
    ],
    "error conflicting-linkage": [
        "static int x; void f(void) { int x; { extern int x; } }",
        "void f(void) { extern int x; } static int x;",
    ],
    "error conflicting-types": [
        "int f(a) char a; { return a; } int f(int, int);",
        "int f(a) char a; { return a; } int f(char);",
        "enum e { A }; enum f { B }; extern enum e x; extern enum f x;",
    ],
    "error conflicting-across-scopes": [
        "void f(void) { extern double g(void); } void h(void) { g(); }"
    ],
    "error non-constant-initializer": [
        "int x; int y = (int)(long)&x;",
        "int x; int *p = &(int){ x };",
        "void f(void) { static int *p = &(int){ 1 }; }",
    ],
    "error prototype-mismatch": ["int f(int); int f() { return 1; }"],
    "error redeclaration": ["typedef int T[]; typedef int T[2];"],
    "error tag-redefinition": ["void f(struct s { int a; } x) { struct s { int b; } y; }"],
    "error unsupported-builtin": ["int f(void) { return __builtin_nothing(); }"],
    "error va-start-outside-variadic": [
        "#include <stdarg.h>\nvoid f(int a) { va_list list; va_start(list, a); }"
    ],
    "error variable-length-array": ["void f(int n, int a[n]);"],
    "constraint conflicting-types": ["void f(void); f() { }"],
    "constraint overflow": ["int a = 2147483647 + 1;"],
    "constraint empty-declaration": [
        "int;",
        "struct s { int a; }; const struct s;",
    ],
    "constraint empty-member-declaration": ["struct s { struct t { int a; }; int b; };"],
    "constraint identifier-list": ["int (*f(void))(a) { return 0; }"],
    "constraint return-type": ["void f(void) { return 1; }"],
    "constraint undefined-internal": ["static int f(void); int g(void) { return f(); }"],
    "extension enumerator-range": ["enum { A = 2147483648 };"],
    "extension folded-constant": ["int a[(int)(1.0 + 2)];"],
    "extension forward-enum": ["enum e *p; enum e { A };"],
    "extension prototype-mismatch": ["int f(char); int f(a) char a; { return a; }"],
    "extension repeated-typedef": ["typedef int T; typedef int T;"],
    "extension return-with-value": ["void f(void) { return f(); }"],
    "extension unnamed-parameter": ["void f(int) { }"],
    "warning overflow": ["void f(int x) { switch (x) case 4294967296: ; }"],
    "warning tag-in-parameter-list": ["void f(struct s *p);"],
    "warning tentative-array": ["int a[];"],
}


@pytest.mark.parametrize(
    ("finding", "source"),
    [(key, source) for key, sources in FINDINGS.items() for source in sources],
)
def test_each_fault_has_its_kind_and_code(finding, source):
    assert findings(source, C89_DIALECT) == [finding]


@pytest.mark.parametrize(
    "source",
    [
        "typedef int T; void f(T T) { T++; }",
        "struct s { int a; }; void f(void) { union s; union s *p; }",
        "int f(enum { A, B } x) { return B; } int A;",
        "int (*f(int f))(int f) { f++; return 0; }",
        "void f(int a, int b[sizeof a]);",
        "typedef void V; int f(V); int f(void) { return 0; }",
        "static struct s x; struct s { int a; };",
        "static int f(void); int size = sizeof f();",
        "static int x; extern int x; int *p = &x;",
        "enum e { A }; extern enum e x; extern unsigned x;",
        "enum e { A = -1 }; extern enum e x; extern int x;",
        "void f(long x) { switch (x) { case 1: case 4294967297: ; } }",
        "int f(int); int f(a) char a; { return a; }",
        "void f(void) { ({ ({ goto near; goto far; }); near: ; }); far: ; }",
        "void f(int n) { for (;;) while (({ if (n) break; 1; })) ; }",
        "int vfork(void) __attribute__((returns_twice, nothrow));",
        "void say(const char *, ...) __attribute__((format(printf, 1, 2), nonnull(1)));",
        "char *__attribute__((noinline)) f(void) { return 0; }",
    ],
)
def test_valid_programs_draw_nothing(source):
    assert findings(source, STRICT) == []


@pytest.mark.parametrize(
    "source",
    [
        "void f(void) { x; x + 1; x(); }",
        "long float a, b; int f(void) { return a + b; }",
        "typedef long float T; T a; T f(T b) { return a + b; }",
        "typedef struct s S; struct s { int a, a; }; S x; int f(S *p) { return p->a; }",
        "struct s { int a[-1]; }; struct t { struct s m; } x; int n = sizeof x;",
        "enum { A = x, B }; int a[B];",
        "int a[] = { x }; int n = sizeof a;",
        "void f(long float a) { a = 1; } void g(void) { f(1); }",
        "void f(void) { struct s a; a.m = 1; }",
        "void f(void) { switch (x) { case 1: break; } }",
        "void f(void) { goto away; goto away; }",
    ],
)
def test_one_fault_gives_one_message(source):
    (finding,) = findings(source, C89_DIALECT)
    assert finding.startswith("error ")


def test_an_undeclared_name_is_reported_in_each_function():
    source = "void f(void) { x; x; } void g(void) { x; }"
    assert findings(source) == ["error undeclared-identifier"] * 2


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("static x;", "implicit-int"),
        ("int f(a) { return a; }", "implicit-int"),
        ("void f(void) { g(); } void h(void) { g(); }", "implicit-function-declaration"),
        ("int f(void) { return; }", "return-type"),
    ],
)
def test_old_habits_draw_a_warning_only_in_the_default_dialect(source, code):
    assert findings(source) == [f"warning {code}"]
    assert findings(source, STRICT) == []


def test_a_void_function_may_be_called_before_it_is_declared():
    source = "void f(void) { g(); } void g(void) { } void h(void) { g(); }"
    assert findings(source, C89_DIALECT) == ["constraint conflicting-across-scopes"]


def test_only_the_strict_dialect_wants_constants_in_automatic_aggregates():
    source = "void f(int a) { int b[1] = { a }, c = { a }; }"
    assert findings(source, STRICT) == ["extension non-constant-aggregate"]
    assert findings(source) == []


def test_an_enum_keeps_the_size_that_a_forward_reference_assumed():
    assert findings("enum e *p; enum e { A = -1 };")[-1] == "error forward-enum"
    assert findings("enum e { A = sizeof(enum e) };")[-1] == "error incomplete-enum"


@pytest.mark.parametrize(
    ("body", "reaches_end"),
    [
        ("", True),
        ("if (n) return 1;", True),
        ("if (n) return 1; else return 2;", False),
        ("for (;;) n++;", False),
        ("while (1) if (n) break;", True),
        ("while (1) switch (n) break;", False),
        ("do return 1; while (n);", False),
        ("do { if (n) continue; return 1; } while (n);", True),
        ("switch (n) { case 1: return 1; }", True),
        ("switch (n) { default: return 1; }", False),
        ("goto end; return 1; end: ;", True),
        ("exit(1);", False),
    ],
)
def test_c89_warns_if_main_may_reach_its_end(body, reaches_end):
    source = f"int n; void exit(int); int main(void) {{ {body} }}"
    assert findings(source, C89_DIALECT) == ["warning return-type"] * reaches_end


@pytest.mark.parametrize(
    ("values", "underlying"),
    [
        ("A", "unsigned int"),
        ("A = -1", "int"),
        ("A = 4294967295", "unsigned int"),
        ("A = 4294967296", "unsigned long"),
        ("A = -1, B = 2147483648", "long"),
    ],
)
def test_an_enum_has_the_type_that_gcc_gives_it(values, underlying):
    (definition,) = unit_of(f"enum {{ {values} }} x;").objects
    assert definition.type.name == underlying


def test_declarations_complete_each_other():
    assert object_types("int a[]; int b[]; extern int b[4];") == ["int a[1]", "int b[4]"]
    assert object_types("void f(void) { extern int a[3]; } int a[];") == ["int a[3]"]
    assert object_types("typedef int A[]; A a = {1}, b = {1, 2};") == ["int a[1]", "int b[2]"]


def test_a_composite_type_ends_with_its_scope():
    source = "extern int a[]; int f(void) { { extern int a[3]; sizeof a; } return sizeof a; }"
    (finding,) = findings(source)
    assert finding.startswith("error ")


def test_old_style_parameters_arrive_promoted_unless_a_prototype_says_otherwise():
    unit = unit_of("void f(a) float a; { } void g(float); void g(a) float a; { }")
    assert [each.parameters[0].passed_as.name for each in unit.functions] == ["double", "float"]


def test_only_a_static_object_has_room_for_a_flexible_array():
    record = "struct s { int a, b[]; };"
    (definition,) = unit_of(f"{record} struct s x = {{ 1, {{ 2, 3 }} }};").objects
    assert definition.flexible_size == 8
    for rest in ("void f(void) { struct s x = {1, {2}}; }", "void *p = &(struct s){1, {2}};"):
        assert findings(record + rest)[-1] == "error invalid-initializer"


def test_an_unevaluated_operand_makes_nothing():
    unit = unit_of("""
        int size = sizeof (int[]){ 1, 2 };
        int f(void) { return sizeof __func__ + sizeof (long){ 1 } + (__typeof__(({ 1; })))2; }
    """)
    (function,) = unit.functions
    assert (len(unit.objects), function.body.locals, function.inner_blocks) == (1, [], ())


@pytest.mark.parametrize(
    ("before", "after", "dialect", "is_builtin"),
    [
        ("", "", DEFAULT, True),
        ("", "", C89_DIALECT, False),
        ("void *alloca(unsigned long);", "", C89_DIALECT, True),
        ("void *(*alloca)(unsigned long);", "", DEFAULT, False),
        ("int alloca(int);", "", DEFAULT, False),
        ("void *alloca(unsigned long);", "void *alloca(unsigned long n) { }", DEFAULT, False),
    ],
)
def test_alloca_is_built_in_unless_the_program_has_its_own(before, after, dialect, is_builtin):
    _, answer, _ = analyse(f"{before} void f(void) {{ alloca(1); }} {after}", dialect)
    (statement,) = answer.unit.functions[0].body.statements
    assert isinstance(statement.expression, typed.Alloca) == is_builtin


def test_an_undeclared_alloca_is_declared_only_for_calls():
    assert findings("void f(void) { alloca(1); alloca(2); alloca; }") == [
        "warning implicit-function-declaration",
        "error undeclared-identifier",
    ]


def told(source):
    """The last finding's message, and each note's with the text at which it points."""
    ((_, normalized),) = exchanges(source + "\n", "normalize")
    ((_, preprocessed),) = exchanges(source + "\n", "preprocess")
    host = new_host()
    host.call(SymbolsRequest(TARGET, DEFAULT, normalized.unit))
    found = host.diagnostics[-1]
    notes = [
        (note.message, preprocessed.text[note.position :].split(";")[0]) for note in found.notes
    ]
    return found.message, notes


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("int tota; int f(int total) { return totl; }", "total"),
        ("enum { GREEN }; int a = GREN;", "GREEN"),
        ("int count(void); int f(int cont) { return coun(); }", "count"),
        ("void f(void) { goto dne; done: ; }", "done"),
        ("typedef int total; int f(void) { return totl; }", None),
        ("void f(void) { int total; } int g(void) { return totl; }", None),
        ("void f(void) { total(); totl(); }", None),
    ],
)
def test_a_hint_offers_a_visible_name_that_would_do(source, hint):
    message, _ = told(source)
    assert message.partition("; did you mean ")[2] == (f"'{hint}'?" if hint else "")


@pytest.mark.parametrize(
    ("source", "note", "place"),
    [
        ("int a; int a = 1; int a = 2;", "previous definition of 'a' with type 'int'", "a = 1"),
        ("int a[]; int a[2]; long a;", "previous declaration of 'a' with type 'int [2]'", "a[2]"),
        ("int f() { g(1); } char g();", "previous implicit declaration of 'g'", "g(1)"),
        ("void f(int a) { int a; }", "previous declaration of 'a' with type 'int'", "a) { int a"),
        (
            "struct s; struct s { int a; }; struct s { int b; };",
            "originally defined here",
            "{ int a",
        ),
        ("void f(int n) { switch (n) { case 1: ; case 2 - 1: ; } }", "previously used here", "1: "),
        ("int a = EOF;", "'EOF' is defined in header '<stdio.h>'; did you forget", "EOF"),
    ],
)
def test_a_note_points_to_what_came_before(source, note, place):
    _, ((message, text),) = told(source)
    assert message.startswith(note)
    assert text.endswith(place)


def chain(first, link, count):
    return first + "".join(link.format(index + 1, index) for index in range(count))


@pytest.mark.parametrize(
    ("first", "link", "most"),
    [
        ("typedef int T0;", "typedef T{1} *T{0};", 1024),
        ("int v0;", "extern __typeof__(v{1}) *v{0};", 1025),
        ("struct s0 { int a; };", "struct s{0} {{ struct s{1} a; }};", 1023),
        ("typedef int T0;", "typedef void T{0}(T{1} *, T{1} *);", 13),
    ],
)
def test_types_have_a_limit_and_passing_it_is_one_error(first, link, most):
    assert findings(chain(first, link, most)) == []
    assert findings(chain(first, link, most + 3)) == ["error type-too-complex"]


def test_text_form_of_attributes_and_inner_blocks():
    request, answer, _ = analyse("""
        __attribute__((used, aligned(8), visibility("hidden"))) int x;
        __attribute__((noinline)) int f(void) {
            return ({ int a __attribute__((aligned(32))); 1; });
        }
    """)
    lines = render(request, answer).splitlines()
    assert "tentative object int x#0, aligned to 8, hidden, kept" in lines
    assert "function int f#1(void), never inlined" in lines
    assert lines[-4:] == [
        "  inner block 0",
        "    block",
        "      local int a#2, aligned to 32",
        "    value 1:<int>",
    ]


def test_text_form():
    source = """
        struct s { int a : 3; char *p; } x = { 1, "hi" + 1 };
        int main(void) {
            int n = 2;
            while (n) switch (n) { case 1: continue; default: goto end; }
            end: if (n) return n; else ;
        }
    """
    request, answer, _ = analyse(source)
    assert render(request, answer).splitlines() == [
        "scope 0: file",
        "  external static object: struct s x#0",
        "  external function: int main#1(void)",
        "scope 1: block in 0",
        "  automatic object: int n#2",
        "scope 2: block in 1",
        "record 0: size 16, alignment 8",
        "  +0.0:3 int a",
        "  +8 char *p",
        "object struct s x#0",
        "  +0.0:3 = 1:<int>",
        '  +8 = &"hi\\000"+1',
        "function int main#1(void)",
        "  block",
        "    local int n#2",
        "    initialize n#2 {<int> +0 = 2:<int>}",
        "    loop while (load <int> n#2)",
        "      switch (load <int> n#2)",
        "        case 1 goes to L0",
        "        default goes to L1",
        "        block",
        "          L0:",
        "          continue",
        "          L1:",
        "          goto L2",
        "    L2:",
        "    if (load <int> n#2)",
        "      return (load <int> n#2)",
        "    else",
        "      block",
        "    return 0:<int>",
    ]
