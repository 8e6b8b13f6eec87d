"""A backend that has c89's own `isel`, `regalloc` and `emit` do the work, and signs the result.

A backend gets the whole module, after the passes. To write a whole one, replace the call of
`ask_default` with your own assembly for `request.module`. Until it can do everything, call
`host.decline` for a module that it cannot, and c89's own back end takes that one.
"""

from c89.contracts.backend import BackendRequest
from c89.contracts.emit import EmitAnswer
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host

contract_versions = {"backend": 1}


@hookimpl
def c89_backend(request: BackendRequest, host: Host) -> EmitAnswer:
    assembly = host.ask_default(request).assembly
    host.count("functions", len(request.module.functions))
    return EmitAnswer(assembly + signature(request))


def signature(request: BackendRequest) -> str:
    """This is the part to change. `readelf -p .comment` shows it in a program."""
    return f'\t.ident "made by a c89 backend plugin at -O{request.level}"\n'
