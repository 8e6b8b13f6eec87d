"""Characters that word processors and web pages put in the place of C's own."""

from __future__ import annotations

import re
import unicodedata
from typing import Final, final

from c89.contracts.base import ByteText

_QUOTES: Final = "\u2018\u2019\u201a\u201b\u2032\xb4"
_DOUBLE_QUOTES: Final = "\u201c\u201d\u201e\u201f\u2033\xab\xbb"
_NO_BREAK_SPACES: Final = "\xa0\u2007\u202f"
_MINUS_SIGN: Final = "\u2212"
_BYTE_ORDER_MARK: Final = "\ufeff"


@final
class Lookalike:
    """One such character at `offset`, and the diagnostic that names it."""

    def __init__(self, offset: int, code: str, message: str) -> None:
        self.offset = offset
        self.code = code
        self.message = message


def find_lookalike(text: ByteText) -> Lookalike | None:
    """The first in `text`, whose bytes are UTF-8, or else Windows-1252 or its subset Latin-1."""
    for run in re.finditer("[\x80-\xff]+", text):
        offset = run.start()
        for character in run.group().encode("latin-1").decode("utf-8", "surrogateescape"):
            written = character.encode("utf-8", "surrogateescape")
            if len(written) == 1:
                found = _judge(offset, written.decode("cp1252", "replace"), f"0x{written[0]:X}")
            else:
                found = _judge(offset, character, f"U+{ord(character):04X}")
            if found is not None:
                return found
            offset += len(written)
    return None


def _judge(offset: int, character: str, number: str) -> Lookalike | None:
    category = unicodedata.category(character)
    plain = unicodedata.normalize("NFKC", character)
    name = unicodedata.name(character, "character").lower()
    if character in _QUOTES + _DOUBLE_QUOTES:
        code, name = "curly-quote", "curly quote"
        plain = "'" if character in _QUOTES else '"'
    elif character in _NO_BREAK_SPACES:
        code, name, plain = "no-break-space", "no-break space", "a plain space"
    elif category == "Zs":
        code, plain = "lookalike-character", "a plain space"
    elif category in ("Cf", "Zl", "Zp"):
        code, plain = "invisible-character", ""
        name = "byte-order mark" if character == _BYTE_ORDER_MARK else name
    elif category == "Pd" or character == _MINUS_SIGN:
        code, plain = "lookalike-character", "'-'"
    elif category[0] in "PS" and plain.isascii():
        code, plain = "lookalike-character", f"'{plain}'"
    else:
        return None
    remedy = f"replace it with {plain}" if plain else "it is invisible: delete it"
    return Lookalike(offset, code, f"stray {name} ({number}) in program; {remedy}")
