"""The table of rules, and the walk that applies them.

A rule returns whether it has put code in the call's place. It sees only calls that have the
library's types, of names that the unit does not define (7.1.3 reserves them).
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from c89.contracts.ir import NO_VALUE, Function, Instruction, Module
from c89.core.kit.calls import direct_callee
from c89.plugins.pass_library_calls import comparing, mathematics, printing
from c89.plugins.pass_library_calls.site import Site, Unit

# The types of the fixed arguments and the result, and the rule.
_RULES: Final[dict[str, tuple[str, Callable[[Site, Instruction], bool]]]] = {
    **dict.fromkeys(mathematics.TOTAL, ("f64 -> f64", mathematics.total)),
    **dict.fromkeys(mathematics.PERIODIC, ("f64 -> f64", mathematics.periodic)),
    **dict.fromkeys(mathematics.PARTIAL, ("f64 -> f64", mathematics.partial)),
    "pow": ("f64 f64 -> f64", mathematics.power),
    "printf": ("ptr ... -> i32", printing.printf),
    "fprintf": ("ptr ptr ... -> i32", printing.fprintf),
    "sprintf": ("ptr ptr ... -> i32", printing.sprintf),
    "memcmp": ("ptr ptr i64 -> i32", comparing.memcmp),
    "strncmp": ("ptr ptr i64 -> i32", comparing.strncmp),
    "strcmp": ("ptr ptr -> i32", comparing.strcmp),
}


def improve_calls(module: Module) -> None:
    unit = Unit(module)
    for function in module.functions:
        if any(constant.symbol in _RULES for constant in function.constants.values()):
            _visit(function, Site(unit, function))


def _visit(function: Function, site: Site) -> None:
    for block in function.blocks:
        site.output = []
        for instruction in block.instructions:
            name = direct_callee(function, instruction)
            is_known = name in _RULES and name not in site.unit.defined
            if not (is_known and _fits(instruction, name) and _RULES[name][1](site, instruction)):
                site.output.append(instruction)
        block.instructions = site.output


def _fits(call: Instruction, name: str) -> bool:
    signature, shape = call.signature, _RULES[name][0]
    if signature is None or signature.result is None:
        return False
    if any(passed.aggregate for passed in [*signature.parameters, signature.result]):
        return False
    words: list[str] = [passed.type for passed in signature.parameters]
    if "..." in shape:
        words[shape.split().index("...") :] = ["..."]
    elif call.result == NO_VALUE:
        return False
    return " ".join([*words, "->", signature.result.type]) == shape
