"""The default `typecheck`: the types, conversions and constraints of 6.1.3, 6.2, 6.3 and 6.5.7."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.typecheck import TypecheckAnswer, TypecheckRequest
from c89.plugins.typecheck_std.contexts import answer


@hookimpl
def c89_typecheck(request: TypecheckRequest, host: Host) -> TypecheckAnswer:
    return answer(request, host)
