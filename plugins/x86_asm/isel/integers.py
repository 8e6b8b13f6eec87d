"""Integer arithmetic. Whatever writes an i32 here clears the high half, as `facts` relies on."""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import Instruction
from c89.contracts.machine import NONE, Address
from c89.plugins.x86_asm.isel.addresses import (
    factor_of,
    is_scaled,
    match_address,
    match_offset,
    memory_operand,
    whole_load,
)
from c89.plugins.x86_asm.isel.builder import SUFFIXES, signed
from c89.plugins.x86_asm.isel.byte_order import select_byte_swap
from c89.plugins.x86_asm.isel.selector import Selector

_SHIFTS: Final = {"shl": "shl", "lshr": "shr", "ashr": "sar"}
_MASKS: Final = {0xFF: "zext8", 0xFFFF: "zext16", 0xFFFF_FFFF: "zext32"}
_KEPT: Final = {"zext8": 0xFF, "zext16": 0xFFFF}
_EXTENSIONS: Final = {
    "sext8": ("sext8", 1),
    "zext8": ("zext8", 1),
    "sext16": ("sext16", 2),
    "zext16": ("zext16", 2),
    "sext": ("sext32to64", 4),
    "zext": ("zext32", 4),
}


def select_binary(selector: Selector, name: str, instruction: Instruction, commutes: bool) -> None:
    """A two-address instruction, integer or floating, which overwrites its left operand."""
    left, right = instruction.arguments
    if commutes and _is_better_swapped(selector, left, right):
        left, right = right, left
    name += SUFFIXES[selector.facts.types[instruction.result]]
    values = [selector.use(instruction.result), selector.use(left)]
    immediate = selector.facts.immediate[right]
    if immediate is not None:
        selector.out.add(name + ".ri", values, immediate)
        return
    address = memory_operand(selector, right)
    if address is not None:
        selector.out.add(name + ".rm", values, None, address)
    else:
        values.append(selector.use(right))
        selector.out.add(name + ".rr", values)


def _is_better_swapped(selector: Selector, left: int, right: int) -> bool:
    facts = selector.facts
    if facts.immediate[right] is not None:
        return False
    if facts.immediate[left] is not None:
        return True
    if facts.constant[right] is not None:
        return False
    if not selector.dies_here(left):
        return selector.dies_here(right)
    if not selector.dies_here(right) or whole_load(selector, right) is not None:
        return False
    # A sum that is carried round a loop should stay in its register.
    is_carried = facts.is_phi[right] and not facts.is_phi[left]
    return is_carried or facts.constant[left] is not None or whole_load(selector, left) is not None


def select_offset(selector: Selector, instruction: Instruction) -> None:
    base, step = instruction.arguments
    inner = selector.sole_use(base)
    if (
        selector.facts.constant[base] is not None
        or (inner is not None and inner.op == "offset")
        or is_scaled(selector, step)
    ):
        address = match_offset(selector, instruction)
        selector.out.add("lea64", [selector.use(instruction.result)], None, address)
    else:
        select_add(selector, instruction)


def select_add(selector: Selector, instruction: Instruction) -> None:
    left, right = instruction.arguments
    if selector.facts.immediate[left] is not None:
        left, right = right, left
    immediate = selector.facts.immediate[right]
    if immediate is None:
        if _add_carry(selector, instruction, left, right):
            return
        if _add_carry(selector, instruction, right, left):
            return
        address = _sum_of_two(selector, left, right)
    else:
        address = _sum_with_constant(selector, left, immediate)
    if address is None:
        select_binary(selector, "add", instruction, True)
    else:
        _add_lea(selector, instruction, address)


def _add_carry(selector: Selector, addition: Instruction, value: int, carry: int) -> bool:
    """`value + (a < b)`, of unsigned numbers."""
    test = selector.sole_use(carry)
    if test is not None and (test.op == "zext" or test.op == "sext"):
        test = selector.sole_use(test.arguments[0])
    if test is None or (test.op != "ult" and test.op != "ugt"):
        return False
    low, high = test.arguments if test.op == "ult" else test.arguments[::-1]
    types = selector.facts.types
    opcode = f"add{SUFFIXES[types[addition.result]]}_if_below{SUFFIXES[types[low]]}"
    selector.out.add(opcode, [selector.use(each) for each in (addition.result, value, low, high)])
    return True


def _add_lea(selector: Selector, instruction: Instruction, address: Address) -> None:
    opcode = "lea" + SUFFIXES[selector.facts.types[instruction.result]]
    selector.out.add(opcode, [selector.use(instruction.result)], None, address)


