"""Reads the IR's text form, a line at a time. docs/ir.md shows the syntax.

A function is read twice: first for the names of its values and blocks, which may be used before
they are defined, and then in full. Whether the result is valid IR is for `checkers.ir` to say.
"""

from __future__ import annotations

from typing import Final, cast, final

from c89.contracts.floats import FORMATS
from c89.contracts.ir import (
    NO_VALUE,
    Access,
    Block,
    Constant,
    ConstantKind,
    Function,
    InlinedCall,
    Instruction,
    Module,
    Passed,
    Phi,
    Signature,
    StackObject,
    Terminator,
)
from c89.contracts.ir_ops import MEMORY_SIZES, OPERATIONS, VALUE_SIZES, Effect, Op, ValueType
from c89.contracts.text.ir import FORMAT_VERSION, decimal_bits, implied_types
from c89.contracts.text.ir_layout import BlockLayout, FunctionLayout, ModuleText
from c89.contracts.text.ir_phrases import (
    read_access_attributes,
    read_body,
    read_data,
    read_flags,
    read_inlined_call,
    read_location,
    read_memory_type,
    read_passed,
    read_value_type,
)
from c89.contracts.text.ir_tokens import IrSyntaxError, Line

__all__ = ["IrSyntaxError", "parse_module", "read_module"]

_TERMINATORS: Final = ("jump", "branch", "switch", "return", "unreachable")
_LONGEST_EXPONENT: Final = len("+4951")


def parse_module(text: str) -> Module:
    """The module that `text` spells. Raises IrSyntaxError, which names the line."""
    return read_module(text).module


def read_module(text: str) -> ModuleText:
    """The same, with what else the text says."""
    lines = [Line(index + 1, row) for index, row in enumerate(text.split("\n"))]
    pending = [line for line in reversed(lines) if line.tokens]
    _version(pending.pop() if pending else lines[0])
    read = ModuleText()
    module = read.module
    while pending:
        line = pending.pop()
        if line.accept("function"):
            parser = _FunctionParser(line)
            module.functions.append(parser.parse(read_body(line, pending)))
            read.functions.append(parser.layout)
        elif line.accept("data"):
            module.data.append(read_data(line, pending))
            read.data_lines.append(line.number)
        elif line.accept("file"):
            module.files.append(line.string())
        elif line.accept("no_builtin"):
            read.no_builtin = True
        elif line.peek() == "ir":
            line.fail("a second module starts here, but each needs a file of its own")
        else:
            line.expected("'function', 'data' or 'file'")
        line.finish()
    return read


def _version(line: Line) -> None:
    if not line.accept("ir"):
        line.expected(f"the version line 'ir {FORMAT_VERSION}'")
    version = line.integer()
    if version != FORMAT_VERSION:
        line.fail(f"IR text of version {version} cannot be read, only version {FORMAT_VERSION}")
    line.finish()


def _is_label(line: Line) -> bool:
    return line.tokens[1:] == [":"]


@final
class _Operand:
    """A value, or else a constant that waits for its place to imply its type."""

    def __init__(self, value: int, literal: str = "", type: str = "") -> None:
        self.value = value
        self.literal = literal
        self.type = type


