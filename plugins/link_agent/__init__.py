"""`link` by a model. It gives ld's arguments and the script, and never sees a path."""

from c89.contracts.hooks import hookimpl
from c89.contracts.link import LinkPlan, LinkRequest
from c89.core.agent import AgentHost
from c89.plugins.link_agent.planning import plan


@hookimpl
def c89_link(request: LinkRequest, host: AgentHost) -> LinkPlan:
    return plan(request, host)
