"""A load of what the turn before stored, as in `a[i] = a[i - 1] + x`, takes it from a phi.

The value then need not make a round trip through memory in every turn. Both accesses must run in
every turn, and the loop may have no other store.
"""

from __future__ import annotations

from c89.contracts.ir import Function, Instruction, Phi
from c89.contracts.ir_ops import LOADED_TYPES, OPERATIONS
from c89.core.kit.inner_loops import InnerLoop
from c89.plugins.pass_induction.linear import Builder, Forms


def forward_store(
    function: Function, loop: InnerLoop, sure: list[Instruction], forms: Forms, builder: Builder
) -> dict[int, int]:
    """`sure` is the code that runs in every turn. Returns the phi for a load that is spared."""
    writers = [item for item in loop.instructions if OPERATIONS[item.op].effect == "writes"]
    if len(writers) != 1 or writers[0].op != "store" or writers[0] not in sure:
        return {}
    store, access = writers[0], writers[0].access
    assert access is not None
    start, place = _split(loop, store.arguments[0], builder)
    form = forms.of(start)
    if form is None or form.counter not in loop.counters:
        return {}
    counter = loop.counters[form.counter]
    stride = (builder.number(form.factor) or 0) * (builder.number(counter.step) or 0)
    if abs(stride) < access.size or access.is_volatile or LOADED_TYPES[access.type] != access.type:
        return {}
    for load in sure:
        if load.op != "load" or load.access is None or load.access.is_volatile:
            continue
        if load.access.type != access.type:
            continue
        if _split(loop, load.arguments[0], builder) == (start, place - stride):
            distance = builder.integer(place - stride)
            first = builder.binary("offset", form.first(counter, builder), distance)
            type = function.value_types[load.result]
            before = Instruction("load", function.new_value(type), [first], access=load.access)
            builder.code.append(before)
            incoming = {loop.entry: before.result, loop.latch: store.arguments[1]}
            function.blocks[loop.header].phis.append(Phi(function.new_value(type), incoming))
            return {load.result: function.blocks[loop.header].phis[-1].result}
    return {}


def _split(loop: InnerLoop, pointer: int, builder: Builder) -> tuple[int, int]:
    """The pointer as another and a constant displacement."""
    offset = loop.definitions.get(pointer)
    if offset is None or offset.op != "offset":
        return pointer, 0
    distance = builder.number(offset.arguments[1])
    return (pointer, 0) if distance is None else (offset.arguments[0], distance)
