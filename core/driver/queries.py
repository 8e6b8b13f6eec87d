"""Answers the questions that build systems put to a compiler."""

from __future__ import annotations

from c89.contracts.base import Target
from c89.core.driver import toolchain
from c89.core.driver.options import Options
from c89.core.host.byte_text import to_native
from c89.core.version import VERSION, version_line

_TARGET = Target()
_FIXED_ANSWERS = {
    "number": VERSION,
    "machine": _TARGET.triple,
    "multi-lib": ".;",
    "multi-directory": ".",
    "multi-os-directory": "../lib",
    "sysroot": "",
}


def answer(query: str, value: str, options: Options) -> str:
    if query == "version":
        return version_line()
    if query == "fingerprint":
        from c89.core.driver.fingerprint import fingerprint

        return fingerprint(options)
    if query == "program":
        return options.linker if value == "ld" else value
    libraries = toolchain.library_directories(_TARGET)
    if query in ("file", "libgcc"):
        name = value if query == "file" else "libgcc.a"
        return toolchain.find_file(name, [toolchain.HOME, *libraries]) or name
    if query == "search-dirs":
        return f"install: {toolchain.HOME}/\nprograms: =\nlibraries: ={':'.join(libraries)}"
    return _FIXED_ANSWERS[query]


def introduction() -> list[str]:
    """What -v says first."""
    build = version_line().removeprefix("c89 ")
    return [f"Target: {_TARGET.triple}", "Thread model: posix", f"c89 version {build}"]


def search_paths(options: Options) -> list[str]:
    """In gcc's words, which tools look for."""
    folders = toolchain.include_directories(_TARGET, options)
    return [
        '#include "..." search starts here:',
        *(f" {to_native(folder.path)}" for folder in folders if folder.is_for_quotes),
        "#include <...> search starts here:",
        *(f" {to_native(folder.path)}" for folder in folders if not folder.is_for_quotes),
        "End of search list.",
        f"LIBRARY_PATH={':'.join(toolchain.library_directories(_TARGET))}",
    ]
