"""The `c89` command as a whole process, which may tune the interpreter as a library must not."""

import atexit
import gc
import os
import sys

# More containers than start-up makes, none of which is garbage.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000


def main() -> int:
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    statuses: list[int] = []
    # Registered first so that it runs last, after any that a plugin or a library registers.
    atexit.register(_leave, statuses)

    from c89.core.driver.main import main as run_command

    statuses.append(run_command())
    return statuses[0]


def _leave(statuses: list[int]) -> None:
    """Skip taking the interpreter apart, unless another's plugin may have files to be closed."""
    from c89.core.host.registry import Registry

    if not statuses or Registry.has_loaded_outsider:
        return
    try:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
    except (OSError, ValueError):
        return
    os._exit(statuses[0])
