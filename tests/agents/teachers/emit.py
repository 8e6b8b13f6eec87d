import re

from c89.core.agent import as_text
from c89.plugins.emit_agent.parts import split

_STRING_OR_LABEL = re.compile(r'"(?:[^"\\]|\\.)*"|\.L[\w.$]*')
_SECTION = re.compile(r"\.(section|text|data|bss)\b")


def answer(lesson):
    part = list(split(lesson.request))[lesson.number]
    if part.task == "data":
        return {"assembly": _lines(part, lesson.ask_default(part.request).assembly)}
    errors = [{"code": each.code, "message": each.message} for each in lesson.diagnostics]
    return {"assembly": _lines(part, lesson.default.assembly), "errors": errors}


def _lines(part, assembly):
    labels = {f".L{symbol}": alias for symbol, alias in part.names.aliases.items()}

    def rename(found):
        word = found[0]
        return word if word[0] == '"' else labels.setdefault(word, f".L{len(labels)}")

    lines, is_debug = [], False
    for line in map(str.strip, assembly.splitlines()):
        if _SECTION.match(line):
            is_debug = ".debug_" in line
        if not is_debug and not line.startswith(".file"):
            lines.append(as_text(_STRING_OR_LABEL.sub(rename, line)))
    return lines
