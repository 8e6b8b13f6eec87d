"""`regalloc` by a model. It gives each value a home, the exceptions to that, and every move."""

from c89.contracts.hooks import hookimpl
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.agent import AgentHost, Json, Piece
from c89.plugins.regalloc_agent.question import describe
from c89.plugins.regalloc_agent.reading import read_allocation


@hookimpl
def c89_regalloc(request: RegallocRequest, host: AgentHost) -> Allocation:
    def read(output: Json) -> Allocation:
        allocation = read_allocation(request, output)
        host.check(request, allocation)
        return allocation

    subject = f"function '{request.function.name}'"
    return host.solve([Piece("allocate", subject, describe(request), read)])[0]
