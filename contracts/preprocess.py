"""Role 2, preprocess: source, macros and include paths → expanded text and its source map."""

from __future__ import annotations

from typing import final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.source_map import SourceMap


@final
class MacroOption:
    """Define `name`, which may carry a parameter list, as `body`; or undefine it, given None."""

    def __init__(self, name: ByteText, body: ByteText | None) -> None:
        self.name = name
        self.body = body


@final
class IncludeDirectory:
    """A folder to search. Headers found in a system folder may use extensions freely."""

    def __init__(self, path: ByteText, is_system: bool) -> None:
        self.path = path
        self.is_system = is_system


@final
class PreprocessAnswer:
    """Translation phases 1 to 4, done.

    `text` has no comments, splices or trigraphs, and no directives but `#pragma`, each on a line of
    its own. Tokens that would otherwise run together are kept apart by a space.
    """

    def __init__(self, text: ByteText, source_map: SourceMap) -> None:
        self.text = text
        self.source_map = source_map


@final
class PreprocessRequest(Request[PreprocessAnswer]):
    """The main file. Others are read with `host.read_source`.

    `macros` apply in order, and include all the predefined ones but `__FILE__` and `__LINE__`.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        path: ByteText,
        text: ByteText,
        macros: list[MacroOption],
        include_directories: list[IncludeDirectory],
    ) -> None:
        super().__init__(target, dialect)
        self.path = path
        self.text = text
        self.macros = macros
        self.include_directories = include_directories
