"""Contract trees from text. Each field is read as its shape says, and nothing is evaluated."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from c89.contracts.breach import Breach
from c89.contracts.model import REQUIRED, Shape
from c89.core.agent.notation import forms
from c89.core.agent.notation.names import Names
from c89.core.agent.notation.scalars import read_float, read_integer, read_string
from c89.core.agent.notation.terms import RULE, Steps, Term, finish
from c89.core.agent.notation.type_text import read_type


@dataclass(frozen=True)
class Place:
    """Where a value stands: in words, and what it inherits from the node round it."""

    words: str
    position: int
    float_size: int

    def breach(self, detail: str) -> Breach:
        return Breach(RULE, f"{self.words}: {detail}")


@dataclass(frozen=True)
class Reader:
    names: Names
    is_resolved: bool
    refer: Callable[[Any], Any] | None

    def value(self, term: Term, shape: Shape, place: Place) -> Steps[Any]:
        if shape.kind == "optional":
            if term.is_word("none"):
                return None
            shape = shape.parts[0]
        if shape.kind in ("list", "tuple"):
            if not term.is_list():
                raise place.breach(f"expected a list in [ ], not {term}")
            items = []
            for item in term.items:
                items.append((yield self.value(item, shape.parts[0], place)))
            return items if shape.kind == "list" else tuple(items)
        if shape.kind == "objects" and not forms.holds_types(shape):
            if not term.closer and (not term.head or term.head in self.names.shorthands):
                return self._referent(term, shape, place)
            return (yield self._node(term, self._class(term, shape, place), place))
        try:
            return self._leaf(term, shape)
        except Breach as breach:
            raise place.breach(breach.detail) from None

    def _class(self, term: Term, shape: Shape, place: Place) -> type:
        classes = forms.classes_for(shape.classes, self.is_resolved)
        if term.head not in classes:
            raise place.breach(f"expected {' or '.join(classes)}, not {term}")
        return classes[term.head]

    def _referent(self, term: Term, shape: Shape, place: Place) -> Any:
        node = self.names.shorthands.get(term.head) or self.names.nodes.get(term.number or 0)
        if node is not None and self.refer is not None:
            node = self.refer(node)
        if not isinstance(node, shape.classes):
            raise place.breach(f"{term} is no node that can stand here: write the node out")
        return node

    def _node(self, term: Term, contract: type, outer: Place) -> Steps[Any]:
        form = forms.form_of(contract)
        given = _by_field(term, contract)
        position = self._position(term, outer.position)
        fields: dict[str, Any] = {
            name: self._position(given.get(name, term), position) for name in form.positions
        }
        float_size = outer.float_size
        for field in form.values + form.flags:
            place = Place(f"the {field.name} of {term}", position, float_size)
            if field.name not in given:
                value = forms.implied(field)
                if value is REQUIRED:
                    raise place.breach(f"it is missing from {forms.signature(contract)}")
            elif forms.is_floating(field):
                value = _floating(given[field.name], place)
            else:
                value = yield self.value(given[field.name], field.shape, place)
            float_size = forms.float_size_after(field, value, float_size)
            fields[field.name] = value
        return contract(**fields)

    def _position(self, term: Term, inherited: int) -> int:
        if term.number is None:
            return inherited
        if term.number not in self.names.positions:
            raise Breach(RULE, f"{term}: nothing in the input has the number {term.number}")
        return self.names.positions[term.number]

    def _leaf(self, term: Term, shape: Shape) -> Any:
        if shape.kind == "objects":
            type = finish(read_type(term, self.names))
            if not isinstance(type, shape.classes):
                raise Breach(RULE, f"{term} is not a {shape.classes[0].__name__}")
            return type
        if term.closer or term.number is not None:
            raise Breach(RULE, f"expected a plain value, not {term}")
        if shape.python is bytes:
            return read_string(term.head)
        if shape.kind == "wide" or shape.python is int:
            number = read_integer(term.head)
            if shape.kind != "wide" and not -(1 << 63) <= number < 1 << 63:
                raise Breach(RULE, f"{number} is out of range")
            return number
        text = read_string(term.head).decode("latin-1") if term.is_string() else term.head
        if shape.kind == "id":
            return self.names.symbol_called(text)
        choices = ("true", "false") if shape.python is bool else get_args(shape.python)
        if choices and text not in choices:
            raise Breach(RULE, f"{term} is not one of {' '.join(map(repr, choices))}")
        if any(character < " " or character > "\xff" for character in text):
            raise Breach(RULE, f"{text[:60]!a} holds a character that no name can")
        return text == "true" if shape.python is bool else text


def _floating(term: Term, place: Place) -> int:
    try:
        return read_float(str(term) if term.closer else term.head.strip("'\""), place.float_size)
    except Breach as breach:
        raise place.breach(breach.detail) from None


def _by_field(term: Term, contract: type) -> dict[str, Term]:
    form = forms.form_of(contract)
    known = [field.name for field in form.values + form.flags] + list(form.positions)
    in_order = (field.name for field in form.values + form.flags)
    given: dict[str, Term] = {}
    for item in term.items:
        if not item.key and not item.closer and form.is_flag(item.head):
            item = Term("true", item.head)
        name = item.key or next((each for each in in_order if each not in given), "")
        if name not in known or name in given:
            extra = f"{item.key}={item}" if item.key else item
            raise Breach(RULE, f"{term} has no place for {extra} in {forms.signature(contract)}")
        given[name] = item
    return given
