"""The flags that belong to a program, and so go to both compilers: dialect, macros and files."""

from __future__ import annotations

import os

from c89.contracts.trials import Case
from c89.core.driver import flags
from c89.core.driver.flags import CommandLine
from c89.core.driver.validation import is_library
from c89.core.host.byte_text import to_native

PROGRAM_SETTINGS = frozenset(
    """
    standard pedantic_errors warnings shared_code macros include_directories library_directories
    signed_overflow_wraps strict_aliasing char_is_signed common_symbols hides_symbols debug
    """.split()
)
"""The fields of Options that a case may set. The rest say how c89 is run."""

_STANDARD_FLAGS = {"c89": "-std=c89", "default": "-std=gnu89"}


def program_flags(line: CommandLine, folder: str = "") -> list[str]:
    """The line's flags of this kind, one word each, with paths taken to start in `folder`."""
    options = line.options()
    words = [_STANDARD_FLAGS[options.standard]] if "standard" in line.settings else []
    words += ["-pedantic-errors"] if options.pedantic_errors else []
    words += ["-fwrapv"] if options.signed_overflow_wraps else []
    words += [] if options.strict_aliasing else ["-fno-strict-aliasing"]
    words += [] if options.char_is_signed else ["-funsigned-char"]
    words += ["-fcommon"] if options.common_symbols else []
    words += ["-fvisibility=hidden"] if options.hides_symbols else []
    words += ["-g"] if options.debug else []
    words += ["-fPIC"] if options.shared_code else []
    words += [f"-I{os.path.join(folder, path)}" for path in options.include_directories]
    words += [f"-L{os.path.join(folder, path)}" for path in options.library_directories]
    words += [
        f"-U{name}" if body is None else f"-D{name}={body}" for name, body in options.macros.items()
    ]
    return words


def operands(line: CommandLine, folder: str) -> list[str]:
    return [word if is_library(word) else os.path.join(folder, word) for word in line.inputs]


def command_line(case: Case) -> CommandLine:
    """What builds the case. Its own file is the first input, and libm the last."""
    return flags.parse([*map(to_native, (case.path, *case.flags)), "-lm"])
