"""The table of rules, and one walk in reverse postorder that applies them.

Instructions that a rewrite leaves unused stay where they are, for `dce`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Block, Function, Instruction, Phi
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.folding import SWAPPED
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import replace_in_phis, replace_operands, replace_values, resolve
from c89.plugins.pass_simplify import arithmetic, bits, comparisons, division, floating
from c89.plugins.pass_simplify.intervals import merge_bounds
from c89.plugins.pass_simplify.rewriter import KEEP, Rewriter


def _fold_only(code: Rewriter, instruction: Instruction) -> int:
    return KEEP


def _copy(code: Rewriter, instruction: Instruction) -> int:
    return instruction.arguments[0]


_RULES: Final[dict[str, Callable[[Rewriter, Instruction], int]]] = {
    **{op: _fold_only for op in OPERATIONS if OPERATIONS[op].effect == "pure"},
    **dict.fromkeys(SWAPPED, comparisons.compare),
    **dict.fromkeys(["sdiv", "udiv", "srem", "urem"], division.divide),
    **dict.fromkeys(["shl", "lshr", "ashr"], bits.shift),
    **dict.fromkeys(["sext8", "zext8", "sext16", "zext16"], bits.extend_narrow),
    **dict.fromkeys(["not", "fneg", "bitcast"], arithmetic.cancel_repeat),
    "add": arithmetic.add,
    "sub": arithmetic.subtract,
    "neg": arithmetic.negate,
    "mul": arithmetic.multiply,
    "offset": arithmetic.offset,
    "and": bits.bitwise_and,
    "or": bits.bitwise_or,
    "xor": bits.bitwise_xor,
    "sext": bits.extend,
    "zext": bits.extend,
    "trunc": bits.truncate,
    "store": bits.store,
    "select": comparisons.select,
    "fmul": floating.multiply,
    "fdiv": floating.divide,
    "flt": floating.less,
    "fconvert": floating.convert,
    "uitof": floating.from_unsigned,
    "copy": _copy,
}

# Where an undefined operand is as good as any other, and costs less than a constant.
_PASSES_VALUES_ON: Final = frozenset(["store", "call", "select", "copy"])


def simplify(function: Function, flow: ControlFlow) -> None:
    zeros = _zeros_for_undefined(function)
    code = Rewriter(function, flow, _RULES)
    replacements: dict[int, int] = {}
    for number in flow.order:
        block = function.blocks[number]
        _drop_trivial_phis(block, replacements)
        code.output = []
        code.ranges.block = number
        for instruction in block.instructions:
            replace_operands(instruction.arguments, replacements)
            if zeros and instruction.op not in _PASSES_VALUES_ON:
                replace_operands(instruction.arguments, zeros)
            code.location = instruction.location
            result = code.add(instruction)
            if result != instruction.result:
                replacements[instruction.result] = result
        block.instructions = code.output
        replace_operands(block.terminator.arguments, replacements)
        if block.terminator.op == "branch":
            code.ranges.guards.note(number)
            merge_bounds(code, function, flow, number)
    # What comes round a loop is known only now.
    replaced = len(replacements)
    for loop in reversed(flow.loops):
        _drop_trivial_phis(function.blocks[loop.header], replacements)
    if len(replacements) > replaced:
        replace_values(function, replacements)
    else:
        replace_in_phis(function, replacements)


def _zeros_for_undefined(function: Function) -> dict[int, int]:
    """An undefined integer may differ at each use, but a rule may use its operand twice."""
    types = function.value_types
    undefined = [
        value
        for value, constant in function.constants.items()
        if constant.kind == "undefined" and types[value] in ("i32", "i64")
    ]
    if not undefined:
        return {}
    pool = ConstantPool(function)
    return {value: pool.integer(types[value], 0) for value in undefined}


def _drop_trivial_phis(block: Block, replacements: dict[int, int]) -> None:
    if not block.phis:
        return
    for phi in block.phis:
        only = _only_input(phi, replacements)
        if only != NO_VALUE:
            replacements[phi.result] = only
    block.phis = [phi for phi in block.phis if phi.result not in replacements]


def _only_input(phi: Phi, replacements: dict[int, int]) -> int:
    only = NO_VALUE
    for incoming in phi.incoming.values():
        value = resolve(replacements, incoming)
        if value not in (only, phi.result):
            if only != NO_VALUE:
                return NO_VALUE
            only = value
    return only
