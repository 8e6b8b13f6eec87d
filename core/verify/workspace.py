"""One trial's scratch folder, and the limits on the tools that it runs."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from c89.contracts.base import ByteText
from c89.core.verify.processes import Finished, Limits, run_command
from c89.core.verify.settings import Settings

PROGRAM_NAME = "a.out"

# Address space, of which c89's stack alone takes 1 GiB.
_TOOL_MEMORY_BYTES = 8 << 30
_TOOL_OUTPUT_BYTES = 256 << 20
_DETAIL_BYTES = 4000


class Workspace:
    """The program is built into `run_folder`, where it is alone. `objects` are for disassembly."""

    def __init__(self, scratch: str, settings: Settings, cancel: int | None) -> None:
        self.scratch = scratch
        self.settings = settings
        self.cancel = cancel
        self.run_folder = self.path("run")
        self.program = os.path.join(self.run_folder, PROGRAM_NAME)
        self.objects: list[str] = []
        self.tool_limits = Limits(
            settings.compile_timeout, _TOOL_MEMORY_BYTES, _TOOL_OUTPUT_BYTES, cancel
        )
        os.mkdir(self.run_folder)

    def path(self, name: str) -> str:
        return os.path.join(self.scratch, name)

    def object_file(self, number: int) -> str:
        return self.path(f"{number}.o")

    def run_tool(self, command: Sequence[str]) -> Finished:
        environment = {**os.environ, "TMPDIR": self.scratch, "LC_ALL": "C"}
        return run_command(command, self.tool_limits, environment)

    def detail(self, said: bytes) -> ByteText:
        """The start of what a tool said, without the names of folders that differ on each run."""
        folders = re.escape(os.fsencode(self.scratch)) + rb"/(c89-\w+/\d+/)?"
        return re.sub(folders, b"", said)[:_DETAIL_BYTES].decode("latin-1").rstrip()


def last_words(said: bytes) -> ByteText:
    return said[-_DETAIL_BYTES:].decode("latin-1").rstrip()
