"""The structure of a machine function, on any target: what `contracts.machine` promises allocators.

`check_function` serves the checker of `isel`, and `check` passes that run before allocation.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.breach import Breach
from c89.contracts.checkers.dominators import Dominance, immediate_dominators
from c89.contracts.machine import (
    NONE,
    Address,
    MachineBlock,
    MachineFunction,
    MachineInstruction,
    Operand,
    RegisterFile,
)
from c89.contracts.passes import MachinePassAnswer, MachinePassRequest

RULES: Final[dict[str, str]] = {
    "register-file": "Classes list registers that exist, and no register twice.",
    "reference": "Every value, class, register, block, operand and frame object named exists.",
    "size": "Widths are positive, sizes not negative, and alignments powers of two.",
    "frequency": "Every block's frequency is finite, and not negative.",
    "terminator": "Every block has a last instruction, which defines nothing, and has no operands "
    "if there is one successor.",
    "edges": "Successors are distinct, every block is reachable, no edge leads to block 0, and no "
    "edge is critical.",
    "arguments": "Each parameter gets one argument on each edge, of its class and width.",
    "single-definition": "No value is defined twice.",
    "dominance": "Every use is dominated by its value's definition.",
    "operand": "Fixed registers suit their values, and each reuse names an early register use of "
    "its own class that nothing else reuses.",
    "fixed-conflict": "An instruction's fixed operands and clobbers can all be obeyed at once.",
    "copy": "A copy is a late definition and an early use of one class.",
    "remake": "A `can_remake` value is the only operand of an instruction without clobbers.",
    "home": "A value with a home is defined by an instruction.",
    "same-frame": "A pass keeps what the function says of setjmp, its stack and its frame pointer.",
    "kept-analysis": "A pass that says it keeps `cfg` leaves the edges as they were.",
}
PASS_RULES: Final[tuple[str, ...]] = ("same-frame", "kept-analysis")

LIMITS: Final = (
    "It knows no opcode, so it cannot tell whether the instructions compute the right thing, or "
    "whether their operands and clobbers are all declared. It does not prove that there are enough "
    "registers for one instruction's operands."
)


def check(request: MachinePassRequest, answer: MachinePassAnswer) -> None:
    check_function(answer.function, request.registers)
    check_same_frame(request.function, answer.function)
    successors = [block.successors for block in answer.function.blocks]
    if "cfg" in answer.keeps and successors != request.flow.successors:
        raise Breach("kept-analysis", "the pass says that it keeps cfg, but the edges have changed")


def check_function(function: MachineFunction, registers: RegisterFile) -> None:
    _FunctionCheck(function, registers).run()


def check_same_frame(old: MachineFunction, new: MachineFunction) -> None:
    before, after = [
        (each.calls_setjmp, each.grows_stack, each.keeps_frame_pointer, each.outgoing_alignment)
        for each in (old, new)
    ]
    if before != after:
        raise Breach("same-frame", f"{old.name} asks for another kind of frame")


def _classes_of_registers(registers: RegisterFile) -> list[int]:
    class_of = [NONE] * len(registers.registers)
    for number, register_class in enumerate(registers.classes):
        for register in register_class.order:
            if not 0 <= register < len(class_of):
                raise Breach("register-file", f"there is no register {register}")
            if class_of[register] != NONE:
                raise Breach("register-file", f"register {register} is listed twice")
            class_of[register] = number
    return class_of


def _require(index: int, count: int, kind: str) -> None:
    if not 0 <= index < count:
        raise Breach("reference", f"there is no {kind} {index}")


@final
class _FunctionCheck:
    def __init__(self, function: MachineFunction, registers: RegisterFile) -> None:
        self.function = function
        self.values = function.values
        self.registers = registers
        self.class_of = _classes_of_registers(registers)
        self.defining_block = [NONE] * len(function.values)
        self.defining_index = [NONE] * len(function.values)

    def run(self) -> None:
        self._check_tables()
        dominance = self._check_edges()
        for number, block in enumerate(self.function.blocks):
            if not 0.0 <= block.frequency < float("inf"):
                raise Breach("frequency", f"b{number} has the frequency {block.frequency}")
            self._check_block(number, block)
        for number, block in enumerate(self.function.blocks):
            for index, instruction in enumerate(block.instructions):
                for operand in instruction.operands:
                    if not operand.is_definition:
                        self._check_use(operand.value, number, index, dominance)
            self._check_arguments(number, block, dominance)

    def _check_tables(self) -> None:
        frame_objects = self.function.frame_objects
        for number, frame_object in enumerate(frame_objects):
            alignment = frame_object.alignment
            if frame_object.size < 0 or alignment <= 0 or alignment & (alignment - 1):
                raise Breach(
                    "size", f"frame{number} has size {frame_object.size} and alignment {alignment}"
                )
        if self.function.outgoing_size < 0:
            raise Breach("size", f"the outgoing size is {self.function.outgoing_size}")
        for alignment in (self.function.alignment, self.function.outgoing_alignment):
            if alignment <= 0 or alignment & (alignment - 1):
                raise Breach("size", f"{alignment} is no alignment")
        for number, value in enumerate(self.values):
            _require(value.register_class, len(self.registers.classes), "register class")
            if value.width <= 0:
                raise Breach("size", f"v{number} has width {value.width}")
            if value.home != NONE:
                _require(value.home, len(frame_objects), "frame object")

    def _check_edges(self) -> Dominance:
        blocks = self.function.blocks
        if not blocks:
            raise Breach("edges", "there is no block 0")
        if blocks[0].parameters:
            raise Breach("arguments", "b0 has parameters")
        arrivals = [0] * len(blocks)
        for number, block in enumerate(blocks):
            if len(set(block.successors)) != len(block.successors):
                raise Breach("edges", f"b{number} lists a successor twice")
            for successor in block.successors:
                _require(successor, len(blocks), "block")
                if successor == 0:
                    raise Breach("edges", f"b{number} leads to b0")
                arrivals[successor] += 1
        dominators = immediate_dominators([block.successors for block in blocks])
        for number, block in enumerate(blocks):
            if number and dominators[number] < 0:
                raise Breach("edges", f"b{number} cannot be reached")
            for successor in block.successors:
                if len(block.successors) > 1 and arrivals[successor] > 1:
                    raise Breach("edges", f"the edge b{number} -> b{successor} is critical")
        return Dominance(dominators)

    def _check_block(self, number: int, block: MachineBlock) -> None:
        if not block.instructions:
            raise Breach("terminator", f"b{number} is empty")
        for operand in block.instructions[-1].operands:
            if operand.is_definition or len(block.successors) == 1:
                raise Breach(
                    "terminator", f"the last instruction of b{number} has v{operand.value}"
                )
        for value in block.parameters:
            _require(value, len(self.values), "value")
            self._define(value, number, NONE)
            if self.values[value].can_remake:
                raise Breach("remake", f"v{value} is a parameter of b{number}")
            if self.values[value].home != NONE:
                raise Breach("home", f"v{value} is a parameter of b{number}")
        for index, instruction in enumerate(block.instructions):
            try:
                self._check_instruction(instruction, number, index)
            except Breach as breach:
                place = f"b{number}, instruction {index} ({instruction.opcode})"
                raise Breach(breach.rule, f"{place}: {breach.detail}") from None

    def _define(self, value: int, block: int, index: int) -> None:
        if self.defining_block[value] != NONE:
            raise Breach(
                "single-definition", f"v{value} is defined in b{self.defining_block[value]} already"
            )
        self.defining_block[value] = block
        self.defining_index[value] = index

    def _check_instruction(self, instruction: MachineInstruction, block: int, index: int) -> None:
        operands = instruction.operands
        if instruction.clobbers >> len(self.class_of):
            raise Breach("reference", "it clobbers a register that does not exist")
        if instruction.memory_limit < 0:
            raise Breach("size", f"the memory limit is {instruction.memory_limit}")
        for operand in operands:
            _require(operand.value, len(self.values), "value")
        for operand in operands:
            if operand.is_definition:
                self._define(operand.value, block, index)
                is_alone = len(operands) == 1 and not instruction.clobbers
                if self.values[operand.value].can_remake and not is_alone:
                    raise Breach("remake", f"v{operand.value} has other operands, or clobbers")
            if operand.constraint == "fixed":
                self._check_fixed(instruction, operand)
            elif operand.constraint == "reuse":
                self._check_reuse(operands, operand)
        if instruction.is_copy and not self._is_copy(operands):
            raise Breach("copy", "it is not a late definition and an early use of one class")
        if instruction.address is not None:
            self._check_address(instruction.address, len(operands))
        for place in instruction.places:
            self._check_address(place, 0)

    def _check_address(self, address: Address, operand_count: int) -> None:
        for part in address.base, address.index:
            if part != NONE:
                _require(part, operand_count, "operand")
        if address.frame_object != NONE:
            _require(address.frame_object, len(self.function.frame_objects), "frame object")

    def _is_copy(self, operands: list[Operand]) -> bool:
        if len(operands) != 2:
            return False
        copy, original = operands
        return copy.is_definition and copy.is_late and self._is_input_of(original, copy)

    def _is_input_of(self, use: Operand, definition: Operand) -> bool:
        wanted = self.values[definition.value].register_class
        is_early_use = not use.is_definition and not use.is_late
        return is_early_use and self.values[use.value].register_class == wanted

    def _check_reuse(self, operands: list[Operand], operand: Operand) -> None:
        _require(operand.which, len(operands), "operand")
        if not (operand.is_definition and operand.is_late):
            raise Breach("operand", f"v{operand.value} reuses, but is no late definition")
        reused = operands[operand.which]
        if reused.constraint != "register" or not self._is_input_of(reused, operand):
            raise Breach("operand", f"v{operand.value} reuses no early register use of its class")
        if (
            sum([each.constraint == "reuse" and each.which == operand.which for each in operands])
            > 1
        ):
            raise Breach("operand", f"operand {operand.which} is reused twice")

    def _check_fixed(self, instruction: MachineInstruction, operand: Operand) -> None:
        register = operand.which
        _require(register, len(self.class_of), "register")
        name = self.registers.registers[register].name
        if self.class_of[register] not in (NONE, self.values[operand.value].register_class):
            raise Breach("operand", f"v{operand.value} is fixed to {name}, of another class")
        if operand.is_definition != operand.is_late and instruction.clobbers >> register & 1:
            raise Breach("fixed-conflict", f"v{operand.value} needs {name}, which is clobbered")
        for other in instruction.operands:
            if other.which != register or other.constraint != "fixed":
                continue
            if other.value != operand.value and not (
                _is_done_before(operand, other) or _is_done_before(other, operand)
            ):
                raise Breach("fixed-conflict", f"v{operand.value} and v{other.value} need {name}")

    def _check_use(self, value: int, block: int, index: int, dominance: Dominance) -> None:
        origin = self.defining_block[value]
        if origin == NONE:
            raise Breach("dominance", f"b{block}, instruction {index}: v{value} is never defined")
        if origin == block and self.defining_index[value] < index:
            return
        if origin == block or not dominance.dominates(origin, block):
            raise Breach(
                "dominance",
                f"b{block}, instruction {index}: v{value}'s definition, in b{origin}, "
                "does not come first on every path",
            )

    def _check_arguments(self, number: int, block: MachineBlock, dominance: Dominance) -> None:
        if block.arguments and len(block.successors) != 1:
            raise Breach("arguments", f"b{number} has arguments, but not one successor")
        for successor in block.successors:
            parameters = self.function.blocks[successor].parameters
            if len(parameters) != len(block.arguments):
                raise Breach(
                    "arguments",
                    f"b{number} passes {len(block.arguments)} arguments "
                    f"for the {len(parameters)} parameters of b{successor}",
                )
            for argument, parameter in zip(block.arguments, parameters):
                _require(argument, len(self.values), "value")
                self._check_use(argument, number, len(block.instructions), dominance)
                given = self.values[argument]
                taken = self.values[parameter]
                if given.register_class != taken.register_class or given.width != taken.width:
                    raise Breach("arguments", f"b{number}: v{argument} does not suit v{parameter}")


def _is_done_before(use: Operand, definition: Operand) -> bool:
    return (
        not use.is_definition
        and not use.is_late
        and definition.is_definition
        and definition.is_late
    )
