"""Cases whose text a verifier made up, and that nobody has read.

Only the program runs in the sandbox. The compilers do not, so the text must not be able to make
them read a file. It is searched as a whole, strings and comments too, so that nothing depends on
splitting it into tokens just as each compiler does.
"""

from __future__ import annotations

import re

from c89.contracts.trials import Case
from c89.core.host.byte_text import to_byte_text
from c89.core.verify.sandbox import find_sandbox
from c89.core.verify.workspace import Workspace

NO_SANDBOX = "bubblewrap is missing or does not work here, and a written case runs only inside it"

_MOST_BYTES = 8000
_HEADERS = (
    "assert ctype errno float limits locale math setjmp signal stdarg stddef stdio stdlib string "
    "time"
).split()
_INCLUDE = re.compile(rf"^[ \t]*#[ \t]*include[ \t]*<(?:{'|'.join(_HEADERS)})\.h>[ \t]*$", re.M)
# Others, such as `section`, take a string that goes into the assembly as it is.
_ATTRIBUTES = ("unused", "packed", "aligned", "noreturn", "fallthrough")
_ATTRIBUTE = re.compile(rf"\b__attribute__ ?\(\((?:{'|'.join(_ATTRIBUTES)})(?:\([0-9]+\))?\)\)")
_KEYWORDS = (
    "_Bool __alignof__ __extension__ __inline__ __restrict__ __typeof__ __builtin_offsetof "
    "__builtin_va_start __builtin_va_arg __builtin_va_end __builtin_va_copy"
).split()
_FORBIDDEN = {
    r"[^\t\n -~]|[$@`]|\\[uU]": "a character that is not in C's basic set",
    r"\?\?": "a trigraph",
    r"\\[ \t]*$": "a backslash at the end of a line",
    r"#|%:": "a directive other than the #include of a standard header, alone on its line",
    r"\basm\b": "asm",
    r"\b__attribute__\b": f"an attribute other than one of: {', '.join(_ATTRIBUTES)}",
    r"\b(?:gnu|clang)\b": "a compiler's name, with which [[...]] gives any attribute",
    # Among these are _Pragma, __asm__, and the C library's macros that paste tokens.
    rf"\b(?!(?:{'|'.join(_KEYWORDS)})\b)_": "a name that starts with an underscore",
}


def objection_to(case: Case) -> str:
    """Why the case must not be built, or ""."""
    if case.flags:
        return "a written case takes no flags"
    if len(case.source) > _MOST_BYTES:
        return f"a written case has at most {_MOST_BYTES} bytes"
    rest = _ATTRIBUTE.sub(" ", _INCLUDE.sub("", case.source))
    for pattern, what in _FORBIDDEN.items():
        found = re.search(pattern, rest, re.MULTILINE)
        if found is not None:
            line = rest.count("\n", 0, found.start()) + 1
            return f"line {line}: a written case may not hold {what}, even in a string or a comment"
    return NO_SANDBOX if find_sandbox() is None else ""


def on_disk(case: Case, space: Workspace) -> Case:
    """The same case, as a file in the trial's scratch folder."""
    path = space.path("case.c")
    with open(path, "w", encoding="ascii") as file:
        file.write(case.source)
    return Case(to_byte_text(path), case.source, [], None, None, case.refused_at, [], [])
