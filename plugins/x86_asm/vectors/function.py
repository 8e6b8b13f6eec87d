"""Finds a function's vector loops, and gives the selector a copy of the IR that has room for them.

The IR has no vectors. The copy has the loops' blocks and scalar code, which are selected like any
other, and `VectorLoops.select` writes the rest straight as machine code.
"""

from __future__ import annotations

from typing import final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import NO_VALUE, Block, Function, Phi
from c89.contracts.machine import NONE, VirtualValue
from c89.contracts.x86 import FLOATING
from c89.core.kit.addresses import Addresses
from c89.core.kit.inner_loops import InnerLoop, find_inner_loops
from c89.core.kit.ir_copying import copy_terminator
from c89.core.kit.ir_editing import ConstantPool, remove_unreachable_blocks
from c89.core.kit.ir_values import count_uses, find_definitions
from c89.plugins.x86_asm.isel.addresses import match_address
from c89.plugins.x86_asm.isel.builder import displaced
from c89.plugins.x86_asm.isel.selector import Selector
from c89.plugins.x86_asm.vectors.code import VECTOR_SIZE, Step
from c89.plugins.x86_asm.vectors.flattening import Flattening
from c89.plugins.x86_asm.vectors.nests import (
    MOST_BLOCKS,
    Nest,
    Unfit,
    add_nested_stages,
    is_plain,
)
from c89.plugins.x86_asm.vectors.plans import Plan
from c89.plugins.x86_asm.vectors.skeleton import Skeleton, operands_of


@final
class VectorLoops:
    """`function` is the copy. `guards` are its blocks whose branch leads on to a vector loop."""

    def __init__(self, function: Function, plans: list[Plan]) -> None:
        self.function = function
        function.blocks = [_copy_block(block) for block in function.blocks]
        self.skeletons: list[Skeleton] = []
        exits: dict[int, int] = {}
        for plan in plans:
            self.skeletons.append(Skeleton(plan, exits.get(plan.nest.entry, plan.nest.entry)))
            exits[plan.nest.latch] = self.skeletons[-1].exit
        remove_unreachable_blocks(function)
        self._numbers = {block: number for number, block in enumerate(function.blocks)}
        self.guards = {self._numbers[block] for each in self.skeletons for block in each.guards}

    def select(self, selector: Selector) -> None:
        """Fill in the vector code. This comes first, so that the scalars it reads get selected."""
        out, numbers = selector.out, self._numbers
        for skeleton in self.skeletons:
            values = [NONE] * len(skeleton.code.is_invariant)
            for carried in skeleton.code.carried:
                values[carried.vector] = len(out.values)
                out.values.append(VirtualValue(FLOATING, VECTOR_SIZE))
            for home, section in zip(skeleton.homes, skeleton.code.sections):
                selector.block = numbers[home]
                out.code = out.blocks[selector.block].instructions
                for step in section:
                    _select_step(selector, step, values)
            for carried in skeleton.code.carried:
                cycle = skeleton.cycles[carried.is_inner]
                out.blocks[numbers[cycle.entry]].arguments.append(values[carried.start])
                out.blocks[numbers[cycle.header]].parameters.append(values[carried.vector])
                out.blocks[numbers[cycle.back]].arguments.append(values[carried.following])


def find_vector_loops(function: Function, flow: ControlFlow) -> VectorLoops | None:
    loops = [
        loop
        for loop in find_inner_loops(function, flow)
        if len(loop.blocks) <= MOST_BLOCKS and is_plain(function, loop.blocks)
    ]
    if not loops:
        return None
    planner = _Planner(function, flow)
    plans = [plan for plan in [planner.plan(loop) for loop in loops] if plan is not None]
    return VectorLoops(planner.function, plans) if plans else None


@final
class _Planner:
    """`function` has values of its own, but still shares the request's blocks."""

    def __init__(self, source: Function, flow: ControlFlow) -> None:
        self.function = Function(
            source.name,
            source.linkage,
            source.signature,
            source.parameters,
            source.blocks,
            list(source.value_types),
            dict(source.constants),
            source.stack_objects,
            source.location,
            source.visibility,
            source.calls_setjmp,
            source.inlining,
            source.alignment,
            source.is_kept,
            source.inlined_calls,
        )
        self._flow = flow
        self._pool = ConstantPool(self.function)
        self._uses = count_uses(source)
        self._definitions = find_definitions(source)
        self._addresses = Addresses(source, flow.order)
        self._addresses.find_escapes()

    def plan(self, loop: InnerLoop) -> Plan | None:
        """For the loop, or else for the one round it."""
        try:
            nest = Nest(self.function, self._pool, loop.blocks, loop.entry)
            Flattening(nest, self._flow).run()
            return self._plan(nest)
        except Unfit:
            pass
        try:
            return self._plan(self._nest_round(loop))
        except Unfit:
            return None

    def _nest_round(self, loop: InnerLoop) -> Nest:
        flow = self._flow
        outer = flow.loops[loop.index].parent
        if outer == NO_LOOP or len(loop.blocks) > 1 or flow.loops[outer].header != loop.entry:
            raise Unfit
        latch, sources = flow.successors[loop.header][-1], flow.predecessors[loop.entry]
        blocks = [loop.entry, loop.header, latch]
        if len(sources) != 2 or latch not in sources or flow.predecessors[latch] != [loop.header]:
            raise Unfit
        if not is_plain(self.function, blocks):
            raise Unfit
        nest = Nest(self.function, self._pool, blocks, sources[1 if sources[0] == latch else 0])
        add_nested_stages(nest)
        return nest

    def _plan(self, nest: Nest) -> Plan:
        uses = self._uses
        unseen = {value: uses[value] for value in nest.definitions if value < len(uses)}
        for number in nest.blocks:
            for value in operands_of(self.function.blocks[number]):
                if value in unseen:
                    unseen[value] -= 1
        results = [value for value, count in unseen.items() if count]
        return Plan(nest, results, self._addresses, self._definitions)


def _copy_block(block: Block) -> Block:
    phis = [Phi(phi.result, dict(phi.incoming)) for phi in block.phis]
    return Block(phis, block.instructions, copy_terminator(block.terminator, {}))


def _select_step(selector: Selector, step: Step, values: list[int]) -> None:
    """`values` has the machine value of each vector so far."""
    out, opcode = selector.out, step.opcode
    out.location = step.location
    operands = [values[each] for each in step.operands]
    if step.scalar == NO_VALUE:
        if operands:
            values[step.result] = out.compute(opcode, operands, step.number)
        else:
            literal = None if step.number is None else out.literal(step.number, VECTOR_SIZE)
            values[step.result] = out.remakeable(opcode, None, literal)
    elif step.number is not None:
        address = displaced(match_address(selector, step.scalar), step.number)
        if operands:
            out.add(opcode, operands, None, address)
        else:
            values[step.result] = out.compute(opcode, [], None, address)
    elif operands:
        out.add(opcode, [selector.use(step.scalar), *operands])
    else:
        values[step.result] = out.compute(opcode, [selector.use(step.scalar)])
