import functools

import pytest

from c89.contracts.breach import Breach
from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.snapshot import snapshot
from c89.contracts.text.emit import render
from tests.support import DEFAULT, TARGET, Faults, exchanges, run_ok

faults = Faults("emit")

SOURCE = """
int g(int);
int counter = 5;
static char zeros[100];
char *const pointer = zeros + 3;
const char text[] = "a;b#\\"";
int f(int x) { return g(x) + g(1); }
"""

# The same unit as another author might write it.
ASSEMBLY = """\
    .file "unit.c"
    .section .text.f,"ax",@progbits
    .global f
f : push %rbp; mov %rsp, %rbp  # a frame pointer; .incbin is only a word here
    sub $16, %rsp
    mov %rbx, -8(%rbp)
    call g@PLT
    jmp 1f
1:  mov %eax, %ebx
    mov $1, %edi
    CALL g@PLT
    test %eax, %eax
    je .Lend
    add %ebx, %eax
.Lend:
    mov -8(%rbp), %rbx
    leave
    ret
    .data
    .globl counter, pointer, text
    .p2align 2
counter: .short 05, 0x0
    .size counter, 4
    .local zeros
    .comm zeros, 100, 32
    .section .data.rel.ro.local,"aw"
    .align 8
pointer: .8byte zeros + 3
    .section .rodata
text: .string "a;\\x62#\\""
    .section .note.GNU-stack,"",@progbits
"""


@functools.cache
def parts():
    return exchanges(SOURCE, "emit")


def whole_unit():
    functions = [function for request, _ in parts() for function in request.functions]
    return EmitRequest(TARGET, DEFAULT, functions, parts()[-1][0].data, True)


def plant(rule, name, old, new):
    def fault():
        assert old in ASSEMBLY
        return whole_unit(), EmitAnswer(ASSEMBLY.replace(old, new))

    faults.plant(rule, name, fault)


def test_our_own_answer_passes_and_prints():
    assembly = "".join(render(request, answer) for request, answer in parts())
    assert "\nf:\n" in assembly
    faults.checker.check(whole_unit(), EmitAnswer(assembly))


def test_another_style_passes(tmp_path):
    run_ok("as", "-o", tmp_path / "unit.o", input=ASSEMBLY)
    faults.checker.check(whole_unit(), EmitAnswer(ASSEMBLY))


@pytest.mark.parametrize(
    "line",
    [
        '.incbin "file"',
        '.INCLUDE "file"',
        'nop; .incbin "file"',
        'here: .incbin "file"',
        'here :.incbin"file"',
        '1: 2: .incbin "file"',
        '"a b": .incbin "file"',
        '/* # */ .incbin "file"',
        'movb $\'#, %al; .incbin "file"',
        '.ident "\\\\"; .incbin "file"',
        '.ident "#"; .incbin "file"',
        'nop\r.incbin "file"',
        ".macro anything",
        "g = f",
        "#NO_APP",
    ],
)
def test_no_other_directive_gets_through(line):
    with pytest.raises(Breach) as refusal:
        faults.checker.check(whole_unit(), EmitAnswer(ASSEMBLY.replace("    leave", line)))
    assert refusal.value.rule in ("directives", "syntax")


