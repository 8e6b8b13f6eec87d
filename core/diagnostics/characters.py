"""How a character is shown. Nothing that could steer a terminal, or hide, reaches it raw."""

from __future__ import annotations

import unicodedata

# Where `surrogateescape` puts the bytes that are not UTF-8.
_STRAY_BYTES = range(0xDC80, 0xDD00)


def is_stray_byte(character: str) -> bool:
    return ord(character) in _STRAY_BYTES


def spelled(character: str) -> str:
    """The character itself, or gcc's escape for it: `<U+001B>`, or `<e9>` for a stray byte."""
    if character.isprintable():
        return character
    if is_stray_byte(character):
        return f"<{ord(character) & 0xFF:02x}>"
    return f"<U+{ord(character):04X}>"


def visible(text: str) -> str:
    """The text with escapes, but for its tabs."""
    if text.isprintable():
        return text
    return "".join(each if each == "\t" else spelled(each) for each in text)


def visible_path(path: str) -> str:
    """A path keeps its stray bytes, so that an editor can open it, unless they are C1 controls."""
    if path.isprintable():
        return path
    return "".join(each if "\udca0" <= each <= "\udcff" else spelled(each) for each in path)


def width(character: str) -> int:
    """The columns that an editor gives the character."""
    if character.isascii():
        return 1
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    is_wide = character.isprintable() and unicodedata.east_asian_width(character) in "WF"
    return 2 if is_wide else 1
