"""Which loops run in vectors, and with what instructions."""

import re

import pytest

from tests.plugins.test_x86_asm import code_of

ARRAYS = """
    double d[64], e[64], m[64][64], r[64][64]; float x[64], y[64]; int a[80], b[64]; long l[64];
    short s[64], t[64]; unsigned char c[64], g[64]; volatile int v[64]; int h(int);
"""


def loop(body, *flags, bound="64"):
    head = "long f(int *p, int *q, int n) { int i, j, sum = 0; double real = 0;"
    source = f"{ARRAYS} {head} for (i = 0; i < {bound}; i++) {{ {body} }} return sum + real; }}"
    return code_of(source, *flags)


@pytest.mark.parametrize(
    ("body", "vector", "scalar"),
    [
        ("d[i] += e[i] * n;", "mulpd", "mulsd"),
        ("x[i] = x[i] > y[i] ? x[i] : y[i];", "maxps", "ss R"),
        ("a[i] = a[i + 1] >> n;", "psrad", "sarl"),
        ("a[i + 4] = a[i] + 1;", "paddd", "addl $1"),
        ("c[i] = c[i] + g[i];", "paddb", " addb"),
        ("c[i] = (c[i] + g[i]) / 2;", "paddw", "movzbl"),
        ("d[i] = i;", "cvtdq2pd", "cvtsi2sdl R, R; movsd"),
        ("sum += c[i];", "psadbw", "movzbl"),
        ("sum += s[i] * t[i];", "pmaddwd", "imull"),
        ("if (a[i] > sum) sum = a[i];", "pcmpgtd", "(R,R,4), R; cmpl"),
        ("c[i] = g[i] == 3 || (g[i] == 2 && c[i]);", "pcmpeqb", "movzbl"),
        ("if (s[i] < 0) c[i] = 0; else if (s[i] > 9) c[i] = 9; else c[i] = s[i];", "pand", "movb"),
        ("c[i] = (c[i] + g[i]) / 3;", "pmulhuw", "movzbl"),
        ("x[i] = p[2 * i] + p[2 * i + 1];", "shufps", "movss"),
        ("sum ^= c[i];", "pxor", "movzbl"),
        ("a[i] = b[63 - i];", "pshufd $27", "movl R, (R"),
        ("for (j = 0; j < 64; j++) d[i] += e[j] * m[j][i];", "mulpd", "mulsd"),
    ],
)
def test_a_fixed_loop_is_replaced(body, vector, scalar):
    before, after = loop(body, "-fno-tree-vectorize"), loop(body)
    assert scalar in before and vector not in before
    assert vector in after and scalar not in after


def test_the_scalar_loop_stays_for_what_only_the_running_program_knows():
    code = loop("p[i] = q[i] * 2 + 1;", bound="n")
    assert re.search(r"cmpq \$15, R; j.*movups.*movups.*movl \(R,R,4\)", code)


@pytest.mark.parametrize(
    "body",
    [
        "real += d[i];",
        "a[i + 3] = a[i] + 1;",
        "a[i] = v[i];",
        "if (b[i]) a[i] = 1;",
        "a[i] = b[i] ? p[i] : 0;",
        "a[i] = b[i] / n;",
        "a[i] = h(i);",
        "a[b[i]]++;",
        "a[i] = sum += b[i];",
        "if (!b[i]) break; a[i] = 1;",
        "l[i] *= l[i] + 1;",
    ],
)
def test_a_loop_that_cannot_gain_stays_scalar(body):
    assert "movups" not in loop(body)


def test_only_o2_makes_vectors():
    assert "movups" not in loop("a[i] += b[i];", "-O1")
