"""The rules of `checkers.ir` that concern one function.

Three walks: the edges, the definitions, and then each use with its type. The types that an
operation takes come from expanding its shape into every combination that fits.
"""

from __future__ import annotations

import re
from typing import Final, NoReturn, final

from c89.contracts.breach import Breach
from c89.contracts.checkers.dominators import Dominance, immediate_dominators
from c89.contracts.ir import (
    LARGEST_DESCRIBED_AGGREGATE,
    NO_VALUE,
    Access,
    Constant,
    Function,
    Instruction,
    Passed,
    Phi,
    Signature,
    Terminator,
)
from c89.contracts.ir_ops import LOADED_TYPES, MEMORY_SIZES, OPERATIONS

_LETTERS: Final = {
    "I": "i32 i64",
    "F": "f32 f64 f80",
    "W": "i32 i64 ptr",
    "T": "i32 i64 ptr f32 f64 f80",
    "M": "i32 i64 ptr f32 f64 f80",
}
_BITCASTS: Final = (("i64", "ptr"), ("i64", "f64"), ("i32", "f32"))
_FLOAT_BITS: Final = {"f32": 32, "f64": 64, "f80": 80}
_INTEGER_LIMITS: Final = {"i32": 1 << 31, "i64": 1 << 63, "ptr": 1 << 63}
_MEMORY_OPS: Final = frozenset(["load", "store", "copy_memory", "zero_memory"])
_TARGET_COUNTS: Final = {"jump": 1, "branch": 2, "return": 0, "unreachable": 0}

# A back end writes symbols as they are, so none may hold what ends a name for the assembler.
_SYMBOL: Final = re.compile(r"(?![0-9])[A-Za-z0-9_.$\x80-\xff]+")

_UNDEFINED: Final = -1
_BEFORE_INSTRUCTIONS: Final = -1


def _expand(shape: str) -> list[str]:
    """Every way to put types for the letters of a shape."""
    rows = [shape.split()]
    for word in dict.fromkeys(shape.split()):
        if word[0] in _LETTERS:
            rows = [
                [type if other == word else other for other in row]
                for row in rows
                for type in _LETTERS[word[0]].split()
            ]
    return [" ".join(row) for row in rows]


def _typings() -> dict[str, frozenset[str]]:
    table: dict[str, frozenset[str]] = {
        op: frozenset(_expand(operation.shape)) for op, operation in OPERATIONS.items()
    }
    table["fconvert"] -= {f"{type} -> {type}" for type in _FLOAT_BITS}
    table["bitcast"] = frozenset(
        [f"{one} -> {other}" for one, other in _BITCASTS]
        + [f"{other} -> {one}" for one, other in _BITCASTS]
    )
    return table


_TYPINGS: Final = _typings()


def is_alignment(number: int) -> bool:
    return number > 0 and number & (number - 1) == 0


def fault_in_symbol(name: str) -> str:
    if _SYMBOL.fullmatch(name):
        return ""
    return (
        f"the assembler cannot take the symbol {name!a}: "
        "use letters, digits, '_', '.' and '$', with no digit first"
    )


