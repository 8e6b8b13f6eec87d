"""Tool output that is too long for the context goes to a file of the run."""

from __future__ import annotations

from pathlib import Path

from c89.core.forge.tools.folder import Folder

MOUNT = "/outputs"

_MOST_CHARACTERS = 16_000
_LEAST_CHARACTERS = 1_200
# One result may take about an eighth of the context.
_CHARACTERS_PER_TOKEN_OF_CONTEXT = 0.4
_LONGEST_LINE = 500


def copy_of(case: int) -> str:
    """Where the model can read one of the cases that it is to repair."""
    return f"{MOUNT}/case-{case + 1}.c"


class Outputs:
    """`limit` is the most characters that a result may have."""

    def __init__(self, path: Path, context_tokens: int) -> None:
        path.mkdir(exist_ok=True)
        self.folder = Folder(path, MOUNT)
        fitting = int(context_tokens * _CHARACTERS_PER_TOKEN_OF_CONTEXT)
        self.limit = max(_LEAST_CHARACTERS, min(fitting, _MOST_CHARACTERS))

    def fitted(self, text: str) -> str:
        """The text, or else its start and its end, with the path of the whole."""
        if len(text) <= self.limit:
            return text
        name, lines = f"{len(self.folder.files()) + 1}.txt", _lines(text)
        self.folder.write(name, text.encode())
        shown = self.limit // 4
        return (
            f"{text[:shown]}\n[...]\n{text[-shown:].rstrip()}\n"
            f"[That is a preview. All {len(lines):,} lines are in {MOUNT}/{name}]"
        )

    def page(self, content: bytes, first: int) -> str:
        """As many lines as fit, from line `first` on. So what is read is never put aside again."""
        lines = _lines(content.decode(errors="replace"))
        start = max(first, 1) - 1
        if start >= len(lines):
            return f"[It has {len(lines):,} lines]"
        end, room = start, self.limit - _LONGEST_LINE // 4
        while end < len(lines) and (room := room - len(lines[end])) >= 0:
            end += 1
        text = "".join(lines[start:end])
        if end == len(lines):
            return text
        return f"{text}\n[Lines {start + 1} to {end} of {len(lines)}. Read on from line {end + 1}]"


def _lines(text: str) -> list[str]:
    """A very long line counts as several, so that every part of it can be reached."""
    lines = [f"{line}\n" for line in text.split("\n")]
    lines[-1] = lines[-1][:-1]
    size = _LONGEST_LINE
    return [line[at : at + size] for line in lines for at in range(0, len(line), size)]
