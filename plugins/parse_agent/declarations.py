"""The piece for one external declaration."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from c89.contracts.breach import Breach
from c89.contracts.grammar import ROOT
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer, ParseRequest
from c89.core.agent import (
    DIALECT_KEYWORDS,
    AgentHost,
    Json,
    Piece,
    excerpt,
    is_extension_keyword,
    position_of,
    read_trees,
    with_excerpts,
    write_tokens,
)
from c89.plugins.parse_agent.typedefs import require_declared


def piece_for(
    request: ParseRequest, host: AgentHost, tokens: Sequence[Token], typedefs: list[str]
) -> Piece[list[Branch | Token] | None]:
    """Its value is None if the model finds the program at fault.

    `inline` is a keyword just where it makes the task "extended", but for `-std=c89` with other
    extensions beside it. Only then must the input say that it is a name.
    """
    shown: Json = {"source": write_tokens(tokens), "typedefs": typedefs}
    is_extended = any(map(is_extension_keyword, tokens))
    names = {token.text for token in tokens if token.kind == "identifier"}
    if is_extended and (not_keywords := sorted(names & DIALECT_KEYWORDS)):
        shown["not_keywords"] = not_keywords
    return Piece(
        "extended" if is_extended else "standard",
        f"the declaration `{excerpt(tokens)}`",
        shown,
        partial(_read, request, host, tokens, typedefs),
    )


def _read(
    request: ParseRequest,
    host: AgentHost,
    tokens: Sequence[Token],
    typedefs: list[str],
    output: Json,
) -> list[Branch | Token] | None:
    for error in output["errors"]:
        position = position_of(error["at"], tokens)
        host.report(host.diagnostic(error["code"], error["message"], position))
    if output["errors"]:
        return None
    tree = Branch(ROOT, read_trees(output["tree"], tokens))
    try:
        host.check(ParseRequest(request.target, request.dialect, [*tokens]), ParseAnswer(tree))
    except Breach as breach:
        raise with_excerpts(breach, tokens) from None
    require_declared(tree, typedefs)
    return tree.children
