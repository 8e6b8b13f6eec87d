"""What a program did in its scratch folder, all of which must be the same on every side."""

from __future__ import annotations

import hashlib
import os
import shutil
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from c89.core.bench.timing import Run

_SHOWN_BYTES = 200


@dataclass(frozen=True)
class Behaviour:
    """`files` has a digest of each file that the run left in its folder."""

    run: Run
    files: dict[str, bytes]

    @property
    def is_refusal(self) -> bool:
        """Whether the program only complained, as most do of a wrong argument."""
        return self.run.status != 0 and bool(self.run.errors) and not self.run.output

    def difference(self, other: Behaviour) -> str:
        """The first, in words; or nothing. Standard error is free to hold timings and the like."""
        if self.run.status != other.run.status:
            return f"the exit status is {self.run.status}, and then {other.run.status}"
        if self.run.output != other.run.output:
            return _first_different_line(self.run.output, other.run.output)
        names = [name for name, _ in self.files.items() ^ other.files.items()]
        return f"the file '{min(names)}' is not left the same" if names else ""


def bring_along(argument: str, folder: str) -> str:
    """An argument that names a file must still do so in the scratch folder."""
    if os.path.isabs(argument) or not os.path.exists(argument):
        return argument
    if os.pardir in Path(argument).parts or not os.path.isfile(argument):
        return os.path.abspath(argument)
    copy = Path(folder, argument)
    copy.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(argument, copy)
    return argument


def files_in(folder: str, executable: str) -> dict[str, bytes]:
    digests = {}
    for path in Path(folder).rglob("*"):
        name = str(path.relative_to(folder))
        if name != executable and path.is_file() and os.access(path, os.R_OK):
            with path.open("rb") as file:
                digests[name] = hashlib.file_digest(file, "sha256").digest()
    return digests


def _first_different_line(output: bytes, other: bytes) -> str:
    pairs = zip_longest(output.splitlines(True), other.splitlines(True), fillvalue=b"")
    number, lines = next((at, pair) for at, pair in enumerate(pairs, 1) if pair[0] != pair[1])
    first, second = (repr(line[:_SHOWN_BYTES].decode(errors="replace")) for line in lines)
    return f"line {number} of the output is {first}, and then {second}"
