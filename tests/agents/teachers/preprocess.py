"""Each piece is written out as a small file, and the default preprocesses that."""

import re

from c89.contracts.preprocess import PreprocessRequest
from c89.core.agent import as_bytes, as_text

_CODES = (
    "macro-argument-count unterminated-macro-call invalid-paste empty-macro-argument "
    "malformed-condition division-by-zero overflow-in-condition comma-in-condition"
).split()
# It keeps a `#` at the start of the text from being a directive.
_LEAD = "@ "


def answer(lesson):
    request, shown = lesson.request, lesson.piece.input
    is_condition = lesson.piece.task == "judge"
    text = f"#if {shown['text']}\nholds\n#endif" if is_condition else _LEAD + shown["text"]
    source = "\n".join([*shown["macros"], f"#line {shown.get('line', 1)}", text])
    # The trigraphs are done with, and these splices keep what is left from being taken for one.
    source = re.sub(r"\?(?=\?)", "?\\\\\n", source)
    session = lesson.session.with_defaults()
    alone = PreprocessRequest(request.target, request.dialect, "a.c", as_bytes(source), [], [])
    expanded = session.call(alone).text
    errors = [
        {
            "code": each.code if each.code in _CODES else "malformed-condition",
            "message": as_text(each.message),
        }
        for each in session.diagnostics
        if each.code in _CODES or (is_condition and each.kind == "error")
    ]
    if is_condition:
        return {"holds": bool(expanded), "errors": errors}
    lines = expanded.removeprefix(_LEAD.strip()).split("\n")
    return {"text": as_text(" ".join(line.strip(" ") for line in lines if line)), "errors": errors}
