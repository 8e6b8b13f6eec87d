from collections import Counter, defaultdict

from c89.contracts.machine import NONE
from c89.contracts.text.machine import location_name
from c89.plugins.regalloc_agent.reading import dictated_operands


def answer(lesson):
    request, allocation = lesson.request, lesson.default

    def name(location):
        if location is None:
            return "remake"
        home = allocation.slots[~location].home if location < 0 else NONE
        return location_name(location, request.registers) if home == NONE else f"frame{home}"

    def moves(point, edit):
        each = [f"v{m.value} {name(m.source)} -> {name(m.destination)}" for m in edit.moves]
        return f"{point} {', '.join(each)}"

    chosen = defaultdict(list)
    for number, block in enumerate(request.function.blocks):
        for index, instruction in enumerate(block.instructions):
            row, dictated = allocation.locations[number][index], dictated_operands(instruction)
            for position, operand in enumerate(instruction.operands):
                if position not in dictated:
                    place = name(row[position]) if row else "none"
                    chosen[f"b{number}.{index}", operand.value].append(place)
    counts = defaultdict(Counter)
    for (_, value), places in chosen.items():
        counts[value].update(places)
    homes = {value: counts[value].most_common(1)[0][0] for value in sorted(counts)}
    return {
        "homes": [f"v{value}@{place}" for value, place in homes.items()],
        "exceptions": [
            " ".join([point, *(f"v{value}@{place}" for place in places)])
            for (point, value), places in chosen.items()
            if set(places) != {homes[value]}
        ],
        "moves": [moves(f"b{e.block}.{e.index}", e) for e in allocation.edits if e.moves]
        + [moves(f"b{e.source}->b{e.target}", e) for e in allocation.edge_edits if e.moves],
    }
