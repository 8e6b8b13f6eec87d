"""Which c89 is running."""

from __future__ import annotations

from c89.contracts import ir

VERSION = "0.1.0"


def version_line() -> str:
    build = "pure Python" if str(ir.__file__).endswith(".py") else "compiled with mypyc"
    return f"c89 {VERSION} ({build})"