def _sum_of_two(selector: Selector, left: int, right: int) -> Address | None:
    """The sum as an address, if `lea` does it better than `add`."""
    for base, index in ((left, right), (right, left)):
        product = selector.sole_use(index)
        scale = factor_of(selector, product)
        if product is not None and scale in (2, 4, 8):
            return Address(selector.use(base), selector.use(product.arguments[0]), scale)
    if selector.dies_here(left) or selector.dies_here(right):
        return None
    return Address(selector.use(left), selector.use(right))


def _sum_with_constant(selector: Selector, value: int, number: int) -> Address | None:
    inner = selector.sole_use(value)
    scale = factor_of(selector, inner)
    if inner is not None and scale in (2, 4, 8):
        return Address(NONE, selector.use(inner.arguments[0]), scale, number)
    if inner is not None and scale in (3, 5, 9):
        source = selector.use(inner.arguments[0])
        return Address(source, source, scale - 1, number)
    if selector.dies_here(value):
        return None
    return Address(selector.use(value), NONE, 1, number)


def select_subtract(selector: Selector, instruction: Instruction) -> None:
    left, right = instruction.arguments
    immediate = selector.facts.immediate[right]
    if immediate is not None and immediate != -0x8000_0000 and not selector.dies_here(left):
        _add_lea(selector, instruction, Address(selector.use(left), NONE, 1, -immediate))
    else:
        select_binary(selector, "sub", instruction, False)


def select_multiply(selector: Selector, instruction: Instruction) -> None:
    left, right = instruction.arguments
    if selector.facts.immediate[left] is not None:
        left, right = right, left
    factor = selector.facts.immediate[right]
    if factor is None or factor <= 1:
        select_binary(selector, "imul", instruction, True)
        return
    out = selector.out
    bits = SUFFIXES[selector.facts.types[instruction.result]]
    result = selector.use(instruction.result)
    shift = (factor & -factor).bit_length() - 1
    odd = factor >> shift
    source = selector.use(left)
    if factor in (2, 3, 5, 9):
        out.add("lea" + bits, [result], None, Address(source, source, factor - 1))
    elif odd in (1, 3, 5, 9):
        if odd > 1:
            source = out.compute("lea" + bits, [], None, Address(source, source, odd - 1))
        out.add(f"shl{bits}.ri", [result, source], shift)
    elif factor & (factor + 1) == 0 or (factor - 1) & (factor - 2) == 0:
        is_below = factor & (factor + 1) == 0
        shifted = out.compute(f"shl{bits}.ri", [source], factor.bit_length() - (not is_below))
        out.add(f"{'sub' if is_below else 'add'}{bits}.rr", [result, shifted, source])
    else:
        out.add(f"imul{bits}.ri", [result, source], factor)


def select_high_product(selector: Selector, instruction: Instruction) -> None:
    left, right = instruction.arguments
    if not selector.dies_here(left):
        left, right = right, left
    values = [selector.use(instruction.result), selector.use(left), selector.use(right)]
    selector.out.add("imul_high" if instruction.op == "smulh" else "mul_high", values)


def select_division(selector: Selector, instruction: Instruction) -> None:
    op, result, facts = instruction.op, instruction.result, selector.facts
    if result in facts.earlier_half:
        selector.use(facts.earlier_half[result])
        return
    type = facts.types[result]
    later = facts.later_half.get(result)
    other = selector.out.new_value(type) if later is None else selector.use(later)
    values = [selector.use(result), other]
    if op == "srem" or op == "urem":
        values.reverse()
    values.append(selector.use(instruction.arguments[0]))
    values.append(selector.use(instruction.arguments[1]))
    selector.out.add(("idiv" if op[0] == "s" else "div") + SUFFIXES[type], values)


