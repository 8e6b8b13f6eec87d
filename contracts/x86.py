"""The x86-64 vocabulary that `isel` and `emit` share: registers, conditions and opcodes.

It is provisional: VERSION rises when a number or a row changes its meaning. An instruction is added
by adding a row to the table, which drives the selector's operands, the checker and the emitter.

No instruction relies on the flags or the x87 stack as another left them, so a comparison is one
opcode with whatever consumes it. In a name, the letters after the last dot give the operands,
destination first: r is a value, i an immediate and m an address.

A row lists its operands as a mark, a place and a width in bytes, such as `=r4`:

- mark: none for an early use, `>` for a late use, `=` for a definition, and `+` for a definition
  that reuses the next operand;
- place: `r` or `x` for a general or an xmm register, `rm` or `xm` if a slot will do as well, or the
  name of a fixed register and a colon.

The registers of an address follow the listed operands. An entry, call or return goes on with any
number of fixed operands. In a row's assembly, `{0}` is the first operand and `{low}` its low byte,
`{a}` the address, `{p[0]}` the first place, `{i}` the immediate, `{c}` the condition and `{s}` the
symbol.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.machine import (
    NONE,
    Constraint,
    MachineFunction,
    Register,
    RegisterClass,
    RegisterFile,
)

VERSION: Final = 1

GENERAL: Final = 0
FLOATING: Final = 1

RAX: Final = 0
RCX: Final = 1
RDX: Final = 2
RBX: Final = 3
RSP: Final = 4
RBP: Final = 5
RSI: Final = 6
RDI: Final = 7
R11: Final = 11
XMM0: Final = 16
SCRATCH_REGISTERS: Final = (XMM0 + 14, XMM0 + 15)
"""Never allocated: `emit` uses them for moves, and `copy_in_loop` for its bytes."""

REGISTER_NAMES: Final = (
    "rax rcx rdx rbx rsp rbp rsi rdi".split()
    + [f"r{number}" for number in range(8, 16)]
    + [f"xmm{number}" for number in range(16)]
)
CALLEE_SAVED: Final = [RBX, RBP, 12, 13, 14, 15]
CALL_CLOBBERS: Final = 0xFFFF_FFFF - sum(1 << number for number in [RSP, *CALLEE_SAVED])

REGISTER_FILE: Final = RegisterFile(
    [Register(name, 2 * (number in CALLEE_SAVED)) for number, name in enumerate(REGISTER_NAMES)],
    [
        RegisterClass("general", [RAX, RDX, RCX, RSI, RDI, 8, 9, 10, R11, *CALLEE_SAVED]),
        RegisterClass("floating", list(range(XMM0, SCRATCH_REGISTERS[0]))),
    ],
)

STACK_ALIGNMENT: Final = 16


def frame_alignment(function: MachineFunction) -> int:
    """What the stack pointer must be a multiple of, once the frame is made."""
    alignment = max(STACK_ALIGNMENT, function.outgoing_alignment)
    for each in function.frame_objects:
        if each.alignment > alignment and each.incoming_offset == NONE:
            alignment = each.alignment
    return alignment


def frame_registers(function: MachineFunction) -> list[int]:
    """Those by which `emit` reaches the frame, besides %rsp. None may be allocated."""
    is_realigned = frame_alignment(function) > STACK_ALIGNMENT
    if function.grows_stack and is_realigned:
        return [RBP, RBX]
    return [RBP] if function.keeps_frame_pointer or function.grows_stack or is_realigned else []


OPPOSITE_CONDITIONS: Final = {
    condition: opposite
    for pair in "e/ne l/ge le/g b/ae be/a oe/une".split()
    for condition, opposite in (pair.split("/"), pair.split("/")[::-1])
}
"""As in x86's mnemonics. Only a branch takes "oe" (ordered and equal) and its opposite."""

