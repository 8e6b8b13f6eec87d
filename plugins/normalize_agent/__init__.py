"""`normalize` by a model. It gives each external declaration's AST; positions are found here."""

from c89.contracts.hooks import hookimpl
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.core.agent import AgentHost
from c89.plugins.normalize_agent.declarations import normalize


@hookimpl
def c89_normalize(request: NormalizeRequest, host: AgentHost) -> NormalizeAnswer:
    return normalize(request, host)
