"""Two typed trees of one source, walked side by side in their normal form.

Where they have the same construct, its type, value, operator and place must agree. Where they have
different constructs, nothing is concluded.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from c89.contracts import typed
from c89.contracts.type_rules import compatible, size_of, spell, wrap_integer
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.contracts.types import ArrayType, IntegerType, Type
from c89.core.agent.shadow import Comparison, Difference
from c89.core.agent.shadow.typed_form import CONSTANT, CONVERSION, Form, Normalizer, representation

_COMMUTATIVE: Final = frozenset(f"'{each}'" for each in "+ * & | ^ == !=".split())
_MOST_DIFFERENCES: Final = 10


def compare(
    request: TypecheckRequest, agents: TypecheckAnswer, defaults: TypecheckAnswer
) -> Comparison:
    if agents.initializer is not None and defaults.initializer is not None:
        return _compare_initializers(request, agents.initializer, defaults.initializer)
    ours, theirs = agents.expression, defaults.expression
    assert ours is not None and theirs is not None
    if request.context == "operand":
        is_same = compatible(ours.type, theirs.type)
        return Comparison() if is_same else _types_differ(ours.type, theirs.type, theirs.position)
    normalizer = Normalizer(request.symbols)
    special = {"discarded": normalizer.discarded, "condition": normalizer.tested}
    normal = special.get(request.context, normalizer.value)
    return _compare(normal(ours), normal(theirs))


def _compare(ours: Form, theirs: Form) -> Comparison:
    if representation(ours.type) != representation(theirs.type):
        return _differ(str(ours), str(theirs), theirs.position)
    if ours.kind != theirs.kind:
        # What is left of a conversion changes some value.
        for one, other in ((ours, theirs), (theirs, ours)):
            if one.kind == CONVERSION and _unconverted(one).kind == other.kind != CONSTANT:
                return _differ(_chain(ours), _chain(theirs), theirs.position)
        return Comparison(is_complete=False)
    heads = [(each.detail, each.identity, len(each.operands)) for each in (ours, theirs)]
    if heads[0] != heads[1]:
        return _differ(str(ours), str(theirs), theirs.position)
    found = _joined([_compare(*pair) for pair in zip(ours.operands, theirs.operands)])
    if found != Comparison() and ours.detail in _COMMUTATIVE and _are_swapped(ours, theirs):
        return _joined([_compare(*pair) for pair in zip(ours.operands[::-1], theirs.operands)])
    return found


def _are_swapped(ours: Form, theirs: Form) -> bool:
    """Judged by the first leaves alone, since trying both orders at each level is exponential."""
    left, right, wanted = map(_first_leaf, (*ours.operands, theirs.operands[0]))
    return left != wanted == right and left == _first_leaf(theirs.operands[1])


def _first_leaf(form: Form) -> tuple[str, str]:
    while form.operands:
        form = form.operands[0]
    return form.kind, form.detail


def _unconverted(form: Form) -> Form:
    while form.kind == CONVERSION:
        form = form.operands[0]
    return form


def _chain(form: Form) -> str:
    if form.kind != CONVERSION:
        return str(form)
    return f"{_chain(form.operands[0])}, converted to '{spell(form.type)}'"


def _compare_initializers(
    request: TypecheckRequest, agents: typed.Initializer, defaults: typed.Initializer
) -> Comparison:
    position = request.subject.position
    if not compatible(agents.type, defaults.type):
        return _types_differ(agents.type, defaults.type, position)
    if agents.flexible_size != defaults.flexible_size:
        extra = [f"{each.flexible_size} bytes of a flexible array" for each in (agents, defaults)]
        return _differ(extra[0], extra[1], position)
    ours, theirs = _parts(request, agents), _parts(request, defaults)
    found = []
    for place in sorted(ours.keys() | theirs.keys()):
        one, other = ours.get(place), theirs.get(place)
        if one is not None and other is not None:
            found.append(_compare(one, other))
        else:
            texts = [f"{each or 'zero'} at offset {place[0] // 8}" for each in (one, other)]
            found.append(_differ(texts[0], texts[1], (other or ours[place]).position))
    return _joined(found)


def _parts(request: TypecheckRequest, whole: typed.Initializer) -> dict[tuple[int, int], Form]:
    """What is not zero, by its first bit and its width. A string counts as its characters."""
    normalizer, parts = Normalizer(request.symbols), {}
    for part in (each for given in whole.values for each in _by_element(given)):
        form, bits = normalizer.value(part.value), part.bits
        width = (size_of(form.type, request.records) or 0) * 8 if bits is None else bits.width
        if bits is not None and form.kind == CONSTANT:
            form = replace(form, detail=str(int(form.detail) % (1 << width)))
        if not form.is_zero():
            parts[part.offset * 8 + (0 if bits is None else bits.offset), width] = form
    return parts


def _by_element(part: typed.InitialValue) -> list[typed.InitialValue]:
    text = part.value
    if not isinstance(text, typed.StringLiteral):
        return [part]
    assert isinstance(text.type, ArrayType) and isinstance(text.type.element, IntegerType)
    type, elements = text.type.element, []
    for at in range(0, len(text.data), type.size):
        number = wrap_integer(int.from_bytes(text.data[at : at + type.size], "little"), type)
        element = typed.IntegerConstant(type, text.position, number)
        elements.append(typed.InitialValue(part.offset + at, None, element))
    return elements


def _types_differ(ours: Type, theirs: Type, position: int) -> Comparison:
    return _differ(f"the type '{spell(ours)}'", f"the type '{spell(theirs)}'", position)


def _differ(ours: str, theirs: str, position: int) -> Comparison:
    return Comparison([Difference(f"the agent has {ours}, and the default has {theirs}", position)])


def _joined(parts: list[Comparison]) -> Comparison:
    differences = [each for part in parts for each in part.differences]
    return Comparison(differences[:_MOST_DIFFERENCES], all(part.is_complete for part in parts))
