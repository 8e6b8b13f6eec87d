"""`typecheck` by a model. It is shown one expression or initialiser as C, and gives the typed tree.

Positions are worked out here, and what `symbols` has typed already is copied through.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.core.agent import AgentHost
from c89.plugins.typecheck_agent.question import Question


@hookimpl
def c89_typecheck(request: TypecheckRequest, host: AgentHost) -> TypecheckAnswer:
    return host.solve([Question(request, host).piece()])[0]
