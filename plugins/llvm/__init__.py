"""A backend that hands the IR to LLVM, as a second opinion on `isel`, `regalloc` and `emit`.

It shares no code with them, so that a fault is unlikely to be in both.
"""

from c89.contracts.backend import BackendRequest
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.emit import EmitAnswer
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.plugins.llvm.debug_info import join_paths
from c89.plugins.llvm.module import may_optimise, refusals, write_module


@hookimpl
def c89_backend(request: BackendRequest, host: Host) -> EmitAnswer:
    try:
        from c89.plugins.llvm.llvmlite_calls import compile_to_assembly
    except (ImportError, OSError) as error:
        message = (
            f"the 'llvm' back end needs llvmlite ({error}); install it with "
            "\"pip install '.[llvm]'\" in c89's checkout, or \"pip install 'llvmlite==0.50.*'\""
        )
        host.report(Diagnostic("error", "llvmlite-missing", message))
        return EmitAnswer("")
    refused = refusals(request.module)
    for refusal in refused:
        host.report(refusal)
    if refused:
        return EmitAnswer("")
    text = write_module(request.module, request.target, request.level)
    level = request.level if may_optimise(request.module) else 0
    return EmitAnswer(join_paths(compile_to_assembly(text, request.target.triple, level)))
