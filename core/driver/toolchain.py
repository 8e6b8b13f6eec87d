"""Where the machine keeps the C library's headers, its start files and the libraries."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable

from c89.contracts.base import Target
from c89.contracts.link import Linkage, Runtime
from c89.contracts.preprocess import IncludeDirectory
from c89.core.driver.options import Options, Path
from c89.core.errors import ToolError
from c89.core.host.byte_text import to_byte_text

HOME = os.path.dirname(os.path.abspath(__file__))

_LOADER = "/lib64/ld-linux-x86-64.so.2"
_GCC_LIBRARIES = "/usr/lib/gcc"
_ENTRY_FILES: dict[Linkage, list[str]] = {
    "pie": ["Scrt1.o"],
    "no-pie": ["crt1.o"],
    "static": ["crt1.o"],
    "static-pie": ["rcrt1.o"],
    "shared": [],
}


def include_directories(target: Target, options: Options) -> list[IncludeDirectory]:
    """In gcc's order, each once. A folder that is also named as a system one stays so."""
    standard = [f"{HOME}/include", "/usr/local/include"]
    standard += [f"/usr/include/{target.triple}", "/usr/include"]
    if not options.standard_directories:
        standard = []
    # A standard folder keeps its place even under -isystem, since our headers wrap some of libc's.
    system = _distinct(
        [*options.system_directories, *_from_environment("C_INCLUDE_PATH")], standard
    )
    system = _distinct([*system, *standard, *options.last_directories])
    user = _distinct([*options.include_directories, *_from_environment("CPATH")], system)
    quoted = _distinct(options.quote_directories, system)
    return [
        *(IncludeDirectory(to_byte_text(folder), False, True) for folder in quoted),
        *(IncludeDirectory(to_byte_text(folder), False) for folder in user),
        *(IncludeDirectory(to_byte_text(folder), True) for folder in system),
    ]


def library_directories(target: Target) -> list[str]:
    """The folders searched after those of -L."""
    triple = target.triple
    standard = [f"/usr/lib/{triple}", f"/lib/{triple}", "/usr/lib64", "/lib64", "/usr/lib", "/lib"]
    folders = [*_from_environment("LIBRARY_PATH"), *_libgcc_directories()[-1:], *standard]
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def find_file(name: str, folders: Iterable[str]) -> str | None:
    return next(filter(os.path.exists, (os.path.join(folder, name) for folder in folders)), None)


def find_runtime(target: Target, options: Options) -> Runtime:
    folders = library_directories(target)
    runtime = Runtime(_LOADER, [], [], [], [to_byte_text(folder) for folder in folders])
    if options.linkage == "relocatable":
        return runtime
    if options.start_files:
        names = [*_ENTRY_FILES[options.linkage], "crti.o"]
        runtime.start_files = [_required(name, folders, "libc6-dev") for name in names]
        runtime.end_files = [_required("crtn.o", folders, "libc6-dev")]
    if not options.default_libraries:
        return runtime
    threads = ["pthread"] if options.threads else []
    if options.linkage in ("static", "static-pie"):
        _required("libc.a", folders, "libc6-dev")
        _required("libgcc_eh.a", folders, "gcc's libgcc-N-dev, which a static C library needs")
        runtime.libraries = ["gcc", "gcc_eh", *threads, "c"]
    else:
        _required("libc.so", folders, "libc6-dev")
        # Our own code needs no libgcc, but objects from gcc may.
        runtime.libraries = [*(["gcc"] if find_file("libgcc.a", folders) else []), *threads, "c"]
        runtime.optional_libraries = ("gcc_s",) if find_file("libgcc_s.so", folders) else ()
    return runtime


def _required(name: str, folders: list[str], package: str) -> str:
    path = find_file(name, folders)
    if path is None:
        raise ToolError(f"cannot find {name}: install {package}")
    return to_byte_text(path)


def _from_environment(variable: str) -> list[str]:
    """A list of folders, in which an empty one is the working directory."""
    value = os.environ.get(variable)
    return [folder or "." for folder in value.split(":")] if value else []


def _distinct(folders: Iterable[Path], taken: Iterable[str] = ()) -> list[str]:
    """Those that exist, each under its first name, but for those that are `taken`."""
    seen = {None, *map(_identity, taken)}
    kept = []
    for folder in folders:
        identity = _identity(folder)
        if identity not in seen:
            seen.add(identity)
            kept.append(os.fspath(folder))
    return kept


def _identity(folder: Path) -> tuple[int, int] | None:
    """None unless it is a folder."""
    try:
        status = os.stat(folder)
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISDIR(status.st_mode) else None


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