@final
class FunctionChecker:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.types = function.value_types
        self.block = _UNDEFINED
        self.step = _BEFORE_INSTRUCTIONS
        self.home_block = [_UNDEFINED] * len(self.types)
        self.home_step = [_BEFORE_INSTRUCTIONS] * len(self.types)
        self.predecessors: list[set[int]] = [set() for _ in function.blocks]
        self.dominance = Dominance([])

    def fail(self, rule: str, detail: str) -> NoReturn:
        place = f"@{self.function.name}"
        if self.block != _UNDEFINED:
            place += f", b{self.block}"
            instructions = self.function.blocks[self.block].instructions
            if 0 <= self.step < len(instructions):
                place += f", instruction {self.step} ({instructions[self.step].op})"
        raise Breach(rule, f"{place}: {detail}")

    def check(self) -> None:
        self.check_header()
        self.check_symbols()
        self.check_edges()
        self.check_definitions()
        for number, block in enumerate(self.function.blocks):
            self.block = number
            self.step = _BEFORE_INSTRUCTIONS
            for phi in block.phis:
                self.check_phi(phi)
            self.step = 0
            for instruction in block.instructions:
                self.check_instruction(instruction)
                self.step += 1
            self.check_terminator(block.terminator)

    def check_header(self) -> None:
        function = self.function
        signature = function.signature
        self.check_signature(signature)
        for value in function.parameters:
            self.define(value, 0)
        types = [self.types[value] for value in function.parameters]
        if types != [passed.type for passed in signature.parameters]:
            self.fail("signature", f"parameters of types {types} do not fit the signature")
        if signature.fixed_count not in (None, len(types)):
            self.fail("signature", "the fixed count is not the number of parameters")
        if not is_alignment(function.alignment):
            self.fail("alignment", f"{function.alignment} is no alignment")
        for index, slot in enumerate(function.stack_objects):
            if slot.size < 0 or not is_alignment(slot.alignment):
                self.fail("stack-object", f"${index} has size {slot.size}, align {slot.alignment}")
        for value, constant in function.constants.items():
            self.define(value, 0)
            if not self.is_valid_constant(constant, self.types[value]):
                self.fail(
                    "constant",
                    f"value {value} is no {self.types[value]}: {constant.kind} {constant.number}",
                )

    def check_symbols(self) -> None:
        function = self.function
        names = [function.name, *[call.name for call in function.inlined_calls]]
        names += [each.symbol for each in function.constants.values() if each.kind == "global"]
        for name in names:
            if fault := fault_in_symbol(name):
                self.fail("symbol-names", fault)

    def is_valid_constant(self, constant: Constant, type: str) -> bool:
        number = constant.number
        if constant.kind == "integer":
            limit = _INTEGER_LIMITS.get(type, 0)
            return -limit <= number < limit
        if constant.kind == "float":
            return type in _FLOAT_BITS and number >> _FLOAT_BITS[type] == 0
        if constant.kind == "stack":
            return type == "ptr" and 0 <= number < len(self.function.stack_objects)
        if constant.kind == "global":
            limit = _INTEGER_LIMITS["ptr"]
            return type == "ptr" and constant.symbol != "" and -limit <= number < limit
        return True

    def check_edges(self) -> None:
        blocks = self.function.blocks
        if not blocks:
            self.fail("edges", "there is no entry block")
        for number, block in enumerate(blocks):
            self.block = number
            for target in block.terminator.targets:
                if not 0 < target < len(blocks):
                    self.fail("edges", f"an edge leads to b{target}, which is the entry or absent")
                self.predecessors[target].add(number)
        dominators = immediate_dominators([block.terminator.targets for block in blocks])
        for number in range(1, len(blocks)):
            if dominators[number] < 0:
                self.block = number
                self.fail("reachable", "the entry does not reach this block")
        self.dominance = Dominance(dominators)

    def define(self, value: int, block: int) -> None:
        if not 0 <= value < len(self.types):
            self.fail("single-definition", f"value {value} has no entry in value_types")
        if self.home_block[value] != _UNDEFINED:
            self.fail("single-definition", f"value {value} is defined twice")
        self.home_block[value] = block
        self.home_step[value] = self.step

    def check_definitions(self) -> None:
        for number, block in enumerate(self.function.blocks):
            self.block = number
            self.step = _BEFORE_INSTRUCTIONS
            for phi in block.phis:
                self.define(phi.result, number)
            self.step = 0
            for instruction in block.instructions:
                if instruction.result != NO_VALUE:
                    self.define(instruction.result, number)
                self.step += 1

    def home_of(self, value: int) -> int:
        if not 0 <= value < len(self.types) or self.home_block[value] == _UNDEFINED:
            self.fail("dominance", f"value {value} is used but never defined")
        return self.home_block[value]

    def use(self, values: list[int]) -> list[str]:
        """Check the operands of the current instruction, and return their types."""
        types: list[str] = []
        for value in values:
            home = self.home_of(value)
            if home == self.block:
                if self.home_step[value] >= self.step:
                    self.fail("dominance", f"value {value} is used before it is defined")
            elif home != 0 and not self.dominance.dominates(home, self.block):
                self.fail("dominance", f"value {value} is defined in b{home}, off some path here")
            types.append(self.types[value])
        return types

    def check_phi(self, phi: Phi) -> None:
        predecessors = self.predecessors[self.block]
        if not predecessors or set(phi.incoming) != predecessors:
            self.fail(
                "phi",
                f"the phi of value {phi.result} names the blocks {sorted(phi.incoming)}, "
                f"but the predecessors are {sorted(predecessors)}",
            )
        for source, value in phi.incoming.items():
            if not self.dominance.dominates(self.home_of(value), source):
                self.fail("dominance", f"a phi takes value {value} from b{source}, which lacks it")
            if self.types[value] != self.types[phi.result]:
                self.fail("phi", f"a phi of {self.types[phi.result]} takes {self.types[value]}")

    def check_instruction(self, instruction: Instruction) -> None:
        op = instruction.op
        types = self.use(instruction.arguments)
        if (instruction.access is not None) != (op in _MEMORY_OPS):
            self.fail("access", "loads, stores and block operations have an access, and only they")
        if (instruction.signature is not None) != (op == "call" or op == "va_arg"):
            self.fail("signature", "call and va_arg have a signature, and only they")
        if instruction.signature is not None:
            self.check_call(instruction, instruction.signature, types)
            return
        types.append("->")
        if instruction.result != NO_VALUE:
            types.append(self.types[instruction.result])
        typing = " ".join(types)
        if typing not in _TYPINGS[op]:
            self.fail("operand-types", f"'{typing}' does not fit '{OPERATIONS[op].shape}'")
        if instruction.access is not None:
            self.check_access(op, instruction.access, types)
        elif op == "lifetime_start" or op == "lifetime_end":
            constant = self.function.constants.get(instruction.arguments[0])
            if constant is None or constant.kind != "stack":
                self.fail("stack-object", "a lifetime marker must name a stack object")
        elif op == "va_start" and self.function.signature.fixed_count is None:
            self.fail("signature", "the function is not variadic")

    def check_access(self, op: str, access: Access, types: list[str]) -> None:
        if not is_alignment(access.alignment):
            self.fail("access", f"{access.alignment} is no alignment")
        if op == "load" or op == "store":
            type = types[2] if op == "load" else types[1]
            fits = LOADED_TYPES.get(access.type) == type
            if not fits or access.size != MEMORY_SIZES[access.type]:
                self.fail("access", f"{access.size} bytes of {access.type} do not hold {type}")
        elif access.type != "bytes" or access.size < 0:
            self.fail("access", f"a block cannot be {access.size} bytes of {access.type}")

    def check_signature(self, signature: Signature) -> None:
        for passed in signature.parameters:
            self.check_passed(passed)
        if signature.result is not None:
            self.check_passed(signature.result)
        if not 0 <= (signature.fixed_count or 0) <= len(signature.parameters):
            self.fail("signature", f"there are not {signature.fixed_count} fixed parameters")

    def check_passed(self, passed: Passed) -> None:
        aggregate = passed.aggregate
        if aggregate is None:
            return
        if passed.type != "ptr" or aggregate.size < 0 or not is_alignment(aggregate.alignment):
            self.fail("aggregate", "an aggregate must be a ptr, with a size and an alignment")
        for scalar in aggregate.scalars:
            room = min(aggregate.size, LARGEST_DESCRIBED_AGGREGATE) - scalar.offset
            if scalar.offset < 0 or scalar.type == "bytes" or MEMORY_SIZES[scalar.type] > room:
                self.fail("aggregate", f"there is no room for {scalar.type} at {scalar.offset}")

    def check_call(self, instruction: Instruction, signature: Signature, types: list[str]) -> None:
        self.check_signature(signature)
        if instruction.op == "va_arg" and (signature.result is None or signature.parameters):
            self.fail("signature", "the signature of va_arg has a result and nothing else")
        if signature.effect != "writes" and (
            instruction.op == "va_arg"
            or any(one and one.aggregate for one in [signature.result, *signature.parameters])
        ):
            self.fail("signature", "only a call without aggregates may have a lesser effect")
        expected: list[str] = ["ptr"]
        result_type = "nothing"
        if signature.result is not None:
            if signature.result.aggregate is None:
                result_type = signature.result.type
            else:
                expected.append("ptr")
        for passed in signature.parameters:
            expected.append(passed.type)
        if types != expected:
            self.fail("signature", f"the operands are {types}, but it calls for {expected}")
        if instruction.result != NO_VALUE and self.types[instruction.result] != result_type:
            self.fail(
                "signature",
                f"the result is {self.types[instruction.result]}, but it gives {result_type}",
            )

    def check_terminator(self, end: Terminator) -> None:
        types = self.use(end.arguments)
        if end.op == "switch":
            self.check_switch(end, types)
            return
        expected: list[str] = []
        result = self.function.signature.result
        if end.op == "branch":
            expected.append("i32")
        elif end.op == "return" and result is not None:
            expected.append(result.type)
        if types != expected:
            self.fail("terminator", f"{end.op} takes {expected} here, not {types}")
        if len(end.targets) != _TARGET_COUNTS[end.op] or end.cases:
            self.fail("terminator", f"{end.op} has {_TARGET_COUNTS[end.op]} targets, and no cases")

    def check_switch(self, end: Terminator, types: list[str]) -> None:
        if types != ["i32"] and types != ["i64"]:
            self.fail("terminator", f"switch takes one integer, not {types}")
        cases = end.cases
        if cases is None or len(end.targets) != len(cases) + 1:
            self.fail("switch-cases", "there must be a target for each case, and one more")
        if len(set(cases)) != len(cases):
            self.fail("switch-cases", "a case is repeated")
        limit = _INTEGER_LIMITS[types[0]]
        for case in cases:
            if not -limit <= case < limit:
                self.fail("switch-cases", f"{case} is outside the signed range of {types[0]}")
