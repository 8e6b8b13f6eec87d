"""`verify` with a model, which writes cases for missed grammar rules and explains failures.

Every verdict still comes from running a case.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.agent import AgentHost
from c89.core.kit.verifying.campaign import verify
from c89.plugins.verify_agent.explaining import explain
from c89.plugins.verify_agent.writing import add_cases


@hookimpl
def c89_verify(request: VerifyRequest, host: AgentHost) -> VerifyAnswer:
    answer = verify(request, host)
    add_cases(request, answer, host)
    explain(request, answer, host)
    return answer
