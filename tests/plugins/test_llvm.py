"""The `llvm` back end: above all, that what our IR defines does not become undefined in LLVM's."""

import ctypes
import mmap
import os
import signal
import subprocess

import pytest

import c89
from c89.contracts.backend import BackendRequest
from c89.contracts.base import Target
from c89.contracts.text.ir_parser import parse_module
from tests.plugins.test_x86_operations import call, integer_operations, is_comparison, samples
from tests.plugins.x86_support import link_library
from tests.support import C89, DEFAULT, TARGET, new_host, require_module, run, run_ok

each_level = pytest.mark.parametrize("level", [0, 2])


def assembly_of(text, level=2, target=TARGET):
    require_module("llvmlite")
    request = BackendRequest(target, DEFAULT, parse_module("ir 1\n" + text), level)
    return new_host("llvm").call(request).assembly


def build(source, folder, level=2, product="executable"):
    """No pass of ours runs, so it is LLVM that meets the program as written."""
    require_module("llvmlite")
    (folder / "case.c").write_text(source)
    options = c89.Options(product=product, level=level, plugins=["llvm"], passes=[], check=True)
    c89.build([folder / "case.c"], folder / "case", options)
    return folder / "case"


def function(name, *body):
    return "\n".join([f"function @{name}(%in:ptr, %out:ptr) {{", "b0:", *body, "return", "}", ""])


@each_level
@pytest.mark.parametrize("bits", [32, 64])
def test_integer_operations(bits, level, tmp_path):
    type, operations = f"i{bits}", integer_operations(bits)
    widths = {op: 32 if is_comparison(op) else bits for op in operations}
    text = [
        function(
            f"do_{op}",
            "%second:ptr = offset %in, 16",
            f"%a:{type} = load {type} %in",
            f"%b:{type} = load {type} %second",
            f"%r:i{width} = {op} %a, %b",
            f"store i{width} %out, %r",
        )
        for op, width in widths.items()
    ]
    library = link_library(assembly_of("".join(text), level), tmp_path)
    for op, width in widths.items():
        for left in samples(bits):
            for right in samples(bits):
                traps = right == 0 or (right == -1 and left == -(1 << bits - 1))
                if op[1:] not in ("div", "rem") or not traps:
                    expected = operations[op](left, right) % 2**width
                    assert call(library, f"do_{op}", width // 8, left, right) == expected, op


SOME_VALUES = {
    "undefined": ["%x:i32 = copy undefined"],
    "never-written": ["%x:i32 = load i32 $slot"],
    "too-large-for-int": ["%x:i32 = ftosi 1e30"],
    "too-small-for-unsigned": ["%x:i32 = ftoui -1e30"],
    "broken-promise": ["%x:i32 = add 2147483647, 1 no_wrap"],
    "long-shift": ["%x:i32 = shl 1, 40"],
    "far-offset": ["%p:ptr = offset $slot, 4000", "%w:i64 = bitcast %p", "%x:i32 = trunc %w"],
}


@pytest.mark.parametrize("source", SOME_VALUES)
def test_some_value_does_not_spread(source, tmp_path):
    text = function(
        "f",
        *SOME_VALUES[source],
        "%low:i32 = and %x, 1",
        "%marked:i32 = or %low, 6",
        "branch %x, b1, b2",
        "b1:\nstore i32 %out, %marked volatile\njump b2",
        "b2:\nstore i32 %out, %marked volatile",
    ).replace("b0:", "$slot = stack size 4 align 4\nb0:")
    assert call(link_library(assembly_of(text), tmp_path), "f", 4) in (6, 7)


PROGRAMS = {
    "library-names-defined": """
        int abs(int x) { return x + 1; }
        static int strlen(const char *s) { return s[0]; }
        int main(void) { return abs(-4) != -3 || strlen("A") != 65; }""",
    "memcpy-and-memset-defined": """
        int calls;
        void memcpy(void) { calls++; }
        void memset(void) { calls++; }
        struct big { char bytes[5001]; } one, two;
        static int last(struct big copy) { copy.bytes[calls]++; return copy.bytes[5000]; }
        int main(void) {
            struct big zero = {{0}};
            one.bytes[5000] = one.bytes[4000] = 9;
            two = one;
            one = zero;
            return calls || last(two) != 9 || two.bytes[4000] != 9 || one.bytes[4000];
        }""",
    "names-that-llvm-owns": """
        int llvm(void) { static int trap = 3; return trap++; }
        int main(void) { return llvm() + llvm() != 7; }""",
    "mismatched-calls": """
        struct big { long a, b, c; };
        static long first(long a, long b) { return a; }
        static long on_stack(struct big s) { return s.c; }
        static long late();
        int main(void) {
            struct big s = {1, 2, 3};
            long (*as_pointer)(char *) = (long (*)(char *))first;
            if (as_pointer((char *)5) != 5 || ((int (*)(long, long, long))first)(6, 0, 0) != 6)
                return 1;
            return ((long (*)(int, struct big))on_stack)(0, s) != 3 || late(8L, 2.0) != 8;
        }
        static long late(a) long a; { return a; }""",
    "locals-after-longjmp": """
        #include <setjmp.h>
        static jmp_buf back;
        int main(void) {
            int stage = 1;
            if (setjmp(back)) return stage != 2;
            stage = 2;
            longjmp(back, 1);
        }""",
    "merged-and-filled-data": """
        static const int one[2] = {1, 2}, same[2] = {1, 2};
        const int *pointers[] = {0, one + 1};
        char filled[8] = "xxxxxxxx";
        int main(int count) { return same[count] != *pointers[1] || filled[7] != 'x'; }""",
}


@each_level
@pytest.mark.parametrize("program", PROGRAMS)
def test_program(program, level, tmp_path):
    assert run(build(PROGRAMS[program], tmp_path, level), timeout=60).returncode == 0


@pytest.mark.parametrize(
    ("body", "ending"),
    [
        ("int zero = 0; return 7 / zero;", signal.SIGFPE),
        ("int lowest = -2147483647 - 1, minus = -1; return lowest / minus;", signal.SIGFPE),
        ("int *null = 0; *null = 1; return 0;", signal.SIGSEGV),
    ],
)
def test_a_fault_is_not_optimised_away(body, ending, tmp_path):
    assert run(build(f"int main(void) {{ {body} }}", tmp_path)).returncode == -ending


def test_an_endless_loop_stays(tmp_path):
    program = build("int main(int n) { while (n) n |= 2; return 0; }", tmp_path)
    with pytest.raises(subprocess.TimeoutExpired):
        run(program, timeout=0.3)


def test_a_library_function_is_called_as_it_was_declared():
    text = function("f", "%r:i32 = call @abs(-4)", "store i32 %out, %r")
    assert "abs@PLT" in assembly_of(text)


def test_volatile_accesses_all_stay():
    text = function("f", *["store i32 %out, 77 volatile"] * 2, *["store i32 %in, 88"] * 2)
    assembly = assembly_of(text)
    assert (assembly.count("$77,"), assembly.count("$88,")) == (2, 1)


@each_level
def test_nothing_is_touched_past_the_end_of_an_aggregate(level, tmp_path):
    text = []
    sizes = range(1, 26)
    for size in sizes:
        scalars = "".join(f", {offset}: u8" for offset in range(size))
        type = f"{{size {size} align 1{scalars}}}"
        text.append(f"function @same{size}(%s:{type}) -> {type} never_inline {{\n")
        text.append("b0:\nreturn %s\n}\n")
        text.append(function(f"f{size}", f"call @same{size}(%in:{type}) into %out:{type}"))
    library = link_library(assembly_of("".join(text), level), tmp_path)
    page = mmap.PAGESIZE
    memory = mmap.mmap(-1, 4 * page)
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for guard in (1, 3):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(start + guard * page), page, 0) == 0
    memory[page - 32 : page] = bytes(range(1, 33))
    for size in sizes:
        library[f"f{size}"](*[ctypes.c_void_p(start + end * page - size) for end in (1, 3)])
        assert memory[3 * page - size : 3 * page] == memory[page - size : page]


