"""Role 12's checker: `form` looks at each operand and move alone, and `values` follows the flow.

Both stop at the first fault. Only then does `explanation` work out how it came about.
"""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.regalloc.form import FormCheck
from c89.contracts.checkers.regalloc.steps import Fault
from c89.contracts.checkers.regalloc.values import ValueCheck
from c89.contracts.machine import MachineFunction, RegisterFile
from c89.contracts.regalloc import Allocation, RegallocRequest

RULES: Final[dict[str, str]] = {
    "shape": "Each operand has a location, and each location, value, point and edge named exists.",
    "class": "A value is only ever in registers of its own class.",
    "allocatable": "A register outside every class's order holds only values fixed to it.",
    "constraint": "Every register, fixed and reuse operand is where its constraint says.",
    "memory-limit": "No instruction has more operands in slots than its limit.",
    "sharing": "Definitions, late uses and clobbers share a location only as their steps allow.",
    "slot-size": "Every slot is as large as each value in it.",
    "home": "A slot with a home names a frame object, and is never written.",
    "remake": "Only values with `can_remake` are dropped or made again, and only in registers.",
    "parallel-moves": "Moves that act at once have different destinations.",
    "setjmp": "Where `setjmp` is called, values share a slot only if copies, reuse or block "
    "arguments connect them.",
    "use": "On every path, each use finds its value in its location.",
    "move-source": "On every path, each move finds its value in its source.",
}

LIMITS: Final = (
    "It trusts the machine function: its operands, clobbers, homes and `can_remake`. It does not "
    "follow `longjmp`, so it cannot tell whether connected values that share a slot survive one. "
    "It does not count a value as made again before its definition. It says nothing of speed."
)


def check(request: RegallocRequest, answer: Allocation) -> None:
    check_allocation(request.function, request.registers, answer)


def check_allocation(
    function: MachineFunction, registers: RegisterFile, allocation: Allocation
) -> None:
    """Also for the answers of passes that run after allocation."""
    try:
        FormCheck(function, registers, allocation).run()
        ValueCheck(function, registers, allocation).run()
    except Fault as fault:
        from c89.contracts.checkers.regalloc.explanation import Explanation

        explanation = Explanation(function, registers, allocation, fault)
        is_read = fault.rule in ("use", "move-source")
        detail = explanation.of_read() if is_read else explanation.of_form()
        raise Breach(fault.rule, detail) from None
