"""What a campaign does with each program."""

from __future__ import annotations

import dataclasses
import os
import shlex
from collections.abc import Sequence

from c89.core.driver import flags
from c89.core.fuzz.csmith import Csmith
from c89.core.host.selection import DEFAULTS, DEFAULTS_AT_O2, ENVIRONMENT_VARIABLE, Selection
from c89.core.verify.settings import Settings

_LEVELS = (0, 2)
# Our build may take this many times the reference's limit, so that a busy machine fails nothing.
_PATIENCE = 20
_LEAST_SECONDS = 10.0


@dataclasses.dataclass(frozen=True)
class Plan:
    """A configuration is a list of c89's flags, and `program_flags` go to both compilers.

    The time limit in `settings` is the reference's. Failures are kept under `out`.
    """

    csmith: Csmith
    configurations: list[list[str]]
    program_flags: list[str]
    settings: Settings
    out: str

    def patient_settings(self) -> Settings:
        seconds = max(self.settings.timeout * _PATIENCE, _LEAST_SECONDS)
        return dataclasses.replace(self.settings, timeout=seconds, jobs=1)

    def as_case(self, program: bytes) -> bytes:
        """The program with the comment that tells `c89 verify` how to build it."""
        words = shlex.quote(shlex.join(self.program_flags))
        return os.fsencode(f"/* verify: flags={words} */\n") + program


def configurations_for(words: Sequence[str]) -> list[list[str]]:
    """The flags with each level and each allocator, unless they already choose one."""
    line = flags.parse(words)
    levels = [[]] if "level" in line.settings else [[f"-O{level}"] for level in _LEVELS]
    options = line.options()
    selections = [
        Selection(
            options.plugins,
            level=level,
            inherited=[os.environ.get(ENVIRONMENT_VARIABLE, "")],
            passes=options.passes,
            options=options.plugin_options,
        )
        for level in _LEVELS
    ]
    # The levels differ in their default allocators, so if they agree then one was chosen.
    is_chosen = selections[0].has_backend or (
        selections[0].candidates("regalloc")[0].name == selections[1].candidates("regalloc")[0].name
    )
    allocators = [[f"--plugins={defaults['regalloc']}"] for defaults in (DEFAULTS, DEFAULTS_AT_O2)]
    return [
        [*words, *level, *allocator]
        for level in levels
        for allocator in ([[]] if is_chosen else allocators)
    ]
