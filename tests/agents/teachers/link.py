from c89.core.agent import as_text
from c89.plugins.link_agent.stand_ins import StandIns


def answer(lesson):
    plan = lesson.ask_default(StandIns(lesson.request).request)
    return {"arguments": [as_text(word) for word in plan.arguments], "script": plan.script}
