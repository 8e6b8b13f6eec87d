"""Shrinks the requests that hold text, tokens or a syntax tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from c89.contracts.gate import GateRequest
from c89.contracts.lex import LexRequest, Token
from c89.contracts.normalize import NormalizeRequest
from c89.contracts.parse import Branch, ParseRequest
from c89.contracts.preprocess import PreprocessRequest
from c89.contracts.snapshot import snapshot
from c89.core.conformance.generated.defaults import default_answer
from c89.core.conformance.shrinking.search import Reduction, without
from c89.core.errors import CompileError
from c89.core.kit.scanning import find_comment

_FlatRequest = GateRequest | LexRequest
SourceRequest = PreprocessRequest | ParseRequest | NormalizeRequest


def flat_reductions(start: _FlatRequest) -> list[Reduction[_FlatRequest]]:
    """By lines, words and characters. Text for a lexer gains no comment, splice or fault."""
    must_lex = isinstance(start, LexRequest) and _lexes(start)

    def by(pattern: str) -> Reduction[_FlatRequest]:
        pieces: Callable[[str], list[str]] = re.compile(pattern, re.DOTALL).findall

        def apply(request: _FlatRequest, gone: Sequence[int]) -> _FlatRequest | None:
            request = snapshot(request)
            text = request.text = "".join(without(pieces(request.text), gone))
            if not isinstance(request, LexRequest):
                return request
            is_expanded = find_comment(text, 0) < 0 and "\\\n" not in text
            return request if is_expanded and (not must_lex or _lexes(request)) else None

        return Reduction(lambda request: range(len(pieces(request.text))), apply)

    words = r"""L?"(?:\\.|[^\\"\n])*"|L?'(?:\\.|[^\\'\n])*'|/\*.*?\*/|\w+|\\.|."""
    return [by(r"[^\n]*\n|[^\n]+"), by(words), by(".")]


def _lexes(request: LexRequest) -> bool:
    try:
        default_answer(request)
    except CompileError:
        return False
    return True


def source_of(request: SourceRequest) -> str:
    """C text from which `with_source` makes a request like this one."""
    if isinstance(request, PreprocessRequest):
        return request.text
    if isinstance(request, ParseRequest):
        tokens = request.tokens
    else:
        tokens = sorted([*_leaves(request.tree), *request.pragmas], key=lambda each: each.position)
    return "".join(f"\n{t.text}\n" if t.kind == "pragma" else f"{t.text} " for t in tokens)


def with_source(request: SourceRequest, text: str) -> SourceRequest | None:
    """None if the roles before this one refuse the text."""
    if isinstance(request, PreprocessRequest):
        request = snapshot(request)
        request.text = text
        return request
    target, dialect = request.target, request.dialect
    try:
        tokens = default_answer(LexRequest(target, dialect, text)).tokens
        if isinstance(request, ParseRequest):
            return ParseRequest(target, dialect, tokens)
        tree = default_answer(ParseRequest(target, dialect, tokens)).tree
    except CompileError:
        return None
    pragmas = tuple(token for token in tokens if token.kind == "pragma")
    return None if tree is None else NormalizeRequest(target, dialect, tree, pragmas)


def _leaves(tree: Branch) -> list[Token]:
    tokens: list[Token] = []
    pending = [tree]
    while pending:
        for child in pending.pop().children:
            if isinstance(child, Token):
                tokens.append(child)
            else:
                pending.append(child)
    return tokens
