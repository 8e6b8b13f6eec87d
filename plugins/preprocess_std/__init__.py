"""The default `preprocess`: translation phases 1 to 4 of C90, with gcc's choices."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.plugins.preprocess_std.reader import preprocess


@hookimpl
def c89_preprocess(request: PreprocessRequest, host: Host) -> PreprocessAnswer:
    return preprocess(request, host)