Kind = Literal[
    "plain", "copy", "entry", "call", "jump", "branch", "table", "return", "tail", "trap"
]
"""What an instruction does besides running its assembly. The last six end a block.

- entry: the first instruction, which defines the parameters that come in registers.
- branch: goes to the first successor if its condition holds, else to the second.
- table: goes to the address in its operand. `emit` defines its symbol as a table of 32-bit
  distances from that symbol, one for each immediate, which is an index into the successors.
- tail: a call in place of a return. Its assembly runs once the frame is gone.
"""


@final
class OperandForm:
    """What a row asks of one operand. `width` is how much of the value is read or written."""

    def __init__(self, word: str) -> None:
        mark = word[0] if word[0] in ">=+" else ""
        body = word[len(mark) :]
        place = body.rstrip("0123456789")
        self.is_definition = mark in ("=", "+")
        self.is_late = mark != ""
        self.register_class = FLOATING if place[0] == "x" else GENERAL
        self.width = int(body[len(place) :])
        self.constraint: Constraint = "any" if place in ("rm", "xm") else "register"
        self.which = NONE
        if mark == "+":
            self.constraint, self.which = "reuse", 1
        elif place.endswith(":"):
            self.constraint, self.which = "fixed", REGISTER_NAMES.index(place[:-1])


@final
class Opcode:
    """One row. `in_registers`, if given, is shorter assembly for when no operand is in a slot.

    `when_apart`, if given, is faster still when the first also has a register to itself.
    """

    def __init__(
        self,
        operands: list[OperandForm],
        assembly: str,
        kind: Kind,
        clobbers: int,
        immediate_bits: int,
        in_registers: str,
    ) -> None:
        self.operands = operands
        self.assembly = assembly
        self.kind = kind
        self.clobbers = clobbers
        self.immediate_bits = immediate_bits
        self.in_registers = in_registers
        self.when_apart = ""
        self.memory_limit = 0
        for form in operands:
            if form.constraint == "any":
                self.memory_limit = 1


@final
class _Table:
    def __init__(self) -> None:
        self.opcodes: dict[str, Opcode] = {}
        self._forms: dict[str, list[OperandForm]] = {}

    def row(
        self,
        name: str,
        operands: str,
        assembly: str,
        kind: Kind = "plain",
        clobbers: int = 0,
        bits: int = 32,
        in_registers: str = "",
    ) -> None:
        """`bits` is the size of the immediate, which is signed."""
        if operands not in self._forms:
            self._forms[operands] = [OperandForm(word) for word in operands.split()]
        forms = self._forms[operands]
        self.opcodes[name] = Opcode(forms, assembly, kind, clobbers, bits, in_registers)

    def test(self, name: str, operands: str, text: str, bits: int = 32, short: str = "") -> None:
        """A way to set the flags from operands X and Y, joined to each way of using them."""
        for user, leading, tail in _FLAG_USERS:
            first = len(leading.split())
            texts = [
                each and each.replace("X", f"{{{first}}}").replace("Y", f"{{{first + 1}}}") + tail
                for each in (text, short)
            ]
            kind: Kind = "branch" if user == "branch" else "plain"
            self.row(f"{user}.{name}", f"{leading} {operands}", texts[0], kind, 0, bits, texts[1])
            if user == "set":
                # Writing only the low byte would wait for whatever last wrote the register.
                compare = (texts[1] or texts[0]).removesuffix(_WIDEN_FLAG)
                self.opcodes[f"set.{name}"].when_apart = "xorl {0}, {0}; " + compare


