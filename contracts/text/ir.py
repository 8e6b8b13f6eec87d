"""The IR as text, which `ir_parser` reads back. docs/ir.md shows the syntax.

Values are renumbered in order of definition. Constants stand inline, and carry a `:type` only where
their place does not imply it.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.base import Dialect, Target
from c89.contracts.floats import FORMATS, Format
from c89.contracts.ir import (
    ANY_ALIAS,
    NO_LOCATION,
    NO_VALUE,
    Access,
    Data,
    DataBytes,
    Function,
    Instruction,
    Module,
    Passed,
    Phi,
    Signature,
    Terminator,
    unpack_location,
)
from c89.contracts.ir_ops import LOADED_TYPES, OPERATIONS, VALUE_SIZES, Op

FORMAT_VERSION: Final = 1

_SYMBOL_CHARACTERS: Final = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$"
_BYTES_PER_LINE: Final = 64
_ESCAPES: Final = {
    code: f"\\{code:02x}" for code in range(256) if not 32 <= code < 127 or chr(code) in '"\\'
}


def render_module(module: Module, locations: bool = False, no_builtin: bool = False) -> str:
    """The module, after a line that gives the format's version."""
    header = f"ir {FORMAT_VERSION}\n"
    if no_builtin:
        header += "no_builtin\n"
    if locations:
        header += "".join([f"file {_quote(file)}\n" for file in module.files])
    parts = [header]
    parts += [_render_data(data) for data in module.data]
    parts += [render_function(function, locations) for function in module.functions]
    return "\n".join(parts)


def render_unit(module: Module, target: Target, dialect: Dialect) -> str:
    """The module with all that it takes to compile it later as it would be now."""
    return render_module(module, target.debug_directory is not None, not dialect.knows_library)


def render_function(function: Function, locations: bool = False) -> str:
    return _FunctionPrinter(function, locations).render()


def implied_types(op: Op, result: str, known: list[str], access: Access | None) -> list[str]:
    """The type that each operand's place implies, or "".

    `known` has the types of the operands that are named values or addresses, and "" for the rest.
    """
    operands, _, result_letter = OPERATIONS[op].shape.partition("->")
    letters = operands.split()
    bound = {result_letter.strip(): result}
    for letter, type in zip(letters, known):
        if type:
            bound[letter] = type
    if access is not None and access.type != "bytes":
        bound["M"] = LOADED_TYPES[access.type]
    implied = [letter if letter in VALUE_SIZES else bound.get(letter, "") for letter in letters]
    return implied + [""] * (len(known) - len(implied))


def decimal_bits(text: str, format: Format) -> int:
    """The floating value nearest to a decimal number."""
    mantissa, _, exponent = text.removeprefix("-").partition("e")
    whole, _, fraction = mantissa.partition(".")
    scale = int(exponent or "0") - len(fraction)
    bits = format.from_ratio(int(whole + fraction) * 10 ** max(scale, 0), 10 ** max(-scale, 0))
    return bits | format.sign_bit if text.startswith("-") else bits


def _float_text(bits: int, format: Format) -> str:
    """A short decimal number if one gives exactly these bits, and otherwise the bits."""
    if format.is_zero(bits):
        return "-0.0" if bits else "0.0"
    if not format.is_nan(bits) and not format.is_infinite(bits):
        numerator, denominator = format.to_ratio(bits)
        if numerator.bit_length() - denominator.bit_length() < 1023:
            for digits in range(1, 18):
                text = repr(float(f"{numerator / denominator:.{digits}g}"))
                if text[-1] != "f" and decimal_bits(text, format) == bits:
                    return text
    return f"bits({bits:#x})"


def _quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def _address(symbol: str, offset: int = 0) -> str:
    name = symbol if symbol and not symbol.strip(_SYMBOL_CHARACTERS) else _quote(symbol)
    return f"@{name}{offset:+}" if offset else f"@{name}"


