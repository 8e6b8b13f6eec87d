"""The pass `clean_cfg`: needless blocks and branches are removed."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.passes import FunctionPassAnswer, FunctionPassRequest
from c89.plugins.pass_clean_cfg.cleaning import clean


@hookimpl
def c89_function_pass(request: FunctionPassRequest, host: Host) -> FunctionPassAnswer:
    changed_edges = clean(request.function, request.flow)
    return FunctionPassAnswer(request.function, [] if changed_edges else ["cfg"])
