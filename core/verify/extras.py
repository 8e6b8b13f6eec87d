"""What a trial tells on request, beside behaviour: cppcheck's findings, and a disassembly."""

from __future__ import annotations

import re

from c89.contracts.base import ByteText
from c89.contracts.trials import Case
from c89.core.driver.operands import is_source
from c89.core.verify.case_flags import command_line, program_flags
from c89.core.verify.workspace import Workspace

_CPPCHECK = (
    "cppcheck",
    "--quiet",
    "--enable=warning,portability",
    "--platform=unix64",
    "--template={file}:{line}: {severity}: {message} [{id}]",
)
_OBJDUMP = ("objdump", "--disassemble", "--no-show-raw-insn")

_INSTRUCTION = re.compile(r"^ *[0-9a-f]+:\t([^#\n]+)", re.MULTILINE)
_TARGET = re.compile(r"\b[0-9a-f]+ <.*>")
_DISPLACEMENT = re.compile(r"-?0x[0-9a-f]+\(%rip\)")
_PADDING = re.compile(r"((data16|cs) )*nop|xchg %ax,%ax")


def findings(case: Case, space: Workspace) -> tuple[ByteText, ...]:
    line = command_line(case)
    words = [word for word in program_flags(line) if word.startswith(("-I", "-D", "-U"))]
    finished = space.run_tool([*_CPPCHECK, *words, *filter(is_source, line.inputs)])
    lines = [text.decode("latin-1") for text in finished.errors.splitlines()]
    return tuple(lines if finished.has_succeeded else [*lines, "cppcheck did not finish"])


def disassembly(space: Workspace) -> tuple[ByteText, ...]:
    """The instructions of the trial's objects, without addresses, labels or padding."""
    if not space.objects:
        return ()
    listing = space.run_tool([*_OBJDUMP, *space.objects]).output.decode("latin-1")
    instructions = (
        " ".join(_DISPLACEMENT.sub("(%rip)", _TARGET.sub("", text)).split())
        for text in _INSTRUCTION.findall(listing)
    )
    return tuple(text for text in instructions if not _PADDING.match(text))
