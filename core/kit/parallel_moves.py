"""Turns moves that act all at once into moves that act one after another, in linear time.

A move can go once no waiting move reads its destination. When none can, only disjoint cycles are
left, and each is opened by putting one source aside.
"""

from __future__ import annotations


def sequence_moves(moves: list[tuple[int, int]], temporary: int) -> list[tuple[int, int, int]]:
    """Order (source, destination) pairs, whose destinations differ.

    Each step is (index, source, destination), where `index` is that of the move whose value it
    carries. `temporary` is a location that no move names. Moves in place are left out.
    """
    writer: dict[int, int] = {}
    readers: dict[int, int] = {}
    for index, (source, destination) in enumerate(moves):
        if source != destination:
            writer[destination] = index
            readers[source] = readers.get(source, 0) + 1
    steps: list[tuple[int, int, int]] = []
    for _, destination in moves:
        while destination in writer and readers.get(destination, 0) == 0:
            index = writer.pop(destination)
            source = moves[index][0]
            steps.append((index, source, destination))
            readers[source] -= 1
            destination = source
    for _, last in moves:
        if last not in writer:
            continue
        first = writer.pop(last)
        destination = moves[first][0]
        steps.append((first, destination, temporary))
        while destination != last:
            index = writer.pop(destination)
            steps.append((index, moves[index][0], destination))
            destination = moves[index][0]
        steps.append((first, temporary, last))
    return steps
