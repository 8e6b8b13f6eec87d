"""`gate` by a model. It names and quotes each fault in a run of lines, which is placed here."""

from c89.contracts.gate import GateAnswer, GateRequest
from c89.contracts.hooks import hookimpl
from c89.core.agent import AgentHost
from c89.plugins.gate_agent.findings import inspect


@hookimpl
def c89_gate(request: GateRequest, host: AgentHost) -> GateAnswer:
    return GateAnswer(inspect(request, host))
