"""One piece for each external declaration."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.grammar import ROOT
from c89.contracts.lex import Token
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest, Span
from c89.contracts.parse import Branch
from c89.core.agent import (
    AgentHost,
    Json,
    Notation,
    Piece,
    branches,
    excerpt,
    is_extension_keyword,
    leaves,
    position_of,
    with_excerpts,
)
from c89.plugins.normalize_agent.placing import place
from c89.plugins.normalize_agent.showing import packs_for, shown

_Items = list[ast.Declaration | ast.FunctionDefinition]
_PACK = re.compile(r"#\s*pragma\s+pack\b")


def normalize(request: NormalizeRequest, host: AgentHost) -> NormalizeAnswer:
    tree = request.tree
    packs = [pragma for pragma in request.pragmas if _PACK.match(pragma.text)]
    for pragma in packs:
        host.report(host.diagnostic("pragma-pack", "", pragma.position))
    if not tree.children:
        host.report(host.diagnostic("empty-unit", "", 0))
        return NormalizeAnswer(ast.TranslationUnit(0, []))
    pieces = [
        _piece(request, host, child, packs_for(child, packs))
        for child in tree.children
        if isinstance(child, Branch)
    ]
    items = [item for items in host.solve(pieces) for item in items]
    start = leaves(tree.children[0])[0].position
    return NormalizeAnswer(ast.TranslationUnit(start, items), tuple(_excused(tree)))


def _piece(
    request: NormalizeRequest, host: AgentHost, external: Branch, packs: list[Token]
) -> Piece[_Items]:
    tokens = leaves(external)
    alone = NormalizeRequest(request.target, request.dialect, Branch(ROOT, [external]), (*packs,))
    return Piece(
        "extended" if packs or any(map(is_extension_keyword, tokens)) else "standard",
        f"the declaration `{excerpt(tokens)}`",
        shown(external, packs),
        partial(_read, alone, host, tokens),
    )


def _read(alone: NormalizeRequest, host: AgentHost, tokens: list[Token], output: Json) -> _Items:
    findings = [
        host.diagnostic(each["code"], each["message"], position_of(each["at"], tokens))
        for each in output["errors"]
    ]
    for finding in findings:
        host.report(finding)
    if any(finding.kind == "error" for finding in findings):
        return []
    unit = ast.TranslationUnit(tokens[0].position, [])
    if output["ast"].strip():
        kinds = (ast.Declaration, ast.FunctionDefinition)
        unit.items.append(Notation(alone.dialect, None).read_any(output["ast"], kinds))
        place(unit.items[0], alone.tree, unit.position)
    try:
        host.check(alone, NormalizeAnswer(unit))
    except Breach as breach:
        raise with_excerpts(_in_terms_of_nodes(breach), tokens) from None
    return unit.items


def _in_terms_of_nodes(breach: Breach) -> Breach:
    """The model gave no position: a wrong one means that a node has taken another's turn."""
    if breach.rule != "positions":
        return breach
    wanted = breach.detail.rpartition(", not ")[0].replace(" is at ", " at ")
    return Breach("nesting", f"the {wanted} is not nested as the tree has it")


def _excused(tree: Branch) -> Iterator[Span]:
    last = -1
    for branch in branches(tree):
        keyword = branch.children[0]
        is_extension = isinstance(keyword, Token) and keyword.text == "__extension__"
        if is_extension and (tokens := leaves(branch))[0].position > last:
            last = tokens[-1].position
            yield Span(tokens[0].position, last)
