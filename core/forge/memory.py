"""What is kept between runs: a Markdown file for each kind, with a bullet for each entry."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal, get_args

from rapidfuzz import fuzz

from c89.core.errors import ToolError, UsageError

FORMAT_VERSION = 1

Recalled = Literal["pattern", "architecture", "bug", "workflow"]
STANDING = ("preference", "fact")
"""These are in every prompt, so only the user adds to them."""
KINDS = (*STANDING, *get_args(Recalled))

_MOST_RECALLED = 8
_LEAST_LIKENESS = 80
_VERSION = re.compile(r"<!-- c89 forge memory, format (\d+) -->")
_ENTRY = re.compile(r"^[-*] +(.*(?:\n +\S.*)*)", re.MULTILINE)


class Memory:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entries(self, kind: str) -> list[str]:
        path = self._folder / f"{kind}.md"
        try:
            text = path.read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return []
        except OSError as error:
            raise ToolError(f"cannot read '{path}': {error.strerror}") from None
        stated = _VERSION.search(text)
        if stated is not None and int(stated[1]) != FORMAT_VERSION:
            raise ToolError(
                f"{path}: format {stated[1]} is not known: this c89 reads {FORMAT_VERSION}"
            )
        return [" ".join(entry.split()) for entry in _ENTRY.findall(text)]

    def add(self, kind: str, text: str) -> None:
        entry, path = " ".join(text.split()), self._folder / f"{kind}.md"
        if not entry:
            raise UsageError("there is nothing to remember")
        if entry in self.entries(kind):
            return
        heading = f"<!-- c89 forge memory, format {FORMAT_VERSION} -->\n# {kind}\n\n"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            before = path.read_bytes() if path.exists() else b""
            opening = heading if not before else "" if before.endswith(b"\n") else "\n"
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{opening}- {entry}\n")
        except OSError as error:
            raise ToolError(f"cannot write '{path}': {error.strerror}") from None

    def recall(self, query: str) -> list[str]:
        """The entries that have the most of the query's words, or words much like them."""
        wanted = _words(query)
        entries = [f"{kind}: {each}" for kind in get_args(Recalled) for each in self.entries(kind)]
        scores = {entry: _matches(wanted, _words(entry)) for entry in entries}
        found = [entry for entry in entries if scores[entry] or not wanted]
        return sorted(found, key=lambda entry: -scores[entry])[:_MOST_RECALLED]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.lower()))


def _matches(wanted: set[str], words: set[str]) -> int:
    return sum(any(fuzz.ratio(each, word) >= _LEAST_LIKENESS for word in words) for each in wanted)
