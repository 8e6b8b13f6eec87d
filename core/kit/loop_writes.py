"""What each loop may write to memory, inner loops included."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.cfg import NO_LOOP, ControlFlow
from c89.contracts.ir import Access, Function, Instruction
from c89.core.kit.addresses import Addresses, is_writer

# A loop with more stores is taken to write everything, so that a query takes constant time.
_MOST_STORES: Final = 48


def is_within(flow: ControlFlow, inner: int, loop: int) -> bool:
    """Whether `inner`, which may be NO_LOOP, is `loop` or nested in it."""
    while inner > loop:
        inner = flow.loops[inner].parent
    return inner == loop


@final
class LoopWrites:
    """`has_call`, indexed by loop, counts only calls that may write."""

    def __init__(self, function: Function, flow: ControlFlow, addresses: Addresses) -> None:
        self._addresses = addresses
        self.has_call = [False] * len(flow.loops)
        self._stores: list[list[Instruction]] = [[] for _ in flow.loops]
        for number, loop in enumerate(flow.loop_of):
            if loop == NO_LOOP:
                continue
            for instruction in function.blocks[number].instructions:
                if not is_writer(instruction):
                    continue
                if instruction.access is None:
                    self.has_call[loop] = True
                else:
                    self._stores[loop].append(instruction)
        for loop in reversed(range(len(flow.loops))):
            parent = flow.loops[loop].parent
            if parent != NO_LOOP:
                self.has_call[parent] = self.has_call[parent] or self.has_call[loop]
                self._stores[parent] += self._stores[loop][: _MOST_STORES + 1]

    def writes_only_private(self, loop: int) -> bool:
        """Whether the loop changes nothing that a callee could read."""
        stores = self._stores[loop]
        if self.has_call[loop] or len(stores) > _MOST_STORES:
            return False
        return all(self._addresses.is_private(store.arguments[0]) for store in stores)

    def may_change(self, loop: int, pointer: int, access: Access) -> bool:
        """Whether the loop may change what the access reads. The pointer must be invariant."""
        addresses, stores = self._addresses, self._stores[loop]
        if len(stores) > _MOST_STORES or (
            self.has_call[loop] and not addresses.is_private(pointer)
        ):
            return True
        return any(addresses.may_change(store, pointer, access) for store in stores)
