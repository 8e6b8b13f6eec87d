"""`parse` by a model. It gives each external declaration's tree; the tokens are attached here."""

from c89.contracts.hooks import hookimpl
from c89.contracts.parse import ParseAnswer, ParseRequest
from c89.core.agent import AgentHost
from c89.plugins.parse_agent.waves import parse


@hookimpl
def c89_parse(request: ParseRequest, host: AgentHost) -> ParseAnswer:
    return parse(request, host)
