"""Everything that a build can be told, from flags or from Python."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from c89.contracts.base import Standard

Path = str | os.PathLike[str]
Product = Literal["executable", "object", "assembly", "preprocessed"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each field stands for the flag in its comment."""

    product: Product = "executable"  # -c, -S, -E
    level: int = 0  # -O
    standard: Standard = "default"  # -std=
    pedantic_errors: bool = False  # -pedantic-errors
    warnings: bool = True  # -w
    signed_overflow_wraps: bool = False  # -fwrapv
    strict_aliasing: bool = True  # -fno-strict-aliasing
    char_is_signed: bool = True  # -funsigned-char
    common_symbols: bool = False  # -fcommon
    hides_symbols: bool = False  # -fvisibility=hidden
    debug: bool = False  # -g
    shared_code: bool = False  # -fPIC
    include_directories: Sequence[Path] = ()  # -I
    macros: Mapping[str, str | None] = field(default_factory=dict)  # -D, or with None -U
    library_directories: Sequence[Path] = ()  # -L
    plugins: Sequence[str] = ()  # --plugins=
    plugin_options: Mapping[str, str] = field(default_factory=dict)  # --plugin-opt
    passes: Sequence[str] | None = None  # --passes=
    fallback: bool = False  # --fallback
    check: bool = False  # --check
    emit: str | None = None  # --emit=
    format: Literal["text", "json"] = "text"  # --format=
    save_requests: Path | None = None  # --save-requests