plant("syntax", "unended_line", '"",@progbits\n', '"",@progbits')
plant("syntax", "unended_string", '"unit.c"', '"unit.c')
plant("directives", "included_file", "    .data\n", '    .data; .incbin "file"\n')
plant("sections", "no_section", '.section .text.f,"ax",@progbits', "")
plant("sections", "constructor", "    .data\n", "    .section .init_array\n")
plant("sections", "variable_read_only", "    .data\n", "    .section .rodata\n")
plant("sections", "address_read_only", '.data.rel.ro.local,"aw"', ".rodata")
plant("sections", "bytes_in_code", "    leave\n", "    .byte 0xc9\n")
plant("labels", "undefined", ".Lend:", "")
plant("labels", "duplicate", ".Lend:", ".Lend: .Lend:")
plant("labels", "undefined_local", "jmp 1f", "jmp 2f")
plant("labels", "unknown_callee", "CALL g@PLT", "call h@PLT")
plant("definitions", "missing_function", "f :", "")
plant("definitions", "missing_object", ".comm zeros, 100, 32", "")
plant("linkage", "not_exported", ".global f", "")
plant("linkage", "exported", ".local zeros", "")
plant("linkage", "hidden", ".global f", ".global f; .hidden f")
plant("data-layout", "too_short", ".short 05, 0x0", ".short 5")
plant("data-layout", "wrong_size", ".size counter, 4", ".size counter, 8")
plant("data-layout", "misaligned", ".p2align 2", ".p2align 2; .byte 0")
plant("data-content", "wrong_number", ".short 05, 0x0", ".short 0, 5")
plant("data-content", "wrong_string", "\\x62", "c")
plant("data-content", "wrong_addend", "zeros + 3", "zeros - 3")
plant("data-content", "no_address", "zeros + 3", "0")
plant(
    "calls",
    "dropped",
    "call g@PLT\n    jmp 1f\n1:  mov %eax, %ebx\n    mov $1, %edi\n    CALL g@PLT",
    "",
)
plant("calls", "runs_off_the_end", "    ret\n", "")
plant("calls", "never_returns", "    ret\n", "    ud2\n")
plant("saved-registers", "not_saved", "mov %rbx, -8(%rbp)", "")
plant("saved-registers", "not_restored", "mov -8(%rbp), %rbx", "")
plant("stack", "misaligned", "sub $16", "sub $24")
plant("stack", "unbalanced", "    leave\n", "    pop %rbp\n")
plant("stack", "paths_differ", "add %ebx, %eax", "push %rax")
plant("stack-note", "missing", '.section .note.GNU-stack,"",@progbits', "")
plant("stack-note", "executable", 'stack,""', 'stack,"x"')


@functools.cache
def debugged():
    source = "int g(int);\nint f(int x) {\nif (x) return g(x) + x;\nreturn g(1) * x; }\nint n;"
    return exchanges(source, "emit", "-g", "-O2")


def plant_in_ours(rule, name, old, new):
    def fault():
        request, answer = debugged()[0]
        assert old in answer.assembly
        return request, EmitAnswer(answer.assembly.replace(old, new))

    faults.plant(rule, name, fault)


plant_in_ours("unwinding", "push_unnoted", ".cfi_def_cfa_offset 16", "")
plant_in_ours("unwinding", "pop_unnoted", ".cfi_def_cfa_offset 8", "")
plant_in_ours("unwinding", "early_epilogue", ".cfi_restore_state", "")
plant_in_ours("unwinding", "nothing_remembered", ".cfi_remember_state", "")
plant_in_ours("unwinding", "save_unnoted", ".cfi_offset %rbx, -16", "")
plant_in_ours("unwinding", "wrong_slot", "%rbx, -16", "%rbx, -24")
plant_in_ours("unwinding", "no_frame_pointer", "_offset 16", "_register %rbp")
plant_in_ours("line-table", "no_lines", ".loc", "#")
plant_in_ours("line-table", "foreign_line", ".loc 1 3", ".loc 1 5")
plant_in_ours("line-table", "undeclared_file", ".file 1", ".file 2")
plant_in_ours("line-table", "foreign_file", '.file 1 "', '.file 1 "other')
plant_in_ours("directives", "included_in_debug_info", ".subsection 1", '.incbin "file"')


@faults.breaks("code-alignment")
def misaligned_function():
    request, answer = snapshot(parts()[0][0]), parts()[0][1]
    request.functions[0].function.alignment = 64
    return request, answer


@faults.breaks("linkage")
def not_common():
    request, answer = snapshot(debugged()[-1][0]), debugged()[-1][1]
    request.data[0].is_common = True
    return request, answer


test_fault_is_refused = faults.test()
