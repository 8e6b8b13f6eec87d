"""What lies on a function's likely paths: block order, dispatch, frames and tail calls."""

import re

import pytest

from tests.plugins.test_x86_asm import code_of

CASES = " ".join(f"case {n}: sum = sum * {n + 11} + pc[0]; pc += {n % 2}; break;" for n in range(7))
INTERPRETER = f"""void trace(void);
    int f(const int *pc, int *trap) {{
        int sum = 0;
        for (;;) {{
            if (*trap) trace();
            switch (*pc++ & 7) {{ {CASES} default: return sum; }}
        }}
    }}"""


def test_an_unlikely_call_is_out_of_line():
    code = code_of("void g(void); int f(int *p) { if (*p) g(); return p[1] * p[2] * p[3]; }")
    assert code.index("ret") < code.index("call g")


def test_a_null_pointer_is_the_unlikely_side():
    for body in ("if (!p) return 7; return *p;", "if (p) return *p; return 7;"):
        code = code_of(f"int f(int *p) {{ {body} }}")
        assert code.index("movl (R), R") < code.index("$7")


def test_each_case_of_an_interpreter_dispatches_with_no_range_check_and_no_copy_of_its_pointer():
    code = code_of(INTERPRETER)
    assert code.count("jmp *R") >= 7
    assert not re.search(r"\bj(a|be) ", code)
    assert "movq R, R; cmpl $0" not in code


def test_an_early_return_makes_no_frame():
    code = code_of("int g(int); int f(int a, int b) { if (a < b) return a; return g(a) * g(b); }")
    assert code.index("ret") < re.search("pushq|%rsp", code).start()


def test_a_return_that_both_kinds_of_path_share_is_copied():
    code = code_of("void g(void); void f(int *p) { if (*p) { g(); *p = 0; } }")
    assert code.startswith("cmpl $0, (R); jne L; ret; ")
    assert code.count("ret") == 2


@pytest.mark.parametrize(
    "source",
    [
        "void g(void); void f(int *p) { if (*p) { *p = 0; g(); } }",
        "int g(void), h(void); int f(int x) { return x ? g() : h(); }",
        "int g(void), h(int *); int f(int x) { int y; if (x) return g(); return h(&y); }",
    ],
)
def test_a_call_before_a_shared_return_or_an_unused_frame_is_a_jump(source):
    code = code_of(source)
    assert "jmp g@PLT" in code
    assert "jmp h@PLT" not in code or "&y" not in source


def test_a_call_after_an_address_has_escaped_is_no_jump():
    source = "int g(void), h(int *); int f(int x) { int y; if (x) h(&y); return g(); }"
    assert "call g@PLT" in code_of(source)


def test_each_case_dispatches_by_itself_after_a_range_check_too():
    loop = f"for (;;) switch (*pc++) {{ {CASES} case 7: return sum; }}"
    assert code_of(f"int f(const int *pc) {{ int sum = 0; {loop} }}").count("jmp *R") >= 7


def test_a_test_at_the_top_of_a_loop_moves_to_the_bottom_and_the_entry_gets_a_copy():
    loop = "for (;;) { if (*p == 77) return n; if (p[1]) p[2] = n; p += 3; n++; }"
    code = code_of(f"int f(int *p, int n) {{ {loop} }}")
    assert code.count("cmpl $77") >= 2
    assert "jmp" not in code[: code.index("ret")]
