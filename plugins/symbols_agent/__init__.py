"""`symbols` by a model. It says what each name declares or means, and the unit is built to that.

| module | job |
|---|---|
| `marks`, `listing`, `phrases` | an external declaration as C, with a mark on each name |
| `excerpts` | the pieces: a listing, after the earlier declarations of its names |
| `plans` | reads the model's answer to one |
| `building` | follows the plans, and asks the services for types, expressions and constants |
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.symbols import SymbolsAnswer, SymbolsRequest
from c89.core.agent import AgentHost
from c89.plugins.symbols_agent.building.externals import build_unit
from c89.plugins.symbols_agent.excerpts import excerpts_of
from c89.plugins.symbols_agent.plans import piece_for


@hookimpl
def c89_symbols(request: SymbolsRequest, host: AgentHost) -> SymbolsAnswer:
    excerpts = excerpts_of(request.unit, host.decline)
    plans = host.solve([piece_for(excerpt, host) for excerpt in excerpts])
    return SymbolsAnswer(build_unit(request, host, plans))
