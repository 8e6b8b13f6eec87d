"""The IR: three-address code in SSA form, with typed values, basic blocks and phi nodes.

Values and blocks are integers, so the IR has no cycles. `ir_ops` defines each operation.

- A value is a parameter, the result of one phi or instruction, or a constant. Constants belong to
  no block. Value numbers may have gaps.
- Block 0 is the entry, and no edge leads to it. Every block is reachable from it.
- Integers narrower than 32 bits exist only in memory, and aggregates only behind pointers.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import ByteText, Wide
from c89.contracts.ir_ops import Effect, MemoryType, Op, TerminatorOp, ValueType

NO_VALUE: Final = -1
NO_LOCATION: Final = 0
ANY_ALIAS: Final = 0
SECLUDED_ALIAS: Final = -1
ALIAS_CLASSES: Final = 8

LARGEST_DESCRIBED_AGGREGATE: Final = 64

Linkage = Literal["external", "internal"]
Visibility = Literal["default", "hidden"]
ConstantKind = Literal["integer", "float", "global", "stack", "undefined"]


def pack_location(file: int, line: int, column: int) -> int:
    """A source location as one integer of 53 bits and a sign.

    `file` is an index into `Module.files`, or `~n` for the function's `inlined_calls[n]`.
    """
    return file << 36 | min(line, 0xFFFFFF) << 12 | min(column, 0xFFF)


def unpack_location(location: int) -> tuple[int, int, int]:
    return location >> 36, (location >> 12) & 0xFFFFFF, location & 0xFFF


def tags_conflict(one: int, other: int) -> bool:
    """Whether a load with one alias tag may read what a store with the other wrote.

    A tag is `member * ALIAS_CLASSES + class`. Member 0 stands for every member of its class, and
    class 0 for every class, but two members are apart unless their tags are equal. SECLUDED_ALIAS
    conflicts only with itself.
    """
    if one == other:
        return True
    low, high = min(one, other), max(one, other)
    if low == SECLUDED_ALIAS or low >= ALIAS_CLASSES:
        return False
    return low == ANY_ALIAS or high % ALIAS_CLASSES in (ANY_ALIAS, low)


@final
class Constant:
    """A value known before the function starts. It is immutable, and may be shared.

    - integer: `number`, in the signed range of its type, which is i32, i64 or ptr.
    - float: `number` holds the bits.
    - global: the address of `symbol`, plus `number` bytes.
    - stack: the address of the stack object with index `number`.
    - undefined: some value of its type, perhaps another at each use. Using it is no fault.
    """

    def __init__(self, kind: ConstantKind, number: Wide = 0, symbol: str = "") -> None:
        self.kind = kind
        self.number = number
        self.symbol = symbol


@final
class Access:
    """How an instruction touches `size` bytes of memory. It is immutable, and may be shared.

    Volatile accesses are never added, removed, merged or reordered with each other. A load never
    reads what a store with another alias tag wrote, unless `tags_conflict`. Two such stores
    may overlap, as when allocated memory changes its type.
    """

    def __init__(
        self,
        type: MemoryType,
        size: int,
        alignment: int,
        is_volatile: bool = False,
        alias_tag: int = ANY_ALIAS,
    ) -> None:
        self.type = type
        self.size = size
        self.alignment = alignment
        self.is_volatile = is_volatile
        self.alias_tag = alias_tag


@final
class Scalar:
    """A scalar inside an aggregate. A bit-field appears as each byte that it touches."""

    def __init__(self, offset: int, type: MemoryType) -> None:
        self.offset = offset
        self.type = type


@final
class Aggregate:
    """A struct or union, for the ABI to classify.

    The scalars of a union overlap. None are listed past LARGEST_DESCRIBED_AGGREGATE bytes.

    The ABI (3.2.3) classifies a nested aggregate before the one that holds it, which matters where
    a long double overlaps other scalars. So a nested one lists its integers first, and `in_memory`
    says that one has the class MEMORY, or that the alignment of a scalar demands it. Merging the
    scalars in order, each into the eightbyte where it starts, then gives the right classes.
    """

    def __init__(
        self, size: int, alignment: int, scalars: list[Scalar], in_memory: bool = False
    ) -> None:
        self.size = size
        self.alignment = alignment
        self.scalars = scalars
        self.in_memory = in_memory


@final
class Passed:
    """An argument or result. An aggregate is passed by value, but stands in the IR as a ptr to it.

    Whoever passes a narrow integer extends it to i32, and whoever receives one extends it again.
    """

    def __init__(self, type: ValueType, aggregate: Aggregate | None = None) -> None:
        self.type = type
        self.aggregate = aggregate


@final
class Signature:
    """What a function takes, or what one call gives it. It is immutable, and may be shared.

    `fixed_count` is None unless the function may be variadic. Then it counts the named parameters,
    or all the arguments in a call without a prototype.

    A call may promise a lesser `effect` than "writes", and then always returns, with no aggregate.
    One that `is_cold` seldom runs.
    """

    def __init__(
        self,
        parameters: list[Passed],
        result: Passed | None,
        fixed_count: int | None = None,
        effect: Effect = "writes",
        is_cold: bool = False,
    ) -> None:
        self.parameters = parameters
        self.result = result
        self.fixed_count = fixed_count
        self.effect = effect
        self.is_cold = is_cold


@final
class Instruction:
    """`result = op arguments`.

    - op: a key of `ir_ops.OPERATIONS`.
    - result: the value that it defines, or NO_VALUE.
    - arguments: values, of the types that the operation's shape gives.
    - location: its place in the source, from `pack_location`.
    - no_wrap: the program promises that the signed result fits its type. Should it not, the result
      is some value of the type, but computing it never traps.
    - access: what a memory operation touches.
    - signature: that of a `call` or a `va_arg`.
    """

    def __init__(
        self,
        op: Op,
        result: int,
        arguments: list[int],
        location: int = NO_LOCATION,
        no_wrap: bool = False,
        access: Access | None = None,
        signature: Signature | None = None,
    ) -> None:
        self.op = op
        self.result = result
        self.arguments = arguments
        self.location = location
        self.no_wrap = no_wrap
        self.access = access
        self.signature = signature


@final
class Phi:
    """`incoming` maps each predecessor block to a value. A block's phis all act at once."""

    def __init__(self, result: int, incoming: dict[int, int]) -> None:
        self.result = result
        self.incoming = incoming


