"""The default `link`: GNU ld, with the options that gcc would give it."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.link import Linkage, LinkPlan, LinkRequest, Runtime

# The index of call frames is how backtrace() and pthread_cancel() find them, in a static link too.
_FOR_LOADING = "-z relro --eh-frame-hdr --hash-style=gnu --build-id"
_FLAGS: dict[Linkage, str] = {
    "pie": f"-pie {_FOR_LOADING}",
    "no-pie": _FOR_LOADING,
    "static": f"-static {_FOR_LOADING}",
    "static-pie": f"-static -pie --no-dynamic-linker -z text {_FOR_LOADING}",
    "shared": f"-shared {_FOR_LOADING}",
    "relocatable": "-r",
}

# INSERT keeps ld's own script, which places .text, .data and .bss and tracks what glibc needs.
_SCRIPT = """\
ENTRY(_start)
SECTIONS
{
  /* atexit() names its module by this word, which other compilers keep in a start file. */
  .data.dso_handle : ALIGN(8) { PROVIDE_HIDDEN(__dso_handle = .); QUAD(0) }
}
INSERT AFTER .data;
"""


@hookimpl
def c89_link(request: LinkRequest, host: Host) -> LinkPlan:
    runtime = request.runtime
    arguments = [
        *("-m", "elf_x86_64", *_FLAGS[request.linkage].split()),
        *(("-dynamic-linker", runtime.loader) if request.linkage in ("pie", "no-pie") else ()),
        *(f"-L{folder}" for folder in request.directories + runtime.directories),
        *runtime.start_files,
        *(item.argument() for item in request.inputs),
        *_libraries(runtime, request.linkage),
        *runtime.end_files,
    ]
    return LinkPlan(arguments, _SCRIPT if request.wants_script else "")


def _libraries(runtime: Runtime, linkage: Linkage) -> list[str]:
    words = [f"-l{library}" for library in runtime.libraries]
    if words and linkage in ("static", "static-pie"):
        words = ["--start-group", *words, "--end-group"]
    if runtime.optional_libraries:
        words += ["--as-needed", *(f"-l{library}" for library in runtime.optional_libraries)]
    return words
