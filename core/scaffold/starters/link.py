"""A link planner: it says what `ld` is to be given, and the driver runs it.

The driver has found the C library's files already. Their order matters, since `ld` takes from a
library only what the files before it need.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.link import Linkage, LinkPlan, LinkRequest, Runtime

contract_versions = {"link": 1}

# Set with: --plugin-opt NAME.bind_now=no
options = {"bind_now": "yes"}

LINKAGE_FLAGS: dict[Linkage, list[str]] = {
    "pie": ["-pie"],
    "no-pie": [],
    "static": ["-static"],
    "static-pie": ["-static", "-pie", "--no-dynamic-linker"],
    "shared": ["-shared"],
    "relocatable": ["-r"],
}

# INSERT adds to ld's own script. `atexit` needs the symbol, and no start file has it.
SCRIPT = """\
SECTIONS { .data.dso_handle : ALIGN(8) { PROVIDE_HIDDEN(__dso_handle = .); QUAD(0) } }
INSERT AFTER .data;
"""


@hookimpl
def c89_link(request: LinkRequest, host: Host) -> LinkPlan:
    runtime = request.runtime
    arguments = ["-m", "elf_x86_64", *LINKAGE_FLAGS[request.linkage]]
    if request.linkage != "relocatable":
        arguments += loading_flags(host)
    if request.linkage in ("pie", "no-pie"):
        arguments += ["-dynamic-linker", runtime.loader]
    arguments += [f"-L{folder}" for folder in request.directories + runtime.directories]
    arguments += runtime.start_files
    arguments += [item.argument() for item in request.inputs]
    arguments += libraries(runtime)
    arguments += runtime.end_files
    return LinkPlan(arguments, SCRIPT if request.wants_script else "")


def loading_flags(host: Host) -> list[str]:
    """How the output is loaded. Add your own choices here."""
    flags = ["--eh-frame-hdr", "-z", "relro"]
    bind_now = host.option("bind_now")
    if bind_now not in ("yes", "no"):
        raise ValueError(f"bind_now is yes or no, not '{bind_now}'")
    if bind_now == "yes":
        # With every function bound at the start, the table of their addresses can be read-only.
        flags += ["-z", "now"]
    return flags


def libraries(runtime: Runtime) -> list[str]:
    """In a group, static libraries may need each other."""
    needed = [f"-l{name}" for name in runtime.libraries]
    optional = [f"-l{name}" for name in runtime.optional_libraries]
    return ["--start-group", *needed, "--end-group", "--as-needed", *optional]
