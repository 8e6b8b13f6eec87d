"""Machine functions: target instructions on virtual values, in SSA form with block parameters.

An allocator needs to know nothing of the target. To it an instruction is its operands, `clobbers`,
`memory_limit` and `is_copy`; the other fields pass from `isel` to `emit`, in a provisional
vocabulary with a version of its own (`x86`).

An instruction acts in three steps:

1. early: early uses are read, and early definitions written;
2. `clobbers` are destroyed;
3. late: late uses are read, and late definitions written.

So a late definition may share a register with an early use or a clobber. An early definition shares
with no other operand and no clobber, and a late use with no definition and no clobber.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import Wide
from c89.contracts.ir import NO_LOCATION, Data, InlinedCall, Linkage, Visibility

NONE: Final = -1

Constraint = Literal["any", "register", "fixed", "reuse"]
"""Where an operand may be.

- any: in a register of its value's class, or in a slot.
- register: in a register of its value's class.
- fixed: in the register numbered `which`. One value may be a fixed use in several registers.
- reuse: a late definition, in the same register as the early "register" use at index `which`. That
  use's value may well be needed afterwards.
"""


@final
class Operand:
    """One use or definition of a value.

    - value: an index into the function's `values`.
    - is_definition: the instruction writes it, and does not read it.
    - is_late: it does so in the last of its three steps, and not in the first.
    - constraint: where the value must then be.
    - which: the register for "fixed", the index of an operand for "reuse", or else NONE.
    """

    def __init__(
        self,
        value: int,
        is_definition: bool,
        is_late: bool,
        constraint: Constraint,
        which: int = NONE,
    ) -> None:
        self.value = value
        self.is_definition = is_definition
        self.is_late = is_late
        self.constraint = constraint
        self.which = which


@final
class Address:
    """A memory address: the sum of the parts that are given.

    `base` and `index` are indices of operands, and `frame_object` of one of the function's. With
    `is_outgoing`, it counts from the start of the stack space for the arguments of calls.
    """

    def __init__(
        self,
        base: int = NONE,
        index: int = NONE,
        scale: int = 1,
        displacement: int = 0,
        symbol: str = "",
        frame_object: int = NONE,
        is_outgoing: bool = False,
    ) -> None:
        self.base = base
        self.index = index
        self.scale = scale
        self.displacement = displacement
        self.symbol = symbol
        self.frame_object = frame_object
        self.is_outgoing = is_outgoing


@final
class MachineInstruction:
    """One step of a block.

    - opcode: a key of `x86.OPCODES`.
    - operands: the values that it reads and writes.
    - clobbers: the registers that it destroys, with bit n set for register n.
    - memory_limit: how many of its operands may be in slots.
    - is_copy: its operands are a late definition and an early use of one class, and it costs
      nothing when they share a location.
    - immediates: the constants that its opcode takes.
    - address: its memory operand, if its opcode has one.
    - symbol: what it calls or names, if its opcode says so.
    - condition: what it tests, if its opcode says so.
    - location: its place in the source, as `ir.pack_location` gives it.
    - places: further addresses, which use no operand.
    """

    def __init__(
        self,
        opcode: str,
        operands: list[Operand],
        clobbers: Wide = 0,
        memory_limit: int = 0,
        is_copy: bool = False,
        immediates: tuple[Wide, ...] = (),
        address: Address | None = None,
        symbol: str = "",
        location: int = NO_LOCATION,
        condition: str = "",
        places: tuple[Address, ...] = (),
    ) -> None:
        self.opcode = opcode
        self.operands = operands
        self.clobbers = clobbers
        self.memory_limit = memory_limit
        self.is_copy = is_copy
        self.immediates = immediates
        self.address = address
        self.symbol = symbol
        self.location = location
        self.condition = condition
        self.places = places


@final
class MachineBlock:
    """A basic block.

    Critical edges are split. With one successor, the last instruction has no operands. With
    several, each of them has no other predecessor and no parameters.

    - parameters: the values that each edge into the block defines.
    - instructions: the last leaves for one of `successors`, and defines nothing.
    - successors: the indices of distinct blocks.
    - arguments: the values that become the one successor's `parameters`, all at once, each of the
      same class and width.
    - frequency: an estimate of its runs for each run of the entry, or 0 if that is not known.
    """

    def __init__(
        self,
        parameters: list[int],
        instructions: list[MachineInstruction],
        successors: list[int],
        arguments: list[int],
        frequency: float = 0.0,
    ) -> None:
        self.parameters = parameters
        self.instructions = instructions
        self.successors = successors
        self.arguments = arguments
        self.frequency = frequency


@final
class VirtualValue:
    """A value that is defined once, and whose definition dominates its uses.

    - register_class: an index into the register file's `classes`.
    - width: in bytes.
    - home: a frame object that holds the value from its definition on, and may serve as its slot
      without a store; or NONE.
    - can_remake: its defining instruction has no other operand and no clobbers, and can be run
      again anywhere to put the value in any register of its class.
    - origin: the IR value that it holds, if `isel` says so. It is only for showing to people.
    """

    def __init__(
        self,
        register_class: int,
        width: int,
        home: int = NONE,
        can_remake: bool = False,
        origin: int = NONE,
    ) -> None:
        self.register_class = register_class
        self.width = width
        self.home = home
        self.can_remake = can_remake
        self.origin = origin


@final
class FrameObject:
    """Memory in the frame, or with an `incoming_offset` among the caller's stack arguments."""

    def __init__(self, size: int, alignment: int, incoming_offset: int = NONE) -> None:
        self.size = size
        self.alignment = alignment
        self.incoming_offset = incoming_offset


