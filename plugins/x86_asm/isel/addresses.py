"""Addressing modes: folds the arithmetic that makes a pointer into base + index * scale + distance.

A step is folded, however many uses it has, when that keeps no more registers live than its result
would.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Constant, Instruction
from c89.contracts.ir_ops import VALUE_SIZES
from c89.contracts.machine import NONE, Address
from c89.plugins.x86_asm.isel.selector import NEAR, Selector

_MOST_STEPS: Final = 4
_SPLIT_FACTORS: Final = frozenset(odd * scale for odd in (3, 5, 9) for scale in (2, 4, 8))
"""One `lea` and a scale multiply by these."""


def match_address(selector: Selector, pointer: int) -> Address:
    constant = selector.facts.constant[pointer]
    if constant is not None and constant.kind == "stack":
        return Address(NONE, NONE, 1, 0, "", selector.frame_object(constant.number))
    return _match(selector, pointer, Address())


def match_offset(selector: Selector, offset: Instruction) -> Address:
    """The address that an `offset` computes."""
    address = Address()
    base, step = offset.arguments
    distance = selector.facts.immediate[step]
    if distance is None or not _move(address, distance):
        _set_index(selector, address, step)
    return _match(selector, base, address)


def memory_operand(selector: Selector, value: int) -> Address | None:
    """Memory from which an instruction may read the whole value, to save a load."""
    facts = selector.facts
    load = whole_load(selector, value)
    if load is not None:
        return match_address(selector, load.arguments[0])
    constant = facts.constant[value]
    if constant is not None and constant.kind == "float":
        return selector.out.literal(constant.number, VALUE_SIZES[facts.types[value]])
    return None


def whole_load(selector: Selector, value: int) -> Instruction | None:
    """The value's load, if that can be delayed and extends nothing."""
    load = selector.delayed_load(value)
    return load if load is not None and load.access is not None and load.access.size >= 4 else None


def is_scaled(selector: Selector, index: int) -> bool:
    """Whether an address can do some of the multiplication that gives `index`."""
    if factor_of(selector, selector.sole_use(index)) in _SPLIT_FACTORS:
        return True
    return factor_of(selector, selector.facts.definition[index]) in (2, 4, 8)


def factor_of(selector: Selector, definition: Instruction | None) -> int:
    """The constant by which an instruction multiplies its first argument, or else 0."""
    if definition is None or (definition.op != "shl" and definition.op != "mul"):
        return 0
    number = selector.facts.immediate[definition.arguments[1]]
    if number is None:
        return 0
    if definition.op == "mul":
        return number
    return 1 << number if 0 <= number < 31 else 0


def _match(selector: Selector, pointer: int, address: Address) -> Address:
    facts = selector.facts
    for _ in range(_MOST_STEPS):
        offset = _replaceable(selector, pointer)
        if offset is None or offset.op != "offset":
            break
        distance = facts.immediate[offset.arguments[1]]
        if distance is not None:
            if not _move(address, distance):
                break
        elif address.index == NONE and _costs_no_register(selector, offset):
            _set_index(selector, address, offset.arguments[1])
        else:
            break
        pointer = offset.arguments[0]
    constant = facts.constant[facts.holder[pointer]]
    if constant is not None and constant.kind == "stack":
        address.frame_object = selector.frame_object(constant.number)
    elif constant is not None and constant.kind == "global" and _move(address, constant.number):
        if address.index == NONE and constant.symbol in selector.local_symbols:
            address.symbol = constant.symbol
        else:
            address.base = selector.use_constant(Constant("global", 0, constant.symbol), "ptr")
    else:
        address.base = selector.use(pointer)
    return address


def _move(address: Address, distance: int) -> bool:
    if abs(address.displacement + distance) >= NEAR:
        return False
    address.displacement += distance
    return True


def _replaceable(selector: Selector, value: int) -> Instruction | None:
    """The value's definition, unless it is live anyway or was left behind in an earlier loop."""
    definition = selector.facts.definition[value]
    if definition is None or selector.machine_value[value] != NONE:
        return None
    if selector.is_of_this_loop(value):
        return definition
    flow = selector.flow
    is_outside = flow.depth(selector.facts.block[value]) < flow.depth(selector.block)
    return definition if is_outside else None


def _costs_no_register(selector: Selector, offset: Instruction) -> bool:
    """Whether a base and an index may stand for their sum: it is close, or one is live anyway."""
    facts = selector.facts
    base = offset.arguments[0]
    constant = facts.constant[base]
    if facts.block[offset.result] == selector.block:
        return True
    if constant is not None and constant.kind == "stack":
        return True
    return selector.is_of_this_loop(offset.result) and not selector.dies_here(base)


def _set_index(selector: Selector, address: Address, index: int) -> None:
    for _ in range(_MOST_STEPS):
        definition = _replaceable(selector, index)
        if definition is None:
            break
        factor = factor_of(selector, definition) * address.scale
        if factor in (1, 2, 4, 8):
            address.scale = factor
        elif factor in _SPLIT_FACTORS and selector.sole_use(index) is not None:
            source = selector.use(definition.arguments[0])
            address.scale = factor & -factor
            product = Address(source, source, factor // address.scale - 1)
            address.index = selector.out.compute("lea64", [], None, product)
            return
        elif definition.op == "add" or definition.op == "sub":
            number = selector.facts.immediate[definition.arguments[1]]
            sign = 1 if definition.op == "add" else -1
            if number is None or not _move(address, sign * number * address.scale):
                break
        else:
            break
        index = definition.arguments[0]
    address.index = selector.use(index)
