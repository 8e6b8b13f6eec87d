"""The checker of `link`: the plan links what was asked for, and reaches for nothing else."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.link_script import SYMBOL, Script
from c89.contracts.link import LinkPlan, LinkRequest

RULES: Final = {
    "arguments": "Every option is the user's, or one of those known to touch no file. `-m` names "
    "`elf_x86_64`, `-e` a symbol, and `-z` a known keyword.",
    "user-options": "The user's options for ld and the inputs stand together, unchanged.",
    "linkage": "The options ask for the kind of output that is wanted.",
    "inputs": "The start files, inputs, runtime libraries and end files are there, in that order.",
    "search-path": "The library folders are those asked for, in order.",
    "loader": "A dynamic executable names the runtime's loader, and nothing else names one.",
    "script-wanted": "There is no script unless one is wanted.",
    "script-commands": "The script has only `ENTRY`, `SECTIONS`, `INSERT`, assignments and "
    "`PROVIDE`. A section holds only assignments, data, and `*(sections)` with `KEEP` and `SORT`. "
    "So it names no file.",
    "script-layout": "The script adds to ld's own, or gives an entry, .text, .data and .bss.",
}

LIMITS: Final = (
    "It cannot prove that ld accepts the script, nor that the layout can be loaded. It refuses "
    "some harmless scripts: those with `MEMORY`, `PHDRS` or quotes, a symbol in capitals, an "
    "output section without a leading dot, or no spaces round `=` and `:`."
)

_PLAIN_OPTIONS: Final = frozenset(
    """
    -no-pie --eh-frame-hdr --as-needed --no-as-needed --gc-sections --build-id --start-group
    --end-group --push-state --pop-state -s -S -x -X -O1 -E --export-dynamic --sort-common
    --no-undefined
    --hash-style=gnu --hash-style=sysv --hash-style=both
    """.split()
)
_LINKAGE_OPTIONS: Final[dict[str, list[str]]] = {
    "pie": ["-pie"],
    "no-pie": [],
    "static": ["-static"],
    "static-pie": ["--no-dynamic-linker", "-pie", "-static"],
    "shared": ["-shared"],
    "relocatable": ["-r"],
}
_USERS_PART: Final = "(the user's inputs)"
_WORD_AFTER: Final = {
    "-m": re.compile("elf_x86_64"),
    "-e": SYMBOL,
    "-z": re.compile(
        "(no)?(relro|text|separate-code|combreloc)|now|lazy|defs|noexecstack"
        "|(max|common)-page-size=(0x[0-9a-f]{1,6}|[0-9]{1,7})"
    ),
}
_LOADER_OPTIONS: Final = ("-dynamic-linker", "--dynamic-linker")


def check(request: LinkRequest, answer: LinkPlan) -> None:
    users = [_USERS_PART] if _has_options(request) else [item.argument() for item in request.inputs]
    _check_arguments(request, own_arguments(request, answer.arguments), users)
    if request.wants_script:
        _check_script(answer.script)
    elif answer.script:
        raise Breach("script-wanted", "the layout is settled, but the plan has a script")


def _has_options(request: LinkRequest) -> bool:
    return any(item.kind == "option" for item in request.inputs)


def own_arguments(request: LinkRequest, arguments: list[str]) -> list[str]:
    """Only ld knows what the user's options mean, so they and the files become one word."""
    if not _has_options(request):
        return arguments
    run = [item.argument() for item in request.inputs]
    for start in reversed(range(len(arguments))):
        if arguments[start] == run[0] and arguments[start : start + len(run)] == run:
            return [*arguments[:start], _USERS_PART, *arguments[start + len(run) :]]
    raise Breach("user-options", f"the plan has {arguments}, and should have {run} within that")


def _check_arguments(request: LinkRequest, arguments: list[str], users: list[str]) -> None:
    linkage: set[str] = set()
    inputs: list[str] = []
    folders: list[str] = []
    loaders: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument in _LOADER_OPTIONS:
            loaders.append(next(remaining, ""))
        elif argument in _WORD_AFTER:
            word = next(remaining, "")
            if not _WORD_AFTER[argument].fullmatch(word):
                raise Breach("arguments", f"'{word}' is not allowed after {argument}")
        elif argument == "-no-pie" and request.linkage not in ("no-pie", "static"):
            raise Breach("linkage", f"-no-pie does not go with the linkage {request.linkage}")
        elif argument.startswith("-L"):
            folders.append(argument[2:] or next(remaining, ""))
        elif argument.startswith("-l"):
            inputs.append("-l" + (argument[2:] or next(remaining, "")))
        elif not argument.startswith(("-", "@")):
            inputs.append(argument)
        elif any(argument in options for options in _LINKAGE_OPTIONS.values()):
            linkage.add(argument)
        elif argument not in _PLAIN_OPTIONS:
            raise Breach("arguments", f"'{argument}' is not allowed")

    runtime = request.runtime
    libraries = [f"-l{name}" for name in [*runtime.libraries, *runtime.optional_libraries]]
    _require_same("inputs", inputs, runtime.start_files + users + libraries + runtime.end_files)
    _require_same("linkage", sorted(linkage), _LINKAGE_OPTIONS[request.linkage])
    _require_same("search-path", folders, request.directories + runtime.directories)
    _require_same(
        "loader", loaders, [runtime.loader] if request.linkage in ("pie", "no-pie") else []
    )


def _require_same(rule: str, given: list[str], wanted: list[str]) -> None:
    if given != wanted:
        raise Breach(rule, f"the plan has {given}, and should have {wanted}")


def _check_script(text: str) -> None:
    script = Script(text)
    if script.is_inserted:
        return
    if not script.entry:
        raise Breach("script-layout", "it has neither INSERT nor ENTRY")
    for needed in (".text", ".data", ".bss"):
        if needed not in script.sections:
            raise Breach("script-layout", f"it has neither INSERT nor {needed}")
