"""The checker of a pass that runs after allocation."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.machine import check_function, check_same_frame
from c89.contracts.checkers.regalloc import check_allocation
from c89.contracts.passes import AllocatedPassAnswer, AllocatedPassRequest

RULES: Final = {
    "same-interface": "The function keeps its name, linkage and visibility.",
}

LIMITS: Final = (
    "The rules of `machine_pass` and of `regalloc` apply as well. None of them proves that the "
    "pass kept the meaning of the code."
)


def check(request: AllocatedPassRequest, answer: AllocatedPassAnswer) -> None:
    old, new = request.allocated.function, answer.allocated.function
    if (old.name, old.linkage, old.visibility) != (new.name, new.linkage, new.visibility):
        raise Breach("same-interface", f"{old.linkage} {old.name} became {new.linkage} {new.name}")
    check_function(new, request.registers)
    check_same_frame(old, new)
    check_allocation(new, request.registers, answer.allocated.allocation)
