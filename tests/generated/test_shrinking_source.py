"""Source shrinks to little, and stays readable."""

import random

import pytest

from c89.core.conformance.generated import generated_program
from c89.core.conformance.shrinking import shrink_source
from c89.core.errors import CompileError
from tests.support import exchanges

SOURCE = """\
/* Only the remainder matters. */
#define TWICE(x) ((x) * 2)
typedef struct { int unused; long used; } Pair;
static int table[] = {1, 2, 3};

static int helper(a, b) int a; char b;
{
    return a + b;
}

#ifdef NOTHING
int other;
#else
long work(int count, Pair *pair)
{
    int i;
    for (i = 0; i < count; i++) {
        if (helper(i, 2) > 3) {
            table[1] = TWICE(i);
        } else {
            table[2]++;
            return pair->used % 7 + TWICE(count);
        }
    }
    return 0;
}
#endif
"""
SHRUNK = """\
typedef struct { long used; } Pair;

long work(int count, Pair *pair)
{
    return pair->used % 7;
}
"""


def takes_a_remainder(text):
    try:
        [(_, answer)] = exchanges(text, "irgen", "-std=c89", "-pedantic-errors")
    except CompileError:
        return False
    blocks = [block for function in answer.module.functions for block in function.blocks]
    return any(each.op == "srem" for block in blocks for each in block.instructions)


def test_only_what_matters_is_left():
    assert shrink_source(SOURCE, takes_a_remainder, 300) == SHRUNK


def test_a_function_goes_together_with_its_calls():
    tried = []
    text = "int a(void) { return 1; }\nint b(void) { return 2; }\nint main(void) { a(); b(); }\n"
    shrink_source(text, lambda candidate: bool(tried.append(candidate)), 3)
    assert [(each.count("a("), each.count("b(")) for each in tried] == [(0, 0), (2, 0), (0, 2)]


def test_a_variadic_call_keeps_its_arguments():
    text = 'int printf(const char *, ...);\nint main(void) { printf("%d", 2 + 3); }\n'
    tried = []
    shrink_source(text, lambda candidate: bool(tried.append(candidate)), 300)
    assert not [each for each in tried if 'printf("%d")' in each]


@pytest.mark.parametrize("seed", range(4))
def test_broken_text_shrinks_too(seed):
    chance = random.Random(seed)
    text = generated_program(seed)
    text = "".join(each for each in text if each not in "(){};\n" or chance.random() < 0.8)
    assert len(shrink_source(text, lambda each: "1000003" in each, 400)) < 80


@pytest.mark.parametrize("text", ["", "\n", "}", "(" * 3000, "{" * 3000 + ";" + "}" * 3000, "/*"])
def test_text_that_cannot_shrink_comes_back(text):
    tried = []
    assert shrink_source(text, lambda candidate: bool(tried.append(candidate)), 5) == text
    assert len(tried) <= 5
