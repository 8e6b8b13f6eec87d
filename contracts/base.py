"""The base classes and scalar types from which every contract is built.

A contract is a plain `@final` class whose typed `__init__` stores each argument under its own name.
The JSON form is derived from that signature, so a new field needs only a default.
"""

from __future__ import annotations

from typing import Generic, Literal, TypeVar, final

ByteText = str
"""Bytes held as text, one character per byte (Latin-1). Source text and paths are ByteText."""

Wide = int
"""An integer that a double may not hold exactly. JSON carries it as a decimal string."""

Standard = Literal["c89", "default"]


class Node:
    """A tree node. JSON keeps nodes in one flat table and refers to them by index."""


@final
class Target:
    """The machine and the kind of code wanted for it.

    - triple: the machine.
    - shared_code: objects must suit a shared library, where another module may take over any
      exported symbol. Without it they need only suit a position-independent executable.
    - debug_directory: set by `-g`. Objects then have line tables, whose relative paths start there.
    - frame_pointers: every function keeps one, as all do at -O0.
    """

    def __init__(
        self,
        triple: str = "x86_64-linux-gnu",
        shared_code: bool = False,
        debug_directory: ByteText | None = None,
        frame_pointers: bool = False,
    ) -> None:
        self.triple = triple
        self.shared_code = shared_code
        self.debug_directory = debug_directory
        self.frame_pointers = frame_pointers


@final
class Dialect:
    """The language asked for.

    - standard: "c89" under `-std=c89`; "default" adds the extensions that real code uses.
    - pedantic: `-pedantic-errors` was given.
    - signed_overflow_wraps: signed `+`, `-` and `*` wrap round (`-fwrapv`).
    - strict_aliasing: without it (`-fno-strict-aliasing`), an object may be accessed through any
      type.
    - char_is_signed: plain `char` has a sign, as it does unless under `-funsigned-char`.
    - common_symbols: the tentative definitions of several units are one object (`-fcommon`).
    - hides_symbols: a shared library exports only what asks for it (`-fvisibility=hidden`).
    - knows_library: without it (`-fno-builtin`), the C library's names mean nothing special.
    """

    def __init__(
        self,
        standard: Standard = "default",
        pedantic: bool = False,
        signed_overflow_wraps: bool = False,
        strict_aliasing: bool = True,
        char_is_signed: bool = True,
        common_symbols: bool = False,
        hides_symbols: bool = False,
        knows_library: bool = True,
    ) -> None:
        self.standard = standard
        self.pedantic = pedantic
        self.signed_overflow_wraps = signed_overflow_wraps
        self.strict_aliasing = strict_aliasing
        self.char_is_signed = char_is_signed
        self.common_symbols = common_symbols
        self.hides_symbols = hides_symbols
        self.knows_library = knows_library

    def is_strict(self) -> bool:
        """Whether extensions are errors, outside system headers."""
        return self.pedantic and self.standard == "c89"


AnswerT = TypeVar("AnswerT", covariant=True)


class Request(Generic[AnswerT]):
    """A question for one role. It is read-only, except that a pass owns the code it is given.

    - target: the machine, and the kind of code wanted for it.
    - dialect: the language asked for.
    """

    def __init__(self, target: Target, dialect: Dialect) -> None:
        self.target = target
        self.dialect = dialect