_WIDEN_FLAG: Final = "; movzbl {low}, {0}"
_FLAG_USERS: Final = [
    ("branch", "", ""),
    ("set", "=r4", "; set{c} {low}" + _WIDEN_FLAG),
    ("select", "+r8 r8 rm8", "; cmov{c} {2}, {0}"),
]
_SUFFIXES: Final = {1: "b", 2: "w", 4: "l", 8: "q"}
_ARITHMETIC: Final = ["add", "sub", "and", "or", "xor"]
_PACKED_BINARY: Final = """
    paddb paddw paddd paddq psubb psubw psubd psubq pmullw pmuludq pmaddwd psadbw
    pand pandn por pxor pcmpeqb pcmpeqw pcmpeqd pcmpgtb pcmpgtw pcmpgtd packsswb packssdw packuswb
    punpcklbw punpcklwd punpckldq punpcklqdq punpckhbw punpckhwd punpckhdq
    pminub pmaxub pminsw pmaxsw pmulhuw
    addps subps mulps divps minps maxps cmpeqps cmpneqps cmpltps cmpleps
    addpd subpd mulpd divpd minpd maxpd cmpeqpd cmpneqpd cmpltpd cmplepd
"""
_PACKED_SHIFTS: Final = "psllw pslld psllq psrlw psrld psrlq psraw psrad"
# An unordered comparison sets the zero flag. The stack pointer is never zero, so it clears it.
_UNORDERED_IS_UNEQUAL: Final = "; jnp 1f; testq %rsp, %rsp; 1:"


def _add_moves(table: _Table) -> None:
    row = table.row
    row("copy", "", "", "copy")
    row("zero", "=r4", "xorl {0}, {0}")
    row("constant32", "=r4", "movl ${i}, {0}")
    row("constant64", "=r8", "movq ${i}, {0}", bits=64)
    row("load_got", "=r8", "movq {s}@GOTPCREL(%rip), {0}")
    row("load64", "=r8", "movq {a}, {0}")
    for name, mnemonic, source, target in (
        ("zext8", "movzbl", 1, 4),
        ("zext16", "movzwl", 2, 4),
        ("zext32", "movl", 4, 4),
        ("sext8", "movsbl", 1, 4),
        ("sext16", "movswl", 2, 4),
        ("sext8to64", "movsbq", 1, 8),
        ("sext16to64", "movswq", 2, 8),
        ("sext32to64", "movslq", 4, 8),
    ):
        row(f"{name}.rr", f"=r{target} rm{source}", mnemonic + " {1}, {0}")
        row(f"{name}.rm", f"=r{target}", mnemonic + " {a}, {0}")
    row("load_vector", "=x16", "movups {a}, {0}")
    row("store_vector", "x16", "movups {0}, {a}")
    row("zero_vector", "=x16", "xorps {0}, {0}")
    row("low_ss", "+x4 x8", "")
    row("high_ss", "=x4 x8", "pshufd $0xe5, {1}, {0}")
    row("pair_ss", "+x8 x4 x4", "unpcklps {2}, {0}")
    # The index counts up to zero, so the pointers are to the ends of the blocks.
    halves = [("", SCRATCH_REGISTERS[0]), ("16", SCRATCH_REGISTERS[1])]
    loads = [f"movups {at}({{3}},{{0}}), %{REGISTER_NAMES[each]}" for at, each in halves]
    stores = [f"movups %{REGISTER_NAMES[each]}, {at}({{2}},{{0}})" for at, each in halves]
    again = "addq $32, {0}; jnz 1b"
    row("copy_in_loop", "+r8 r8 >r8 >r8", "; ".join(["1:", *loads, *stores, again]))
    fill = "movups {3}, ({2},{0}); movups {3}, 16({2},{0})"
    row("fill_in_loop", "+r8 r8 >r8 x16", f"1:; {fill}; {again}")
    strings = 1 << RDI | 1 << RCX
    row("copy_bytes", "rdi:8 rsi:8 rcx:8", "rep movsb", clobbers=strings | 1 << RSI)
    row("fill_bytes", "rdi:8 rax:1 rcx:8", "rep stosb", clobbers=strings)


