"""If-conversion: a branch round a few cheap instructions becomes selects.

Both arms then always run, so they must be pure and short. What both compute or load alike runs
once and costs nothing, and so does a store to one place with which both end. Blocks are taken last
to first, so that an inner choice is converted before the one round it.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import Function, Instruction, Terminator
from c89.contracts.ir_ops import Op, ValueType
from c89.core.kit.folding import FLOAT_COMPARISONS, SWAPPED
from c89.core.kit.ir_editing import remove_unreachable_blocks

_CHEAP: Final = frozenset(
    "add sub and or xor neg not shl lshr ashr offset select copy "
    "sext8 zext8 sext16 zext16 sext zext trunc bitcast fneg".split()
).union(SWAPPED, FLOAT_COMPARISONS)
_MOST_SELECTS: Final = 2
_MOST_INSTRUCTIONS: Final = 4
_LONGEST_ARM: Final = 12
_BITS_OF: Final[dict[ValueType, ValueType]] = {"f32": "i32", "f64": "i64"}


def convert_branches(function: Function, flow: ControlFlow) -> bool:
    """Returns whether it converted any."""
    converter = _Converter(function, flow)
    changed = False
    for number in reversed(flow.order):
        if function.blocks[number].terminator.op == "branch" and converter.convert(number):
            changed = True
    if changed:
        remove_unreachable_blocks(function)
    return changed


@final
class _Arms:
    """The code of two arms as one. `renamed` maps the second's values to the first's equals.

    `stores` has the two that end them, if to one place. `guessed` is what only one arm ran.
    """

    def __init__(self, first: list[Instruction], second: list[Instruction]) -> None:
        self.stores: list[Instruction] = []
        if first and second and first[-1].op == "store" and second[-1].op == "store":
            self.stores = [first[-1], second[-1]]
            first, second = first[:-1], second[:-1]
        self.renamed: dict[int, int] = {}
        self.code = list(first)
        self.guessed = list(first)
        for instruction in second:
            equals = [item for item in first if self._repeats(instruction, item)]
            if equals:
                self.renamed[instruction.result] = equals[0].result
                self.guessed = [item for item in self.guessed if item is not equals[0]]
            else:
                self.code.append(instruction)
                self.guessed.append(instruction)

    def name(self, value: int) -> int:
        return self.renamed.get(value, value)

    def can_both_run(self) -> bool:
        if self.stores:
            first, second = self.stores
            if first.arguments[0] != self.name(second.arguments[0]):
                return False
            if not _access_alike(first, second):
                return False
        return all(instruction.op in _CHEAP for instruction in self.guessed)

    def _repeats(self, instruction: Instruction, earlier: Instruction) -> bool:
        op = instruction.op
        if op != earlier.op or not (op in _CHEAP or op == "mul" or op == "load"):
            return False
        # A bitcast is the one of these whose operands do not settle the type of its result.
        if op == "bitcast" or instruction.no_wrap != earlier.no_wrap:
            return False
        if [self.name(value) for value in instruction.arguments] != earlier.arguments:
            return False
        return op != "load" or _access_alike(instruction, earlier)


def _access_alike(first: Instruction, second: Instruction) -> bool:
    one, other = first.access, second.access
    assert one is not None and other is not None
    if one.is_volatile or other.is_volatile:
        return False
    return (one.type, one.alignment, one.alias_tag) == (
        other.type,
        other.alignment,
        other.alias_tag,
    )


def _is_one(function: Function, value: int) -> bool:
    return value in function.constants and function.constants[value].number == 1


@final
class _Converter:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._flow = flow
        self._carried = {
            phi.result for loop in flow.loops for phi in function.blocks[loop.header].phis
        }

    def convert(self, number: int) -> bool:
        blocks = self._function.blocks
        block = blocks[number]
        branch = block.terminator
        # For each side: the block from which it reaches the join, that join, and the code between.
        sources: list[int] = []
        joins: list[int] = []
        sides: list[list[Instruction]] = []
        for target in branch.targets:
            is_arm = self._is_arm(target)
            sources.append(target if is_arm else number)
            joins.append(blocks[target].terminator.targets[0] if is_arm else target)
            sides.append(blocks[target].instructions if is_arm else [])
        if joins[0] != joins[1] or sources[0] == sources[1]:
            return False
        arms, phis = _Arms(sides[0], sides[1]), blocks[joins[0]].phis
        pairs = [(phi.incoming[sources[0]], arms.name(phi.incoming[sources[1]])) for phi in phis]
        if arms.stores:
            pairs.append((arms.stores[0].arguments[1], arms.name(arms.stores[1].arguments[1])))
        if not arms.can_both_run() or not self._pays(number, arms, pairs):
            return False
        for instruction in arms.code:
            instruction.arguments = [arms.name(value) for value in instruction.arguments]
        block.instructions += arms.code
        chosen = [self._select(number, first, second) for first, second in pairs]
        for phi, value in zip(phis, chosen):
            del phi.incoming[sources[0]], phi.incoming[sources[1]]
            phi.incoming[number] = value
        if arms.stores:
            arms.stores[0].arguments[1] = chosen[-1]
            block.instructions.append(arms.stores[0])
        block.terminator = Terminator("jump", [], [joins[0]], branch.location)
        return True

    def _is_arm(self, number: int) -> bool:
        block = self._function.blocks[number]
        return (
            len(self._flow.predecessors[number]) == 1
            and block.terminator.op == "jump"
            and not block.phis
            and len(block.instructions) <= _LONGEST_ARM
        )

    def _pays(self, number: int, arms: _Arms, pairs: list[tuple[int, int]]) -> bool:
        choices = [pair for pair in pairs if pair[0] != pair[1]]
        if self._wraps_round(number, choices):
            return False
        cost = len(choices) + len([item for item in arms.guessed if item.op != "bitcast"])
        if len(choices) > _MOST_SELECTS or cost > _MOST_INSTRUCTIONS:
            return False
        for first, second in choices:
            type = self._function.value_types[first]
            if type == "f80":
                return False
            if self._is_extreme(number, first, second):
                continue
            # A floating value is chosen as bits, which is slow. A running maximum would wait for
            # that in every turn, though its branch is easy to predict.
            if type in _BITS_OF and (
                self._flow.depth(number) == 0 or first in self._carried or second in self._carried
            ):
                return False
        return True

    def _is_extreme(self, number: int, first: int, second: int) -> bool:
        """Whether it chooses the lesser or greater of two floats, which takes one instruction."""
        block = self._function.blocks[number]
        if not block.instructions or block.instructions[-1].op not in ("flt", "fgt"):
            return False
        test = block.instructions[-1]
        is_condition = test.result == block.terminator.arguments[0]
        return is_condition and test.arguments in ([first, second], [second, first])

    def _wraps_round(self, number: int, choices: list[tuple[int, int]]) -> bool:
        """Whether it is `if (++i == n) i = 0`: easy to predict, while a select delays each turn."""
        block, constants = self._function.blocks[number], self._function.constants
        if len(choices) != 1 or len(block.instructions) < 2:
            return False
        test = block.instructions[-1]
        if test.op not in SWAPPED or test.result != block.terminator.arguments[0]:
            return False
        count, others = test.arguments[0], [item for item in choices[0] if item in constants]
        if count not in choices[0] or not others or constants[others[0]].number != 0:
            return False
        return any(
            item.result == count and item.op == "add" and _is_one(self._function, item.arguments[1])
            for item in block.instructions[-_LONGEST_ARM:]
            if item.arguments[0] in self._carried
        )

    def _select(self, number: int, first: int, second: int) -> int:
        if first == second:
            return first
        type = self._function.value_types[first]
        condition = self._function.blocks[number].terminator.arguments[0]
        if type not in _BITS_OF:
            return self._emit(number, "select", type, [condition, first, second])
        bits = [self._emit(number, "bitcast", _BITS_OF[type], [value]) for value in (first, second)]
        chosen = self._emit(number, "select", _BITS_OF[type], [condition, *bits])
        return self._emit(number, "bitcast", type, [chosen])

    def _emit(self, number: int, op: Op, type: ValueType, operands: list[int]) -> int:
        block, result = self._function.blocks[number], self._function.new_value(type)
        block.instructions.append(Instruction(op, result, operands, block.terminator.location))
        return result
