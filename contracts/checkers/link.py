"""The checker of `link`: the plan links what was asked for, and reaches for nothing else."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.link import LinkPlan, LinkRequest

RULES: Final = {
    "arguments": "Every option is one of those known to touch no file.",
    "inputs": "The start files, inputs, runtime libraries and end files are there, in that order.",
    "search-path": "The library folders are those asked for, in order.",
    "loader": "The dynamic loader is the runtime's.",
    "script-commands": "The script names no file, and neither reads nor writes one.",
    "script-layout": "The script adds to ld's own, or gives an entry, .text, .data and .bss.",
}

LIMITS: Final = "It cannot prove that ld accepts the script, nor that the layout can be loaded."

_PLAIN_OPTIONS: Final = frozenset(
    """
    -pie -no-pie --eh-frame-hdr --as-needed --no-as-needed --gc-sections --build-id --start-group
    --end-group -s -S -x -X -O1 -E --export-dynamic --sort-common --no-undefined
    --hash-style=gnu --hash-style=sysv --hash-style=both
    """.split()
)
_OPTIONS_WITH_A_WORD: Final = ("-m", "-z", "-e")
_LOADER_OPTIONS: Final = ("-dynamic-linker", "--dynamic-linker")
_FILE_COMMANDS: Final = ("INCLUDE", "INPUT", "GROUP", "OUTPUT", "SEARCH_DIR", "STARTUP")


def check(request: LinkRequest, answer: LinkPlan) -> None:
    _check_arguments(request, answer.arguments)
    _check_script(answer.script)


def _check_arguments(request: LinkRequest, arguments: list[str]) -> None:
    inputs: list[str] = []
    folders: list[str] = []
    loaders: list[str] = []
    remaining = iter(arguments)
    for argument in remaining:
        if argument in _LOADER_OPTIONS:
            loaders.append(next(remaining, ""))
        elif argument in _OPTIONS_WITH_A_WORD:
            if not re.fullmatch(r"\w[\w=-]*", next(remaining, "")):
                raise Breach("arguments", f"{argument} must be followed by one word")
        elif argument.startswith("-L"):
            folders.append(argument[2:] or next(remaining, ""))
        elif argument.startswith("-l"):
            inputs.append("-l" + (argument[2:] or next(remaining, "")))
        elif not argument.startswith(("-", "@")):
            inputs.append(argument)
        elif argument not in _PLAIN_OPTIONS:
            raise Breach("arguments", f"'{argument}' is not allowed")

    runtime = request.runtime
    wanted = runtime.start_files.copy()
    wanted += [f"-l{item.name}" if item.kind == "library" else item.name for item in request.inputs]
    wanted += [f"-l{library}" for library in runtime.libraries] + runtime.end_files
    _require_same("inputs", inputs, wanted)
    _require_same("search-path", folders, request.directories + runtime.directories)
    _require_same("loader", loaders, [runtime.loader])


def _require_same(rule: str, given: list[str], wanted: list[str]) -> None:
    if given != wanted:
        raise Breach(rule, f"the plan has {given}, and should have {wanted}")


def _check_script(script: str) -> None:
    code = re.sub(r"/\*.*?\*/", " ", script, flags=re.DOTALL)
    words: list[str] = re.findall(r"[^\s(){};,:=]+", code)
    for word in words:
        is_path = "/" in word and word not in ("/", "/DISCARD/")
        is_object = word.endswith((".o", ".a", ".so")) and not word.startswith("*")
        if word in _FILE_COMMANDS or is_path or is_object or '"' in word:
            raise Breach("script-commands", f"'{word}' is not allowed")
    if code.count("{") != code.count("}") or code.count("(") != code.count(")"):
        raise Breach("script-layout", "its brackets do not match")
    if "INSERT" not in words:
        for needed in ("ENTRY", ".text", ".data", ".bss"):
            if needed not in words:
                raise Breach("script-layout", f"it has neither INSERT nor {needed}")
