"""The shape of the code, the table of opcodes, moves, frames and data."""

import ctypes
import itertools
import re

import pytest

from c89.contracts.emit import AllocatedFunction, EmitRequest
from c89.contracts.ir import Data, DataBytes
from c89.contracts.machine import (
    Address,
    FrameObject,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    VirtualValue,
)
from c89.contracts.regalloc import Allocation, Edit, Move, Slot
from c89.contracts.x86 import FLOATING, GENERAL, OPCODES, RAX, RCX, RDI, RDX, RSI, XMM0
from c89.core.kit.liveness import Liveness
from c89.core.kit.parallel_moves import sequence_moves
from c89.plugins.x86_asm.isel.crowding import MOST_LIVE
from tests.plugins.x86_support import assembly_of, link_library
from tests.support import C89, DEFAULT, TARGET, exchanges, new_host, run, run_ok


def instructions(assembly):
    """The code on one line, with every register but the stack and instruction pointers as R."""
    lines = [line.strip() for line in assembly.splitlines() if re.match(r"\t[a-z]", line)]
    return re.sub(r"\.LB[\w.]+", "L", re.sub(r"%(?!rsp|rip)\w+", "R", "; ".join(lines)))


def code_of(source, *flags):
    parts = exchanges(source, "emit", "-O2", *flags)
    return instructions("".join(answer.assembly for _, answer in parts))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("int f(int *p, long i) { return p[i + 2]; }", "movl 8(R,R,4), R; ret"),
        ("void f(long *p, long i) { p[i] += 5; }", "addq $5, (R,R,8); ret"),
        ("void f(char *p) { ++*p; }", "addb $1, (R); ret"),
        ("long f(signed char *p) { return *p; }", "movsbq (R), R; ret"),
        ("unsigned long f(unsigned *p) { return *p; }", "movl (R), R; ret"),
        ("int f(char *p) { return *p == 'a'; }", "xorl R, R; cmpb $97, (R); sete R; ret"),
        ("int f(int x) { return (x & 4) != 0; }", "xorl R, R; testl $4, R; setne R; ret"),
        ("double f(double x, double *p) { return x * *p; }", "mulsd (R), R; ret"),
        ("static int n; int f(void) { return n++; }", "movl n(%rip), R"),
        ("extern int n; int f(void) { return n; }", "movq n@GOTPCREL(%rip), R; movl (R), R; ret"),
        ("unsigned f(unsigned x) { return x << 5 | x >> 27; }", "roll $5, R"),
        ("void f(volatile int *p) { *p += 1; }", "movl (R), R; addl $1, R; movl R, (R); ret"),
        ("int g(int); int f(int x) { return g(x); }", "jmp g@PLT"),
        ("void f(void (*g)(void)) { g(); }", "jmp *R"),
        ("int f(char *p, char *q) { return *p < *q; }", "cmpb R, (R); setg"),
        ("long f(long (*p)[3], long i) { return p[i][1]; }", "leaq (R,R,2), R; movq 8(R,R,8), R"),
        ("unsigned f(unsigned x) { return (x >> 7 & 255) * 16; }", "shrl $3, R; andl $4080, R"),
        ("void f(int *p, int n) { do *p++ = n; while (n ^= *p); }", "xorl (R), R; jne"),
        ("int f(int x, int y) { return x + y; }", "leal (R,R,1), R; ret"),
        ("void f(volatile int *p) { *p; }", "movl (R), R; ret"),
    ],
)
def test_selection(source, expected):
    assert expected in code_of(source)


def test_shared_code_reaches_its_own_exports_indirectly():
    code = code_of("int n; int f(int x) { return x ? n + f(x - 1) * f(x / 2) : 0; }", "-fPIC")
    assert "n@GOTPCREL(%rip)" in code
    assert "call f@PLT" in code


@pytest.mark.parametrize(
    "source",
    [
        "int g(int *); int f(int x) { return g(&x); }",
        "struct s { int m; }; int g(struct s *); int f(struct s x) { return g(&x); }",
        "struct s { int m; }; struct s *g(void); struct s f(void) { return *g(); }",
        "int g(); int f(void) { return g(1, 2, 3, 4, 5, 6, 7); }",
        "int g(void); int f(int x) { g(); return x; }",
        "long double g(void); void f(void) { g(); }",
    ],
)
def test_a_call_that_needs_the_frame_is_no_jump(source):
    assert "call g@PLT" in code_of(source)


def test_one_division_gives_quotient_and_remainder(tmp_path):
    text = """function @f(%a:i32, %b:i32) -> i32 {
        b0:
        %r:i32 = srem %a, %b
        %q:i32 = sdiv %a, %b
        %d:i32 = sub %q, %r
        return %d
        }\n"""
    assembly = assembly_of(text)
    assert assembly.count("idiv") == 1
    assert link_library(assembly, tmp_path).f(-47, 5) == -9 - -2


