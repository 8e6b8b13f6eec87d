"""The default `cfg`: dominators and natural loops."""

from c89.contracts.cfg import CfgRequest, ControlFlow
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.plugins.cfg_std.analysis import analyse


@hookimpl
def c89_cfg(request: CfgRequest, host: Host) -> ControlFlow:
    return analyse(request.targets)
