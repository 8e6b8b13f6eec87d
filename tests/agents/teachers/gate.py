import re

from c89.contracts.gate import GateRequest
from c89.core.agent import as_bytes, as_text


def answer(lesson):
    request, shown = lesson.request, lesson.piece.input
    if lesson.piece.task == "encoding":
        text = bytes.fromhex(shown).decode("latin-1")
        findings = _findings(lesson, request.dialect, text)
        return {"is_wide": any(each.code == "wide-encoding" for each in findings)}
    lines = ["", *map(as_bytes, shown["lines"].values())]
    text = "\n".join(lines) + "\n" * shown.get("final_newline", True)
    return {
        "findings": [
            {
                "line": each.line - 1,
                "at": as_text(_quote(lines[each.line - 1], each.column - 1)),
                "code": each.code,
            }
            for each in _findings(lesson, request.dialect, text)
        ]
    }


def _findings(lesson, dialect, text):
    return lesson.ask_default(GateRequest(lesson.request.target, dialect, "a.c", text)).findings


def _quote(line, start):
    """A word or a sign, and as much more as tells it from any earlier one."""
    end = start + len(re.match(r"[\w$\x80-\xff]+|//|\?\?.|.", line[start:])[0])
    while line.index(line[start:end]) < start and end < len(line):
        end += 1
    return line[start:end]
