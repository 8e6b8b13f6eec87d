"""Between the operating system's strings and the contracts' ByteText."""

from __future__ import annotations

import os

from c89.contracts.base import ByteText


def to_byte_text(native: str) -> ByteText:
    return native if native.isascii() else os.fsencode(native).decode("latin-1")


def to_native(text: ByteText) -> str:
    try:
        return os.fsdecode(text.encode("latin-1"))
    except UnicodeEncodeError:
        # A plugin wrote a message in ordinary Unicode.
        return text
