"""Parses a translation unit: at full speed, and only if that fails, again with recovery."""

from __future__ import annotations

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import ParseAnswer
from c89.plugins.parse_lark.driver import END_OF_INPUT, Parser
from c89.plugins.parse_lark.limits import is_within_limits


def parse(tokens: list[Token], host: Host) -> ParseAnswer:
    kept = [token for token in tokens if token.kind != "pragma"]
    if len(kept) < len(tokens):
        _refuse_storage_order(tokens, host)
    kept.append(END_OF_INPUT)
    parser = Parser()
    reached = parser.feed(kept, 0, len(kept))
    if parser.tree is not None:
        return ParseAnswer(parser.tree if is_within_limits(parser.tree, kept, host) else None)

    from c89.plugins.parse_lark.recovery import recover

    salvage = recover(kept, parser, reached, host)
    is_usable = salvage is not None and is_within_limits(salvage, kept, host)
    return ParseAnswer(None, salvage if is_usable else None)


def _refuse_storage_order(tokens: list[Token], host: Host) -> None:
    """Unknown pragmas are ignored (6.8.6), but to ignore one that changes layout is wrong code."""
    for token in tokens:
        if token.kind == "pragma" and token.text[1:].split()[1:2] == ["scalar_storage_order"]:
            message = "'#pragma scalar_storage_order' is not supported"
            host.report(Diagnostic("error", "unsupported-feature", message, token.position))
