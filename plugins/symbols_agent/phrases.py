"""Expressions, types and declarators as C, with marks. What the agent cannot carry is declined.

The text of strings and characters bears on no name, so the model never sees it.
"""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NoReturn

from c89.contracts import ast
from c89.core.kit.attribute_hints import HINTS
from c89.plugins.symbols_agent.marks import FUNCTION_NAMES, Mark, Site, tag_keyword

NUMBER = "\0"
"""Stands in the text for each mark's number. The marks are made in the order of the text."""

_OPERATORS = ",; =; ?; ||; &&; |; ^; &; == !=; < > <= >=; << >>; + -; * / %".split(";")
_RANKS = {operator: rank for rank, row in enumerate(_OPERATORS) for operator in row.split()}
_ASSIGNMENT, _CONDITIONAL = _RANKS["="], _RANKS["?"]
_PREFIX, _POSTFIX = len(_OPERATORS), len(_OPERATORS) + 1


class Phrases:
    def __init__(self, decline: Callable[[str], NoReturn]) -> None:
        self.marks: list[Mark] = []
        self.scope: tuple[int, ...] = ()
        self._scope_numbers = itertools.count(1)
        self._decline = decline

    def mark(self, site: Site, name: str, node: ast.Syntax) -> tuple[Mark, str]:
        mark = Mark(site, name, node, self.scope, len(self.marks) + 1)
        self.marks.append(mark)
        return mark, f"{name}{mark.sign}{NUMBER}"

    def new_scope(self) -> tuple[int, ...]:
        return (*self.scope, next(self._scope_numbers))

    @contextlib.contextmanager
    def inside(self, scope: tuple[int, ...]) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def specifiers(self, node: ast.Specifiers) -> str:
        self._require_hints(node.attributes)
        if node.is_inline and node.storage != ["static"]:
            self._lacks("'inline' without 'static'")
        named = [self._named_type(each) for each in node.named]
        return " ".join([*node.storage, *node.qualifiers, *node.keywords, *named])

    def declarator(
        self,
        site: Site | None,
        specifiers: ast.Specifiers,
        node: ast.Declarator,
        has_contents: bool = False,
        body_scope: tuple[int, ...] | None = None,
    ) -> str:
        """A member's has no `site`. A definition's parameters lie in its `body_scope`."""
        self._require_hints((*node.attributes, *node.inner_attributes))

        def suffix(step: ast.Derivation) -> str:
            return self._suffix(step, body_scope if step is node.derivations[-1] else None)

        if site is None or not node.name:
            return derived(node.name, node.derivations, suffix)
        mark, name = self.mark(site, node.name, node)
        text = derived(name, node.derivations, suffix)
        mark.is_whole_at = len(self.marks)
        mark.specifiers, mark.has_contents = specifiers, has_contents
        return text

    def _suffix(self, node: ast.Derivation, body_scope: tuple[int, ...] | None) -> str:
        if isinstance(node, ast.ArrayOf):
            return f"[{self.optional(node.length)}]"
        with self.inside(body_scope or self.new_scope()):
            if isinstance(node, ast.IdentifierList):
                words = [
                    self.mark("listed", each.name, each)[1] if body_scope else each.name
                    for each in node.names
                ]
            else:
                assert isinstance(node, ast.Prototype)
                words = [self._typed("parameter", each) for each in node.parameters]
                words += ["..."] * node.is_variadic
        return f"({', '.join(words)})"

    def _typed(self, site: Site | None, node: ast.Parameter | ast.WrittenType) -> str:
        specifiers = self.specifiers(node.specifiers)
        return f"{specifiers} {self.declarator(site, node.specifiers, node.declarator)}".strip()

    def _named_type(self, node: ast.NamedType) -> str:
        if isinstance(node, ast.TypedefName):
            return self.mark("type", node.name, node)[1]
        if isinstance(node, ast.TypeOf):
            return f"__typeof__({self.phrase(node.operand, 0)})"
        assert isinstance(node, (ast.RecordSpecifier, ast.EnumSpecifier))
        self._require_hints(node.attributes)
        body = node.members if isinstance(node, ast.RecordSpecifier) else node.enumerators
        words = [tag_keyword(node)]
        if node.tag:
            mark, tag = self.mark("tag", node.tag, node)
            mark.has_contents = body is not None
            words.append(tag)
        if body is not None:
            between = " " if isinstance(node, ast.RecordSpecifier) else ", "
            words += ["{", between.join(self._entry(each) for each in body), "}"]
        return " ".join(words)

    def _entry(self, node: ast.MemberDeclaration | ast.Enumerator) -> str:
        if isinstance(node, ast.Enumerator):
            mark, name = self.mark("enumerator", node.name, node)
            value = self.optional(node.value, " = ")
            mark.is_whole_at = len(self.marks)
            return name + value
        specifiers = self.specifiers(node.specifiers)
        members = [
            self.declarator(None, node.specifiers, each.declarator) + self.optional(each.width, ":")
            for each in node.declarators
        ]
        return f"{specifiers} {', '.join(members)}".strip() + ";"

    def optional(self, node: ast.Syntax | None, before: str = "") -> str:
        return "" if node is None else before + self.phrase(node)

    def phrase(self, node: ast.Syntax, least_rank: int = _ASSIGNMENT) -> str:
        """An expression, an initialiser or a type name, in parentheses if it binds too loosely."""
        text, rank = self._ranked(node)
        return text if rank >= least_rank else f"({text})"

    def _ranked(self, node: ast.Syntax) -> tuple[str, int]:
        show = self.phrase
        match node:
            case ast.Binary():
                rank = _RANKS[node.operator]
                return f"{show(node.left, rank)} {node.operator} {show(node.right, rank + 1)}", rank
            case ast.Assign():
                text = f"{show(node.target, _PREFIX)} {node.operator} {show(node.value)}"
                return text, _ASSIGNMENT
            case ast.Conditional():
                head = f"{show(node.condition, _CONDITIONAL + 1)} ? {show(node.then)}"
                return f"{head} : {show(node.otherwise, _CONDITIONAL)}", _CONDITIONAL
            case ast.Unary() | ast.Increment(is_postfix=False):
                return node.operator + show(node.operand, _POSTFIX), _PREFIX
            case ast.Cast():
                return f"({show(node.type_name)}){show(node.operand, _PREFIX)}", _PREFIX
        return self._tight(node), _POSTFIX

    def _tight(self, node: ast.Syntax) -> str:
        show = self.phrase
        match node:
            case ast.Name():
                return self._name("name", node)
            case ast.IntegerLiteral():
                return str(node.value)
            case ast.FloatLiteral():
                return node.digits
            case ast.CharacterLiteral():
                return "'.'"
            case ast.StringLiteral():
                return '"..."'
            case ast.Increment():
                return show(node.operand, _POSTFIX) + node.operator
            case ast.Index():
                return f"{show(node.base, _POSTFIX)}[{show(node.index, 0)}]"
            case ast.Member():
                return f"{show(node.base, _POSTFIX)}{'->' if node.is_arrow else '.'}{node.name}"
            case ast.Call():
                return self._call(self._callee(node.callee), *node.arguments)
            case ast.SizeOf():
                return self._call("sizeof", node.operand)
            case ast.AlignOf():
                return self._call("__alignof__", node.operand)
            case ast.OffsetOf():
                return self._call("offsetof", node.type_name, node.member)
            case ast.OffsetOrigin():
                return ""
            case ast.VaStart():
                return self._call("va_start", node.cursor, node.last_parameter)
            case ast.VaArg():
                return self._call("va_arg", node.cursor, node.type_name)
            case ast.VaEnd():
                return self._call("va_end", node.cursor)
            case ast.VaCopy():
                return self._call("va_copy", node.destination, node.source)
            case ast.WrittenType():
                return self._typed(None, node)
            case ast.InitializerList():
                return f"{{{', '.join(map(show, node.items))}}}"
            case ast.Designated():
                return f"{''.join(map(show, node.designators))} = {show(node.value)}"
            case ast.Designator():
                return f".{node.member}" if node.index is None else f"[{show(node.index)}]"
        is_literal = isinstance(node, ast.CompoundLiteral)
        return self._lacks("compound literals" if is_literal else "statement expressions")

    def _call(self, callee: str, *arguments: ast.Syntax) -> str:
        return f"{callee}({', '.join(map(self.phrase, arguments))})"

    def _callee(self, node: ast.Expression) -> str:
        if not isinstance(node, ast.Name):
            return self.phrase(node, _POSTFIX)
        if node.name == "alloca":
            self._lacks("'alloca'")
        if node.is_parenthesized:
            return f"({self._name('name', node)})"
        return self._name("callee", node)

    def _name(self, site: Site, node: ast.Name) -> str:
        if node.name.startswith("__builtin_"):
            self._lacks(f"'{node.name}'")
        return node.name if node.name in FUNCTION_NAMES else self.mark(site, node.name, node)[1]

    def _require_hints(self, attributes: Iterable[ast.Attribute]) -> None:
        for each in attributes:
            if each.name not in HINTS:
                self._lacks(f"the attribute '{each.name}'")

    def _lacks(self, extension: str) -> NoReturn:
        self._decline(f"the agent does not carry {extension}")


def derived(
    name: str, derivations: list[ast.Derivation], suffix: Callable[[ast.Derivation], str]
) -> str:
    """A declarator round `name`. `suffix` writes an array's brackets or a list of parameters."""
    text = name
    for step in reversed(derivations):
        if isinstance(step, ast.PointerTo):
            text = "*" + " ".join([*step.qualifiers, text]).strip()
        else:
            text = (f"({text})" if text.startswith("*") else text) + suffix(step)
    return text
