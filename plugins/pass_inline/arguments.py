"""A parameter for which every call gives the same constant becomes that constant.

This needs an internal function whose name is used only to call it. A recursive call may hand the
parameter on unchanged. A function pointer that is known in this way can then be inlined.
"""

from __future__ import annotations

from c89.contracts.ir import Constant, Function, Instruction, Module
from c89.core.kit.calls import direct_callee, fits_callee
from c89.core.kit.ir_values import replace_values


def fix_constant_parameters(module: Module, references: dict[str, int]) -> bool:
    """`references` counts the uses of each reached name. Returns whether an address was fixed."""
    functions = [function for function in module.functions if function.name in references]
    calls: dict[str, list[tuple[Function, Instruction]]] = {
        function.name: []
        for function in functions
        if function.linkage == "internal" and not function.is_kept
    }
    for caller in functions:
        for block in caller.blocks:
            for call in block.instructions:
                if call.op == "call" and direct_callee(caller, call) in calls:
                    calls[direct_callee(caller, call)].append((caller, call))
    passed_address = False
    for function in reversed(functions):
        sites = calls.get(function.name)
        if not sites or len(sites) != references[function.name]:
            continue
        replacements: dict[int, int] = {}
        for position, parameter in enumerate(function.parameters):
            constant = _common_argument(function, position, sites)
            if constant is not None:
                type = function.value_types[parameter]
                replacements[parameter] = function.new_value(type)
                function.constants[replacements[parameter]] = constant
                passed_address = passed_address or constant.kind == "global"
        replace_values(function, replacements)
    return passed_address


def _common_argument(
    callee: Function, position: int, sites: list[tuple[Function, Instruction]]
) -> Constant | None:
    signature = callee.signature
    if signature.fixed_count is not None or signature.parameters[position].aggregate is not None:
        return None
    common: Constant | None = None
    for caller, call in sites:
        if not fits_callee(call, callee):
            return None
        value = call.arguments[position - len(callee.parameters)]
        if caller is callee and value == callee.parameters[position]:
            continue
        constant = caller.constants.get(value)
        if constant is None or constant.kind == "stack" or constant.kind == "undefined":
            return None
        if common is not None and _content(common) != _content(constant):
            return None
        common = constant
    return common


def _content(constant: Constant) -> tuple[str, int, str]:
    return constant.kind, constant.number, constant.symbol
