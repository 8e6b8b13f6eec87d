"""How trials are run, and what a verification is asked for."""

from __future__ import annotations

import math
import os
from dataclasses import dataclass, field
from typing import Literal, get_args

from c89.core.errors import UsageError

Runner = Literal["native", "qemu"]

# A local model takes minutes over one function, and each call has a time limit of its own.
AGENTS_COMPILE_TIMEOUT = 4 * 3600.0


def processor_count() -> int:
    return len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Settings:
    """Times are in seconds, by the clock on the wall."""

    jobs: int = field(default_factory=processor_count)
    runner: Runner = "native"
    reference: str = "gcc"  # a command, split as a shell would
    timeout: float = 10.0
    compile_timeout: float = 300.0
    plugin_timeout: float | None = None  # as in Options
    memory_mb: int = 1024
    output_limit: int = 16 << 20  # in bytes, for each of a program's two streams
    cross_check: bool = False
    static: bool = False
    similarity: bool = False
    blame: bool = True
    most_written: int = 0

    def __post_init__(self) -> None:
        if self.runner not in get_args(Runner):
            choices = ", ".join(get_args(Runner))
            raise UsageError(f"unknown runner '{self.runner}'; the choices are: {choices}")
        if self.most_written < 0:
            raise UsageError(f"the number of cases to write cannot be {self.most_written}")
        for what, amount in (
            ("the number of jobs", self.jobs),
            ("the time limit", self.timeout),
            ("the compiler's time limit", self.compile_timeout),
            ("the memory limit", self.memory_mb),
            ("the output limit", self.output_limit),
        ):
            if not 0 < amount < math.inf:
                raise UsageError(f"{what} must be a number above 0, not {amount}")
