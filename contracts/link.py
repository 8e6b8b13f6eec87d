"""Role 15, link: objects, libraries and options → arguments for `ld`, and a linker script."""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import ByteText, Dialect, Request, Target


@final
class LinkInput:
    """An object or archive by its path, or a library by its `-l` name."""

    def __init__(self, kind: Literal["file", "library"], name: ByteText) -> None:
        self.kind = kind
        self.name = name


@final
class Runtime:
    """What the driver found of the C library on this machine.

    `start_files` go before the program's inputs. `libraries`, by name, and `end_files` go after.
    """

    def __init__(
        self,
        loader: ByteText,
        start_files: list[ByteText],
        end_files: list[ByteText],
        libraries: list[ByteText],
        directories: list[ByteText],
    ) -> None:
        self.loader = loader
        self.start_files = start_files
        self.end_files = end_files
        self.libraries = libraries
        self.directories = directories


@final
class LinkPlan:
    """The answer. The driver runs `ld` on `arguments`, and adds `-T` for `script` and `-o`."""

    def __init__(self, arguments: list[ByteText], script: ByteText) -> None:
        self.arguments = arguments
        self.script = script


@final
class LinkRequest(Request[LinkPlan]):
    """`inputs` are in command-line order. `directories` are searched before the runtime's."""

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        inputs: list[LinkInput],
        directories: list[ByteText],
        runtime: Runtime,
    ) -> None:
        super().__init__(target, dialect)
        self.inputs = inputs
        self.directories = directories
        self.runtime = runtime
