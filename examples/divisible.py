"""An optimisation pass: `x % C == 0` by one multiplication, without working out the remainder.

    c89 -O2 --passes=promote,./divisible.py,default a.c

It must come before `simplify`, which turns the remainder into a quotient, a product and more.

Modulo 2^N an odd C has an inverse. Multiplying by it maps the multiples 0, C, 2C... to 0, 1, 2...,
and since the map is one to one, every other number lands above them. If C is that odd number times
2^k, the product must also end in k zeros: rotating right by k makes it large if it does not.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.ir import Function, Instruction
from c89.contracts.ir_ops import VALUE_SIZES, Op
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import count_uses, find_definitions

contract_versions = {"function_pass": 1}


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    function = request.function
    rewriter = Rewriter(function)
    for block in function.blocks:
        instructions = []
        for instruction in block.instructions:
            replacement = rewriter.replacement_for(instruction)
            host.count("rewritten", 1 if replacement else 0)
            instructions += replacement or [instruction]
        block.instructions = instructions
    # The remainders are now unused, and left for `dce`.
    return FunctionPassAnswer(function, keeps=["cfg"])


class Rewriter:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.definitions = find_definitions(function)
        self.uses = count_uses(function)
        self.constants = ConstantPool(function)

    def replacement_for(self, test: Instruction) -> list[Instruction]:
        """No instructions, unless it compares a remainder that has no other use with zero."""
        if test.op not in ("eq", "ne"):
            return []
        for tested, other in test.arguments, test.arguments[::-1]:
            remainder = self.definitions[tested]
            if remainder is None or remainder.op not in ("srem", "urem"):
                continue
            if self.integer(other) == 0 and self.uses[tested] == 1:
                return self.multiply_and_compare(test, remainder)
        return []

    def integer(self, value: int) -> int | None:
        constant = self.function.constants.get(value)
        return constant.number if constant is not None and constant.kind == "integer" else None

    def multiply_and_compare(self, test: Instruction, remainder: Instruction) -> list[Instruction]:
        dividend, divisor = remainder.arguments[0], self.integer(remainder.arguments[1])
        if divisor is None:
            return []
        type = self.function.value_types[dividend]
        bits = 8 * VALUE_SIZES[type]
        is_signed = remainder.op == "srem"
        divisor = abs(divisor) if is_signed else divisor % 2**bits
        # Zero must still trap, and a power of two needs only a mask.
        if divisor.bit_count() <= 1:
            return []
        zeros = (divisor & -divisor).bit_length() - 1
        code: list[Instruction] = []

        def emit(op: Op, left: int, right: int) -> int:
            code.append(
                Instruction(op, self.function.new_value(type), [left, right], test.location)
            )
            return code[-1].result

        def number(value: int) -> int:
            return self.constants.integer(type, value)

        result = emit("mul", dividend, number(pow(divisor >> zeros, -1, 2**bits)))
        if is_signed:
            # There are as many multiples below zero as above it. Slide them all up to start at 0.
            above = (2 ** (bits - 1) - 1) // divisor
            result = emit("add", result, number(above << zeros))
            last = 2 * above
        else:
            last = (2**bits - 1) // divisor
        if zeros:
            low = emit("lshr", result, number(zeros))
            result = emit("or", low, emit("shl", result, number(bits - zeros)))
        op: Op = "ule" if test.op == "eq" else "ugt"
        return [*code, Instruction(op, test.result, [result, number(last)], test.location)]
