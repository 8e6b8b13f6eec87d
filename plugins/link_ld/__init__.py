"""The default `link`: a position-independent executable, dynamically linked by GNU ld."""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.link import LinkPlan, LinkRequest

_FLAGS = "-m elf_x86_64 -pie -z relro --eh-frame-hdr --hash-style=gnu".split()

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
        *_FLAGS,
        *("-dynamic-linker", runtime.loader),
        *(f"-L{folder}" for folder in request.directories + runtime.directories),
        *runtime.start_files,
        *(f"-l{item.name}" if item.kind == "library" else item.name for item in request.inputs),
        *(f"-l{library}" for library in runtime.libraries),
        *runtime.end_files,
    ]
    return LinkPlan(arguments, _SCRIPT)
