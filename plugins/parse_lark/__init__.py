"""The default `parse`: the LALR(1) table of `c89.lark`, run by a small driver."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.parse import ParseAnswer, ParseRequest
from c89.plugins.parse_lark.unit import parse


@hookimpl
def c89_parse(request: ParseRequest, host: Host) -> ParseAnswer:
    return parse(request.tokens, host)
