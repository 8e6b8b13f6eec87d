from c89.core.agent import as_text
from c89.plugins.consteval_agent.question import Question


def answer(lesson):
    request, default = lesson.request, lesson.default
    question = Question(request, None)
    question.piece()
    value = default.value and question.written(default.value, request.expression.type)
    return {
        "form": default.form,
        "value": value or "",
        "overflowed": default.overflowed,
        "obstacle": as_text(default.obstacle),
    }
