"""Spellings in which the assembler would find a directive that a simple reader does not see."""

import pytest

from c89.contracts.breach import Breach
from c89.contracts.checkers.emit import check
from c89.contracts.emit import EmitAnswer, EmitRequest
from tests.support import DEFAULT, TARGET

HIDDEN = [
    '.incbin "secret"',
    '.INCLUDE "secret"',
    'nop;.include"secret"',
    '.La:.Lb : ".Lc": 1: .include "secret"',
    'nop\r.include "secret"',
    'nop\f.include "secret"',
    'nop\0.include "secret"',
    '/**/.include "secret"',
    'movb $\'#, %al; .include "secret"',
    '.macro m a; a "secret"; .endm',
    '.irp a, include; .\\a "secret"; .endr',
    ".rept 2; nop; .endr",
    ".altmacro",
    ".intel_syntax",
    # A line marker is a statement.
    'nop\n# 1 "a.c"; .include "secret"',
    'nop;#1 "a.c"; .include "secret"',
    # The assembler reads its first line in a way of its own.
    '#NO_APP \n.text\nnop # ; .include "secret"',
    '#NO_APP x\n.text\nnop # ; .include "secret"',
    '#x1 "a.c"; .include "secret"',
    "#N" + "x" * 79 + '1 "a.c"; .include "secret"',
    # After an error it goes on from the next word, or from a semicolon in a string.
    '.file 1 "a.c"; .loc 1 1 wrong .include "secret"',
    '.loc 9 1 .include "secret"',
    '.size a b ";.include "secret" #"',
    '.ident 1 ";.include "secret" #"',
    '.cfi_offset ";.include "secret" #"',
    '.section .debug_info; .uleb128 1 2 ";.include "secret" #"',
    '.file 0 0 ";.include "secret" #"',
    'nop ";.include "secret" #"',
    # What one part leaves open, the next could close.
    '.data; .ascii "open',
    '.data; .ascii "open\\',
    "/* open",
    ".if 0",
    # These are for the linker, or the disk.
    '.section .rodata.x,"MS",@0x6fff4c04,1',
    '.section .note.GNU-stack,"x"',
    '.section .note.GNU-stack,"4"',
    ".data; .zero 1000000000000",
    ".p2align 31",
    '.file 4000000000 "a.c"',
]


def whole(text):
    return f"{text}\n" if text.startswith("#") else f".text\n{text}\n"


def check_part(assembly):
    check(EmitRequest(TARGET, DEFAULT, [], [], False), EmitAnswer(assembly))


@pytest.mark.parametrize("text", HIDDEN)
def test_it_is_refused(text):
    with pytest.raises(Breach):
        check_part(whole(text))


def test_a_part_cannot_run_on_into_the_next():
    with pytest.raises(Breach, match="not ended"):
        check_part(".text\n# ")


def test_the_same_words_pass_where_they_are_only_text():
    lines = [
        '# .include "secret"',
        '.file 1 "a;.include \\"secret\\".c"',
        ".data",
        '.ascii "; .include \\"secret\\" #", "/*"  # 2 strings',
        ".section .debug_info; .long (.La-.Lb)*2, -1",
    ]
    assert check_part("\n".join(lines) + "\n") is None
