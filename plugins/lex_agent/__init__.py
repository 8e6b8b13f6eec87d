"""`lex` by a model. It gives each line's spellings; their places and kinds are worked out here."""

from c89.contracts.hooks import hookimpl
from c89.contracts.lex import LexAnswer, LexRequest
from c89.core.agent import AgentHost
from c89.plugins.lex_agent.lines import lex


@hookimpl
def c89_lex(request: LexRequest, host: AgentHost) -> LexAnswer:
    return lex(request, host)
