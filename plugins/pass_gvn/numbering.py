"""Global value numbering: an instruction gives way to an equal one that dominates it.

Blocks are visited in reverse postorder, so that `memory` can follow the loads and stores. A
comparison is shared only within its block, because making it again costs less than keeping its
result. But it is decided outright under a branch that has already made it.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import ControlFlow
from c89.contracts.ir import NO_VALUE, Block, Function, Instruction
from c89.contracts.ir_ops import OPERATIONS, Op
from c89.core.kit.addresses import WRITERS, Addresses, effect_of, is_writer
from c89.core.kit.dominance import DominatorTree
from c89.core.kit.folding import FLOAT_COMPARISONS, NEGATED, SWAPPED
from c89.core.kit.ir_editing import ConstantPool
from c89.core.kit.ir_values import replace_in_phis, replace_operands, replace_values, resolve
from c89.plugins.pass_gvn.carrying import Carrier
from c89.plugins.pass_gvn.memory import Memory

_COMMUTATIVE: Final = frozenset([op for op in OPERATIONS if OPERATIONS[op].is_commutative])
_MOST_RIVALS: Final = 4
_MOST_OPERANDS: Final = 3

# An operation, the type of its result, and three operands.
Key = tuple[str, str, int, int, int]


def number_values(function: Function, flow: ControlFlow) -> None:
    # A value that lived across setjmp might be gone when it returns again.
    if not function.calls_setjmp:
        _Numbering(function, flow).run()


def _key(op: Op, type: str, arguments: list[int]) -> Key:
    if len(arguments) == 3:
        return op, type, arguments[0], arguments[1], arguments[2]
    left, right = arguments[0], arguments[-1]
    if left > right and (op in _COMMUTATIVE or op in SWAPPED):
        return SWAPPED.get(op, op), type, right, left, NO_VALUE
    return op, type, left, right, NO_VALUE


@final
class _Table:
    """Values by key, each of use in the blocks that a certain block dominates."""

    def __init__(self, tree: DominatorTree) -> None:
        self._tree = tree
        self._entries: dict[Key, list[tuple[int, int]]] = {}

    def find(self, key: Key, block: int) -> int:
        entries = self._entries.get(key)
        if entries is not None:
            for home, value in entries:
                if self._tree.dominates(home, block):
                    return value
        return NO_VALUE

    def add(self, key: Key, block: int, value: int) -> None:
        entries = self._entries.setdefault(key, [])
        if len(entries) == _MOST_RIVALS:
            del entries[0]
        entries.append((block, value))


@final
class _Numbering:
    def __init__(self, function: Function, flow: ControlFlow) -> None:
        self._function = function
        self._flow = flow
        self._types = function.value_types
        pool = ConstantPool(function)
        self._false = pool.integer("i32", 0)
        self._true = pool.integer("i32", 1)
        self._replacements: dict[int, int] = {}
        for value, constant in function.constants.items():
            first = pool.get(self._types[value], constant.kind, constant.number, constant.symbol)
            if first != value:
                self._replacements[value] = first
        self._addresses = Addresses(function, flow.order)
        self._addresses.find_escapes()
        self._memory = Memory(function, flow, self._addresses)
        tree = DominatorTree(flow)
        self._values = _Table(tree)
        self._outcomes = _Table(tree)
        self._comparisons: dict[Key, int] = {}
        # For a comparison that is made again, the first; what is computed from them is equal.
        self._twins: dict[int, int] = {}
        self._definitions: list[Instruction | None] = [None] * len(self._types)

    def run(self) -> None:
        for number in self._flow.order:
            self._visit_block(number)
        replace_in_phis(self._function, self._replacements)
        if self._flow.loops:
            carrier = Carrier(self._function, self._flow, self._addresses, self._memory, self._find)
            carrier.run()
            replace_values(self._function, carrier.replacements)

    def _find(self, instruction: Instruction, block: int) -> int:
        key = _key(instruction.op, self._types[instruction.result], instruction.arguments)
        return self._reuse(self._values.find(key, block), instruction)

    def _reuse(self, earlier: int, instruction: Instruction) -> int:
        survivor = None if earlier == NO_VALUE else self._definitions[earlier]
        if survivor is not None and not instruction.no_wrap:
            survivor.no_wrap = False
        return earlier

    def _visit_block(self, number: int) -> None:
        block = self._function.blocks[number]
        self._memory.enter(number)
        self._comparisons = {}
        if len(block.phis) > 1:
            self._merge_phis(block)
        kept: list[Instruction] = []
        for instruction in block.instructions:
            replace_operands(instruction.arguments, self._replacements)
            earlier = self._visit(instruction, number)
            if earlier == NO_VALUE:
                kept.append(instruction)
            else:
                self._replacements[instruction.result] = earlier
        overwritten = self._memory.overwritten
        if overwritten:
            kept = [instruction for instruction in kept if instruction not in overwritten]
            overwritten.clear()
        block.instructions = kept
        replace_operands(block.terminator.arguments, self._replacements)
        if block.terminator.op == "branch":
            self._visit_branch(number)

    def _merge_phis(self, block: Block) -> None:
        sources = list(block.phis[0].incoming)
        firsts: dict[tuple[int, ...], int] = {}
        for phi in block.phis:
            inputs = [resolve(self._replacements, phi.incoming[source]) for source in sources]
            first = firsts.setdefault(tuple(inputs), phi.result)
            if first != phi.result:
                self._replacements[phi.result] = first
        block.phis = [phi for phi in block.phis if phi.result not in self._replacements]

    def _visit(self, instruction: Instruction, block: int) -> int:
        """An earlier value that equals the result, or NO_VALUE."""
        op, result = instruction.op, instruction.result
        if op in WRITERS:
            if is_writer(instruction):
                self._memory.write(instruction)
                return NO_VALUE
            if effect_of(instruction) == "reads" or len(instruction.arguments) > _MOST_OPERANDS:
                return self._memory.inspect(instruction)
        if instruction.access is not None:
            return self._memory.load(instruction, instruction.access)
        if result == NO_VALUE or effect_of(instruction) == "writes":
            return NO_VALUE
        self._definitions[result] = instruction
        arguments = instruction.arguments
        if self._twins:
            arguments = [self._twins.get(value, value) for value in arguments]
        key = _key(op, self._types[result], arguments)
        if op in SWAPPED or op in FLOAT_COMPARISONS:
            earlier = self._outcomes.find(key, block)
            if earlier == NO_VALUE:
                earlier = self._comparisons.setdefault(key, result)
            if earlier != result:
                return earlier
            twin = self._values.find(key, block)
            if twin == NO_VALUE:
                self._values.add(key, block, result)
            else:
                self._twins[result] = twin
            return NO_VALUE
        earlier = self._values.find(key, block)
        if earlier == NO_VALUE:
            self._values.add(key, block, result)
            if op == "offset":
                self._addresses.trace(instruction)
            return NO_VALUE
        return self._reuse(earlier, instruction)

    def _visit_branch(self, number: int) -> None:
        branch = self._function.blocks[number].terminator
        condition = branch.arguments[0]
        known = self._outcomes.find(_key("ne", "i32", [condition, self._false]), number)
        if known != NO_VALUE:
            branch.arguments[0] = known
            return
        if condition in self._function.constants or branch.targets[0] == branch.targets[1]:
            return
        test = self._definitions[condition]
        for index, target in enumerate(branch.targets):
            if len(self._flow.predecessors[target]) == 1:
                self._learn("ne", [condition, self._false], target, index == 0)
                if test is not None and (test.op in SWAPPED or test.op in FLOAT_COMPARISONS):
                    self._learn(test.op, test.arguments, target, index == 0)

    def _learn(self, op: Op, arguments: list[int], block: int, holds: bool) -> None:
        self._outcomes.add(_key(op, "i32", arguments), block, self._true if holds else self._false)
        if holds and (op == "fgt" or op == "fge"):
            self._outcomes.add(_key("flt", "i32", arguments), block, self._false)
        if op in NEGATED:
            opposite = _key(NEGATED[op], "i32", arguments)
            self._outcomes.add(opposite, block, self._false if holds else self._true)