def _add_integer_memory(table: _Table, size: int) -> None:
    """What exists at every size: stores, updates in place, and comparisons with memory."""
    bits, suffix = size * 8, _SUFFIXES[size]
    immediate = min(bits, 32)
    for name in ("mov", *_ARITHMETIC):
        table.row(f"{name}{bits}.mr", f"r{size}", f"{name}{suffix} {{0}}, {{a}}")
        table.row(f"{name}{bits}.mi", "", f"{name}{suffix} ${{i}}, {{a}}", bits=immediate)
    for name in ("cmp", "test"):
        table.test(f"{name}{bits}.mi", "", f"{name}{suffix} ${{i}}, {{a}}", immediate)
    table.test(f"cmp{bits}.mr", f"r{size}", f"cmp{suffix} X, {{a}}")


def _add_integer_arithmetic(table: _Table, size: int) -> None:
    row = table.row
    bits, suffix = size * 8, _SUFFIXES[size]
    tied, anywhere = f"+r{size} r{size}", f"rm{size}"
    row(f"lea{bits}", f"=r{size}", f"lea{suffix} {{a}}, {{0}}")
    for name in (*_ARITHMETIC, "imul"):
        row(f"{name}{bits}.rr", f"{tied} {anywhere}", f"{name}{suffix} {{2}}, {{0}}")
        row(f"{name}{bits}.rm", tied, f"{name}{suffix} {{a}}, {{0}}")
    for name in _ARITHMETIC:
        row(f"{name}{bits}.ri", tied, f"{name}{suffix} ${{i}}, {{0}}")
    row(f"imul{bits}.ri", f"=r{size} {anywhere}", f"imul{suffix} ${{i}}, {{1}}, {{0}}")
    for name in ("neg", "not", "bswap"):
        row(f"{name}{bits}", tied, f"{name}{suffix} {{0}}")
    for name in ("shl", "shr", "sar", "rol", "ror"):
        row(f"{name}{bits}.rr", f"{tied} rcx:1", f"{name}{suffix} {{2}}, {{0}}")
        row(f"{name}{bits}.ri", tied, f"{name}{suffix} ${{i}}, {{0}}", bits=8)
    for compared in (4, 8):
        carry = f"cmp{_SUFFIXES[compared]} {{3}}, {{2}}; adc{suffix} $0, {{0}}"
        row(f"add{bits}_if_below{compared * 8}", f"{tied} r{compared} rm{compared}", carry)
    widen = "cltd" if size == 4 else "cqto"
    both = f"=rax:{size} =rdx:{size} rax:{size} >{anywhere}"
    clobbers = 1 << RAX | 1 << RDX
    row(f"idiv{bits}", both, f"{widen}; idiv{suffix} {{3}}", clobbers=clobbers)
    row(f"div{bits}", both, f"xorl %edx, %edx; div{suffix} {{3}}", clobbers=clobbers)
    table.test(f"cmp{bits}.rr", f"{anywhere} {anywhere}", f"cmp{suffix} Y, X")
    table.test(f"bit{bits}.rr", f"r{size} r{size}", f"bt{suffix} Y, X")
    table.test(f"test{bits}.rr", f"r{size} {anywhere}", f"test{suffix} X, Y")
    for name in ("cmp", "test"):
        table.test(f"{name}{bits}.ri", anywhere, f"{name}{suffix} ${{i}}, X")
    table.test(f"zero{bits}", anywhere, f"cmp{suffix} $0, X", short=f"test{suffix} X, X")


