"""Everything that a build can be told, from flags or from Python."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Literal

from c89.contracts.base import Standard
from c89.contracts.link import Linkage
from c89.core.records import field, record

Path = str | os.PathLike[str]

Product = Literal["dependencies", "preprocessed", "messages", "assembly", "object", "executable"]
"""Where a build stops, from the earliest place to the last. `linkage` refines "executable"."""

Dependencies = Literal["none", "all", "user"]


@record(frozen=True, kw_only=True)
class Options:
    """Each field stands for the flag in its comment."""

    product: Product = "executable"  # -M, -E, -fsyntax-only, -S, -c
    verbose: bool = False  # -v
    jobs: int | None = 1  # -j; None, the command's default, is one for each processor

    standard: Standard = "default"  # -std=
    pedantic_errors: bool = False  # -pedantic-errors
    warnings: bool = True  # -w
    warning_flags: Sequence[str] = ()  # -Wall, -Werror, -pedantic and their kin, as written
    signed_overflow_wraps: bool = False  # -fwrapv
    strict_aliasing: bool = True  # -fno-strict-aliasing
    char_is_signed: bool = True  # -funsigned-char
    common_symbols: bool = False  # -fcommon
    hosted: bool = True  # -ffreestanding
    knows_library: bool = True  # -fno-builtin

    level: int = 0  # -O
    debug: bool = False  # -g
    debug_prefixes: Sequence[tuple[str, str]] = ()  # -fdebug-prefix-map=
    frame_pointers: bool = False  # -fno-omit-frame-pointer
    may_vectorize: bool = True  # -fno-tree-vectorize
    shared_code: bool | None = None  # -fPIC; False is -fPIE; None suits whatever may be linked
    pic_level: int = 2  # the value of __PIC__: 1 with -fpic or -fpie, none with -fno-pic
    hides_symbols: bool = False  # -fvisibility=hidden
    assembler_arguments: Sequence[str] = ()  # -Wa,

    macros: Mapping[str, str | None] = field(default_factory=dict)  # -D, or with None -U
    system_macros: bool = True  # -undef
    macro_prefixes: Sequence[tuple[str, str]] = ()  # -fmacro-prefix-map=
    forced_includes: Sequence[Path] = ()  # -include
    quote_directories: Sequence[Path] = ()  # -iquote
    include_directories: Sequence[Path] = ()  # -I
    system_directories: Sequence[Path] = ()  # -isystem
    standard_directories: bool = True  # -nostdinc
    last_directories: Sequence[Path] = ()  # -idirafter
    line_markers: bool = True  # -P
    lists_macros: bool = False  # -dM

    dependencies: Dependencies = "none"  # -MD, -MMD
    dependency_file: Path | None = None  # -MF
    literal_targets: Sequence[str] = ()  # -MT
    quoted_targets: Sequence[str] = ()  # -MQ
    phony_targets: bool = False  # -MP
    generated_headers: bool = False  # -MG

    linkage: Linkage = "pie"  # -no-pie, -static, -static-pie, -shared, -r
    library_directories: Sequence[Path] = ()  # -L
    threads: bool = False  # -pthread
    start_files: bool = True  # -nostartfiles
    default_libraries: bool = True  # -nodefaultlibs
    strips: bool = False  # -s
    exports_symbols: bool = False  # -rdynamic
    linker_scripts: Sequence[Path] = ()  # -T
    linker_arguments: Sequence[str] = ()  # -u, -e, -z: words for ld, put before the inputs
    linker: str = "ld"  # -fuse-ld=

    config: Path | None = None  # --config
    plugins: Sequence[str] = ()  # --plugins=
    plugin_options: Mapping[str, str] = field(default_factory=dict)  # --plugin-opt
    plugin_timeout: float | None = None  # --plugin-timeout, in seconds; None is the usual limit
    broker: str | None = field(default=None, hidden=True)  # --broker; None is C89_BROKER's
    passes: Sequence[str] | None = None  # --passes=
    registers: int | None = None  # --registers
    fallback: bool = False  # --fallback
    check: bool = False  # --check
    emit: str | None = None  # --emit=
    format: Literal["text", "json"] = "text"  # --format=
    save_requests: Path | None = None  # --save-requests

    @property
    def links(self) -> bool:
        """Whether the build goes as far as the `link` role."""
        return self.emit == "link" or (self.emit is None and self.product == "executable")
