from c89.contracts.lex import LexRequest
from c89.core.agent import as_bytes, as_text


def answer(lesson):
    request = lesson.request
    line = LexRequest(request.target, request.dialect, as_bytes(lesson.piece.input))
    return {"tokens": [as_text(token.text) for token in lesson.ask_default(line).tokens]}
