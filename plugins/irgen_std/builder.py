"""Builds one function's blocks, in the order in which their code is emitted.

Jumps name labels, and a label gets a block only if it needs one. A label that nothing jumps to is
passed over, a block that would hold only a jump forwards its label instead, and a block that only
its neighbour jumps to is joined to it. After a jump the builder is not live, and takes no code,
until a label is placed that something jumps to.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import (
    NO_LOCATION,
    NO_VALUE,
    Access,
    Block,
    Function,
    Instruction,
    Phi,
    Signature,
    StackObject,
    Terminator,
)
from c89.contracts.ir_ops import Op, TerminatorOp, ValueType
from c89.core.kit.ir_editing import ConstantPool, remove_unreachable_blocks
from c89.plugins.irgen_std.locations import Locator

_NO_LABEL: Final = -1
_NO_BLOCK: Final = -1
_MANY_JUMPS: Final = 2


@final
class Builder:
    """Each instruction gets the location of `position`. With `always_wraps`, none is `no_wrap`."""

    def __init__(
        self, function: Function, locator: Locator, position: int, always_wraps: bool
    ) -> None:
        self.function = function
        self.constants = ConstantPool(function)
        self.position = position
        self.is_live = True
        self._always_wraps = always_wraps
        self._locator = locator
        self._located_position = position
        self._location = locator.locate(position)
        self._phis: list[Phi] = []
        self._instructions: list[Instruction] = []
        self._forwardable_label = _NO_LABEL
        self._forwarded_to: list[int] = []
        self._jump_count: list[int] = []
        self._block_of: list[int] = []

    # Values

    def integer(self, type: ValueType, number: int) -> int:
        return self.constants.integer(type, number)

    def number_of(self, value: int) -> int | None:
        """The number of an integer constant, or the bits of a floating one."""
        constant = self.function.constants.get(value)
        if constant is not None and (constant.kind == "integer" or constant.kind == "float"):
            return constant.number
        return None

    def stack_object(self, size: int, alignment: int, name: str = "") -> int:
        """The address of a new stack object."""
        objects = self.function.stack_objects
        objects.append(StackObject(size, alignment, name))
        return self.constants.get("ptr", "stack", len(objects) - 1)

    def compute(self, op: Op, type: ValueType, arguments: list[int], no_wrap: bool = False) -> int:
        result = self.function.new_value(type)
        no_wrap = no_wrap and not self._always_wraps
        self._instructions.append(Instruction(op, result, arguments, self._locate(), no_wrap))
        return result

    def load(self, type: ValueType, address: int, access: Access) -> int:
        result = self.function.new_value(type)
        self._instructions.append(
            Instruction("load", result, [address], self._locate(), False, access)
        )
        return result

    def write(self, op: Op, arguments: list[int], access: Access | None = None) -> None:
        """Emit an instruction that has no result."""
        self._instructions.append(
            Instruction(op, NO_VALUE, arguments, self._locate(), False, access)
        )

    def call(self, op: Op, arguments: list[int], signature: Signature) -> int:
        """Emit `call` or `va_arg`. Only a scalar result has a value."""
        passed = signature.result
        result = NO_VALUE
        if passed is not None and passed.aggregate is None:
            result = self.function.new_value(passed.type)
        self._instructions.append(
            Instruction(op, result, arguments, self._locate(), False, None, signature)
        )
        return result

    def _locate(self) -> int:
        if self.position != self._located_position:
            self._located_position = self.position
            self._location = self._locator.locate(self.position)
        return self._location

    # Control flow

    def label(self, is_jumped_back_to: bool = False) -> int:
        label = len(self._block_of)
        self._forwarded_to.append(label)
        self._jump_count.append(_MANY_JUMPS if is_jumped_back_to else 0)
        self._block_of.append(_NO_BLOCK)
        return label

    def place(self, label: int) -> None:
        """Let the code that follows be at `label`."""
        if self._jump_count[label] == 0:
            return
        self.jump(label)
        self.is_live = True
        blocks = self.function.blocks
        last = blocks[-1]
        end = last.terminator
        if self._jump_count[label] == 1 and end.op == "jump" and end.targets[0] == label:
            blocks.pop()
            self._phis = last.phis
            self._instructions = last.instructions
            self._forwardable_label = _NO_LABEL
        else:
            self._block_of[label] = len(blocks)
            self._forwardable_label = label

    def resume(self) -> None:
        """Take code even if control cannot get here. `finish` then drops it."""
        if not self.is_live:
            self.is_live = True
            self._forwardable_label = _NO_LABEL

    def jump(self, label: int, is_located: bool = False) -> None:
        """Go to `label`, if control gets here. A debugger sees only a jump that `is_located`."""
        if not self.is_live:
            return
        target = self._resolve(label)
        current = self._forwardable_label
        if self._instructions or current in (_NO_LABEL, target):
            self.end_block("jump", [], [target])
            if not is_located:
                self.function.blocks[-1].terminator.location = NO_LOCATION
        else:
            self._forwarded_to[current] = target
            self._jump_count[target] += self._jump_count[current]
            self.is_live = False

    def keep_jump(self, label: int) -> None:
        """A located jump that is neither forwarded nor joined, so that it can hold a breakpoint."""
        if self.is_live:
            target = self._resolve(label)
            self._jump_count[target] += _MANY_JUMPS
            self.end_block("jump", [], [target])

    def branch(self, condition: int, if_true: int, if_false: int) -> None:
        number = self.number_of(condition)
        if number is None:
            self.end_block("branch", [condition], [if_true, if_false])
        else:
            self.jump(if_true if number else if_false)

    def end_block(
        self,
        op: TerminatorOp,
        arguments: list[int],
        labels: list[int],
        cases: list[int] | None = None,
    ) -> None:
        for label in labels:
            self._jump_count[label] += 1
        end = Terminator(op, arguments, labels, self._locate(), cases)
        self.function.blocks.append(Block(self._phis, self._instructions, end))
        self._phis = []
        self._instructions = []
        self.is_live = False

    def jump_with(self, label: int, value: int, incoming: dict[int, int]) -> None:
        """Go to a label that `join` will place, and record the value that comes this way."""
        incoming[len(self.function.blocks)] = value
        self.end_block("jump", [], [label])

    def join(self, label: int, type: ValueType, incoming: dict[int, int]) -> int:
        self.place(label)
        if len(incoming) == 1:
            return next(iter(incoming.values()))
        result = self.function.new_value(type)
        self._phis.append(Phi(result, incoming))
        self._forwardable_label = _NO_LABEL
        return result

    def _resolve(self, label: int) -> int:
        forwarded_to = self._forwarded_to
        while forwarded_to[label] != label:
            forwarded_to[label] = forwarded_to[forwarded_to[label]]
            label = forwarded_to[label]
        return label

    def finish(self) -> None:
        """Turn labels into blocks, and drop the blocks and constants that nothing uses."""
        function = self.function
        for block in function.blocks:
            end = block.terminator
            end.targets = [self._block_of[self._resolve(label)] for label in end.targets]
            if end.op == "branch" and end.targets[0] == end.targets[1]:
                block.terminator = Terminator("jump", [], end.targets[:1], end.location)
        remove_unreachable_blocks(function)
        is_used = [False] * len(function.value_types)
        for block in function.blocks:
            for phi in block.phis:
                for value in phi.incoming.values():
                    is_used[value] = True
            for instruction in block.instructions:
                for value in instruction.arguments:
                    is_used[value] = True
            for value in block.terminator.arguments:
                is_used[value] = True
        function.constants = {
            value: constant for value, constant in function.constants.items() if is_used[value]
        }
