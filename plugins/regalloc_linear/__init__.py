"""Linear scan with lifetime holes and interval splitting: the default `regalloc` below -O2.

After Christian Wimmer and Michael Franz, "Linear Scan Register Allocation on SSA Form" (CGO 2010).

- position: a point on a line through all instructions, in layout order.
- lifetime: the ranges of positions at which a value lives. Between them lie *holes*.
- need: a position at which a value must be in a register.
- interval: a stretch of a lifetime with one location. *Splitting* cuts an interval in two.
- active, waiting: an interval with a register that covers the scan's position, or is in a hole.
- reserved: a register is, at a position where an instruction fixes or clobbers it.
- resolution: the moves that join a value's intervals, inside blocks and on edges.

`scan` gives intervals their registers, and `resolution` turns them into the answer.
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.regalloc import Allocation, RegallocRequest
from c89.core.kit.move_counts import count_moves
from c89.plugins.regalloc_linear.resolution import allocate


@hookimpl
def c89_regalloc(request: RegallocRequest, host: Host) -> Allocation:
    allocation = allocate(request)
    count_moves(request.function, allocation, host)
    return allocation
