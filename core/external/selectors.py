"""Reads and writes `exec:PROGRAM ARGUMENTS`. Words are split as a shell would, and not expanded."""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Sequence

from c89.core.errors import UsageError
from c89.core.host.discovery import CONFINED_PREFIX, PROGRAM_PREFIX, PluginInfo

# A quote that is never closed takes in the rest, and is refused with it.
_ITEM = re.compile(
    rf"""\s*(?:\w+=)?{PROGRAM_PREFIX}(?:'[^']*'?|"(?:\\.|[^"])*"?|\\.|[^,])*|[^,]+""", re.DOTALL
)
_LAUNCHER = re.compile(r"(env|(ba|da|z)?sh|g?awk|java|lua|node|perl|php|pypy|python|ruby)[\d.]*")


def split_list(text: str) -> list[str]:
    """The parts between commas. In a program's command, a comma may be quoted."""
    return _ITEM.findall(text)


def command_of(selector: str) -> list[str]:
    try:
        words = shlex.split(selector.removeprefix(PROGRAM_PREFIX))
    except ValueError as error:
        raise UsageError(f"{selector!r}: {str(error).lower()}") from None
    if not words or not words[0] or "\0" in selector:
        raise UsageError(f"{selector!r} must name a program, as in {PROGRAM_PREFIX}./mine")
    return words


def selector_of(command: Sequence[str]) -> str:
    return PROGRAM_PREFIX + " ".join(map(_quoted, command))


def find_program(role: str, selector: str) -> PluginInfo:
    program, *arguments = command_of(selector)
    if shutil.which(program) is None:
        raise UsageError(_why_not_found(program))
    command = [os.path.abspath(program) if "/" in program else program, *arguments]
    name = os.path.splitext(os.path.basename(main_file(command)))[0]
    return PluginInfo(name, (role,), selector_of(command))


def find_confined(role: str, selector: str) -> PluginInfo:
    given = selector.removeprefix(CONFINED_PREFIX)
    path = os.path.abspath(given).removesuffix("/__init__.py")
    if not os.path.isfile(path if path.endswith(".py") else os.path.join(path, "__init__.py")):
        raise UsageError(f"'{given}' is neither a .py file nor a folder with an __init__.py")
    return PluginInfo(os.path.basename(path).removesuffix(".py"), (role,), CONFINED_PREFIX + path)


def main_file(command: Sequence[str]) -> str:
    """The program, or in `python3 -u mine.py` the script."""
    files = [shutil.which(command[0]) or command[0], *filter(os.path.isfile, command[1:])]
    own = (file for file in files if not _LAUNCHER.fullmatch(os.path.basename(file)))
    return next(own, files[0])


def _quoted(word: str) -> str:
    quoted = shlex.quote(word)
    return f"'{word}'" if quoted == word and "," in word else quoted


def _why_not_found(program: str) -> str:
    if "/" not in program:
        hint = f"; for the one here, write {PROGRAM_PREFIX}./{program}" * os.path.isfile(program)
        return f"there is no program '{program}' on PATH{hint}"
    if os.path.isfile(program):
        return f"the plugin '{program}' is not executable: use chmod +x, or name its interpreter"
    return f"there is no program '{program}'"
