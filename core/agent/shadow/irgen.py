"""Two modules of IR. Functions that are written differently are interpreted on sample inputs.

A difference comes with the arguments that show it. Agreement on samples proves nothing.
"""

from __future__ import annotations

from collections.abc import Iterator

from c89.contracts import ir, unit
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.contracts.snapshot import snapshot
from c89.contracts.text.ir import render_function
from c89.contracts.type_rules import is_bool, wrap_integer
from c89.contracts.types import IntegerType
from c89.core.agent.function_bodies import expressions_in
from c89.core.agent.shadow import Comparison, Difference
from c89.core.agent.shadow.ir_runs.machine import passing_of
from c89.core.agent.shadow.ir_runs.ordering import has_open_order
from c89.core.agent.shadow.ir_runs.statics import Statics
from c89.core.agent.shadow.ir_runs.witness import Translation, Trial
from c89.core.agent.shadow.ir_runs.world import World
from c89.core.kit.ir_editing import wrap

_MOST_SAMPLES = 48
_STEPS_FOR_A_FUNCTION = 60_000


def compare(request: IrgenRequest, agents: IrgenAnswer, defaults: IrgenAnswer) -> Comparison:
    """`defaults` is for -O0, where a call of the library is still a call."""
    our_statics, their_statics = Statics(agents.module), Statics(defaults.module)
    their_data = {data.name: data for data in defaults.module.data}
    differences = [
        Difference(f"the object '{data.name}' has another size or initial value")
        for data in agents.module.data
        if data.name in their_data
        and our_statics.identity(data.name) == data.name
        and our_statics.content(data) != their_statics.content(their_data[data.name])
    ]
    is_complete = True
    sources = {request.unit.symbols[each.symbol].name: each for each in request.unit.functions}
    their_functions = {function.name: function for function in defaults.module.functions}
    for function in agents.module.functions:
        if function.name not in their_functions:
            is_complete = False
            continue
        ours = Translation(function, our_statics)
        theirs = Translation(their_functions[function.name], their_statics)
        if _canonical_text(ours) == _canonical_text(theirs):
            continue
        name = function.name.partition(".")[0]
        text = _in_signature(ours, theirs) or _witness(request, sources[name], ours, theirs)
        if text is None:
            is_complete = False
        else:
            differences.append(Difference(f"in function '{name}', {text}", sources[name].position))
    return Comparison(differences, is_complete)


def _canonical_text(translation: Translation) -> str:
    function = snapshot(translation.function)
    # The mark only holds the passes back.
    function.calls_setjmp = False
    for slot in function.stack_objects:
        slot.name = ""
    for value, each in function.constants.items():
        symbol = translation.statics.identity(each.symbol)
        function.constants[value] = ir.Constant(each.kind, each.number, symbol)
    return render_function(function)


def _in_signature(ours: Translation, theirs: Translation) -> str | None:
    signatures = ours.function.signature, theirs.function.signature
    for one, other in zip(*([each.result, *each.parameters] for each in signatures)):
        if one and other and one.aggregate and other.aggregate:
            found, right = passing_of(one.aggregate), passing_of(other.aggregate)
            if found != right:
                return f"the agent's signature has {found} where the default's has {right}"
    return None


def _witness(
    request: IrgenRequest, source: unit.Function, ours: Translation, theirs: Translation
) -> str | None:
    numbers = sorted({*_telling_numbers(ours.function), *_telling_numbers(theirs.function)})
    has_bool = any(is_bool(node.type) for node in expressions_in(source))
    ignores_order = has_open_order(source, request.unit.symbols)
    trial, parameters = Trial(ours, theirs), theirs.function.signature.parameters
    for seed in range(_MOST_SAMPLES):
        if trial.steps > _STEPS_FOR_A_FUNCTION:
            break
        world = World(seed, numbers, has_bool, ignores_order)
        arguments, shown = [], []
        for index, (parameter, passed) in enumerate(zip(source.parameters, parameters)):
            number = world.value(passed.type, "argument", index)
            if isinstance(parameter.passed_as, IntegerType):
                number = wrap(wrap_integer(number, parameter.passed_as), passed.type)
            arguments.append(number)
            shown.append("{...}" if passed.aggregate else theirs.show(passed.type, number))
        text = trial.difference(world, arguments)
        if text is not None:
            return f"with the arguments ({', '.join(shown)}), {text}"
    return None


def _telling_numbers(function: ir.Function) -> Iterator[int]:
    """Those at which the function's comparisons may turn."""
    numbers = [each.number for each in function.constants.values() if each.kind == "integer"]
    numbers += [case for block in function.blocks for case in block.terminator.cases or ()]
    return (number + step for number in numbers for step in (-1, 0, 1))
