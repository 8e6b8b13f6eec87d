"""The flags that belong to a program, and so go to both compilers: dialect, macros and files."""

from __future__ import annotations

import os

from c89.contracts.trials import Case
from c89.core.driver import flags
from c89.core.driver.flags import CommandLine
from c89.core.driver.operands import is_flag
from c89.core.host.byte_text import to_native

# For each setting, the flag that gives it each value.
_SWITCHES: dict[str, dict[object, str]] = {
    "standard": {"c89": "-std=c89", "default": "-std=gnu89"},
    "pedantic_errors": {True: "-pedantic-errors"},
    "signed_overflow_wraps": {True: "-fwrapv", False: "-fno-wrapv"},
    "strict_aliasing": {True: "-fstrict-aliasing", False: "-fno-strict-aliasing"},
    "char_is_signed": {True: "-fsigned-char", False: "-funsigned-char"},
    "common_symbols": {True: "-fcommon", False: "-fno-common"},
    "hides_symbols": {True: "-fvisibility=hidden", False: "-fvisibility=default"},
    "debug": {True: "-g", False: "-g0"},
    "frame_pointers": {True: "-fno-omit-frame-pointer", False: "-fomit-frame-pointer"},
    "shared_code": {True: "-fPIC", False: "-fPIE"},
    "threads": {True: "-pthread"},
    "linkage": {name: f"-{name}" for name in ("pie", "no-pie", "static", "static-pie")},
}
PATH_FLAGS = {
    "forced_includes": "-include",
    "quote_directories": "-iquote",
    "include_directories": "-I",
    "system_directories": "-isystem",
    "last_directories": "-idirafter",
    "library_directories": "-L",
}
_OTHER_SETTINGS = ("macros", "warning_flags", "warnings", "pic_level")


def is_program_setting(name: str, value: object) -> bool:
    """Whether a case may set this field of Options so."""
    if name in _SWITCHES:
        return value in _SWITCHES[name]
    return name in PATH_FLAGS or name in _OTHER_SETTINGS


def program_flags(line: CommandLine, folder: str = "") -> list[str]:
    """The line's flags of this kind, one word each, with paths taken to start in `folder`."""
    settings, options = line.settings, line.options()
    words = [_SWITCHES[name][settings[name]] for name in _SWITCHES if name in settings]
    words += options.warning_flags
    for name, flag in PATH_FLAGS.items():
        words += [flag + os.path.join(folder, path) for path in settings.get(name, ())]
    words += [
        f"-U{name}" if body is None else f"-D{name}={body}" for name, body in options.macros.items()
    ]
    return words


def operands(line: CommandLine, folder: str) -> list[str]:
    return [word if is_flag(word) else os.path.join(folder, word) for word in line.inputs]


def command_line(case: Case) -> CommandLine:
    """What builds the case. Its own file is the first input, and libm the last."""
    return flags.parse([*map(to_native, (case.path, *case.flags)), "-lm"])