def select_and(selector: Selector, instruction: Instruction) -> None:
    left, right = instruction.arguments
    constant = selector.facts.constant[right]
    mask = constant.number if constant is not None and constant.kind == "integer" else -1
    if mask in _MASKS:
        _extend(selector, instruction.result, _MASKS[mask], left, mask.bit_length() // 8)
    elif 0 <= mask <= 0xFFFF_FFFF:
        values = [selector.use(instruction.result), selector.use(left)]
        selector.out.add("and32.ri", values, signed(mask, 32))
    else:
        select_binary(selector, "and", instruction, True)


def select_or(selector: Selector, instruction: Instruction) -> None:
    if _select_rotation(selector, instruction):
        return
    if selector.level == 0 or not select_byte_swap(selector, instruction):
        select_binary(selector, "or", instruction, True)


def _select_rotation(selector: Selector, instruction: Instruction) -> bool:
    """`x << n | x >> (width - n)`, in either order."""
    facts = selector.facts
    up = facts.definition[instruction.arguments[0]]
    down = facts.definition[instruction.arguments[1]]
    if up is None or down is None:
        return False
    if up.op == "lshr":
        up, down = down, up
    if up.op != "shl" or down.op != "lshr" or up.arguments[0] != down.arguments[0]:
        return False
    width = 32 if facts.types[instruction.result] == "i32" else 64
    if _add_up_to(selector, up.arguments[1], down.arguments[1], width):
        _shift(selector, "rol", instruction.result, up)
    elif _add_up_to(selector, down.arguments[1], up.arguments[1], width):
        _shift(selector, "ror", instruction.result, down)
    else:
        return False
    return True


def _add_up_to(selector: Selector, count: int, rest: int, width: int) -> bool:
    immediate = selector.facts.immediate
    first, second = immediate[count], immediate[rest]
    if first is not None and second is not None:
        return first + second == width
    difference = selector.facts.definition[rest]
    return (
        difference is not None
        and difference.op == "sub"
        and immediate[difference.arguments[0]] == width
        and difference.arguments[1] == count
    )


def select_shift(selector: Selector, instruction: Instruction) -> None:
    scale = factor_of(selector, instruction)
    source = instruction.arguments[0]
    if scale > 1 and _select_field(selector, instruction, scale):
        return
    if scale in (2, 4, 8) and not selector.dies_here(source):
        index = selector.use(source)
        address = Address(index, index) if scale == 2 else Address(NONE, index, scale)
        _add_lea(selector, instruction, address)
    else:
        _shift(selector, _SHIFTS[instruction.op], instruction.result, instruction)


def _select_field(selector: Selector, shift: Instruction, scale: int) -> bool:
    """`(x >> n & mask) * scale` is one shift and one mask, of an i32."""
    facts = selector.facts
    masking = selector.sole_use(shift.arguments[0])
    if masking is not None and (masking.op == "zext" or masking.op == "sext"):
        masking = selector.sole_use(masking.arguments[0])
    if masking is None or facts.types[masking.result] != "i32":
        return False
    mask = facts.immediate[masking.arguments[1]] if masking.op == "and" else _KEPT.get(masking.op)
    if mask is None or not 0 < mask * scale <= 0x7FFF_FFFF:
        return False
    down = selector.sole_use(masking.arguments[0])
    count = facts.immediate[down.arguments[1]] if down is not None and down.op == "lshr" else None
    up = scale.bit_length() - 1
    if down is None or count is None or not up <= count < 32:
        return False
    field = selector.use(down.arguments[0])
    if count > up:
        field = selector.out.compute("shr32.ri", [field], count - up)
    selector.out.add("and32.ri", [selector.use(shift.result), field], mask * scale)
    return True


def _shift(selector: Selector, name: str, result: int, shift: Instruction) -> None:
    facts = selector.facts
    source, count = shift.arguments
    mask = 31 if facts.types[result] == "i32" else 63
    name += SUFFIXES[facts.types[result]]
    values = [selector.use(result), selector.use(source)]
    immediate = facts.immediate[count]
    if immediate is not None:
        selector.out.add(name + ".ri", values, immediate & mask)
    else:
        selector.out.add(name + ".rr", [*values, use_count(selector, shift)])


def use_count(selector: Selector, shift: Instruction) -> int:
    """A shift's count, less any mask that the processor applies anyway."""
    count = shift.arguments[1]
    mask = 31 if selector.facts.types[shift.result] == "i32" else 63
    masking = selector.sole_use(count)
    if masking is None or masking.op != "and":
        return selector.use(count)
    is_needless = selector.facts.immediate[masking.arguments[1]] == mask
    return selector.use(masking.arguments[0] if is_needless else count)


def select_unary(selector: Selector, instruction: Instruction) -> None:
    opcode = instruction.op + SUFFIXES[selector.facts.types[instruction.result]]
    values = [selector.use(instruction.result), selector.use(instruction.arguments[0])]
    selector.out.add(opcode, values)


def select_extension(selector: Selector, instruction: Instruction) -> None:
    name, size = _EXTENSIONS[instruction.op]
    source = instruction.arguments[0]
    inner = selector.sole_use(source)
    if instruction.op == "sext" and inner is not None:
        load = selector.delayed_load(source)
        if inner.op == "sext8" or inner.op == "sext16":
            name, size, source = inner.op + "to64", _EXTENSIONS[inner.op][1], inner.arguments[0]
        elif load is not None and load.access is not None and load.access.type in ("s8", "s16"):
            size = load.access.size
            name = f"sext{size * 8}to64"
    _extend(selector, instruction.result, name, source, size)


def _extend(selector: Selector, result: int, name: str, source: int, size: int) -> None:
    """Extend the low `size` bytes of `source`."""
    load = selector.delayed_load(source)
    if load is not None and load.access is not None and load.access.size >= size:
        address = match_address(selector, load.arguments[0])
        selector.out.add(name + ".rm", [selector.use(result)], None, address)
    else:
        selector.out.add(name + ".rr", [selector.use(result), selector.use(source)])
