"""`@FILE`: more words, in the syntax that gcc and binutils share."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable

from c89.core.errors import UsageError

_MOST_FILES = 2000
_WORD = r"""(?as)(?:[^\s\\'"]|\\.?|'(?:[^\\']|\\.?)*+'?|"(?:[^\\"]|\\.?)*+"?)++"""
_QUOTED_OR_ESCAPED = r"""(?s)\\(.?)|'((?:[^\\']|\\.?)*+)'?|"((?:[^\\"]|\\.?)*+)"?"""


class Words:
    """A command line, in which each `@FILE` that can be read gives way to the words in it."""

    def __init__(self, words: Iterable[str]) -> None:
        self._backwards = list(words)[::-1]
        self._files_read = 0

    def take(self) -> str | None:
        while self._backwards:
            word = self._backwards.pop()
            text = _read(word[1:]) if word.startswith("@") else None
            if text is None:
                return word
            self._files_read += 1
            if self._files_read > _MOST_FILES:
                raise UsageError(f"too many @-files: does '{word[1:]}' name itself?")
            self._backwards += reversed(split(text))
        return None

    def rest(self) -> list[str]:
        """Take all that are left, as they stand."""
        words, self._backwards = self._backwards[::-1], []
        return words


def split(text: str) -> list[str]:
    """Unlike in a shell, a backslash escapes the next character within either quote too."""
    return [re.sub(_QUOTED_OR_ESCAPED, _unquoted, word) for word in re.findall(_WORD, text)]


def join(words: Iterable[str]) -> str:
    return "".join('"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"\n' for word in words)


def _unquoted(match: re.Match[str]) -> str:
    return match[1] or re.sub(r"(?s)\\(.?)", r"\1", match[2] or match[3] or "")


def _read(path: str) -> str | None:
    try:
        with open(path, "rb") as file:
            content = file.read()
    except (OSError, ValueError):
        return None
    if b"\0" in content:
        raise UsageError(f"@{path}: this is not a text file; for a file so named, write ./@{path}")
    return os.fsdecode(content)
