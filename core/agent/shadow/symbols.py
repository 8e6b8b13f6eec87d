"""Compares two typed units by what they define.

Both are written out in one form, in which nothing is left of how symbols, records, labels and
scopes were numbered, of blocks that only group, or of what no definition reaches.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from c89.contracts import typed, unit
from c89.contracts.consteval import FloatValue, IntegerValue, SymbolAddress
from c89.contracts.symbol_table import SymbolId
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.contracts.text.typed import render_bytes, render_expression, render_initializer
from c89.contracts.type_rules import alignment_of, size_of, spell
from c89.contracts.types import Type
from c89.core.agent.shadow import Comparison, Difference

_Line = tuple[str, int]
"""A text to compare, and its position."""

_SHOWN = 160
_STRING_OR_SYMBOL = re.compile(r'"[^"]*"|#(\d+)')


def compare(request: SymbolsRequest, agents: SymbolsAnswer, defaults: SymbolsAnswer) -> Comparison:
    ours, theirs = _Writer(agents.unit).definitions(), _Writer(defaults.unit).definitions()
    differences = []
    for name in theirs | ours:
        pairs = itertools.zip_longest(ours.get(name, []), theirs.get(name, []))
        for our, their in pairs:
            our_text, their_text = (line[0] if line else "nothing" for line in (our, their))
            if our_text != their_text:
                our_text, their_text = _where_they_part(our_text, their_text)
                text = f"in {name}, the agent has {our_text} and the default {their_text}"
                differences.append(Difference(text, (their or our)[1]))
                break
    return Comparison(differences)


def _where_they_part(*texts: str) -> list[str]:
    common = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(*texts)))
    start = max(0, common - _SHOWN // 2) if max(map(len, texts)) > _SHOWN else 0
    return [f"`{'...' * bool(start)}{text[start : start + _SHOWN]}`" for text in texts]


class _Writer:
    def __init__(self, whole: unit.Unit) -> None:
        self._unit = whole
        self._labels: dict[int, int] = {}
        self._names: dict[SymbolId, str] = {}
        counts: Counter[str] = Counter()
        objects = [each for each in whole.symbols.items() if each[1].kind in ("object", "function")]
        for symbol, entry in sorted(objects, key=lambda each: each[1].position):
            counts[entry.name] += entry.linkage == "none"
            rank = f"#{counts[entry.name]}" if entry.linkage == "none" else ""
            self._names[symbol] = entry.name + rank

    def definitions(self) -> dict[str, list[_Line]]:
        found = {}
        for function in self._unit.functions:
            found[f"function '{self._names[function.symbol]}'"] = list(self._function(function))
        for each in self._unit.objects:
            position = self._unit.symbols[each.symbol].position
            found[f"object '{self._names[each.symbol]}'"] = [
                (text, position) for text in self._object(each)
            ]
        return found

    def _declared(self, symbol: SymbolId, type: Type, alignment: int = 0) -> str:
        entry, records = self._unit.symbols[symbol], self._unit.records
        words = [word for word in (entry.linkage, entry.storage) if word != "none"]
        text = " ".join([*words, spell(type, self._names[symbol])])
        size = size_of(type, records)
        aligned = alignment or alignment_of(type, records)
        return f"{text} ({'' if size is None else f'size {size}, '}alignment {aligned})"

    def _object(self, definition: unit.StaticObject) -> Iterator[str]:
        yield self._declared(definition.symbol, definition.type, definition.alignment)
        yield _flags(definition, "is_tentative", "is_hidden", "is_kept", "flexible_size")
        for part in definition.values:
            value = part.value
            if isinstance(value, IntegerValue):
                text = str(value.value)
            elif isinstance(value, FloatValue):
                text = f"the bits {value.bits:#x}"
            elif isinstance(value, SymbolAddress):
                text = f"&{self._names[value.symbol]}{value.offset:+}"
            elif isinstance(value, unit.Text):
                text = render_bytes(value.data)
            else:
                text = f"&{render_bytes(value.data)}{value.offset:+}"
            bits = "" if part.bits is None else f".{part.bits.offset}:{part.bits.width}"
            yield f"{spell(part.type)} at {part.offset}{bits} = {text}"

    def _function(self, function: unit.Function) -> Iterator[_Line]:
        at, self._labels = function.position, {}
        yield self._declared(function.symbol, function.type, function.alignment), at
        yield _flags(function, "is_inline_definition", "is_hidden", "is_kept"), at
        for each in function.parameters:
            yield f"{self._declared(each.symbol, each.type)}, passed as {spell(each.passed_as)}", at
        yield from self._statement(function.body)
        for inner in function.inner_blocks:
            yield from self._statement(inner.body)
            yield f"value {self._value(inner.value)}", inner.body.position

    def _statement(self, body: unit.Statement) -> Iterator[_Line]:
        at = body.position
        pending: list[unit.Statement | str] = [body]
        while pending:
            node = pending.pop()
            if isinstance(node, str):
                yield node, at
            else:
                at = node.position
                pending += reversed(self._parts(node))

    def _parts(self, node: unit.Statement) -> list[unit.Statement | str]:
        match node:
            case unit.Block():
                own = [self._declared(it.symbol, it.type, it.alignment) for it in node.locals]
                return [*own, *node.statements, *(["end of block"] if own else [])]
            case unit.If():
                rest = [] if node.otherwise is None else [node.otherwise]
                return [f"if {self._value(node.condition)}", node.then, "else", *rest, "end of if"]
            case unit.Loop():
                keyword = "while" if node.tests_first else "do while"
                text = f"{keyword} {self._value(node.condition)} step {self._value(node.step)}"
                return [text, node.body, "end of loop"]
            case unit.Switch():
                cases = sorted((each.value, each.label) for each in node.cases)
                texts = [f"case {value}: {self._label(label)}" for value, label in cases]
                texts += [] if node.default is None else [f"default: {self._label(node.default)}"]
                return [f"switch {self._value(node.value)}", *texts, node.body, "end of switch"]
            case unit.Labeled():
                return [f"{self._label(node.label)}:", node.body]
            case unit.Goto():
                return [f"goto {self._label(node.label)}"]
            case unit.Return():
                return [f"return {self._value(node.value)}"]
            case unit.Evaluate():
                return [self._value(node.expression)]
            case unit.Initialize():
                text = render_initializer(node.initializer, {})
                return [f"{self._names[node.symbol]} = {self._renamed(text)}"]
        return ["break" if isinstance(node, unit.Break) else "continue"]

    def _label(self, label: int) -> str:
        return f"L{self._labels.setdefault(label, len(self._labels))}"

    def _value(self, node: typed.Expression | None) -> str:
        return "nothing" if node is None else self._renamed(render_expression(node, {}))

    def _renamed(self, text: str) -> str:
        return _STRING_OR_SYMBOL.sub(lambda m: self._names[int(m[1])] if m[1] else m[0], text)


def _flags(definition: unit.Function | unit.StaticObject, *names: str) -> str:
    return ", ".join(f"{name} {getattr(definition, name)}" for name in names)
