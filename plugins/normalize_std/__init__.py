"""The default `normalize`: drops punctuation, decodes literals and reports extensions."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.normalize import NormalizeAnswer, NormalizeRequest
from c89.plugins.normalize_std.statements import normalize


@hookimpl
def c89_normalize(request: NormalizeRequest, host: Host) -> NormalizeAnswer:
    return normalize(request, host)
