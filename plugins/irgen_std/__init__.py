"""The default `irgen`: locals in stack objects, conditions as jumps, constants folded at once."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.irgen import IrgenAnswer, IrgenRequest
from c89.plugins.irgen_std.module import lower_unit


@hookimpl
def c89_irgen(request: IrgenRequest, host: Host) -> IrgenAnswer:
    return IrgenAnswer(lower_unit(request, host))
