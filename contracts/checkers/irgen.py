"""The checker of `irgen`: valid IR, with the definitions that the unit calls for.

An object's initial bytes are not built again. Each value is read back from the data, and then the
bits that are set are counted, which shows that the rest is zero.
"""

from __future__ import annotations

from bisect import bisect_right
from typing import Final, final

from c89.contracts import unit
from c89.contracts.breach import Breach
from c89.contracts.checkers.ir import check_module, used_symbols
from c89.contracts.consteval import FloatValue, IntegerValue, StringAddress, SymbolAddress
from c89.contracts.ir import (
    LARGEST_DESCRIBED_AGGREGATE,
    Data,
    DataAddress,
    DataBytes,
    Function,
    Module,
    Passed,
)
from c89.contracts.ir_ops import MEMORY_SIZES
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.contracts.symbol_table import Symbol
from c89.contracts.type_rules import alignment_of, qualifiers_of, size_of
from c89.contracts.types import (
    CONST,
    ArrayType,
    FloatType,
    IntegerType,
    RecordType,
    Type,
    VoidType,
)

RULES: Final = {
    "valid-ir": "The module keeps every rule of the IR's checker.",
    "definitions": "Each external definition is there, and each internal one that is still used.",
    "linkage": "Each definition has its linkage, and no other external symbol is defined.",
    "attributes": "A definition is hidden, kept, common, aligned or never inlined as was asked.",
    "signature": "A function's signature follows from its type, aggregates' scalars included.",
    "object-layout": "An object has its type's size and alignment, and is read-only only if const.",
    "initial-value": "An object holds its initial values and addresses, and zero elsewhere.",
    "calls-setjmp": "A function that calls setjmp or one of its kin says so.",
}

LIMITS: Final = (
    "It cannot prove that a function's code means what its statements do. It knows definitions by "
    "name, so it does not check static objects declared in blocks, compound literals or copies "
    "of inline definitions, whose names are the plugin's."
)

_RETURNS_TWICE: Final = frozenset(
    "setjmp _setjmp sigsetjmp __sigsetjmp vfork getcontext savectx".split()
)
_FLOAT_TYPES: Final = {4: "f32", 8: "f64", 16: "f80"}
_ARRAY_ALIGNMENT: Final = 16


def check(request: IrgenRequest, answer: IrgenAnswer) -> None:
    try:
        check_module(answer.module)
    except Breach as breach:
        raise Breach("valid-ir", str(breach)) from None
    _UnitChecker(request.unit, answer.module, request.dialect.common_symbols).check()


@final
class _Contents:
    """Reads the bytes of a valid piece of data."""

    def __init__(self, data: Data) -> None:
        self.runs = [piece for piece in data.pieces if isinstance(piece, DataBytes)]
        self.starts = [run.offset for run in self.runs]

    def read(self, offset: int, size: int) -> bytes:
        result = bytearray(size)
        index = max(bisect_right(self.starts, offset) - 1, 0)
        while index < len(self.runs) and self.starts[index] < offset + size:
            run = self.runs[index]
            start = max(offset, run.offset)
            shared = run.data[start - run.offset : offset + size - run.offset]
            result[start - offset : start - offset + len(shared)] = shared
            index += 1
        return bytes(result)

    def count_set_bits(self) -> int:
        return sum([int.from_bytes(run.data, "little").bit_count() for run in self.runs])


