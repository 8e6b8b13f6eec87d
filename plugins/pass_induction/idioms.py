"""Loops that only fill or copy an array become `memset` or `memcpy`.

The loop is one block that counts up by 1, stores one element after another, and defines nothing
for the code after it. A copy must be between two objects that are known to be apart.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.ir import NO_VALUE, Function, Instruction, Passed, Signature
from c89.contracts.ir_ops import OPERATIONS
from c89.core.kit.addresses import Addresses
from c89.core.kit.inner_loops import Counter, InnerLoop
from c89.core.kit.ir_editing import ConstantPool, end_with_jump
from c89.core.kit.ir_values import count_uses
from c89.plugins.pass_induction.linear import Builder, Forms, Signs
from c89.plugins.pass_induction.turns import count_repeats

_SHORTEST: Final = 64


@final
class Idioms:
    def __init__(
        self, function: Function, order: list[int], pool: ConstantPool, signs: Signs
    ) -> None:
        self._function = function
        self._order = order
        self._pool = pool
        self._signs = signs
        self._uses: list[int] = []
        self._addresses: Addresses | None = None

    def replace(self, loop: InnerLoop) -> bool:
        """Returns whether the loop became a call."""
        block = self._function.blocks[loop.header]
        if len(loop.blocks) > 1 or len(block.phis) > 1 or block.terminator.op != "branch":
            return False
        if block.terminator.targets[0] != loop.header:
            return False
        effects = [item for item in loop.instructions if OPERATIONS[item.op].effect != "pure"]
        if [item.op for item in effects] not in (["store"], ["load", "store"]):
            return False
        builder = Builder(self._function, self._pool)
        forms = Forms(self._function, loop, builder, self._signs)
        counter, store = loop.counters[block.phis[0].result], effects[-1]
        assert store.access is not None
        target = _first_element(store, counter, forms, builder)
        if len(effects) == 1:
            name, source = "memset", self._filling(store, loop)
        elif self._copies(effects[0], store):
            name, source = "memcpy", _first_element(effects[0], counter, forms, builder)
        else:
            return False
        repeats = count_repeats(self._function, loop, builder)
        if NO_VALUE in (target, source, repeats) or self._is_used_after(loop):
            return False
        turns = builder.binary("add", repeats, builder.integer(1))
        size = builder.binary("mul", turns, builder.integer(store.access.size))
        if (builder.number(size) or _SHORTEST) < _SHORTEST:
            return False
        operands = [self._pool.get("ptr", "global", 0, name), target, source, size]
        parameters = [Passed(self._function.value_types[value]) for value in operands[1:]]
        signature = Signature(parameters, Passed("ptr"))
        call = Instruction("call", NO_VALUE, operands, store.location, signature=signature)
        block.phis, block.instructions = [], [*builder.code, call]
        end_with_jump(self._function, loop.header, block.terminator.targets[1])
        return True

    def _filling(self, store: Instruction, loop: InnerLoop) -> int:
        """The byte that the stored value repeats, or NO_VALUE."""
        value = store.arguments[1]
        assert store.access is not None
        if store.access.size == 1:
            return NO_VALUE if value in loop.definitions else value
        constant = self._function.constants.get(value)
        if constant is None or constant.kind not in ("integer", "float"):
            return NO_VALUE
        return (
            self._pool.integer("i32", constant.number) if constant.number in (0, -1) else NO_VALUE
        )

    def _copies(self, load: Instruction, store: Instruction) -> bool:
        assert load.access is not None and store.access is not None
        if store.arguments[1] != load.result or load.access.size != store.access.size:
            return False
        if self._addresses is None:
            self._addresses = Addresses(self._function, self._order)
        addresses, source, target = self._addresses, load.arguments[0], store.arguments[0]
        are_named = addresses.is_named(source) and addresses.is_named(target)
        return are_named and addresses.origin[source] != addresses.origin[target]

    def _is_used_after(self, loop: InnerLoop) -> bool:
        if not self._uses:
            self._uses = count_uses(self._function)
        block = self._function.blocks[loop.header]
        operands = [*block.terminator.arguments, *block.phis[0].incoming.values()]
        for instruction in block.instructions:
            operands += instruction.arguments
        inside = len([value for value in operands if value in loop.definitions])
        return sum([self._uses[value] for value in loop.definitions]) > inside


def _first_element(access: Instruction, counter: Counter, forms: Forms, builder: Builder) -> int:
    """Where the access starts, if each turn takes it one element on, or NO_VALUE."""
    form = forms.of(access.arguments[0])
    assert access.access is not None
    if (
        form is None
        or access.access.is_volatile
        or builder.number(form.factor) != access.access.size
        or builder.number(counter.step) != 1
    ):
        return NO_VALUE
    return form.first(counter, builder)
