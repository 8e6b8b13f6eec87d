"""Trials: what the `verify` role asks its host to build and run, and what comes of them."""

from __future__ import annotations

from typing import Literal, final

from c89.contracts.base import ByteText

Ending = Literal[
    "exited",
    "signalled",
    "timed-out",
    "too-much-output",
    "refused",
    "not-linked",
    "compiler-failed",
]
"""How a trial ended. The first four are of the program; after the rest there was none to run.

"compiler-failed" covers a plugin's exception, a breach, a crash and a compile past its time limit.
"""

Extra = Literal["rules", "findings", "disassembly"]
"""The fields of an Outcome that are filled only on request."""


@final
class Case:
    """A C program, and what it must do.

    `flags` are its own words for the compiler: dialect, macros, folders, more sources, libraries.
    With `refused_at`, the first error must be on that line. Otherwise it must exit with
    `expected_status`, and print `expected_output`; the reference compiler's build settles whichever
    of these is None. `roles` and `features` are those that it says it exercises.

    A case that `is_written` is no file: a verifier made up its `source`, and its `path` only names
    it. The host refuses one that has flags, or that could make a compiler read other files than the
    standard headers, and runs it only in a sandbox.
    """

    def __init__(
        self,
        path: ByteText,
        source: ByteText,
        flags: list[ByteText],
        expected_output: bytes | None,
        expected_status: int | None,
        refused_at: int | None,
        roles: list[str],
        features: list[str],
        is_written: bool = False,
    ) -> None:
        self.path = path
        self.source = source
        self.flags = flags
        self.expected_output = expected_output
        self.expected_status = expected_status
        self.refused_at = refused_at
        self.roles = roles
        self.features = features
        self.is_written = is_written


@final
class Player:
    """A plugin in one role, or with the role "pass" a pass.

    `selector` picks it as `--plugins` or `--passes` would, and `options` are its own, as KEY=VALUE.
    An agent does not count as built in, since its answers are a model's.
    """

    def __init__(
        self,
        role: str,
        name: str,
        selector: ByteText,
        options: list[str],
        is_builtin: bool,
        is_agent: bool = False,
    ) -> None:
        self.role = role
        self.name = name
        self.selector = selector
        self.options = options
        self.is_builtin = is_builtin
        self.is_agent = is_agent


@final
class RequestLimit:
    """Only the first `count` requests of `role` go to its player, and the rest to `stand_in`.

    Without a stand-in they go to the default. The role "pass" counts all passes together, and the
    rest are left out. With the role "isel" the stand-in may be a backend, whose code is then used
    for the rest of the functions.
    """

    def __init__(self, role: str, count: int, stand_in: Player | None = None) -> None:
        self.role = role
        self.count = count
        self.stand_in = stand_in


@final
class Setup:
    """One way to run c89. Roles that `players` leaves out have their default for the level."""

    def __init__(
        self,
        level: int,
        players: list[Player],
        passes: list[Player],
        check: bool = False,
        fallback: bool = False,
        limit: RequestLimit | None = None,
    ) -> None:
        self.level = level
        self.players = players
        self.passes = passes
        self.check = check
        self.fallback = fallback
        self.limit = limit


@final
class Trial:
    """Build `case` and run it. Without a `setup`, the reference compiler builds it.

    A case that must be refused is compiled, but neither linked nor run: if it is accepted, it ends
    "not-linked". The reference's disassembly is of a build of its own, at -O`listing_level`.
    """

    def __init__(
        self, case: Case, setup: Setup | None, extras: list[Extra], listing_level: int = 0
    ) -> None:
        self.case = case
        self.setup = setup
        self.extras = extras
        self.listing_level = listing_level


@final
class Complaint:
    """An error in the case. `file` is "" if it has no place, and `code` if it has none."""

    def __init__(self, file: ByteText, line: int, code: str, message: ByteText) -> None:
        self.file = file
        self.line = line
        self.code = code
        self.message = message


@final
class Step:
    """One request: who got it, and the function that it was about, or ""."""

    def __init__(self, role: str, plugin: str, function: str) -> None:
        self.role = role
        self.plugin = plugin
        self.function = function


@final
class Outcome:
    """What a trial showed.

    - status: the exit status, or the number of the signal.
    - output: the program's standard output.
    - detail: for people, the end of its standard error or the compiler's own words.
    - failed_step, broken_rule: the request at which a plugin failed, and the rule if it broke one.
    - limited_requests, last_step: under a RequestLimit, how many requests the role had in all, and
      the last one that was within the limit.
    - rules: the grammar rules that the case used.
    - findings: cppcheck's, a line each.
    - disassembly: the program's own instructions, one a line, without addresses.
    - trace: the id of the compile's trace, if it had agents and came to an end.
    - agent_fault: the code of the error, if the compile failed because an agent had no answer.
    - agent_notes: what the compile said of its agents: hand-overs, differences from the shadow, and
      a low budget.
    """

    def __init__(
        self,
        ending: Ending,
        status: int = 0,
        output: bytes = b"",
        detail: ByteText = "",
        complaints: tuple[Complaint, ...] = (),
        failed_step: Step | None = None,
        broken_rule: str = "",
        limited_requests: int = 0,
        last_step: Step | None = None,
        rules: tuple[str, ...] = (),
        findings: tuple[ByteText, ...] = (),
        disassembly: tuple[ByteText, ...] = (),
        trace: str = "",
        agent_fault: str = "",
        agent_notes: tuple[ByteText, ...] = (),
    ) -> None:
        self.ending = ending
        self.status = status
        self.output = output
        self.detail = detail
        self.complaints = complaints
        self.failed_step = failed_step
        self.broken_rule = broken_rule
        self.limited_requests = limited_requests
        self.last_step = last_step
        self.rules = rules
        self.findings = findings
        self.disassembly = disassembly
        self.trace = trace
        self.agent_fault = agent_fault
        self.agent_notes = agent_notes
