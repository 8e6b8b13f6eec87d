"""`emit` by a model. It writes each function's assembly, and that of the unit's data."""

from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.hooks import hookimpl
from c89.core.agent import AgentHost
from c89.plugins.emit_agent.parts import emit


@hookimpl
def c89_emit(request: EmitRequest, host: AgentHost) -> EmitAnswer:
    return emit(request, host)
