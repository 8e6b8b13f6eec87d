"""A cell's process: one thread, which does jobs until its connection closes.

It is sent pairs of a Plan and a Job, and answers each with a Result or an Error. No outsider's code
runs here, but only in the forks.
"""

from __future__ import annotations

import contextlib
import dataclasses
import faulthandler
import os
import re
import signal
import sys
import tempfile
from multiprocessing.connection import Connection

from c89.contracts.roles import ROLES
from c89.contracts.trials import Outcome
from c89.contracts.wire import structs
from c89.core.conformance.isolation.jobs import Ask, Build, Fault, Job, Load, Result
from c89.core.conformance.isolation.performing import is_hosts_frame, perform
from c89.core.conformance.isolation.watch import read_pending
from c89.core.conformance.plan import Plan
from c89.core.errors import Error, ToolError
from c89.core.host.checking import checker_of
from c89.core.host.selection import ENVIRONMENT_VARIABLE
from c89.core.verify.packing import pack, unpack
from c89.core.verify.processes import Cancelled, Finished, run_forked
from c89.core.verify.sandbox import find_sandbox
from c89.core.verify.settings import Settings
from c89.core.verify.trial import run_program
from c89.core.verify.warming import warm_up_for
from c89.core.verify.workspace import Workspace

_RESULT, _PENDING, _STACK = "result", "pending", "stack"
# How many requests' time a whole compile may take.
_REQUESTS_PER_BUILD = 10
_LINES_SHOWN = 6
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


def serve(connection: Connection[bytes, bytes]) -> None:
    os.environ.pop(ENVIRONMENT_VARIABLE, None)
    with contextlib.suppress(EOFError, ConnectionError, Cancelled):
        while True:
            plan, job = unpack(connection.recv_bytes())
            try:
                connection.send_bytes(pack(_do(plan, job, connection.fileno())))
            except Error as error:
                connection.send_bytes(pack(error))


def _do(plan: Plan, job: Job, cancel: int) -> Result:
    _warm_up(plan, job)
    requests = _REQUESTS_PER_BUILD + (len(job.questions) if isinstance(job, Ask) else 0)
    settings = Settings(compile_timeout=max(plan.timeout * requests, Settings.compile_timeout))
    if isinstance(job, Build):
        settings = dataclasses.replace(settings, timeout=job.run_timeout, output_limit=1 << 20)
    try:
        with tempfile.TemporaryDirectory(prefix="c89-check-") as scratch:
            space = Workspace(scratch, settings, cancel)
            result = _do_in_fork(plan, job, space)
            if isinstance(job, Load):
                result.is_confined = find_sandbox() is not None
            elif isinstance(job, Build) and job.runs and result.fault is None:
                result.behaviour = Outcome("exited")
                run_program(result.behaviour, space)
            return result
    except OSError as error:
        raise ToolError(f"cannot run the plugin: {error}") from error


def _warm_up(plan: Plan, job: Job) -> None:
    """Do here, once, what every fork would."""
    if isinstance(job, Build):
        plugin = plan.plugin()
        warm_up_for([plugin.name] if plugin.is_builtin else [])
        structs.tagged_classes()
    elif isinstance(job, Ask):
        checker_of(ROLES[plan.role])
        structs.document_struct(ROLES[plan.role].request)


def _do_in_fork(plan: Plan, job: Job, space: Workspace) -> Result:
    for name in (_RESULT, _PENDING, _STACK):
        open(space.path(name), "wb").close()
    finished = run_forked(lambda: _perform_and_report(plan, job, space), space.tool_limits)
    with open(space.path(_RESULT), "rb") as file:
        document = file.read()
    result: Result | Error
    if finished.has_succeeded and document:
        result = unpack(document)
    else:
        result = Result(_death(finished, plan, job, space))
    if isinstance(result, Error):
        raise result
    if result.fault is not None:
        lines = finished.errors[-2000:].decode(errors="replace").splitlines()
        result.fault.printed = "\n".join(lines[-_LINES_SHOWN:])
    return result


def _perform_and_report(plan: Plan, job: Job, space: Workspace) -> None:
    os.environ["TMPDIR"] = tempfile.tempdir = space.scratch
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    stack = os.open(space.path(_STACK), os.O_WRONLY)
    faulthandler.enable(stack)
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    faulthandler.register(signal.SIGALRM, stack, chain=True)
    result: Result | Error
    try:
        result = perform(job, plan, space, space.path(_PENDING))
    except Error as error:
        result = error
    signal.setitimer(signal.ITIMER_REAL, 0)
    with open(space.path(_RESULT), "wb") as file:
        file.write(pack(result))


def _death(finished: Finished, plan: Plan, job: Job, space: Workspace) -> Fault:
    question = read_pending(space.path(_PENDING))
    who = "the plugin" if question or isinstance(job, Load) else "c89, with the plugin,"
    if finished.overrun == "too-much-output":
        fault = Fault("hang", f"{who} printed without end", "flood")
    elif finished.overrun is not None:
        fault = Fault("hang", f"{who} was still at work after {space.tool_limits.seconds:g} s")
    elif finished.status == -signal.SIGALRM:
        fault = Fault("hang", f"{who} was still at work after {plan.timeout:g} s")
    elif finished.status < 0:
        name = signal.strsignal(-finished.status) or f"signal {-finished.status}"
        fault = Fault("crash", f"{who} was ended by a signal: {name}", name)
    else:
        fault = Fault("crash", f"{who} ended the process, with status {finished.status}")
    with open(space.path(_STACK), errors="replace") as file:
        fault.trace = _plugins_frames(file.read())
    fault.question = question
    return fault


def _plugins_frames(dump: str) -> str:
    """The frames above the host's, from the first thread that has any, the innermost last."""
    for thread in dump.split("\n\n"):
        frames = _FRAME.findall(thread)
        hosts = next((i for i, frame in enumerate(frames) if is_hosts_frame(frame[0])), None)
        own = frames[:hosts][:_LINES_SHOWN]
        if own and not own[0][0].endswith("/threading.py"):
            return "\n".join('  File "{}", line {}, in {}'.format(*frame) for frame in own[::-1])
    return ""


if __name__ == "__main__":
    # Every fork gets another standard input, so none keeps the connection open.
    serve(Connection(sys.stdin.fileno()))
