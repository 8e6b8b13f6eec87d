from c89.contracts.lex import LexRequest
from c89.core.agent import as_bytes, as_text


def answer(lesson):
    request, line = lesson.request, as_bytes(lesson.piece.input)
    spellings, end = [], 0
    for token in lesson.ask_default(LexRequest(request.target, request.dialect, line)).tokens:
        # The default leaves a faulty token out.
        spellings += [line[end : token.position].strip(), token.text]
        end = token.position + len(token.text)
    return {"tokens": [as_text(each) for each in (*spellings, line[end:]) if each]}