def _add_floating(table: _Table, size: int) -> None:
    row = table.row
    kind, other = ("ss", "sd") if size == 4 else ("sd", "ss")
    tied, anywhere = f"+x{size} x{size}", f"xm{size}"
    row(f"zero{kind}", f"=x{size}", "xorps {0}, {0}")
    row(f"load{kind}", f"=x{size}", f"mov{kind} {{a}}, {{0}}")
    row(f"store{kind}", f"x{size}", f"mov{kind} {{0}}, {{a}}")
    for name in ("add", "sub", "mul", "div", "min", "max"):
        row(f"{name}{kind}.rr", f"{tied} {anywhere}", f"{name}{kind} {{2}}, {{0}}")
        row(f"{name}{kind}.rm", tied, f"{name}{kind} {{a}}, {{0}}")
    row(f"xor{kind}.rm", tied, "xorps {a}, {0}")
    row(f"and{kind}.rm", tied, "andps {a}, {0}")
    row(f"sqrt{kind}", tied, f"sqrt{kind} {{0}}, {{0}}")
    row(
        f"double_if_negative{kind}",
        f"{tied} r8",
        f"testq {{2}}, {{2}}; jns 1f; add{kind} {{0}}, {{0}}; 1:",
    )
    row(f"{other}_to_{kind}", f"+x{size} x{12 - size}", f"cvt{other}2{kind} {{0}}, {{0}}")
    for integer in (4, 8):
        # Clearing the register first ends the dependence on its old contents.
        convert = f"xorps {{0}}, {{0}}; cvtsi2{kind}{_SUFFIXES[integer]} {{1}}, {{0}}"
        row(f"int{integer * 8}_to_{kind}", f"=x{size} rm{integer}", convert)
        truncate = f"cvtt{kind}2si {{1}}, {{0}}"
        row(f"{kind}_to_int{integer * 8}", f"=r{integer} {anywhere}", truncate)
    move = "movd {1}, {0}" if size == 4 else "movq {1}, {0}"
    row(f"bits_to_{kind}", f"=x{size} rm{size}", move)
    row(f"{kind}_to_bits", f"=r{size} x{size}", move)
    for name, tail in (("order", ""), ("equal", _UNORDERED_IS_UNEQUAL)):
        table.test(f"{name}{kind}.rr", f"x{size} {anywhere}", f"ucomi{kind} Y, X{tail}")
        table.test(f"{name}{kind}.rm", f"x{size}", f"ucomi{kind} {{a}}, X{tail}")
    # The x87 is reached only through memory, for which the last place serves.
    letter = "s" if size == 4 else "l"
    widen = f"mov{kind} {{0}}, {{p[0]}}; fld{letter} {{p[0]}}; fstpt {{p[0]}}"
    row(f"{kind}_to_x87", f"x{size}", widen)
    narrow = f"fldt {{p[0]}}; fstp{letter} {{p[1]}}; mov{kind} {{p[1]}}, {{0}}"
    row(f"x87_to_{kind}", f"=x{size}", narrow)


def _add_packed(table: _Table) -> None:
    """SSE2 on whole registers. None reads memory, which would have to be aligned."""
    row = table.row
    for name in _PACKED_BINARY.split():
        row(name, "+x16 x16 x16", name + " {2}, {0}")
    for name in _PACKED_SHIFTS.split():
        row(name + ".rr", "+x16 x16 x16", name + " {2}, {0}")
        row(name + ".ri", "+x16 x16", name + " ${i}, {0}", bits=8)
    for name in "cvtdq2ps cvtdq2pd cvttps2dq cvttpd2dq cvtps2pd cvtpd2ps".split():
        row(name, "=x16 x16", name + " {1}, {0}")
    row("pshufd", "=x16 x16", "pshufd ${i}, {1}, {0}", bits=8)
    row("shufps", "+x16 x16 x16", "shufps ${i}, {2}, {0}", bits=8)
    for size, move, kind, first in (4, "movd", "ss", 0), (8, "movq", "sd", 0x44):
        row(f"int{size * 8}_to_vector", f"=x16 r{size}", move + " {1}, {0}")
        row(f"vector_to_int{size * 8}", f"=r{size} x16", move + " {1}, {0}")
        row(f"spread{kind}", f"=x16 x{size}", f"pshufd ${first}, {{1}}, {{0}}")


