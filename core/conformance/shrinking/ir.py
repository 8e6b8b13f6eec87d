"""Shrinks the requests that hold IR. The code stays valid, but need not mean what it did."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from c89.contracts.backend import BackendRequest
from c89.contracts.breach import Breach
from c89.contracts.checkers.ir import check_function, check_module
from c89.contracts.ir import NO_VALUE, Block, Function, Instruction, Phi, Terminator
from c89.contracts.ir_ops import ValueType
from c89.contracts.isel import IselRequest
from c89.contracts.passes import FunctionPassRequest, ModulePassRequest
from c89.contracts.snapshot import snapshot
from c89.core.conformance.generated.defaults import flow_of
from c89.core.conformance.shrinking.search import Reduction, once, without
from c89.core.kit.ir_editing import (
    ConstantPool,
    block_targets,
    end_with_jump,
    remove_unreachable_blocks,
    rename_predecessor,
)
from c89.core.kit.ir_values import count_uses, drop_unused_constants, replace_values

_ModuleRequest = ModulePassRequest | BackendRequest
IrRequest = FunctionPassRequest | IselRequest | _ModuleRequest
_Pair = tuple[int, int]


def _functions(request: IrRequest) -> list[Function]:
    return request.module.functions if isinstance(request, _ModuleRequest) else [request.function]


def _mended(request: IrRequest) -> IrRequest | None:
    """The edited request with what it says of its code made anew, or None if it is invalid."""
    try:
        if isinstance(request, _ModuleRequest):
            check_module(request.module)
            return request
        check_function(request.function)
    except Breach:
        return None
    request.flow = flow_of(block_targets(request.function))
    named = {constant.symbol for constant in request.function.constants.values()}
    if isinstance(request, IselRequest):
        request.local_symbols = [name for name in request.local_symbols if name in named]
    elif request.data_sizes:
        sizes = request.data_sizes
        request.data_sizes = {name: size for name, size in sizes.items() if name in named}
    return request


def _reduction(
    sites: Callable[[Function], Sequence[Any]],
    edit: Callable[[Function, Sequence[Any]], None],
    are_rivals: bool = False,
) -> Reduction[IrRequest]:
    def all_sites(request: IrRequest) -> list[tuple[int, Any]]:
        functions = enumerate(_functions(request))
        return [(number, site) for number, function in functions for site in sites(function)]

    def apply(request: IrRequest, chosen: Sequence[tuple[int, Any]]) -> IrRequest | None:
        request = snapshot(request)
        for number, function in enumerate(_functions(request)):
            own = [site for owner, site in chosen if owner == number]
            if own:
                edit(function, own)
                remove_unreachable_blocks(function)
        return _mended(request)

    return Reduction(all_sites, apply, are_rivals)


def _definitions(name: str) -> Reduction[IrRequest]:
    """Takes items from the module's list of this name."""

    def sites(request: IrRequest) -> range:
        if not isinstance(request, _ModuleRequest):
            return range(0)
        return range(len(getattr(request.module, name)))

    def apply(request: IrRequest, gone: Sequence[int]) -> IrRequest | None:
        assert isinstance(request, _ModuleRequest)
        request = snapshot(request)
        setattr(request.module, name, without(getattr(request.module, name), gone))
        return _mended(request)

    return Reduction(sites, apply)


def _stand_in(function: Function, type: ValueType) -> int:
    """A parameter if there is one, since a constant would let the code round it be folded."""
    for parameter in function.parameters:
        if function.value_types[parameter] == type:
            return parameter
    return ConstantPool(function).get(type, "float" if type.startswith("f") else "integer")


def _leading_on(function: Function) -> list[int]:
    return [number for number, targets in enumerate(block_targets(function)) if targets]


def _return_early(function: Function, numbers: Sequence[int]) -> None:
    result = function.signature.result
    for number in numbers:
        block = function.blocks[number]
        for target in block.terminator.targets:
            for phi in function.blocks[target].phis:
                phi.incoming.pop(number, None)
        returned = [] if result is None else [_stand_in(function, result.type)]
        block.terminator = Terminator("return", returned, [])


def _choices(function: Function) -> list[_Pair]:
    return [
        (number, target)
        for number, block in enumerate(function.blocks)
        if block.terminator.op != "jump"
        for target in dict.fromkeys(block.terminator.targets)
    ]


def _take_choices(function: Function, taken: Sequence[_Pair]) -> None:
    for number, target in taken:
        end_with_jump(function, number, target)


