"""Every case must do nothing but return a constant, or give constants to the phis of one block.

The gaps between cases take the default's constants, so the default must do likewise if there are
any. A load cannot be mispredicted, as the jump to a case can.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.ir import (
    Access,
    Block,
    Data,
    DataAddress,
    DataBytes,
    Function,
    Instruction,
    Module,
    Terminator,
)
from c89.contracts.ir_ops import VALUE_SIZES, Op, ValueType
from c89.core.kit.ir_editing import ConstantPool, remove_unreachable_blocks

_FEWEST_CASES: Final = 4
_MOST_ENTRIES_PER_CASE: Final = 8
_MOST_TABLES: Final = 3
_RETURNS: Final = -1

# Where a case goes, or _RETURNS, and the constants that it takes there.
Outcome = tuple[int, list[int]]


def tabulate_switches(module: Module) -> None:
    names = {data.name for data in module.data}
    for function in module.functions:
        switches = [
            number
            for number, block in enumerate(function.blocks)
            if len(block.terminator.cases or ()) >= _FEWEST_CASES
        ]
        if not switches:
            continue
        pool, count = ConstantPool(function), len(function.blocks)
        for number in switches:
            _tabulate(module, names, function, pool, number)
        if len(function.blocks) > count:
            remove_unreachable_blocks(function)


def _outcome(function: Function, source: int, target: int) -> Outcome | None:
    block = function.blocks[target]
    if not block.phis and not block.instructions and block.terminator.op == "jump":
        source, target = target, block.terminator.targets[0]
        block = function.blocks[target]
    if len(block.phis) > _MOST_TABLES:
        return None
    values = [phi.incoming[source] for phi in block.phis]
    if not block.phis and not block.instructions and block.terminator.op == "return":
        target, values = _RETURNS, block.terminator.arguments
    for value in values:
        constant = function.constants.get(value)
        if constant is None or constant.kind == "stack" or function.value_types[value] == "f80":
            return None
    return (target, values) if values else None


def _tabulate(
    module: Module, names: set[str], function: Function, pool: ConstantPool, number: int
) -> None:
    blocks = function.blocks
    switch = blocks[number].terminator
    cases, default = switch.cases or [], switch.targets[-1]
    low, size = min(cases), max(cases) - min(cases) + 1
    if size > len(cases) * _MOST_ENTRIES_PER_CASE:
        return
    targets = dict(zip(cases, switch.targets))
    outcomes = [_outcome(function, number, targets.get(low + at, default)) for at in range(size)]
    rows = [item for item in outcomes if item and outcomes[0] and item[0] == outcomes[0][0]]
    if len(rows) < size:
        return

    def emit(code: list[Instruction], op: Op, type: ValueType, operands: list[int]) -> int:
        code.append(Instruction(op, function.new_value(type), operands, switch.location))
        return code[-1].result

    chosen, check = switch.arguments[0], blocks[number].instructions
    code: list[Instruction] = []
    type = function.value_types[chosen]
    index = emit(check, "sub", type, [chosen, pool.integer(type, low)])
    is_inside = emit(check, "ult", "i32", [index, pool.integer(type, size)])
    index = index if type == "i64" else emit(code, "zext", "i64", [index])
    loaded: list[int] = []
    for column, first in enumerate(rows[0][1]):
        type = function.value_types[first]
        width = VALUE_SIZES[type]
        name = f".choices{len(names)}"
        while name in names:
            name += "_"
        names.add(name)
        module.data.append(_table(function, name, width, [row[1][column] for row in rows]))
        distance = emit(code, "mul", "i64", [index, pool.integer("i64", width)])
        entry = emit(code, "offset", "ptr", [pool.get("ptr", "global", 0, name), distance])
        loaded.append(emit(code, "load", type, [entry]))
        code[-1].access = Access(type, width, width)
    for target in set(switch.targets) - {default}:
        for phi in blocks[target].phis:
            del phi.incoming[number]
    join = rows[0][0]
    end = Terminator("return", loaded, [], switch.location)
    if join != _RETURNS:
        end = Terminator("jump", [], [join], switch.location)
        for phi, value in zip(blocks[join].phis, loaded):
            phi.incoming[len(blocks)] = value
    sides = [len(blocks), default]
    blocks[number].terminator = Terminator("branch", [is_inside], sides, switch.location)
    blocks.append(Block([], code, end))


def _table(function: Function, name: str, width: int, values: list[int]) -> Data:
    pieces: list[DataBytes | DataAddress] = []
    for index, value in enumerate(values):
        constant = function.constants[value]
        if constant.kind == "global":
            pieces.append(DataAddress(index * width, constant.symbol, constant.number))
        else:
            bits = constant.number % (1 << 8 * width)
            pieces.append(DataBytes(index * width, bits.to_bytes(width, "little")))
    return Data(name, "internal", width * len(values), width, True, pieces)
