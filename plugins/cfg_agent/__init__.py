"""`cfg` by a model. It gives the order, the dominators, and the blocks of each loop."""

from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.hooks import hookimpl
from c89.core.agent import AgentHost
from c89.plugins.cfg_agent.graph import analyse


@hookimpl
def c89_cfg(request: CfgRequest, host: AgentHost) -> ControlFlow:
    return analyse(request, host)