def _jumps(function: Function) -> list[int]:
    return [number for number, each in enumerate(function.blocks) if each.terminator.op == "jump"]


def _merge_blocks(function: Function, numbers: Sequence[int]) -> None:
    """Each of these blocks takes in its successor, if nothing else leads there."""
    arrivals = [target for targets in block_targets(function) for target in targets]
    replacements: dict[int, int] = {}
    for number in numbers:
        block = function.blocks[number]
        if block.terminator.op != "jump" or arrivals.count(block.terminator.targets[0]) != 1:
            continue
        target = block.terminator.targets[0]
        following = function.blocks[target]
        replacements.update({phi.result: phi.incoming[number] for phi in following.phis})
        block.instructions += following.instructions
        block.terminator = following.terminator
        function.blocks[target] = Block([], [], Terminator("unreachable", [], []))
        rename_predecessor(function, block.terminator.targets, target, number)
    replace_values(function, replacements)


def _skip_blocks(function: Function, numbers: Sequence[int]) -> None:
    """Edges to each of these blocks go to its successor instead."""
    for number in numbers:
        successor = function.blocks[number].terminator.targets[0]
        for source, targets in enumerate(block_targets(function)):
            if number in targets:
                targets[:] = [successor if target == number else target for target in targets]
                for phi in function.blocks[successor].phis:
                    phi.incoming.setdefault(source, phi.incoming[number])


def _code(function: Function) -> list[Phi | Instruction]:
    code: list[Phi | Instruction] = []
    for block in function.blocks:
        code += [*block.phis, *block.instructions]
    return code


def _code_numbers(function: Function) -> range:
    return range(len(_code(function)))


def _replace(function: Function, replacements: dict[Phi | Instruction, int]) -> None:
    for block in function.blocks:
        block.phis = [each for each in block.phis if each not in replacements]
        block.instructions = [each for each in block.instructions if each not in replacements]
    values = {old.result: new for old, new in replacements.items() if old.result != NO_VALUE}
    replace_values(function, values)


def _remove_code(function: Function, numbers: Sequence[int]) -> None:
    code, types = _code(function), function.value_types
    gone = [code[number] for number in numbers]
    used = {types[each.result] for each in gone if each.result != NO_VALUE}
    stand_ins = {type: _stand_in(function, type) for type in sorted(used)}
    _replace(
        function,
        {old: NO_VALUE if old.result == NO_VALUE else stand_ins[types[old.result]] for old in gone},
    )


def _shortcuts(function: Function) -> list[_Pair]:
    """Each phi or instruction, with each input that could serve in place of its result."""
    types = function.value_types
    return [
        (number, value)
        for number, each in enumerate(_code(function))
        for value in (each.incoming.values() if isinstance(each, Phi) else each.arguments)
        if each.result not in (NO_VALUE, value) and types[value] == types[each.result]
    ]


def _take_shortcuts(function: Function, taken: Sequence[_Pair]) -> None:
    code = _code(function)
    _replace(function, {code[number]: value for number, value in taken})


def _renumber(function: Function, _: object) -> None:
    """Drops unused constants and stack objects, and closes the gaps between values."""
    drop_unused_constants(function, count_uses(function))
    defining = [each for each in _code(function) if each.result != NO_VALUE]
    kept = [*function.parameters, *[each.result for each in defining], *function.constants]
    numbers = {old: new for new, old in enumerate(kept)}
    function.value_types = [function.value_types[old] for old in kept]
    function.parameters = [numbers[old] for old in function.parameters]
    function.constants = {numbers[old]: each for old, each in function.constants.items()}
    for each in defining:
        each.result = numbers[each.result]
    for block in function.blocks:
        for phi in block.phis:
            phi.incoming = {source: numbers[old] for source, old in phi.incoming.items()}
        for arguments in [each.arguments for each in block.instructions]:
            arguments[:] = [numbers[old] for old in arguments]
        block.terminator.arguments = [numbers[old] for old in block.terminator.arguments]


REDUCTIONS = [
    _definitions("functions"),
    _reduction(_leading_on, _return_early),
    _reduction(_code_numbers, _remove_code),
    _reduction(_choices, _take_choices, are_rivals=True),
    _reduction(_jumps, _merge_blocks),
    _reduction(_jumps, _skip_blocks),
    _reduction(_shortcuts, _take_shortcuts, are_rivals=True),
    _reduction(once, _renumber),
    _definitions("data"),
]
