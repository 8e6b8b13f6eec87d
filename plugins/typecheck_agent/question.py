"""The one piece of a request, and the reading of its answer."""

from __future__ import annotations

import re

from c89.contracts import typed
from c89.contracts.breach import Breach
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.core.agent import AgentHost, Json, Notation, Piece
from c89.plugins.typecheck_agent.bounds import require_plausible_size
from c89.plugins.typecheck_agent.layouts import describe_tags
from c89.plugins.typecheck_agent.positions import place
from c89.plugins.typecheck_agent.source import OPAQUE, Source


class Question:
    def __init__(self, request: TypecheckRequest, host: AgentHost) -> None:
        self._request = request
        self._host = host
        self.notation = Notation(request.dialect, request.symbols)
        self.source = Source(request.subject, self.notation)

    def piece(self) -> Piece[TypecheckAnswer]:
        request, source = self._request, self.source
        task = "initializer" if request.context == "initializer" else "expression"
        shown: dict[str, Json] = {"source": source.text}
        if task == "expression":
            shown["context"] = request.context
        if request.expected is not None:
            shown["expected"] = self.notation.write(request.expected)
        extras = {
            "names": source.names,
            "tags": describe_tags(request, source.members, self.notation),
            "char_is_unsigned": not request.dialect.char_is_signed,
        }
        shown |= {key: value for key, value in extras.items() if value}
        return Piece(task, f"the {task} `{_shortened(source.text)}`", shown, self._read)

    def _read(self, output: Json) -> TypecheckAnswer:
        findings = [
            self._host.diagnostic(
                each["code"], each["message"], self.source.position_of(each["at"])
            )
            for each in output["errors"]
        ]
        for finding in findings:
            self._host.report(finding)
        if any(finding.kind == "error" for finding in findings):
            return TypecheckAnswer(None)
        answer = self._answer(output["tree"])
        try:
            self._host.check(self._request, answer)
        except Breach as breach:
            raise Breach(breach.rule, self._in_local_words(breach.detail)) from None
        return answer

    def _answer(self, text: str) -> TypecheckAnswer:
        if self._request.context == "initializer":
            initializer = self.notation.read(text, typed.Initializer, refer=_copied)
            require_plausible_size(self._request, initializer)
            answer = TypecheckAnswer(None, initializer)
            trees = [part.value for part in initializer.values]
        else:
            trees = [self.notation.read(text, typed.Expression, refer=_copied)]
            answer = TypecheckAnswer(trees[0])
        self._require_given(trees)
        place(trees, self.source.nodes)
        return answer

    def _require_given(self, trees: list[typed.Expression]) -> None:
        """The checker only counts these, since it cannot see the blocks that they stand for."""
        unused = {id(node) for node in self.notation.shorthands.values()}
        for node in _outside_opaque(trees):
            if isinstance(node, OPAQUE):
                if id(node) not in unused:
                    kind = type(node).__name__
                    raise Breach("follows-source", f"a {kind} is written once, by its name with @")
                unused.remove(id(node))

    def _in_local_words(self, detail: str) -> str:
        def where(found: re.Match[str]) -> str:
            text = self.source.text_at(int(found[1]))
            return f" for `{_shortened(text)}`" if text else ""

        return re.sub(r" at position (-?[0-9]+)", where, self.notation.with_symbol_names(detail))


def _outside_opaque(trees: list[typed.Expression]) -> list[typed.Expression]:
    nodes = list(trees)
    for node in nodes:
        if not isinstance(node, OPAQUE):
            nodes += typed.operands_of(node)
    return nodes


def _copied(node: typed.Expression) -> typed.Expression:
    """Each use of a name has a position of its own."""
    if isinstance(node, typed.Variable):
        return typed.Variable(node.type, node.position, node.symbol)
    if isinstance(node, typed.IntegerConstant):
        return typed.IntegerConstant(node.type, node.position, node.value)
    return node


def _shortened(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:57]}..."