def _add_long_double(table: _Table) -> None:
    row = table.row
    row("load_x87", "", "fldt {a}; fstpt {p[0]}")
    row("store_x87", "", "fldt {p[0]}; fstpt {a}")
    row("neg_x87", "", "fldt {p[1]}; fchs; fstpt {p[0]}")
    for name in ("abs", "sqrt"):
        row(f"{name}_x87", "", f"fldt {{p[1]}}; f{name}; fstpt {{p[0]}}")
    for name in ("add", "sub", "mul", "div"):
        operate = f"f{name}p %st, %st(1)"
        row(f"{name}_x87", "", f"fldt {{p[2]}}; fldt {{p[1]}}; {operate}; fstpt {{p[0]}}")
    push = "movq {0}, {p[0]}; fildq {p[0]}"
    row("int64_to_x87", "r8", push + "; fstpt {p[0]}")
    row("uint64_to_x87", "r8", push + "; testq {0}, {0}; jns 1f; fadds {p[1]}; 1:; fstpt {p[0]}")
    towards_zero = "fnstcw {p[1]}; fnstcw {p[2]}; orw $0xc00, {p[2]}; fldcw {p[2]}"
    convert = "fldt {p[0]}; fistpq {p[2]}; fldcw {p[1]}; movq {p[2]}, {0}"
    row("x87_to_int64", "=r8", f"{towards_zero}; {convert}")
    compare = "fldt {p[1]}; fldt {p[0]}; fucomip %st(1), %st; fstp %st(0)"
    table.test("order_x87", "", compare)
    table.test("equal_x87", "", compare + _UNORDERED_IS_UNEQUAL)


def _add_control(table: _Table) -> None:
    row = table.row
    row("entry", "", "", "entry")
    # The register save area of the System V ABI, 3.5.7.
    saves = ["leaq {a}, %r11"]
    for index, name in enumerate("rdi rsi rdx rcx r8 r9".split()):
        saves.append(f"movq %{name}, {8 * index}(%r11)")
    saves.append("testb %al, %al; je 1f")
    saves.extend(f"movaps %xmm{index}, {48 + 16 * index}(%r11)" for index in range(8))
    row("entry_variadic", "", "; ".join(saves) + "; 1:", "entry", 1 << R11)
    for name, operands, call in (
        ("call", "", "call {s}"),
        ("call_plt", "", "call {s}@PLT"),
        ("call_indirect", "rm8", "call *{0}"),
    ):
        row(name, operands, call, "call", CALL_CLOBBERS)
        row(f"{name}_x87", operands, call + "; fstpt {p[0]}", "call", CALL_CLOBBERS)
    # The immediate keeps the stack aligned, and the address is the end of the space for arguments.
    row("alloca", "=r8 rm8", "subq {1}, %rsp; andq ${i}, %rsp; leaq {a}, {0}")
    row("tail_call", "", "jmp {s}", "tail")
    row("tail_call_plt", "", "jmp {s}@PLT", "tail")
    row("tail_call_indirect", "r11:8", "jmp *{0}", "tail")
    row("nop", "", "nop")
    row("jump", "", "", "jump")
    row("jump_table", "r8", "jmp *{0}", "table")
    row("return", "", "", "return")
    row("return_x87", "", "fldt {p[0]}", "return")
    row("trap", "", "ud2", "trap")


def _opcodes() -> dict[str, Opcode]:
    table = _Table()
    _add_moves(table)
    for size in (1, 2, 4, 8):
        _add_integer_memory(table, size)
    for size in (4, 8):
        _add_integer_arithmetic(table, size)
        _add_floating(table, size)
    table.row("imul_high", "=rdx:8 rax:8 rm8", "imulq {2}", clobbers=1 << RAX)
    table.row("mul_high", "=rdx:8 rax:8 rm8", "mulq {2}", clobbers=1 << RAX)
    _add_packed(table)
    _add_long_double(table)
    _add_control(table)
    return table.opcodes


OPCODES: Final = _opcodes()
