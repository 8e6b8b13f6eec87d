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

    With `shared_code`, objects must suit a shared library, where another module may take over any
    exported symbol. Without it they need only suit a position-independent executable.

    With a `debug_directory` (`-g`), objects have line tables, whose relative paths start there.
    With `frame_pointers`, every function keeps one, as all do at -O0.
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
    """The language asked for: `-std=`, and whether `-pedantic-errors` was given.

    With `signed_overflow_wraps` (`-fwrapv`), signed `+`, `-` and `*` wrap round. Without
    `strict_aliasing` (`-fno-strict-aliasing`), an object may be accessed through any type. With
    `common_symbols` (`-fcommon`), the tentative definitions of several units are one object. With
    `hides_symbols` (`-fvisibility=hidden`), a shared library exports only what asks for it.
    Without `knows_library` (`-fno-builtin`), the C library's names mean nothing special.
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
    """A question for one role. It is read-only, except that a pass owns the code it is given."""

    def __init__(self, target: Target, dialect: Dialect) -> None:
        self.target = target
        self.dialect = dialect
