"""Where each value comes from: its line and column, and the C variable that it stands for.

The IR does not name variables, but as `irgen` gives it, each lives in a named stack object. A value
that is loaded from one, or stored in one, stands for it. So does a copy of that instruction, which
inlining or unrolling makes, and a phi of such values.
"""

from __future__ import annotations

from c89.contracts.ir import NO_VALUE, Function, Instruction, unpack_location
from c89.contracts.machine import MachineFunction
from c89.core.explore.sources import NO_LINE, LineFinder

Site = tuple[int, int, str]
"""The line, column and operation of an instruction."""


class Values:
    """`facts` gives a line, a column and a symbol's key, by the name that a listing uses.

    `origins` gives the IR value of a machine value. The functions of a build share `variable_at`,
    in which "" stands for none or several.
    """

    def __init__(self, lines: LineFinder, variable_at: dict[Site, str]) -> None:
        self.facts: dict[str, tuple[int, int, str]] = {}
        self.origins: dict[str, str] = {}
        self._lines = lines
        self._variable_at = variable_at
        self._variables: dict[int, str] = {}

    def name_variables(self, function: Function, local_keys: list[str]) -> None:
        """`local_keys` are those of the function's automatic objects, in order of declaration."""
        unclaimed: dict[str, list[str]] = {}
        for key in local_keys:
            unclaimed.setdefault(key.partition(":")[0], []).append(key)
        keys = [(unclaimed.get(each.name) or [""]).pop(0) for each in function.stack_objects]
        self.facts.update({f"${number}": (NO_LINE, 0, key) for number, key in enumerate(keys)})
        steps = [step for block in function.blocks for step in block.instructions]
        for step in steps:
            if step.op in ("load", "store"):
                address = function.constants.get(step.arguments[0])
                if address is not None and address.kind == "stack":
                    value = step.result if step.op == "load" else step.arguments[1]
                    if value not in function.constants and keys[address.number]:
                        self._variables.setdefault(value, keys[address.number])
        for step in steps:
            site, key = self._site(step, function), self._variables.get(step.result, "")
            if self._variable_at.setdefault(site, key) != key:
                self._variable_at[site] = ""

    def take_in(self, function: Function) -> None:
        """Add the values that are new since the last pass."""
        opening = self._lines.of_location(function.location, function)
        for number, value in enumerate(function.parameters):
            self.facts.setdefault(f"%{value}", (opening, number, self._variables.get(value, "")))
        for block in function.blocks:
            for step in block.instructions:
                if step.result != NO_VALUE and f"%{step.result}" not in self.facts:
                    site = self._site(step, function)
                    key = self._variables.get(step.result) or self._variable_at.get(site, "")
                    self._variables[step.result] = key
                    self.facts[f"%{step.result}"] = (site[0], site[1], key)
        self._take_in_phis(function)

    def take_in_machine(self, function: MachineFunction) -> None:
        for number, value in enumerate(function.values):
            origin = f"%{value.origin}"
            if origin in self.facts:
                self.origins[f"v{number}"] = origin
        for block in function.blocks:
            for step in block.instructions:
                line = self._lines.of_location(step.location, function)
                for operand in step.operands:
                    if operand.is_definition and f"v{operand.value}" not in self.origins:
                        self.facts[f"v{operand.value}"] = (line, 0, "")

    def _take_in_phis(self, function: Function) -> None:
        phis = [phi for block in function.blocks for phi in block.phis]
        new = [phi for phi in phis if f"%{phi.result}" not in self.facts]
        # A phi may feed another, earlier or later.
        for phi in new + new[::-1]:
            inputs = [self.facts.get(f"%{value}") for value in phi.incoming.values()]
            known = [each for each in inputs if each is not None]
            # The last input to a loop's phi is its own variable; the first may be a copy.
            line, _, key = next((each for each in known[::-1] if each[2]), (NO_LINE, 0, ""))
            line = line or next((each[0] for each in known if each[0]), NO_LINE)
            self.facts[f"%{phi.result}"] = (line, 0, key)

    def _site(self, step: Instruction, function: Function) -> Site:
        line = self._lines.of_location(step.location, function)
        return line, unpack_location(step.location)[2], step.op