@final
class Terminator:
    """The end of a block.

    - op: how it ends.
    - arguments: the value tested or returned, if there is one.
    - targets: blocks. One may be named more than once.
    - location: its place in the source, from `pack_location`.
    - cases: the values of a switch, in the order of their targets.
    """

    def __init__(
        self,
        op: TerminatorOp,
        arguments: list[int],
        targets: list[int],
        location: int = NO_LOCATION,
        cases: list[Wide] | None = None,
    ) -> None:
        self.op = op
        self.arguments = arguments
        self.targets = targets
        self.location = location
        self.cases = cases


@final
class Block:
    """A basic block."""

    def __init__(
        self, phis: list[Phi], instructions: list[Instruction], terminator: Terminator
    ) -> None:
        self.phis = phis
        self.instructions = instructions
        self.terminator = terminator


@final
class StackObject:
    """Memory in the frame, undefined until written. `name` is for people.

    It lives for the whole call, unless a `lifetime_start` names it.
    """

    def __init__(self, size: int, alignment: int, name: str = "") -> None:
        self.size = size
        self.alignment = alignment
        self.name = name


@final
class InlinedCall:
    """The call at `call_location`, whose place the code of function `name` has taken.

    `location` is that of the callee's definition, and `file` is the one that the code is in. The
    call may itself have come by an earlier inlined call.
    """

    def __init__(self, name: str, location: int, call_location: int, file: int) -> None:
        self.name = name
        self.location = location
        self.call_location = call_location
        self.file = file


@final
class Function:
    """A function definition.

    - name: its symbol.
    - linkage: whether other modules can name it.
    - signature: what it takes and returns.
    - parameters: a value for each of the signature's. An aggregate parameter points to the
      function's own copy.
    - blocks: a block's number is its index here.
    - value_types: indexed by value.
    - constants: the values that are constants.
    - stack_objects: its memory, which constants of the kind "stack" point to.
    - location: that of its definition, from `pack_location`.
    - visibility: a shared library does not export one that is "hidden".
    - calls_setjmp: control may come back to an earlier call along no edge, so passes must leave
      stack objects in memory, keep their stores, and inline nothing here nor this function
      elsewhere.
    - inlining: "hint" if the program asked that calls to this function be fast, and "never" if it
      forbade inlining.
    - alignment: the least that its code needs.
    - is_kept: it is emitted even if nothing refers to it.
    - inlined_calls: those that its locations refer to.
    """

    def __init__(
        self,
        name: str,
        linkage: Linkage,
        signature: Signature,
        parameters: list[int],
        blocks: list[Block],
        value_types: list[ValueType],
        constants: dict[int, Constant],
        stack_objects: list[StackObject],
        location: int = NO_LOCATION,
        visibility: Visibility = "default",
        calls_setjmp: bool = False,
        inlining: Literal["auto", "hint", "never"] = "auto",
        alignment: int = 1,
        is_kept: bool = False,
        inlined_calls: tuple[InlinedCall, ...] = (),
    ) -> None:
        self.name = name
        self.linkage = linkage
        self.signature = signature
        self.parameters = parameters
        self.blocks = blocks
        self.value_types = value_types
        self.constants = constants
        self.stack_objects = stack_objects
        self.location = location
        self.visibility = visibility
        self.calls_setjmp = calls_setjmp
        self.inlining = inlining
        self.alignment = alignment
        self.is_kept = is_kept
        self.inlined_calls = inlined_calls

    def new_value(self, type: ValueType) -> int:
        self.value_types.append(type)
        return len(self.value_types) - 1


@final
class DataBytes:
    """Bytes at `offset`."""

    def __init__(self, offset: int, data: bytes) -> None:
        self.offset = offset
        self.data = data


@final
class DataAddress:
    """Eight bytes at `offset` that hold the address of `symbol`, plus `addend`."""

    def __init__(self, offset: int, symbol: str, addend: Wide) -> None:
        self.offset = offset
        self.symbol = symbol
        self.addend = addend


@final
class Data:
    """A static object. `pieces` are in order and do not overlap; the rest of it is zero.

    One that `is_common` is all zero, and the linker merges it with others of its name. One that
    `is_kept` is emitted even if nothing refers to it.
    """

    def __init__(
        self,
        name: str,
        linkage: Linkage,
        size: int,
        alignment: int,
        is_read_only: bool,
        pieces: list[DataBytes | DataAddress],
        visibility: Visibility = "default",
        is_common: bool = False,
        is_kept: bool = False,
    ) -> None:
        self.name = name
        self.linkage = linkage
        self.size = size
        self.alignment = alignment
        self.is_read_only = is_read_only
        self.pieces = pieces
        self.visibility = visibility
        self.is_common = is_common
        self.is_kept = is_kept


@final
class Module:
    """A translation unit. A symbol that it uses but does not define is external.

    An internal name may hold dots, and one that starts with a dot needs no entry in the object's
    symbol table. `files` are the source files that locations refer to.
    """

    def __init__(self, functions: list[Function], data: list[Data], files: list[ByteText]) -> None:
        self.functions = functions
        self.data = data
        self.files = files
