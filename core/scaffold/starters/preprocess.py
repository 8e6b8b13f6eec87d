"""A preprocessor that lets the built-in one do the work, on a request with one more macro.

A request is read-only, so it makes another. To write a whole preprocessor, replace the call of
`ask_default`, and read each header with `host.read_source`.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.preprocess import MacroOption, PreprocessAnswer, PreprocessRequest

contract_versions = {"preprocess": 1}


@hookimpl
def c89_preprocess(request: PreprocessRequest, host: Host) -> PreprocessAnswer:
    answer = host.ask_default(
        PreprocessRequest(
            request.target,
            request.dialect,
            request.path,
            request.text,
            # Macros apply in order, so the user's -D and -U still have the last word.
            [*extra_macros(request), *request.macros],
            request.include_directories,
            request.forced_includes,
            request.form,
            request.lists_macros,
            request.file_prefixes,
        )
    )
    host.count("headers", len(answer.source_map.inclusions) - 1)
    return answer


def extra_macros(request: PreprocessRequest) -> list[MacroOption]:
    """This is the part to change. `__LINE_COUNT__` is the number of lines in the main file."""
    return [MacroOption("__LINE_COUNT__", str(request.text.count("\n")))]
