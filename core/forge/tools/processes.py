"""Runs a command from the event loop, for a limited time, and leaves nothing of it behind."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from c89.core.errors import ToolError

_MOST_BYTES = 4 << 20
_CHUNK_BYTES = 1 << 16
_SECONDS_TO_TIDY_UP = 3


@dataclass(frozen=True)
class Ran:
    """`output` has both streams. If it was `cut_short`, that says why."""

    status: int
    output: str
    cut_short: str = ""

    @property
    def has_succeeded(self) -> bool:
        return self.status == 0 and not self.cut_short

    def __str__(self) -> str:
        ending = self.cut_short or f"exit status {self.status}"
        return f"{self.output.rstrip()}\n[{ending}]".lstrip()


async def run(
    command: Sequence[str], folder: Path, environment: Mapping[str, str], seconds: float
) -> Ran:
    try:
        process = await asyncio.create_subprocess_exec(
            *command,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            cwd=folder,
            env=environment,
            start_new_session=True,
        )
    except (OSError, ValueError) as error:
        raise ToolError(f"cannot run it: {getattr(error, 'strerror', error)}") from None
    assert process.stdout is not None
    output, cut_short = bytearray(), ""
    try:
        async with asyncio.timeout(seconds):
            while len(output) <= _MOST_BYTES and (chunk := await process.stdout.read(_CHUNK_BYTES)):
                output += chunk
            if len(output) > _MOST_BYTES:
                cut_short = f"stopped after {_MOST_BYTES >> 20} MB of output"
            else:
                await process.wait()
    except TimeoutError:
        cut_short = f"stopped after {seconds:g} s"
    finally:
        await _end(process)
    text = output.decode(errors="replace").replace("\0", "\N{REPLACEMENT CHARACTER}")
    return Ran(process.returncode or 0, text, cut_short)


async def _end(process: asyncio.subprocess.Process) -> None:
    """c89 ends its own workers if it is asked first."""
    for number in (signal.SIGTERM, signal.SIGKILL):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, number)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(process.communicate(), _SECONDS_TO_TIDY_UP)
