"""`irgen` by a model. It writes each function's IR; static data is only copied into bytes here."""

from c89.contracts.hooks import hookimpl
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.core.agent import AgentHost
from c89.plugins.irgen_agent.module import lower


@hookimpl
def c89_irgen(request: IrgenRequest, host: AgentHost) -> IrgenAnswer:
    return IrgenAnswer(lower(request, host))