def _passed(passed: Passed) -> str:
    aggregate = passed.aggregate
    if aggregate is None:
        return passed.type
    scalars = "".join([f", {scalar.offset}: {scalar.type}" for scalar in aggregate.scalars])
    mark = " in_memory" if aggregate.in_memory else ""
    return f"{{size {aggregate.size} align {aggregate.alignment}{mark}{scalars}}}"


def _list_with_ellipsis(items: list[str], signature: Signature) -> str:
    if signature.fixed_count is not None:
        items.insert(signature.fixed_count, "...")
    return f"({', '.join(items)})"


def _flag(word: str, is_set: bool) -> str:
    return f" {word}" if is_set else ""


def _render_data(data: Data) -> str:
    header = (
        f"data {_address(data.name)} size {data.size} align {data.alignment}"
        + _flag("internal", data.linkage == "internal")
        + _flag("hidden", data.visibility == "hidden")
        + _flag("read_only", data.is_read_only)
        + _flag("common", data.is_common)
        + _flag("kept", data.is_kept)
    )
    if not data.pieces:
        return header + "\n"
    lines = [header + " {"]
    for piece in data.pieces:
        if isinstance(piece, DataBytes):
            text = piece.data.decode("latin-1")
            lines.append(f"  {piece.offset}: {_quote(text[:_BYTES_PER_LINE])}")
            for start in range(_BYTES_PER_LINE, len(text), _BYTES_PER_LINE):
                lines.append(f"     {_quote(text[start : start + _BYTES_PER_LINE])}")
        else:
            lines.append(f"  {piece.offset}: {_address(piece.symbol, piece.addend)}")
    return "\n".join(lines) + "\n}\n"


