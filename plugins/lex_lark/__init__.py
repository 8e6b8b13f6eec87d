"""The default `lex`: the terminals of `tokens.lark`, each a regular expression."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.lex import LexAnswer, LexRequest, keywords_of
from c89.plugins.lex_lark.scanner import scan


@hookimpl
def c89_lex(request: LexRequest, host: Host) -> LexAnswer:
    return LexAnswer(scan(request.text, keywords_of(request.dialect), host))