@final
class _FunctionParser:
    def __init__(self, header: Line) -> None:
        self.line = header
        self.layout = FunctionLayout(header.number)
        self.values: dict[str, int] = {}
        self.labels: dict[str, int] = {}
        self.stack_objects: dict[str, int] = {}
        self.constants: dict[tuple[str, str, int, str], int] = {}
        self.function = Function(
            header.symbol(), "external", Signature([], None), [], [], [], {}, []
        )
        self.header()

    def header(self) -> None:
        line = self.line
        function = self.function
        signature = function.signature
        line.expect("(")
        while line.has_next_item("(", ")"):
            if line.accept("..."):
                signature.fixed_count = len(signature.parameters)
                continue
            name = line.name("%", "a parameter such as '%count:i32'")
            line.expect(":")
            signature.parameters.append(read_passed(line))
            function.parameters.append(self.define(name, signature.parameters[-1].type))
        if line.accept("->"):
            signature.result = read_passed(line)
        if line.accept("align"):
            function.alignment = line.integer()
        flags = read_flags(
            line, ["internal", "hidden", "kept", "calls_setjmp", "hint_inline", "never_inline"]
        )
        function.linkage = "internal" if "internal" in flags else "external"
        function.visibility = "hidden" if "hidden" in flags else "default"
        function.is_kept = "kept" in flags
        function.calls_setjmp = "calls_setjmp" in flags
        if "never_inline" in flags:
            function.inlining = "never"
        elif "hint_inline" in flags:
            function.inlining = "hint"
        function.location = read_location(line)

    def parse(self, body: list[Line]) -> Function:
        groups: list[list[Line]] = []
        calls: list[InlinedCall] = []
        for line in body:
            self.line = line
            if _is_label(line):
                self.declare(self.labels, line.peek(), len(groups), "the label ")
                groups.append([line])
            elif line.peek().startswith("$"):
                self.stack_object()
            elif line.accept("inlined"):
                calls.append(read_inlined_call(line))
            elif not groups:
                line.expected("a label such as 'entry:'")
            else:
                groups[-1].append(line)
                if line.peek().startswith("%"):
                    name = line.name("%", "a value")
                    line.expect(":")
                    self.define(name, read_value_type(line))
                    line.index = 0
        self.function.blocks = [self.block(group) for group in groups]
        self.function.inlined_calls = tuple(calls)
        return self.function

    def declare(self, table: dict[str, int], name: str, number: int, prefix: str) -> None:
        if name in table:
            self.line.fail(f"{prefix}{name} is defined twice")
        table[name] = number

    def look_up(self, table: dict[str, int], name: str, prefix: str) -> int:
        if name not in table:
            self.line.fail(f"{prefix}{name} is not defined", self.line.index - 1)
        return table[name]

    def define(self, name: str, type: ValueType) -> int:
        value = self.function.new_value(type)
        self.declare(self.values, name, value, "%")
        self.layout.names[value] = name
        return value

    def stack_object(self) -> None:
        line = self.line
        name = line.name("$", "a stack object")
        line.expect("=")
        line.expect("stack")
        slot = StackObject(line.integer_after("size"), line.integer_after("align"))
        slot.name = line.string() if line.peek() else "" if name.isdigit() else name
        line.finish()
        self.declare(self.stack_objects, name, len(self.stack_objects), "$")
        self.function.stack_objects.append(slot)
        self.layout.stack_objects.append(line.number)

    def block(self, lines: list[Line]) -> Block:
        phis: list[Phi] = []
        instructions: list[Instruction] = []
        terminator: Terminator | None = None
        for line in lines[1:]:
            self.line = line
            if terminator is not None:
                line.expected("a label after the end of a block")
            if line.peek() in _TERMINATORS:
                terminator = self.terminator()
            elif line.peek(4) == "phi" and line.peek().startswith("%"):
                if instructions:
                    line.fail("a phi must come before the instructions of its block")
                phis.append(self.phi())
            else:
                instructions.append(self.instruction())
            line.finish()
        if terminator is None:
            lines[-1].fail(f"the block {lines[0].peek()} ends without a terminator")
        numbers = [line.number for line in lines[1:]]
        self.layout.blocks.append(
            BlockLayout(
                lines[0].peek(), lines[0].number, numbers[: len(phis)], numbers[len(phis) :]
            )
        )
        return Block(phis, instructions, terminator)

    def result(self) -> _Operand:
        """What stands before `=`. A call whose result has no value writes `_` for it."""
        line = self.line
        if line.peek(1) != ":":
            return _Operand(NO_VALUE)
        value = NO_VALUE if line.accept("_") else self.values[line.name("%", "a value")]
        line.expect(":")
        type = read_value_type(line)
        line.expect("=")
        return _Operand(value, type=type)

    def label(self) -> int:
        if not self.line.peek():
            self.line.expected("a label")
        return self.look_up(self.labels, self.line.take(), "the label ")

    def phi(self) -> Phi:
        line = self.line
        result = self.result()
        phi = Phi(result.value, {})
        line.expect("phi")
        line.expect("[")
        while line.has_next_item("[", "]"):
            source = self.label()
            if source in phi.incoming:
                line.fail("this phi names a block twice")
            line.expect(":")
            phi.incoming[source] = self.value(result.type)
        return phi

    def instruction(self) -> Instruction:
        line = self.line
        result = self.result()
        if line.peek() not in OPERATIONS:
            line.expected("an operation")
        instruction = Instruction(cast("Op", line.take()), result.value, [])
        if instruction.op in ("call", "va_arg"):
            self.call(instruction, result.type)
        else:
            self.operation(instruction, result.type)
        instruction.no_wrap = line.accept("no_wrap")
        instruction.location = read_location(line)
        return instruction

    def operation(self, instruction: Instruction, result_type: str) -> None:
        line = self.line
        access: Access | None = None
        if instruction.op in ("load", "store"):
            type = read_memory_type(line)
            access = Access(type, MEMORY_SIZES[type], MEMORY_SIZES[type])
        operands = [self.operand()]
        while line.accept(","):
            operands.append(self.operand())
        if instruction.op in ("copy_memory", "zero_memory"):
            access = Access("bytes", line.integer_after("size"), 1)
        if access is not None:
            read_access_attributes(line, access)
        known = [operand.type for operand in operands]
        implied = implied_types(instruction.op, result_type, known, access)
        instruction.arguments = [self.settle(one, type) for one, type in zip(operands, implied)]
        instruction.access = access

    def call(self, instruction: Instruction, result_type: str) -> None:
        line = self.line
        signature = Signature([], Passed(cast("ValueType", result_type)) if result_type else None)
        instruction.signature = signature
        arguments = instruction.arguments
        arguments.append(self.value("ptr"))
        if instruction.op == "call":
            line.expect("(")
            while line.has_next_item("(", ")"):
                if line.accept("..."):
                    signature.fixed_count = len(signature.parameters)
                    continue
                operand = self.operand()
                if line.accept(":"):
                    arguments.append(self.settle(operand, "ptr"))
                    signature.parameters.append(read_passed(line))
                else:
                    arguments.append(self.settle(operand, ""))
                    signature.parameters.append(Passed(self.function.value_types[arguments[-1]]))
        if line.accept("into"):
            arguments.insert(1, self.value("ptr"))
            line.expect(":")
            signature.result = read_passed(line)
        if line.peek() in ("pure", "traps", "reads"):
            signature.effect = cast("Effect", line.take())
        signature.is_cold = line.accept("cold")

    def terminator(self) -> Terminator:
        line = self.line
        end = Terminator("unreachable", [], [])
        if line.accept("jump"):
            end = Terminator("jump", [], [self.label()])
        elif line.accept("branch"):
            end = Terminator("branch", [self.value("")], [])
            for _ in range(2):
                line.expect(",")
                end.targets.append(self.label())
        elif line.accept("switch"):
            end = self.switch()
        elif line.accept("return"):
            end.op = "return"
            result = self.function.signature.result
            if line.peek() not in ("", "at"):
                end.arguments.append(self.value("" if result is None else result.type))
        else:
            line.expect("unreachable")
        end.location = read_location(line)
        return end

    def switch(self) -> Terminator:
        line = self.line
        cases: list[int] = []
        end = Terminator("switch", [self.value("")], [], cases=cases)
        line.expect("[")
        while line.has_next_item("[", "]"):
            cases.append(line.integer())
            line.expect(":")
            end.targets.append(self.label())
        line.expect("default")
        end.targets.append(self.label())
        return end

    def value(self, implied: str) -> int:
        return self.settle(self.operand(), implied)

    def operand(self) -> _Operand:
        line = self.line
        token = line.peek()
        if token.startswith("%"):
            value = self.look_up(self.values, line.name("%", "a value"), "%")
        elif token.startswith("$"):
            index = self.look_up(self.stack_objects, line.name("$", "a stack object"), "$")
            value = self.constant("ptr", "stack", index)
        elif token.startswith("@"):
            symbol = line.symbol()
            value = self.constant("ptr", "global", line.addend(), symbol)
        else:
            literal = self.literal()
            has_type = line.peek(1) != "{" and line.accept(":")
            return _Operand(NO_VALUE, literal, read_value_type(line) if has_type else "")
        return _Operand(value, type=self.function.value_types[value])

    def literal(self) -> str:
        """A number or `undefined`. The bits of a floating value come back after a `#`."""
        line = self.line
        if line.accept("bits"):
            bits = line.integer_after("(")
            line.expect(")")
            return f"#{bits:x}"
        if line.peek() != "undefined" and not line.peek().lstrip("-")[:1].isdigit():
            line.expected("an operand")
        return line.take()

    def settle(self, operand: _Operand, implied: str) -> int:
        literal = operand.literal
        if not literal:
            return operand.value
        looks_floating = "x" not in literal and not literal.lstrip("-").isdigit()
        default = "f64" if looks_floating and literal != "undefined" else "i32"
        type = cast("ValueType", operand.type or implied or default)
        if literal == "undefined":
            return self.constant(type, "undefined", 0)
        try:
            if type.startswith("f"):
                return self.constant(type, "float", self.float_bits(literal, type))
            return self.constant(type, "integer", self.integer(literal, type))
        except ValueError:
            self.line.fail(f"'{literal.replace('#', '0x')}' is not a constant of type {type}")

    def float_bits(self, literal: str, type: ValueType) -> int:
        if literal.startswith("#"):
            return int(literal[1:], 16)
        if len(literal.partition("e")[2]) > _LONGEST_EXPONENT:
            raise ValueError(literal)
        return decimal_bits(literal, FORMATS[VALUE_SIZES[type]])

    def integer(self, literal: str, type: ValueType) -> int:
        """A number may be written signed or unsigned."""
        number = int(literal, 0)
        half = 1 << (VALUE_SIZES[type] * 8 - 1)
        if not -half <= number < 2 * half:
            raise ValueError(literal)
        return number - 2 * half if number >= half else number

    def constant(self, type: ValueType, kind: ConstantKind, number: int, symbol: str = "") -> int:
        key = (type, kind, number, symbol)
        if key not in self.constants:
            self.constants[key] = self.function.new_value(type)
            self.function.constants[self.constants[key]] = Constant(kind, number, symbol)
        return self.constants[key]
