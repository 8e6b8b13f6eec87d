"""Puts copies of callees' bodies in the place of calls.

The call's block is cut in two. The copy goes between the halves, and its returns jump to the
second, where a phi takes the result. The callee's stack objects live for just that stretch.
"""

from __future__ import annotations

from typing import final

from c89.contracts.ir import (
    NO_VALUE,
    Access,
    Aggregate,
    Block,
    Function,
    Instruction,
    Phi,
    StackObject,
    Terminator,
)
from c89.contracts.ir_ops import Op
from c89.core.kit.ir_editing import (
    ConstantPool,
    remove_unreachable_blocks,
    rename_predecessor,
    reorder_blocks,
)
from c89.plugins.pass_inline.origins import Origins


def splice(caller: Function, callees: dict[Instruction, Function], keeps_origins: bool) -> None:
    """Inline each of these calls. With `keeps_origins`, record them for a debugger."""
    if caller in callees.values():
        original = _as_it_stands(caller)
        callees = {call: original if item is caller else item for call, item in callees.items()}
    pool = ConstantPool(caller)
    blocks = caller.blocks
    calls = list(caller.inlined_calls)
    order: list[int] = []
    for number in range(len(blocks)):
        order.append(number)
        instructions, terminator = blocks[number].instructions, blocks[number].terminator
        blocks[number].instructions = []
        for instruction in instructions:
            if instruction in callees:
                first_new = len(blocks)
                callee = callees[instruction]
                origins = Origins(calls, callee, instruction.location) if keeps_origins else None
                _Copier(caller, pool, instruction, callee, origins).append_to(order[-1])
                order += range(first_new, len(blocks))
            else:
                blocks[order[-1]].instructions.append(instruction)
        if order[-1] != number:
            blocks[order[-1]].terminator = terminator
            rename_predecessor(caller, terminator.targets, number, order[-1])
    caller.inlined_calls = tuple(calls)
    reorder_blocks(caller, order)
    remove_unreachable_blocks(caller)


def _as_it_stands(function: Function) -> Function:
    """A copy that shares only what splicing leaves alone while it copies bodies."""
    blocks = [
        Block(
            [Phi(phi.result, dict(phi.incoming)) for phi in block.phis],
            block.instructions,
            block.terminator,
        )
        for block in function.blocks
    ]
    return Function(
        function.name,
        function.linkage,
        function.signature,
        function.parameters,
        blocks,
        list(function.value_types),
        function.constants,
        list(function.stack_objects),
        function.location,
        inlined_calls=function.inlined_calls,
    )


@final
class _Copier:
    def __init__(
        self,
        caller: Function,
        pool: ConstantPool,
        call: Instruction,
        callee: Function,
        origins: Origins | None,
    ) -> None:
        self._caller = caller
        self._pool = pool
        self._call = call
        self._callee = callee
        self._origins = origins
        self._values = [NO_VALUE] * len(callee.value_types)
        self._first_block = len(caller.blocks)
        self._objects = [self._new_object(item) for item in callee.stack_objects]

    def append_to(self, number: int) -> None:
        """Continue the block with the callee's body. The last new block is where it returns to."""
        caller, callee, call = self._caller, self._callee, self._call
        before = caller.blocks[number]
        unmarked = self._unmarked_objects()
        before.instructions += [self._marker("lifetime_start", address) for address in unmarked]
        copies = self._pass_arguments(before)
        before.terminator = Terminator("jump", [], [self._first_block], call.location)
        results: dict[int, int] = {}
        for block in callee.blocks:
            copy = self._copy_block(block)
            if copy.terminator.op == "return":
                results[len(caller.blocks)] = self._redirect_return(copy)
            caller.blocks.append(copy)
        phis = [] if call.result == NO_VALUE else [Phi(call.result, results)]
        endings = [self._marker("lifetime_end", address) for address in self._objects + copies]
        caller.blocks.append(Block(phis, endings, Terminator("unreachable", [], [])))

    def _new_object(self, item: StackObject) -> int:
        objects = self._caller.stack_objects
        objects.append(StackObject(item.size, item.alignment, item.name))
        return self._pool.get("ptr", "stack", len(objects) - 1)

    def _unmarked_objects(self) -> list[int]:
        if not self._objects:
            return []
        marked = {
            self._value(instruction.arguments[0])
            for block in self._callee.blocks
            for instruction in block.instructions
            if instruction.op == "lifetime_start"
        }
        return [address for address in self._objects if address not in marked]

    def _marker(self, op: Op, address: int) -> Instruction:
        return Instruction(op, NO_VALUE, [address], self._call.location)

    def _copy_aggregate(self, destination: int, source: int, aggregate: Aggregate) -> Instruction:
        # Either end may be a member of a packed struct.
        access = Access("bytes", aggregate.size, 1)
        location = self._call.location
        return Instruction("copy_memory", NO_VALUE, [destination, source], location, access=access)

    def _pass_arguments(self, before: Block) -> list[int]:
        """Returns the stack objects made for aggregates."""
        callee, operands = self._callee, self._call.arguments
        arguments = operands[len(operands) - len(callee.parameters) :]
        copies: list[int] = []
        for parameter, passed, value in zip(
            callee.parameters, callee.signature.parameters, arguments
        ):
            aggregate = passed.aggregate
            if aggregate is not None:
                copies.append(self._new_object(StackObject(aggregate.size, aggregate.alignment)))
                before.instructions.append(self._marker("lifetime_start", copies[-1]))
                before.instructions.append(self._copy_aggregate(copies[-1], value, aggregate))
            self._values[parameter] = value if aggregate is None else copies[-1]
        return copies

    def _redirect_return(self, block: Block) -> int:
        """Returns the value returned, or NO_VALUE."""
        ending, result = block.terminator, self._callee.signature.result
        after = self._first_block + len(self._callee.blocks)
        block.terminator = Terminator("jump", [], [after], ending.location)
        if result is None:
            return NO_VALUE
        value = ending.arguments[0]
        constant = self._caller.constants.get(value)
        if result.aggregate is not None and (constant is None or constant.kind != "undefined"):
            destination = self._call.arguments[1]
            block.instructions.append(self._copy_aggregate(destination, value, result.aggregate))
        return value

    def _value(self, value: int) -> int:
        if value != NO_VALUE and self._values[value] == NO_VALUE:
            type, constant = self._callee.value_types[value], self._callee.constants.get(value)
            if constant is None:
                copy = self._caller.new_value(type)
            elif constant.kind == "stack":
                copy = self._objects[constant.number]
            else:
                copy = self._pool.get(type, constant.kind, constant.number, constant.symbol)
            self._values[value] = copy
        return value if value == NO_VALUE else self._values[value]

    def _location(self, location: int) -> int:
        return location if self._origins is None else self._origins.relocate(location)

    def _operands(self, values: list[int]) -> list[int]:
        return [self._value(value) for value in values]

    def _copy_block(self, block: Block) -> Block:
        first, end = self._first_block, block.terminator
        phis = [
            Phi(
                self._value(phi.result),
                {first + source: self._value(value) for source, value in phi.incoming.items()},
            )
            for phi in block.phis
        ]
        instructions = [
            Instruction(
                item.op,
                self._value(item.result),
                self._operands(item.arguments),
                self._location(item.location),
                item.no_wrap,
                item.access,
                item.signature,
            )
            for item in block.instructions
        ]
        targets = [first + target for target in end.targets]
        cases = None if end.cases is None else list(end.cases)
        location = self._location(end.location)
        terminator = Terminator(end.op, self._operands(end.arguments), targets, location, cases)
        return Block(phis, instructions, terminator)
