"""Calls of <math.h> that need not set `errno` touch no memory, so they can be merged and hoisted.

None is worked out here: the result must be that of the library with which the program runs.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable
from typing import Final

from c89.contracts.ir import Instruction, Signature
from c89.contracts.ir_ops import Effect
from c89.plugins.pass_library_calls.site import Site

TOTAL: Final[list[str]] = "atan tanh floor ceil".split()
# Every number but the infinities is in their domain.
PERIODIC: Final[list[str]] = "sin cos tan".split()
PARTIAL: Final[dict[str, Callable[[float], float]]] = {
    "acos": math.acos,
    "asin": math.asin,
    "cosh": math.cosh,
    "exp": math.exp,
    "log": math.log,
    "log10": math.log10,
    "sinh": math.sinh,
}
_LEAST_SAFE: Final = 1e-300
_GREATEST_SAFE: Final = 1e300


def total(site: Site, call: Instruction) -> bool:
    return _promise(site, call, "pure")


def periodic(site: Site, call: Instruction) -> bool:
    """Run on a guess, it might meet an infinity that the program avoids, and set `errno`."""
    argument = _real(site, call.arguments[1])
    is_finite = argument is not None and math.isfinite(argument)
    return _promise(site, call, "pure" if is_finite else "traps")


def partial(site: Site, call: Instruction) -> bool:
    argument = _real(site, call.arguments[1])
    if argument is None:
        return False
    try:
        result = PARTIAL[site.constants[call.arguments[0]].symbol](argument)
    except (ValueError, OverflowError):
        return False
    return _LEAST_SAFE < abs(result) < _GREATEST_SAFE and total(site, call)


def power(site: Site, call: Instruction) -> bool:
    """As in gcc, a square is a product, which leaves `errno` alone if it overflows."""
    base, exponent = call.arguments[1], _real(site, call.arguments[2])
    return exponent == 2 and site.give(call, "fmul", [base, base])


def _promise(site: Site, call: Instruction, effect: Effect) -> bool:
    old = call.signature
    assert old is not None
    call.signature = Signature(old.parameters, old.result, old.fixed_count, effect, old.is_cold)
    site.output.append(call)
    return True


def _real(site: Site, value: int) -> float | None:
    constant = site.constants.get(value)
    if constant is None or constant.kind != "float":
        return None
    return float(struct.unpack("<d", constant.number.to_bytes(8, "little"))[0])
