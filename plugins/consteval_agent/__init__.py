"""`consteval` by a model. It gives the form and the value, a floating one as text."""

from c89.contracts.consteval import ConstevalAnswer, ConstevalRequest
from c89.contracts.hooks import hookimpl
from c89.core.agent import AgentHost
from c89.plugins.consteval_agent.question import Question


@hookimpl
def c89_consteval(request: ConstevalRequest, host: AgentHost) -> ConstevalAnswer:
    return host.solve([Question(request, host).piece()])[0]
