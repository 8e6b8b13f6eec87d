"""The IR's text form reads back as it was written, and bad text is refused by line."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from c89.contracts.checkers.ir import check_module
from c89.contracts.text.ir import render_function, render_module
from c89.contracts.text.ir_parser import IrSyntaxError, parse_module
from tests.support import TESTS

EVERYTHING = r"""ir 1
file "a.c"
file "caf\e9 \22.h"

data @zeros size 1000000000 align 16 hidden common kept

data @.table size 96 align 8 internal read_only {
  0: "0123456789012345678901234567890123456789012345678901234567890123"
     "; \5c\00\ff"
  80: @"caf\e9"-4
}

function @f(%0:i32, %1:{size 16 align 8, 0: i64, 8: f64}, ...) -> i64 calls_setjmp at 1:2:3 {
  $0 = stack size 16 align 8 "pair"
  $1 = stack size 4 align 4
  inlined @g at 0:9:1 file 1 at 0:4:2
b0:
  store f32 $1, 0.1 align 1 volatile alias 2
  %2:f80 = fadd -0.0, bits(0x7fff8000000000000000)
  %3:i32 = flt 1.5:f32, undefined:f32
  %4:i64 = shl 1, 2:i64
  %5:i32 = eq %1, 0
  copy_memory $0, %1 size 16 align 8
  zero_memory 16 size 0 align 1
  _:i32 = call @printf(@.table+1, ..., 5:i64, -1e+300, %1:{size 1 align 1, 0: s8})
  call %1(...) into $0:{size 16 align 8}
  %6:f64 = va_arg %1
  va_arg %1 into $0:{size 16 align 8, 0: ptr}
  %7:ptr = alloca 24 at -1:9:5
  jump b1 at 0:7:1
b1:
  %8:i32 = phi [b0: -2147483648, b1: %9]
  %9:i32 = add %8, 1 no_wrap at 0:3:4
  switch 3:i64 [1: b1, -2: b2] default b3
b2:
  return undefined
b3:
  unreachable
}

function @g() align 64 internal hidden kept never_inline {
b0:
  return
}
"""


def function_text(*lines):
    return "\n".join(["ir 1", "function @f(%n:i32) -> i32 {", "entry:", *lines, "}"])


def test_every_form_reads_back():
    module = parse_module(EVERYTHING)
    check_module(module)
    assert render_module(module, locations=True) == EVERYTHING
    assert module.files[1] == 'caf\xe9 ".h'
    assert module.data[1].pieces[0].data.endswith(b"23; \\\x00\xff")


def test_locations_are_left_out_by_default():
    text = render_module(parse_module(EVERYTHING))
    assert " at " not in text
    assert "file" not in text


def test_names_become_numbers():
    text = function_text(
        "jump last ; a comment",
        "middle:",
        "return %sum",
        "last:",
        "%sum:i32 = add %n, 0xffffffff",
        "jump middle",
    )
    assert render_function(parse_module(text).functions[0]).splitlines()[1:-1] == [
        "b0:",
        "  jump b2",
        "b1:",
        "  return %1",
        "b2:",
        "  %1:i32 = add %0, -1",
        "  jump b1",
    ]


@pytest.mark.parametrize(("type", "width"), [("f32", 32), ("f64", 64), ("f80", 80)])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(data=st.data())
def test_floating_constants_keep_their_bits(type, width, data):
    bits = int.from_bytes(data.draw(st.binary(min_size=width // 8, max_size=width // 8)))
    module = parse_module(function_text(f"%x:{type} = copy bits({bits:#x})", "return 0"))
    constants = parse_module(render_module(module)).functions[0].constants.values()
    assert [constant.number for constant in constants if constant.kind == "float"] == [bits]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: expected the version line 'ir 1'"),
        ("\nir 2", "line 2: IR text of version 2 cannot be read"),
        ("ir 1\nfunction @f() {\nentry:", "line 2: this '{' is never closed"),
        (function_text("return %m"), "line 4: %m is not defined"),
        (function_text("jump nowhere"), "line 4: the label nowhere is not defined"),
        (function_text("%n:i32 = copy 1", "return 0"), "line 4: %n is defined twice"),
        (function_text("%m:i32 = plus 1, 2"), "line 4: expected an operation, found 'plus'"),
        (function_text("%m:i16 = copy 1"), "line 4: expected a type"),
        (function_text("%m:i32 = copy 1"), "line 4: the block entry ends without a terminator"),
        (function_text("return 1.5"), "line 4: '1.5' is not a constant of type i32"),
        (function_text("return 4294967296"), "line 4: '4294967296' is not a constant of type i32"),
        (function_text("return 0", "return 1"), "line 5: expected a label"),
        (function_text("return 0 1"), "line 4: expected the end of the line, found '1'"),
    ],
)
def test_bad_text_is_refused(text, message):
    with pytest.raises(IrSyntaxError, match=re.escape(message)):
        parse_module(text)


def test_a_missing_word_is_a_syntax_error_or_harmless():
    refused = 0
    for word in re.finditer(r"\w+|\S", EVERYTHING):
        try:
            parse_module(EVERYTHING[: word.start()] + EVERYTHING[word.end() :])
        except IrSyntaxError:
            refused += 1
    assert refused > 100


def test_the_example_in_the_docs_is_valid():
    page = (TESTS.parent / "docs" / "ir.md").read_text()
    check_module(parse_module(re.search(r"```text\n(ir 1\b.*?)```", page, re.DOTALL)[1]))
