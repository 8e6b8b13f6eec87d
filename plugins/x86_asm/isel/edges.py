"""Jumps and branches, and the code on their edges: phi arguments and hoisted constants."""

from __future__ import annotations

from c89.contracts.ir import Terminator
from c89.contracts.machine import Address
from c89.plugins.x86_asm.isel.conditions import test_truth
from c89.plugins.x86_asm.isel.layout import Layout
from c89.plugins.x86_asm.isel.selector import Selector


def select_jump(selector: Selector, block: int, target: int) -> None:
    """End the machine block `block` by taking the edge from the current IR block to `target`."""
    out, facts = selector.out, selector.facts
    if selector.flow.dominator[target] == selector.block and target in selector.hoisted_code:
        out.code.extend(selector.hoisted_code[target])
    arguments = out.blocks[block].arguments
    long_doubles: list[tuple[Address, Address]] = []
    for phi in selector.function.blocks[target].phis:
        value = facts.holder[phi.incoming[selector.block]]
        constant = facts.constant[value]
        if facts.types[value] == "f80":
            source = selector.place(value)
            if facts.is_phi[value] and facts.block[value] == target:
                # Phis act all at once, and this one may be overwritten first.
                source = _copy_long_double(selector, out.temporary(16), source)
            long_doubles.append((selector.place(phi.result), source))
        elif constant is None:
            arguments.append(selector.use(value))
        else:
            arguments.append(selector.make_constant(constant, facts.types[value]))
    for destination, source in long_doubles:
        _copy_long_double(selector, destination, source)
    out.add("jump", [])
    out.blocks[block].successors = [target]


def _copy_long_double(selector: Selector, destination: Address, source: Address) -> Address:
    selector.out.add("load_x87", [], None, source).places = (destination,)
    return destination


def landing(selector: Selector, layout: Layout, target: int) -> int:
    """The machine block by which a branch or a switch goes to `target`."""
    if len(selector.flow.predecessors[target]) == 1 and not selector.function.blocks[target].phis:
        return target
    out = selector.out
    block = layout.block_between(selector.block, target)
    code = out.code
    out.code = out.blocks[block].instructions
    select_jump(selector, block, target)
    out.code = code
    return block


def select_branch(selector: Selector, layout: Layout, terminator: Terminator) -> None:
    block = selector.block
    if_true, if_false = terminator.targets
    # The landing that is made last can fall through to the next block.
    if layout.follows(block, if_true):
        second = landing(selector, layout, if_false)
        first = landing(selector, layout, if_true)
    else:
        first = landing(selector, layout, if_true)
        second = landing(selector, layout, if_false)
    selector.out.blocks[block].successors = [first, second]
    test_truth(selector, terminator.arguments[0]).add_to(selector.out, "branch", [])
