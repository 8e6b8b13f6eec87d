"""Runs lex, parse and normalize on text that needs no preprocessing, with their checkers on."""

from c89.contracts.lex import LexRequest
from c89.contracts.normalize import NormalizeRequest
from c89.contracts.parse import Branch, ParseRequest
from tests.support import DEFAULT, TARGET, new_host


class Reading:
    """One text on its way to an AST. Each step gives a request and its answer."""

    def __init__(self, text):
        self.text = text
        self.host = new_host()

    def lex(self):
        return self._ask(LexRequest(TARGET, DEFAULT, self.text))

    def parse(self):
        return self._ask(ParseRequest(TARGET, DEFAULT, self.lex()[1].tokens))

    def normalize(self):
        request, answer = self.parse()
        assert answer.tree is not None, self.findings()
        pragmas = tuple(token for token in request.tokens if token.kind == "pragma")
        return self._ask(NormalizeRequest(TARGET, DEFAULT, answer.tree, pragmas))

    def findings(self):
        return [(found.kind, found.message) for found in self.host.diagnostics]

    def _ask(self, request):
        return request, self.host.call(request)


def branches(node, rule=None):
    """The branches of a tree, or those of one rule, parents first."""
    if isinstance(node, Branch):
        if rule in (None, node.rule):
            yield node
        for child in node.children:
            yield from branches(child, rule)
