"""The default `gate`: characters, line splices, directive names and non-C89 spellings."""

from c89.contracts.gate import GateAnswer, GateRequest
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.plugins.gate_std.inspection import inspect


@hookimpl
def c89_gate(request: GateRequest, host: Host) -> GateAnswer:
    return GateAnswer(inspect(request))