@final
class _FunctionPrinter:
    def __init__(self, function: Function, locations: bool) -> None:
        self.function = function
        self.locations = locations
        defined = function.parameters.copy()
        for block in function.blocks:
            defined += [phi.result for phi in block.phis]
            defined += [step.result for step in block.instructions if step.result != NO_VALUE]
        self.names = {value: f"%{number}" for number, value in enumerate(defined)}

    def render(self) -> str:
        lines = [self.header()]
        for number, slot in enumerate(self.function.stack_objects):
            name = _flag(_quote(slot.name), slot.name != "")
            lines.append(f"  ${number} = stack size {slot.size} align {slot.alignment}{name}")
        for call in self.function.inlined_calls if self.locations else ():
            callee = _address(call.name) + self.location(call.location)
            lines.append(f"  inlined {callee} file {call.file}{self.location(call.call_location)}")
        for number, block in enumerate(self.function.blocks):
            lines.append(f"b{number}:")
            lines += [f"  {self.phi(phi)}" for phi in block.phis]
            lines += [f"  {self.instruction(step)}" for step in block.instructions]
            end = block.terminator
            lines.append(f"  {self.terminator(end)}{self.location(end.location)}")
        return "\n".join(lines) + "\n}\n"

    def header(self) -> str:
        function = self.function
        signature = function.signature
        parameters = [
            f"{self.names[value]}:{_passed(passed)}"
            for value, passed in zip(function.parameters, signature.parameters)
        ]
        return (
            f"function {_address(function.name)}{_list_with_ellipsis(parameters, signature)}"
            + ("" if signature.result is None else f" -> {_passed(signature.result)}")
            + _flag(f"align {function.alignment}", function.alignment != 1)
            + _flag("internal", function.linkage == "internal")
            + _flag("hidden", function.visibility == "hidden")
            + _flag("kept", function.is_kept)
            + _flag("calls_setjmp", function.calls_setjmp)
            + _flag("hint_inline", function.inlining == "hint")
            + _flag("never_inline", function.inlining == "never")
            + self.location(function.location)
            + " {"
        )

    def location(self, location: int) -> str:
        if not self.locations or location == NO_LOCATION:
            return ""
        file, line, column = unpack_location(location)
        return f" at {file}:{line}:{column}"

    def type_of(self, value: int) -> str:
        types = self.function.value_types
        return types[value] if 0 <= value < len(types) else ""

    def evident_type(self, value: int) -> str:
        constant = self.function.constants.get(value)
        is_evident = constant is None or constant.kind in ("global", "stack")
        return self.type_of(value) if is_evident else ""

    def operand(self, value: int, implied: str = "") -> str:
        constant = self.function.constants.get(value)
        if constant is None:
            # Broken IR is printed too, so that its author can look at it.
            return self.names.get(value) or f"%undefined.{value}"
        if constant.kind == "global":
            return _address(constant.symbol, constant.number)
        if constant.kind == "stack":
            return f"${constant.number}"
        type = self.function.value_types[value]
        if constant.kind == "float":
            text = _float_text(constant.number, FORMATS[VALUE_SIZES[type]])
            implied = implied or "f64"
        else:
            text = str(constant.number) if constant.kind == "integer" else "undefined"
            implied = implied or "i32"
        return text if type == implied else f"{text}:{type}"

    def assignment(self, result: int) -> str:
        return "" if result == NO_VALUE else f"{self.names[result]}:{self.type_of(result)} = "

    def phi(self, phi: Phi) -> str:
        type = self.type_of(phi.result)
        incoming = [
            f"b{source}: {self.operand(phi.incoming[source], type)}"
            for source in sorted(phi.incoming)
        ]
        return f"{self.assignment(phi.result)}phi [{', '.join(incoming)}]"

    def instruction(self, instruction: Instruction) -> str:
        if instruction.signature is not None and instruction.arguments:
            text = self.call(instruction, instruction.signature)
        else:
            text = self.operation(instruction)
        return text + _flag("no_wrap", instruction.no_wrap) + self.location(instruction.location)

    def operation(self, instruction: Instruction) -> str:
        access = instruction.access
        known = [self.evident_type(value) for value in instruction.arguments]
        implied = implied_types(instruction.op, self.type_of(instruction.result), known, access)
        operands = ", ".join(
            [self.operand(value, type) for value, type in zip(instruction.arguments, implied)]
        )
        start = self.assignment(instruction.result) + instruction.op
        if access is None:
            return f"{start} {operands}"
        is_block = access.type == "bytes"
        return (
            (f"{start} {operands}" if is_block else f"{start} {access.type} {operands}")
            + _flag(f"size {access.size}", is_block)
            + _flag(f"align {access.alignment}", is_block or access.alignment != access.size)
            + _flag("volatile", access.is_volatile)
            + _flag(f"alias {access.alias_tag}", access.alias_tag != ANY_ALIAS)
        )

    def passed_operand(self, value: int, passed: Passed) -> str:
        if passed.aggregate is None:
            return self.operand(value)
        return f"{self.operand(value, 'ptr')}:{_passed(passed)}"

    def call(self, instruction: Instruction, signature: Signature) -> str:
        arguments = instruction.arguments[1:]
        assignment = self.assignment(instruction.result)
        destination = ""
        result = signature.result
        if result is not None and result.aggregate is not None and arguments:
            destination = f" into {self.passed_operand(arguments.pop(0), result)}"
        elif result is not None and not assignment:
            assignment = f"_:{result.type} = "
        text = f"{assignment}{instruction.op} {self.operand(instruction.arguments[0], 'ptr')}"
        if instruction.op == "call":
            items = [
                self.passed_operand(value, passed)
                for value, passed in zip(arguments, signature.parameters)
            ]
            text += _list_with_ellipsis(items, signature)
        effect = _flag(signature.effect, signature.effect != "writes")
        return text + destination + effect + _flag("cold", signature.is_cold)

    def terminator(self, end: Terminator) -> str:
        result = self.function.signature.result
        implied = result.type if end.op == "return" and result is not None else ""
        items = [self.operand(value, implied) for value in end.arguments]
        targets = [f"b{target}" for target in end.targets]
        if end.cases is None:
            return f"{end.op} {', '.join(items + targets)}".rstrip()
        cases = ", ".join([f"{case}: {target}" for case, target in zip(end.cases, targets)])
        return f"{end.op} {', '.join(items)} [{cases}] default {''.join(targets[-1:])}"
