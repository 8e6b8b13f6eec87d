"""The default `isel` and `emit`, for x86-64 and the System V ABI.

The two share nothing but the vocabulary in `c89.contracts.x86`, so either can be swapped alone.
"""

from c89.contracts.emit import EmitAnswer, EmitRequest
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.isel import IselAnswer, IselRequest
from c89.plugins.x86_asm.emit.part import write_part
from c89.plugins.x86_asm.isel.function import select_function
from c89.plugins.x86_asm.isel.stack import free_registers


@hookimpl
def c89_isel(request: IselRequest, host: Host) -> IselAnswer:
    function = select_function(request, host)
    return IselAnswer(function, free_registers(function))


@hookimpl
def c89_emit(request: EmitRequest, host: Host) -> EmitAnswer:
    return EmitAnswer(write_part(request, host))
