"""What c89 needs of the machine: the C library's headers and start files, `as` and `ld`."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Sequence

from c89.contracts.base import Target
from c89.contracts.link import Runtime
from c89.contracts.preprocess import IncludeDirectory
from c89.core.driver.options import Path
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_byte_text

_OWN_HEADERS = os.path.join(os.path.dirname(os.path.abspath(__file__)), "include")
_LOADER = "/lib64/ld-linux-x86-64.so.2"
_GCC_LIBRARIES = "/usr/lib/gcc"


def include_directories(target: Target, given: Sequence[Path]) -> list[IncludeDirectory]:
    """The user's folders and then the system's. A folder named in both stays a system one."""
    system = _existing(
        _OWN_HEADERS, "/usr/local/include", f"/usr/include/{target.triple}", "/usr/include"
    )
    seen = {os.path.realpath(folder) for folder in system}
    directories = []
    for folder in [os.fspath(path) for path in given]:
        if os.path.realpath(folder) not in seen:
            seen.add(os.path.realpath(folder))
            directories.append(IncludeDirectory(to_byte_text(folder), False))
    return directories + [IncludeDirectory(to_byte_text(folder), True) for folder in system]


def find_runtime(target: Target) -> Runtime:
    triple = target.triple
    directories = _existing(
        f"/usr/lib/{triple}", f"/lib/{triple}", "/usr/lib64", "/lib64", "/usr/lib", "/lib"
    )
    home = next((folder for folder in directories if os.path.exists(f"{folder}/Scrt1.o")), None)
    if home is None:
        raise ToolError("the C library's start file Scrt1.o is missing: install libc6-dev")
    # Our own code needs no libgcc, but objects from gcc may.
    libgcc = _libgcc_directories()[-1:]
    return Runtime(
        _LOADER,
        [f"{home}/Scrt1.o", f"{home}/crti.o"],
        [f"{home}/crtn.o"],
        ["gcc", "c"] if libgcc else ["c"],
        libgcc + directories,
    )


def run_tool(name: str, arguments: Sequence[str], standard_input: bytes = b"") -> str:
    """Run one of binutils' programs, and return its warnings."""
    try:
        process = subprocess.run(
            [name, *arguments],
            input=standard_input,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            check=False,
        )
    except FileNotFoundError:
        raise ToolError(f"'{name}' is not on PATH: install binutils") from None
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot run '{name}': {error}") from None
    said = os.fsdecode(process.stdout).rstrip()
    if process.returncode != 0:
        raise ToolError(f"{name} failed:\n{said}")
    return said


def _existing(*folders: str) -> list[str]:
    return [folder for folder in folders if os.path.isdir(folder)]


def _libgcc_directories() -> list[str]:
    """Oldest first."""
    found = [
        (len(version), f"{_GCC_LIBRARIES}/{machine}/{version}")
        for machine in _entries(_GCC_LIBRARIES)
        if machine.startswith("x86_64") and "linux" in machine
        for version in _entries(f"{_GCC_LIBRARIES}/{machine}")
    ]
    return [folder for _, folder in sorted(found) if os.path.exists(f"{folder}/libgcc.a")]


def _entries(folder: str) -> list[str]:
    return os.listdir(folder) if os.path.isdir(folder) else []