@final
class _UnitChecker:
    def __init__(self, source: unit.Unit, module: Module, common_symbols: bool) -> None:
        self.source = source
        self.common_symbols = common_symbols
        self.records = source.records
        self.functions = {function.name: function for function in module.functions}
        self.data = {data.name: data for data in module.data}
        self.users = used_symbols(module)
        self.classes: dict[int, set[tuple[int, str]]] = {}

    def check(self) -> None:
        exported: set[str] = set()
        for definition in self.source.functions:
            if definition.is_inline_definition:
                continue
            symbol = self.source.symbols[definition.symbol]
            function = self.functions.get(symbol.name)
            self.check_presence(symbol, definition, function, exported)
            if function is not None:
                self.check_signature(definition, function)
        for static in self.source.objects:
            symbol = self.source.symbols[static.symbol]
            if symbol.linkage != "none":
                data = self.data.get(symbol.name)
                self.check_presence(symbol, static, data, exported)
                if data is not None:
                    self.check_layout(static, data)
                    self.check_values(static.values, data)
        everything: list[Function | Data] = [*self.functions.values(), *self.data.values()]
        for defined in everything:
            if defined.linkage == "external" and defined.name not in exported:
                raise Breach("linkage", f"the unit does not export {defined.name}")
        for function in self.functions.values():
            _check_setjmp(function)

    def check_presence(
        self,
        symbol: Symbol,
        source: unit.Function | unit.StaticObject,
        defined: Function | Data | None,
        exported: set[str],
    ) -> None:
        if defined is None:
            if symbol.linkage == "external" or source.is_kept or symbol.name in self.users:
                raise Breach("definitions", f"the {symbol.kind} {symbol.name} is missing")
        elif defined.linkage != symbol.linkage:
            raise Breach("linkage", f"{symbol.name} is {symbol.linkage}, not {defined.linkage}")
        else:
            if defined.linkage == "external":
                exported.add(symbol.name)
            self.check_attributes(source, defined)

    def check_attributes(
        self, source: unit.Function | unit.StaticObject, defined: Function | Data
    ) -> None:
        is_external = defined.linkage == "external"
        faults = {
            "visibility": is_external and (defined.visibility == "hidden") != source.is_hidden,
            "being kept": source.is_kept and not defined.is_kept,
            "alignment": defined.alignment < source.alignment,
        }
        if isinstance(source, unit.Function) and isinstance(defined, Function):
            faults["inlining"] = source.is_never_inlined and defined.inlining != "never"
        if isinstance(source, unit.StaticObject) and isinstance(defined, Data):
            is_common = self.common_symbols and source.is_tentative and is_external
            faults["being common"] = defined.is_common != is_common
        for attribute, is_wrong in faults.items():
            if is_wrong:
                raise Breach("attributes", f"{defined.name} is wrong about {attribute}")

    def check_signature(self, definition: unit.Function, function: Function) -> None:
        signature = function.signature
        if len(signature.parameters) != len(definition.parameters):
            raise Breach("signature", f"{function.name} has the wrong number of parameters")
        if (signature.fixed_count is not None) != definition.type.is_variadic:
            raise Breach("signature", f"{function.name} is wrong about being variadic")
        for index, parameter in enumerate(definition.parameters):
            if not self.is_passed_as(parameter.passed_as, signature.parameters[index]):
                raise Breach("signature", f"parameter {index} of {function.name} is wrong")
        if not self.is_passed_as(definition.type.result, signature.result):
            raise Breach("signature", f"the result of {function.name} is wrong")

    def is_passed_as(self, type: Type, passed: Passed | None) -> bool:
        if passed is None or isinstance(type, VoidType):
            return passed is None and isinstance(type, VoidType)
        aggregate = passed.aggregate
        if not isinstance(type, RecordType):
            return aggregate is None and passed.type == _scalar_type(type)
        if aggregate is None or aggregate.size != size_of(type, self.records):
            return False
        if aggregate.alignment != self.records[type.record].alignment:
            return False
        described = {
            (scalar.offset + byte, scalar.type if scalar.type[0] == "f" else "integer")
            for scalar in aggregate.scalars
            for byte in range(MEMORY_SIZES[scalar.type])
        }
        return aggregate.size > LARGEST_DESCRIBED_AGGREGATE or described == self.byte_classes(type)

    def byte_classes(self, type: Type) -> set[tuple[int, str]]:
        """Each byte of a small object, with each class of scalar that covers it."""
        size = size_of(type, self.records) or 0
        if size == 0:
            return set()
        if isinstance(type, ArrayType):
            step = size // (type.length or 1)
            inner = self.byte_classes(type.element)
            return {(start + byte, kind) for start in range(0, size, step) for byte, kind in inner}
        if not isinstance(type, RecordType):
            kind = _scalar_type(type) if isinstance(type, FloatType) else "integer"
            return {(byte, kind) for byte in range(size)}
        if type.record not in self.classes:
            classes: set[tuple[int, str]] = set()
            for field in self.records[type.record].fields:
                bits = field.bits
                if bits is None:
                    inner = self.byte_classes(field.type)
                else:
                    counted = range(bits.offset, bits.offset + max(bits.width, 1))
                    inner = {(bit // 8, "integer") for bit in counted}
                classes |= {(field.offset + byte, kind) for byte, kind in inner}
            self.classes[type.record] = classes
        return self.classes[type.record]

    def check_layout(self, static: unit.StaticObject, data: Data) -> None:
        type = static.type
        size = (size_of(type, self.records) or 0) + static.flexible_size
        alignment = alignment_of(type, self.records)
        if isinstance(type, ArrayType) and size >= _ARRAY_ALIGNMENT and data.linkage == "external":
            alignment = max(alignment, _ARRAY_ALIGNMENT)
        if data.size != size or data.alignment < alignment:
            raise Breach("object-layout", f"{data.name} needs size {size}, align {alignment}")
        if data.is_read_only and not qualifiers_of(type) & CONST:
            raise Breach("object-layout", f"{data.name} is read-only, but is not const")

    def check_values(self, parts: list[unit.StaticValue], data: Data) -> None:
        contents = _Contents(data)
        addresses = {piece.offset: piece for piece in data.pieces if isinstance(piece, DataAddress)}
        set_bits = 0
        for part in parts:
            value = part.value
            if isinstance(value, (SymbolAddress, StringAddress)):
                is_right = self.is_address_of(value, addresses.pop(part.offset, None))
            else:
                size, number = self.number_of(value, part.type)
                shift = 0 if part.bits is None else part.bits.offset
                mask = (1 << (size * 8 if part.bits is None else part.bits.width)) - 1
                if part.bits is not None:
                    size = (shift + part.bits.width + 7) // 8
                found = int.from_bytes(contents.read(part.offset, size), "little")
                is_right = found >> shift & mask == number & mask
                set_bits += (number & mask).bit_count()
            if not is_right:
                raise Breach("initial-value", f"{data.name} is wrong at offset {part.offset}")
        if addresses or contents.count_set_bits() != set_bits:
            raise Breach("initial-value", f"{data.name} is not zero where it has no initialiser")

    def number_of(
        self, value: IntegerValue | FloatValue | unit.Text, type: Type
    ) -> tuple[int, int]:
        """A size in bytes, and the little-endian number that those bytes hold."""
        if isinstance(value, unit.Text):
            return len(value.data), int.from_bytes(value.data, "little")
        size = size_of(type, self.records) or 0
        return size, value.value if isinstance(value, IntegerValue) else value.bits

    def is_address_of(
        self, value: SymbolAddress | StringAddress, piece: DataAddress | None
    ) -> bool:
        if piece is None:
            return False
        if isinstance(value, SymbolAddress):
            symbol = self.source.symbols[value.symbol]
            is_unlinked = symbol.linkage == "none"
            is_named = piece.symbol in self.data if is_unlinked else piece.symbol == symbol.name
            return is_named and piece.addend == value.offset
        # A string may lie anywhere in other data.
        holder = self.data.get(piece.symbol)
        start = piece.addend - value.offset
        if holder is None or not 0 <= start <= holder.size - len(value.data):
            return False
        return _Contents(holder).read(start, len(value.data)) == value.data


def _scalar_type(type: Type) -> str:
    if isinstance(type, IntegerType):
        return "i64" if type.size == 8 else "i32"
    return _FLOAT_TYPES[type.size] if isinstance(type, FloatType) else "ptr"


def _check_setjmp(function: Function) -> None:
    callees = {value for value, one in function.constants.items() if one.symbol in _RETURNS_TWICE}
    if function.calls_setjmp or not callees:
        return
    for block in function.blocks:
        for instruction in block.instructions:
            if instruction.op == "call" and instruction.arguments[0] in callees:
                raise Breach("calls-setjmp", f"{function.name} calls setjmp, and does not say so")