def test_only_shared_code_lets_a_default_symbol_be_taken_over():
    text = (
        "data @open size 4 align 4\ndata @closed size 4 align 4 hidden\n"
        "function @get() -> i32 {\nb0:\nreturn 1\n}\n"
    ) + function("f", "%r:i32 = call @get()", "store i32 @open, %r", "store i32 @closed, %r")
    shared, executable = assembly_of(text, target=Target(shared_code=True)), assembly_of(text)
    assert "get@PLT" in shared and "open@GOTPCREL" in shared and "closed(%rip)" in shared
    assert "@PLT" not in executable and "@GOTPCREL" not in executable


@each_level
def test_huge_objects_make_little_text(level, tmp_path):
    source = """
        struct huge { char bytes[500000001]; } zero, nearly = {{1}};
        void copy(void) { struct huge local = {{0}}; zero = nearly; nearly = local; }"""
    assert build(source, tmp_path, level, "assembly").stat().st_size < 20_000


def test_a_frame_too_large_is_refused(tmp_path):
    with pytest.raises(c89.CompileError, match="total size of local objects in 'f'"):
        build("int f(int n) { char bytes[3000000000]; return bytes[n]; }", tmp_path)


def test_the_level_reaches_llvm():
    text = function("f", "%r:i32 = call @seven()", "store i32 %out, %r")
    text += "function @seven() -> i32 internal {\nb0:\nreturn 7\n}\n"
    assert "seven" in assembly_of(text, 0) and "seven" not in assembly_of(text, 2)


def test_every_run_gives_the_same_text(tmp_path):
    first = build(PROGRAMS["mismatched-calls"], tmp_path, product="assembly").read_text()
    flags = ["-O2", "--plugins=llvm", "--passes=", "-S", "-o", "-"]
    assert run_ok(C89, *flags, tmp_path / "case.c") == first


def test_without_llvmlite_only_this_back_end_is_refused(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['llvmlite'] = None\n")
    (tmp_path / "case.c").write_text("int main(void) { return 0; }\n")
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path)}}
    refused = run(C89, "--plugins=llvm", "case.c", **options)
    assert refused.returncode == 1 and not (tmp_path / "a.out").exists()
    assert "pip install '.[llvm]'" in refused.stderr
    assert "bug" not in refused.stderr and len(refused.stderr.splitlines()) == 1
    run_ok(C89, "case.c", **options)
    run_ok(tmp_path / "a.out")
