"""A pass over one IR function: a multiplication by a power of two becomes a shift.

The pass owns the function in its request, and changes it in place. Values are numbers, and
`function.constants` says which of them are known. `c89.contracts.ir_ops` defines each operation.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.ir import Function, Instruction
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.core.kit.ir_editing import ConstantPool

contract_versions = {"function_pass": 1}


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    function = request.function
    pool = ConstantPool(function)
    for block in function.blocks:
        for index, instruction in enumerate(block.instructions):
            better = rewrite(instruction, function, pool)
            if better is not None:
                block.instructions[index] = better
                host.count("rewritten")
    # No block or edge has changed, so the next pass can use the same analysis.
    return FunctionPassAnswer(function, keeps=["cfg"])


def rewrite(instruction: Instruction, function: Function, pool: ConstantPool) -> Instruction | None:
    """A better way to get the instruction's result, if there is one. Add your rules here."""
    if instruction.op == "mul":
        for value, factor in (instruction.arguments, instruction.arguments[::-1]):
            number = integer_of(factor, function)
            if number is not None and number > 1 and number.bit_count() == 1:
                places = pool.integer("i32", number.bit_length() - 1)
                return Instruction("shl", instruction.result, [value, places], instruction.location)
    return None


def integer_of(value: int, function: Function) -> int | None:
    constant = function.constants.get(value)
    return constant.number if constant is not None and constant.kind == "integer" else None
