from c89.contracts.cfg import NO_LOOP


def answer(lesson):
    flow = lesson.default
    loops = [{"header": loop.header, "blocks": []} for loop in flow.loops]
    for block, loop in enumerate(flow.loop_of):
        while loop != NO_LOOP:
            loops[loop]["blocks"].append(block)
            loop = flow.loops[loop].parent
    return {"order": flow.order, "dominators": flow.dominator, "loops": loops}
