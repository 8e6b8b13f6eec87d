"""Flow graphs with nested, overlapping and irreducible cycles, self-loops and repeated edges.

As the contract promises, block 0 reaches every block. No edge leads to it, as in IR.
"""

from __future__ import annotations

from random import Random

from c89.contracts.base import Dialect, Target
from c89.contracts.cfg import CfgRequest


def cfg_request(chance: Random) -> CfgRequest:
    count = chance.randint(1, chance.choice([5, 12, 40]))
    # With short edges the graph is a deep nest, and with long ones a tangle.
    reach = chance.choice([1, 2, 3, count])
    targets: list[list[int]] = [[] for _ in range(count)]
    for number in range(1, count):
        targets[chance.randrange(max(0, number - reach), number)].append(number)
    for _ in range(chance.randrange(chance.choice([count, 2 * count - 1]))):
        source = chance.randrange(count)
        target = source + chance.randint(-3 * reach, chance.choice([0, reach + 1]))
        targets[source].append(min(max(target, 1), count - 1))
    layout = [0, *chance.sample(range(1, count), count - 1)]
    rows = [[layout.index(target) for target in targets[number]] for number in layout]
    return CfgRequest(Target(), Dialect(), "f", [chance.sample(row, len(row)) for row in rows])
