"""Idioms that have an instruction of their own, and structs that stay in registers."""

import re

import pytest

from c89.contracts.x86 import SCRATCH_REGISTERS
from c89.core.kit.parallel_moves import sequence_moves
from tests.plugins.test_x86_asm import code_of
from tests.support import exchanges

BYTES = "unsigned f(unsigned char *p)"
CHOOSE = "void f(double *p, double b, int n) {{ while (n--) {{ double a = p[n]; p[n] = -({}); }} }}"
FLOATS = "typedef struct { float x, y, z; } V;"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            BYTES + "{ return (unsigned)p[1] << 24 | p[2] << 16 | p[3] << 8 | p[4]; }",
            "movl 1(R), R; bswapl R; ret",
        ),
        (
            "unsigned f(unsigned x)"
            "{ return x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24; }",
            "bswapl R",
        ),
        (CHOOSE.format("a < b ? a : b"), "minsd R, R"),
        (CHOOSE.format("a < b ? b : a"), "maxsd R, R"),
        (CHOOSE.format("a > 0.5 ? a : 0.5"), "maxsd R, R"),
        ("void f(unsigned *p, unsigned n) { if (p[n / 32] >> n % 32 & 1) *p = 0; }", "btl R, R"),
        ("void f(long *p, int n) { if (*p & 1L << n) *p = 0; }", "btq R, R"),
        ("long f(long s, unsigned a, unsigned b) { return s + (a > b); }", "cmpl R, R; adcq $0, R"),
        ("void f(short *p) { p[1] = 2; p[0] = 1; p[2] = p[3] = 0; }", "movq $131073, (R); ret"),
        (
            "void f(char *p, int x) { p[0] = x; p[1] = x >> 8; p[2] = x >> 16; p[3] = x >> 24; }",
            "movl R, (R); ret",
        ),
        (
            "void f(char *p, int x) { p[3] = x; p[2] = x >> 8; p[1] = x >> 16; p[0] = x >> 24; }",
            "bswapl R; movl R, (R); ret",
        ),
        ("int f(int x) { return 3 * x + 1; }", "leal 1(R,R,2), R; ret"),
    ],
)
def test_an_idiom_has_its_instruction(source, expected):
    assert expected in code_of(source)


def test_a_short_switch_with_few_targets_tests_bits():
    cases = "case ' ': case '\\t': case '\\n': case '\\r': g(); break; case '#': case ';': h();"
    code = code_of(f"void g(void), h(void); void f(int c) {{ switch (c) {{ {cases} }} }}")
    assert code.count("btq") == 2
    assert "jmp *" not in code


@pytest.mark.parametrize(
    "source",
    [
        FLOATS + "V f(V a, V b) { a.x += b.y; a.y *= b.x; a.z -= b.z; return a; }",
        FLOATS + "V g(V); float f(float k) { V v; v.x = k; v.y = v.z = 1; return g(v).y; }",
        "struct s { char tag; long n; }; struct s f(struct s a) { a.tag++; a.n--; return a; }",
        "struct s { int x, y; }; int f(struct s a, int *p) { return *p ? a.x / *p : a.y; }",
    ],
)
def test_a_small_struct_stays_in_registers(source):
    assert "(%rsp)" not in code_of(source)


def test_no_load_spans_the_stores_that_built_a_struct():
    source = """struct s { int x, y, z, u, v, w; }; void g(struct s);
        void f(int a) { struct s r; r.x = r.y = a; while (a--) g(r), r.y++; }"""
    assert not re.search(r"movq -?\d*\(%rsp\)", code_of(source))


def test_a_loop_turns_its_values_round_through_a_free_register():
    source = """int f(int a, int b, int c, int n)
        { while (n--) { int t = a; a = b; b = c; c = t * 77; } return a - b + 2 * c; }"""
    [(_, answer)] = exchanges(source, "regalloc", "-O2")
    assert len(answer.edge_edits) > 1
    for edit in answer.edge_edits:
        pairs = [(move.source, move.destination) for move in edit.moves]
        assert len(sequence_moves(pairs, SCRATCH_REGISTERS[1])) == len(pairs)


def test_two_arguments_change_places_in_one_instruction():
    assert code_of("int g(int, int); int f(int a, int b) { return g(b, a); }").startswith("xchgq")


def test_a_block_of_some_hundred_bytes_is_copied_and_cleared_without_rep():
    code = code_of("struct s { int a[81]; }; void f(struct s *p) { p[0] = p[1]; }")
    assert "jnz 1b" in code
    assert "rep" not in code + code_of("void g(int *); void f(void) { int a[81] = {0}; g(a); }")


def test_long_doubles_stay_on_the_x87_stack_in_a_loop():
    code = code_of(
        "long double f(long double x, int n)"
        "{ long double s = 0; do s = s * x + x; while (--n); return s; }"
    )
    assert re.search(r"fld R\(\d\); fmul R[^L]*fadd R", code)
    assert code.count("fldt") <= 6


def test_an_arm_out_of_line_has_its_own_copy_of_the_test_that_ends_the_loop():
    body = "if (*p & 1) p[1] = 3; else p[2] /= 5; p += 4;"
    assert (
        code_of(f"void f(int *p, int *e) {{ do {{ {body} }} while (p < e); }}").count("cmpq") == 2
    )
