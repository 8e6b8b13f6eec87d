"""The checker of `irgen` refuses a module that does not fit its unit."""

import functools

from c89.contracts.checkers.irgen import check
from c89.contracts.irgen import IrgenAnswer
from c89.contracts.text.ir import render_module
from c89.contracts.text.ir_parser import parse_module
from tests.support import Faults, exchanges

SOURCE = """
int _setjmp(void *);
struct pair { int whole; float part; };
struct { int low : 4, high : 4; char letter; } flags = { 1, 4, 'z' };
char buffer[32] = "abc";
char *inside = buffer + 2;
char *greeting = "hello";
static int unused(void) { return 1; }
static long helper(void) { return _setjmp(buffer); }
long entry(struct pair pair, ...) { return helper(); }
"""

faults = Faults("irgen")


@functools.cache
def right_exchange():
    [(request, answer)] = exchanges(SOURCE, "irgen")
    return request, render_module(answer.module)


def edited(old, new):
    request, text = right_exchange()
    assert old in text
    return request, IrgenAnswer(parse_module(text.replace(old, new)))


def plant(rule, name, old, new):
    faults.plant(rule, name, lambda: edited(old, new))


plant("valid-ir", "result_of_the_wrong_type", "return 1\n", "return 1:i64\n")
plant("definitions", "external_missing", "function @entry", "function @other")
plant("definitions", "used_internal_missing", "function @helper", "function @other")
plant("linkage", "static_exported", "-> i64 internal", "-> i64")
plant("linkage", "extra_export", "function @unused() -> i32 internal", "function @other() -> i32")
plant("attributes", "hidden_unasked", "size 32 align 16", "size 32 align 16 hidden")
plant("signature", "not_variadic", ", ...)", ")")
plant("signature", "wrong_class", "4: f32", "4: i32")
plant("object-layout", "too_small", "size 32 align 16", "size 31 align 16")
plant("object-layout", "array_not_aligned", "size 32 align 16", "size 32 align 1")
plant("object-layout", "read_only", "size 32 align 16", "size 32 align 16 read_only")
plant("initial-value", "wrong_byte", '"abc', '"abd')
plant("initial-value", "wrong_bit_field", '"Az', '"Bz')
plant("initial-value", "rest_not_zero", '"abc\\00', '"abc\\00!')
plant("initial-value", "wrong_addend", "@buffer+2", "@buffer+3")
plant("initial-value", "wrong_string", "hello", "jello")
plant("calls-setjmp", "flag_left_out", " calls_setjmp", "")

test_faults = faults.test()


def test_other_right_answers_are_accepted():
    check(*edited("function @unused", "function @renamed"))
    check(*edited('0: "abc\\00"', '0: "a"\n1: "bc"'))
    check(*edited("size 32 align 16", "size 32 align 64"))
