"""Role 2, preprocess: source, macros and include paths → expanded text and its source map.

It is asked once for each translation unit, and reads headers with `host.read_source`. Later roles
know a place only as a position, an offset into the text that it gives, which its map leads back to
a file, a line and a macro. Its own diagnostics have a `place` instead.
"""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.source_map import SourceMap

SourceForm = Literal["c", "preprocessed", "assembly"]
"""What the main file holds.

- c: C source.
- preprocessed: the output of `-E`. Only line markers and pragmas are obeyed, and no macro expands.
- assembly: a .S file. Quotes need not match, and a `#` line that is no directive is left as it is.
"""


@final
class MacroOption:
    """Define `name`, which may carry a parameter list, as `body`; or undefine it, given None."""

    def __init__(self, name: ByteText, body: ByteText | None) -> None:
        self.name = name
        self.body = body


@final
class IncludeDirectory:
    """A folder to search. Headers found in a system folder may use extensions freely.

    One that `is_for_quotes` (`-iquote`) is not searched for `<name>`. Such folders come first.
    """

    def __init__(self, path: ByteText, is_system: bool, is_for_quotes: bool = False) -> None:
        self.path = path
        self.is_system = is_system
        self.is_for_quotes = is_for_quotes


@final
class PathPrefix:
    """In `__FILE__`, and nowhere else, a name that starts with `old` starts with `new` instead."""

    def __init__(self, old: ByteText, new: ByteText) -> None:
        self.old = old
        self.new = new


@final
class PreprocessAnswer:
    """Translation phases 1 to 4, done.

    - text: it has no comments, splices or trigraphs, and no directives but `#pragma`, each on a
      line of its own. Tokens that would otherwise run together are kept apart by a space.
    - source_map: where each part of `text` came from.
    - macros: those defined at the end, but for `__FILE__` and `__LINE__`, if the request asked for
      them.
    """

    def __init__(
        self, text: ByteText, source_map: SourceMap, macros: tuple[MacroOption, ...] = ()
    ) -> None:
        self.text = text
        self.source_map = source_map
        self.macros = macros


@final
class PreprocessRequest(Request[PreprocessAnswer]):
    """The main file. Others are read with `host.read_source`.

    - path: the name by which it was opened.
    - text: its bytes, exactly as they were read.
    - macros: they apply in order, and include all the predefined ones but `__FILE__` and
      `__LINE__`.
    - include_directories: the folders to search for headers, in order.
    - forced_includes: the files of `-include`. They are read after `macros` have applied, and are
      looked for in the working directory first.
    - form: what the main file holds.
    - lists_macros: whether the answer must list its `macros`, as for `-dM`.
    - file_prefixes: changes to `__FILE__`. The last that fits a name applies.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        path: ByteText,
        text: ByteText,
        macros: list[MacroOption],
        include_directories: list[IncludeDirectory],
        forced_includes: tuple[ByteText, ...] = (),
        form: SourceForm = "c",
        lists_macros: bool = False,
        file_prefixes: tuple[PathPrefix, ...] = (),
    ) -> None:
        super().__init__(target, dialect)
        self.path = path
        self.text = text
        self.macros = macros
        self.include_directories = include_directories
        self.forced_includes = forced_includes
        self.form = form
        self.lists_macros = lists_macros
        self.file_prefixes = file_prefixes