def test_names_that_look_like_operands(tmp_path):
    text = """data @$data size 4 align 4
        function @$f(%a:i32) -> i32 {
        b0:
        store i32 @$data, %a
        return %a
        }
        function @rax() -> i32 {
        b0:
        %ignored:i32 = call @$f(7)
        %r:i32 = load i32 @$data
        return %r
        }\n"""
    assert link_library(assembly_of(text), tmp_path).rax() == 7


def test_a_load_is_not_delayed_past_a_store():
    text = """function @f(%p:ptr, %x:i32) -> i32 {
        b0:
        %old:i32 = load i32 %p
        store i32 %p, 0
        %sum:i32 = add %x, %old
        return %sum
        }\n"""
    assert instructions(assembly_of(text)).startswith("movl (R), R; movl $0, (R)")


def test_a_loop_has_no_copy_no_jump_and_no_constant():
    text = """data @table size 256 align 16
        function @f(%start:ptr, %end:ptr) {
        b0:
        jump b1
        b1:
        %p:ptr = phi [b0: %start, b1: %next]
        %next:ptr = offset %p, 1
        %byte:i32 = load u8 %p
        %index:i64 = zext %byte
        %entry:ptr = offset @table, %index
        %mapped:i32 = load u8 %entry
        store u8 %p, %mapped
        %more:i32 = ne %next, %end
        branch %more, b1, b2
        b2:
        return
        }\n"""
    loop = instructions(assembly_of(text).split(".p2align 3")[1])
    assert loop == (
        "movzbl (R), R; movzbl (R,R,1), R; movb R, (R); leaq 1(R), R; cmpq R, R; jne L; ret"
    )


def test_dense_cases_use_a_table_and_sparse_ones_do_not():
    def code(step):
        arms = "".join(f"case {number * step}: g({number}); break;" for number in range(8))
        return code_of(f"void g(int); void f(int x) {{ switch (x) {{ {arms} }} }}")

    assert "jmp *R" in code(1)
    assert "jmp *R" not in code(1000)


def test_each_case_of_an_interpreter_dispatches_for_itself():
    arms = "".join(f"case {number}: sum = sum * {number + 11} + 1; break;" for number in range(5))
    loop = f"for (;;) switch (*code++) {{ {arms} default: return sum; }}"
    assert code_of(f"int f(unsigned char *code, int sum) {{ {loop} }}").count("jmp *R") > 4


def test_an_empty_endless_loop_keeps_its_jump():
    assert code_of("void f(void) { for (;;) ; }") == "jmp L"


def emitted(code, locations, values=(), edits=(), slots=()):
    blocks = [MachineBlock([], [*code, MachineInstruction("return", [])], [], [])]
    objects = [FrameObject(16, 16)]
    function = MachineFunction("f", "external", "default", blocks, list(values), objects, [])
    allocation = Allocation([[*locations, []]], list(slots), list(edits), [])
    request = EmitRequest(TARGET, DEFAULT, [AllocatedFunction(function, allocation)], [], True)
    return new_host(check=False).call(request).assembly


def test_every_row_assembles_with_operands_in_registers_and_in_slots(tmp_path):
    code, locations = [], []
    place = Address(frame_object=0)
    for name, row in OPCODES.items():
        if row.kind == "copy":
            continue
        forms = row.operands
        registers = [
            form.which if form.constraint == "fixed" else XMM0 if form.register_class else RSI
            for form in forms
        ]
        in_slots = [
            [*registers[:index], ~0, *registers[index + 1 :]]
            for index, form in enumerate(forms)
            if form.constraint == "any"
        ]
        operands = [Operand(0, form.is_definition, form.is_late, form.constraint) for form in forms]
        for row_locations in [registers, *in_slots]:
            fields = {"address": place, "symbol": "f", "condition": "le", "places": (place,) * 3}
            lowest = -(1 << row.immediate_bits - 1)
            code.append(MachineInstruction(name, operands, immediates=(lowest,), **fields))
            locations.append(row_locations)
    assembly = emitted(code, locations, slots=[Slot(16)])
    assert assembly.count("\n") > len(OPCODES)
    run_ok("as", "--fatal-warnings", "-o", tmp_path / "rows.o", input=assembly)


