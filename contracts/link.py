"""Role 15, link: objects, libraries and options → arguments for `ld`, and a linker script.

It is asked once for each link. It only plans: the driver has found the C library, and runs `ld`.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import ByteText, Dialect, Request, Target

Linkage = Literal["pie", "no-pie", "static", "static-pie", "shared", "relocatable"]
"""What is to be made: one of four kinds of executable, a shared library, or (`-r`) an object."""


@final
class LinkInput:
    """A file by its path, a library by its `-l` name, or a word that the user has for `ld`.

    Such an "option" must reach `ld` as it is, and keep its place among the other inputs.
    """

    def __init__(self, kind: Literal["file", "library", "option"], name: ByteText) -> None:
        self.kind = kind
        self.name = name

    def argument(self) -> ByteText:
        """As `ld` takes it."""
        return f"-l{self.name}" if self.kind == "library" else self.name


@final
class Runtime:
    """What the driver found of the C library on this machine, less what the user left out.

    `start_files` go before the program's inputs. After them go `libraries`, by name, which may need
    each other; `optional_libraries`, only if something uses them; and `end_files`.
    """

    def __init__(
        self,
        loader: ByteText,
        start_files: list[ByteText],
        end_files: list[ByteText],
        libraries: list[ByteText],
        directories: list[ByteText],
        optional_libraries: tuple[ByteText, ...] = (),
    ) -> None:
        self.loader = loader
        self.start_files = start_files
        self.end_files = end_files
        self.libraries = libraries
        self.directories = directories
        self.optional_libraries = optional_libraries


@final
class LinkPlan:
    """How to run `ld`. The driver adds `-o`, and `-T` for any script.

    - arguments: the words of its command line, less the program's name.
    - script: the text of a linker script, or "" for none.
    """

    def __init__(self, arguments: list[ByteText], script: ByteText) -> None:
        self.arguments = arguments
        self.script = script


@final
class LinkRequest(Request[LinkPlan]):
    """One program, library or object to make.

    - inputs: in command-line order.
    - directories: those of `-L`, which are searched before the runtime's.
    - runtime: the C library's part.
    - linkage: what is to be made.
    - wants_script: if so, the plan's script lays out an executable, and provides `__dso_handle`.
      Otherwise, as when the user has a script, the plan's must be empty, and a start file has that
      symbol.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        inputs: list[LinkInput],
        directories: list[ByteText],
        runtime: Runtime,
        linkage: Linkage = "pie",
        wants_script: bool = True,
    ) -> None:
        super().__init__(target, dialect)
        self.inputs = inputs
        self.directories = directories
        self.runtime = runtime
        self.linkage = linkage
        self.wants_script = wants_script