@final
class MachineFunction:
    """A function definition.

    - name, linkage, visibility: those of the IR function.
    - blocks: all are reachable, and no edge leads to block 0. They are in layout order, which
      `emit` may improve if every one has a frequency.
    - values: a value's number is its index here.
    - frame_objects: its memory, less the allocator's slots.
    - data: constants of the function's own.
    - outgoing_size: the stack space that its calls need for arguments.
    - calls_setjmp: control may come back to an earlier call along no edge, so a slot must not be
      used again for an unrelated value.
    - outgoing_alignment: the space for arguments starts at a multiple of it.
    - grows_stack: some instruction takes more stack, and the space for arguments moves.
    - keeps_frame_pointer: the frame is one of a chain that debuggers and profilers can follow.
    - alignment: the code starts at a multiple of it.
    - location, inlined_calls: as in the IR function, for line tables.
    """

    def __init__(
        self,
        name: str,
        linkage: Linkage,
        visibility: Visibility,
        blocks: list[MachineBlock],
        values: list[VirtualValue],
        frame_objects: list[FrameObject],
        data: list[Data],
        outgoing_size: int = 0,
        calls_setjmp: bool = False,
        outgoing_alignment: int = 1,
        grows_stack: bool = False,
        keeps_frame_pointer: bool = False,
        alignment: int = 1,
        location: int = NO_LOCATION,
        inlined_calls: tuple[InlinedCall, ...] = (),
    ) -> None:
        self.name = name
        self.linkage = linkage
        self.visibility = visibility
        self.blocks = blocks
        self.values = values
        self.frame_objects = frame_objects
        self.data = data
        self.outgoing_size = outgoing_size
        self.calls_setjmp = calls_setjmp
        self.outgoing_alignment = outgoing_alignment
        self.grows_stack = grows_stack
        self.keeps_frame_pointer = keeps_frame_pointer
        self.alignment = alignment
        self.location = location
        self.inlined_calls = inlined_calls


@final
class Register:
    """`save_cost` is paid once by a function that uses it, in moves to or from memory."""

    def __init__(self, name: str, save_cost: int) -> None:
        self.name = name
        self.save_cost = save_cost


@final
class RegisterClass:
    """`order` lists the numbers of the registers that may be allocated, best first."""

    def __init__(self, name: str, order: list[int]) -> None:
        self.name = name
        self.order = order


@final
class RegisterFile:
    """Registers and classes are numbered by their indices here. No register is in two classes.

    A fixed operand may name a register that is in no class's order; nothing else may be put there.
    """

    def __init__(self, registers: list[Register], classes: list[RegisterClass]) -> None:
        self.registers = registers
        self.classes = classes
