"""The simplest register allocator: every value lives in a slot of its own.

    c89 --plugins=regalloc=./spill_everything.py hello.c

Operands are loaded before each instruction, and results stored after it. The checker runs on every
answer, so change this file freely: a mistake gets a message, not a wrong program.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.regalloc import Allocation, EdgeEdit, Edit, Move, RegallocRequest, Slot
from c89.core.kit.constraints import pin_operands


@hookimpl
def c89_regalloc(request: RegallocRequest, host: Host) -> Allocation:
    function = request.function
    # Value n lives in slot n, whose location is ~n.
    answer = Allocation([], [Slot(value.width) for value in function.values], [], [])
    for number, block in enumerate(function.blocks):
        rows = []
        for index, instruction in enumerate(block.instructions):
            row = []
            loads = {}
            stores = []
            # No register is in use, so the kit can pick any that meet the constraints.
            for operand in pin_operands(instruction, function.values, request.registers):
                value, register = operand.value, operand.which
                if operand.constraint == "any":
                    row.append(~value)
                    continue
                row.append(register)
                if operand.is_definition:
                    stores.append(Move(value, register, ~value))
                else:
                    loads[register] = Move(value, ~value, register)
            rows.append(row)
            if loads:
                answer.edits.append(Edit(number, index, list(loads.values())))
            if stores:
                answer.edits.append(Edit(number, index + 1, stores))
        answer.locations.append(rows)
        if block.arguments:
            target = block.successors[0]
            pairs = zip(block.arguments, function.blocks[target].parameters)
            moves = [Move(argument, ~argument, ~parameter) for argument, parameter in pairs]
            answer.edge_edits.append(EdgeEdit(number, target, moves))
    host.count("slots", len(answer.slots))
    return answer
