"""One external declaration as C, with marks: a line for each declaration and simple statement."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from c89.contracts import ast
from c89.plugins.symbols_agent.marks import Mark, Site
from c89.plugins.symbols_agent.phrases import Phrases

External = ast.Declaration | ast.FunctionDefinition

_DEEPEST_INDENT = 12


def list_external(node: External, decline: Callable[[str], NoReturn]) -> tuple[str, list[Mark]]:
    phrases = Phrases(decline)
    lister = _Lister(phrases)
    text = lister.statement(node) if isinstance(node, ast.Declaration) else lister.function(node)
    return text, phrases.marks


class _Lister:
    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self._within: tuple[Mark, ...] = ()
        self._body_scope: tuple[int, ...] = ()
        self._depth = 0

    def function(self, node: ast.FunctionDefinition) -> str:
        phrases = self._phrases
        scope = self._body_scope = phrases.new_scope()
        words = [
            phrases.specifiers(node.specifiers),
            phrases.declarator("declarator", node.specifiers, node.declarator, True, scope),
        ]
        with phrases.inside(scope):
            words += [self._declaration(each, "parameter") for each in node.declarations]
            return " ".join([*words, self._block(node.body)]).strip()

    def _declaration(self, node: ast.Declaration, site: Site) -> str:
        phrases = self._phrases
        specifiers = phrases.specifiers(node.specifiers)
        declarators = [
            phrases.declarator(site, node.specifiers, each.declarator, each.initializer is not None)
            + phrases.optional(each.initializer, " = ")
            for each in node.declarators
        ]
        return f"{specifiers} {', '.join(declarators)}".strip() + ";"

    def _block(self, node: ast.Compound) -> str:
        indent = "\n" + "  " * min(self._depth, _DEEPEST_INDENT)
        self._depth += 1
        lines = [f"{indent}  {self.statement(item)}" for item in node.items]
        self._depth -= 1
        return f"{{{''.join(lines)}{indent}}}"

    def statement(self, node: ast.Statement) -> str:
        phrases = self._phrases
        match node:
            case ast.Declaration():
                return self._declaration(node, "declarator")
            case ast.Compound():
                with phrases.inside(phrases.new_scope()):
                    return self._block(node)
            case ast.ExpressionStatement():
                return f"{phrases.optional(node.expression)};"
            case ast.If():
                text = f"if ({phrases.phrase(node.condition)}) {self.statement(node.then)}"
                rest = node.otherwise
                return text if rest is None else f"{text} else {self.statement(rest)}"
            case ast.While():
                mark, keyword = phrases.mark("loop", "while", node)
                return f"{keyword} ({phrases.phrase(node.condition)}) {self._body(mark, node.body)}"
            case ast.DoWhile():
                mark, keyword = phrases.mark("loop", "do", node)
                body = self._body(mark, node.body)
                return f"{keyword} {body} while ({phrases.phrase(node.condition)});"
            case ast.For():
                return self._for(node)
            case ast.Switch():
                mark, keyword = phrases.mark("switch", "switch", node)
                return f"{keyword} ({phrases.phrase(node.value)}) {self._body(mark, node.body)}"
            case ast.Case():
                keyword = self._jump("case", "default" if node.value is None else "case", node)
                return f"{keyword}{phrases.optional(node.value, ' ')}: {self.statement(node.body)}"
            case ast.Labeled():
                with phrases.inside(self._body_scope):
                    label = phrases.mark("label", node.label, node)[1]
                return f"{label}: {self.statement(node.body)}"
            case ast.Goto():
                return f"goto {phrases.mark('goto', node.label, node)[1]};"
            case ast.Return():
                return f"return{phrases.optional(node.value, ' ')};"
        site: Site = "break" if isinstance(node, ast.Break) else "continue"
        return f"{self._jump(site, site, node)};"

    def _for(self, node: ast.For) -> str:
        phrases = self._phrases
        mark, keyword = phrases.mark("loop", "for", node)
        has_scope = isinstance(node.start, ast.Declaration)
        with phrases.inside(phrases.new_scope() if has_scope else phrases.scope):
            head = self.statement(node.start) + phrases.optional(node.condition, " ")
            head += f";{phrases.optional(node.step, ' ')}"
            return f"{keyword} ({head}) {self._body(mark, node.body)}"

    def _body(self, owner: Mark, node: ast.Statement) -> str:
        outer, self._within = self._within, (*self._within, owner)
        text = self.statement(node)
        self._within = outer
        return text

    def _jump(self, site: Site, keyword: str, node: ast.Statement) -> str:
        mark, text = self._phrases.mark(site, keyword, node)
        mark.within = self._within
        return text
