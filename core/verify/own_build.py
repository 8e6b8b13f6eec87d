"""Builds a case with c89, in a forked process: a crash, a hang or a plugin's state ends with it."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import shutil
import signal
import tempfile
from collections.abc import Callable
from typing import Any

from c89.contracts.lex import Token
from c89.contracts.link import LinkRequest
from c89.contracts.parse import Branch, ParseAnswer
from c89.contracts.roles import Role
from c89.contracts.trials import Complaint, Outcome, Setup, Step, Trial
from c89.core.driver.build import build_observed
from c89.core.driver.operands import read_operands
from c89.core.errors import CompileError, Error, PluginError, ToolError
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.limiting import Limiter
from c89.core.host.selection import BACKEND, ENVIRONMENT_VARIABLE
from c89.core.host.session import Observer
from c89.core.verify import agent_builds, packing
from c89.core.verify.case_flags import command_line
from c89.core.verify.processes import Finished, run_forked
from c89.core.verify.setups import with_setup
from c89.core.verify.splitting import Splitter
from c89.core.verify.warming import warm_up
from c89.core.verify.workspace import Workspace, last_words

_OUTCOME_FILE = "outcome"
_TALLY_FILE = "tally"


def build_with_c89(trial: Trial, setup: Setup, space: Workspace) -> Outcome:
    """The ending is "exited" if there is now a program to run."""
    warm_up(setup)
    finished = run_forked(lambda: _build_and_report(trial, setup, space), space.tool_limits)
    if finished.has_succeeded and os.path.exists(space.path(_OUTCOME_FILE)):
        with open(space.path(_OUTCOME_FILE), "rb") as file:
            outcome: Outcome = packing.unpack(file.read())
    else:
        outcome = Outcome("compiler-failed", detail=_describe_death(finished))
    with (
        contextlib.suppress(FileNotFoundError, EOFError),
        open(space.path(_TALLY_FILE), "rb") as file,
    ):
        outcome.limited_requests, outcome.last_step = packing.unpack(file.read())
    while os.path.exists(space.object_file(len(space.objects))):
        space.objects.append(space.object_file(len(space.objects)))
    return outcome


def _describe_death(finished: Finished) -> str:
    if finished.overrun == "timed-out":
        how = "ran past its time limit"
    elif finished.overrun is not None:
        how = "printed past its limit"
    elif finished.status < 0:
        how = f"was ended by a signal: {signal.strsignal(-finished.status)}"
    else:
        how = f"stopped unfinished, with status {finished.status}"
    return f"c89 {how}\n{last_words(finished.errors)}".rstrip()


def _build_and_report(trial: Trial, setup: Setup, space: Workspace) -> None:
    os.environ.pop(ENVIRONMENT_VARIABLE, None)
    os.environ["TMPDIR"] = tempfile.tempdir = space.scratch
    document = packing.pack(_build(trial, setup, space))
    with open(space.path(_OUTCOME_FILE), "wb") as file:
        file.write(document)


def _build(trial: Trial, setup: Setup, space: Workspace) -> Outcome:
    line = command_line(trial.case)
    inputs, options = line.inputs, with_setup(line.options(), setup)
    options = dataclasses.replace(options, plugin_timeout=space.settings.plugin_timeout)
    outcome = Outcome("exited")
    if trial.case.refused_at is not None:
        inputs, options = inputs[:1], dataclasses.replace(options, product="assembly")
        outcome = Outcome("not-linked")
    witness = _Witness(trial, inputs, space)
    observers: list[Observer] = [witness]
    limit, limiter = setup.limit, None
    try:
        if limit is not None and limit.stand_in is not None and limit.stand_in.role == BACKEND:
            observers.append(Splitter(limit.count, limit.stand_in, options, _tally(space)))
        elif limit is not None:
            limiter = Limiter(limit, setup.level, _tally(space))
        messages = build_observed(inputs, space.program, options, observers, limiter).messages
        failure = None
    except Error as error:
        outcome, messages, failure = _failure(error, space), error.messages, error
    if any(player.is_agent for player in setup.players):
        agent_builds.annotate(outcome, messages, failure, space)
    outcome.rules = tuple(sorted(witness.rules))
    return outcome


def _failure(error: Error, space: Workspace) -> Outcome:
    errors = [message for message in error.messages if message.severity == "error"]
    if isinstance(error, CompileError):
        complaints = tuple(
            Complaint(to_byte_text(each.file), each.line, each.code, to_byte_text(each.text))
            for each in errors
        )
        detail = space.detail(os.fsencode("\n".join(map(str, errors))))
        return Outcome("refused", detail=detail, complaints=complaints)
    outcome = Outcome(
        "not-linked" if isinstance(error, ToolError) else "compiler-failed",
        detail=space.detail(os.fsencode(str(error))),
    )
    if isinstance(error, PluginError):
        outcome.failed_step, outcome.broken_rule = error.step, error.rule
    return outcome


def _tally(space: Workspace) -> Callable[[int, Step | None], None]:
    """What keeps a limit's count in a file, where it outlives a crash."""
    tally = os.open(space.path(_TALLY_FILE), os.O_WRONLY | os.O_CREAT)

    def record(requests: int, step: Step | None) -> None:
        os.pwrite(tally, packing.pack((requests, step)), 0)

    return record


class _Witness:
    """Notes the grammar rules of a build, and keeps its objects, if the trial asks for them."""

    def __init__(self, trial: Trial, inputs: list[str], space: Workspace) -> None:
        self.rules: set[str] = set()
        self._extras = trial.extras
        self._inputs = inputs
        self._space = space

    def asked(self, role: Role, request: Any) -> None:
        if "disassembly" in self._extras and isinstance(request, LinkRequest):
            pairs = zip(read_operands(self._inputs, only_preprocesses=False), request.inputs)
            objects = [linked for given, linked in pairs if given.kind == "c"]
            for number, linked in enumerate(objects):
                shutil.copy(to_native(linked.name), self._space.object_file(number))

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if "rules" in self._extras and isinstance(answer, ParseAnswer):
            pending: list[Branch | Token | None] = [answer.tree]
            while pending:
                node = pending.pop()
                if isinstance(node, Branch):
                    self.rules.add(node.rule)
                    pending += node.children