@pytest.mark.parametrize(
    ("register_class", "width", "load", "store", "registers"),
    [
        (GENERAL, 8, "load64", "mov64.mr", [RAX, RCX, RDX]),
        (GENERAL, 4, "zext32.rm", "mov32.mr", [RAX, RCX, RDX]),
        (FLOATING, 4, "loadss", "storess", [XMM0, XMM0 + 1, XMM0 + 2]),
        (FLOATING, 16, "load_vector", "store_vector", [XMM0, XMM0 + 1, XMM0 + 2]),
    ],
)
def test_a_cycle_through_registers_and_slots(
    register_class, width, load, store, registers, tmp_path
):
    first, second, third = registers
    pointer = Operand(3, False, False, "register")

    def access(opcode, value):
        operand = Operand(value, opcode == load, opcode == load, "register")
        address = Address(1, displacement=width * value)
        return MachineInstruction(opcode, [operand, pointer], address=address)

    code = [access(opcode, value) for opcode in (load, store) for value in range(3)]
    edits = [
        Edit(0, 3, [Move(1, second, ~0), Move(2, third, ~1)]),
        Edit(0, 3, [Move(0, first, ~0), Move(1, ~0, ~1), Move(2, ~1, first)]),
        Edit(0, 3, [Move(2, first, third), Move(1, ~1, second), Move(0, ~0, first)]),
    ]
    values = [VirtualValue(register_class, width)] * 3 + [VirtualValue(GENERAL, 8)]
    locations = [[register, base] for base in (RDI, RSI) for register in registers]
    library = link_library(emitted(code, locations, values, edits, [Slot(width)] * 2), tmp_path)
    source, result = bytes(range(3 * width)), ctypes.create_string_buffer(3 * width)
    library.f(source, result)
    assert result.raw == source


def test_every_parallel_move_among_five_locations():
    for sources in itertools.product(range(5), repeat=5):
        moves = list(zip(sources, range(5)))
        held = [*range(5), None]
        for index, source, destination in sequence_moves(moves, 5):
            assert held[source] == moves[index][0]
            held[destination] = held[source]
        assert tuple(held[:5]) == sources


def test_a_huge_sparse_object_takes_few_lines():
    zeros = Data("zeros", "external", 1 << 30, 16, False, [])
    sparse = Data("sparse", "internal", 1 << 30, 1, True, [DataBytes(7, bytes(9999) + b'"\\')])
    assembly = new_host().call(EmitRequest(TARGET, DEFAULT, [], [zeros, sparse], True)).assembly
    assert "\t.bss\n" in assembly
    assert len(assembly) < 500


def test_a_frame_beyond_two_gigabytes_is_refused(tmp_path):
    source = tmp_path / "big.c"
    source.write_text("void g(char *); void f(void) { char big[3000000000UL]; g(big); }\n")
    process = run(C89, "--check", "-S", source, "-o", tmp_path / "big.s")
    assert process.returncode == 1
    assert "error: total size of local objects in 'f'" in process.stderr


def test_far_displacements_are_computed(tmp_path):
    source = tmp_path / "far.c"
    source.write_text(
        "static char s[1]; extern char **environ;\n"
        "static long gap(char *a, char *b) { return a - b; }\n"
        "int main(void) { char l[1], *e = (char *)&environ; long (*volatile f)() = gap;\n"
        "  return f(l + 0x7fffffff, l) != 0x7fffffff || f(s + 0x7ffffff0, s) != 0x7ffffff0\n"
        "    || f(s - 0x100000001, s) != -0x100000001 || f(e + 0x100000000, e) != 0x100000000; }\n"
    )
    for level in ("-O0", "-O2"):
        run_ok(C89, "--check", level, source, "-o", tmp_path / "far")
        run_ok(tmp_path / "far")


def test_the_unwinder_can_walk_our_frames(tmp_path):
    source = tmp_path / "walk.c"
    source.write_text(
        "#include <execinfo.h>\n"
        "int depth(int n) { void *frames[64];\n"
        "  if (n == 0) return backtrace(frames, 64);\n"
        "  return depth(n - 1) + n - (int)(long)(frames[n] = (void *)(long)n); }\n"
        "int (*volatile walk)(int) = depth;\n"
        "int main(void) { return walk(9) - walk(0); }\n"
    )
    run_ok(C89, "-O0", source, "-o", tmp_path / "walk")
    assert run(tmp_path / "walk").returncode == 9


def test_a_long_function_has_few_values_live_into_any_block():
    loads = "".join(f"int v{index} = p[{index}];" for index in range(2 * MOST_LIVE))
    tests = "".join(f"if (g(v{index})) *p = 0;" for index in range(2 * MOST_LIVE))
    source = f"int g(int); void f(int *p) {{ {loads} {tests} }}"
    [(request, _)] = exchanges(source, "regalloc", "-O1")
    liveness = Liveness(request.function, request.flow)
    assert MOST_LIVE // 2 < max(map(len, liveness.live_in)) <= MOST_LIVE
