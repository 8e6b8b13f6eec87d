"""Does one job, in the process that the plugin may take down."""

from __future__ import annotations

import dataclasses
import os
import traceback
from collections import deque
from types import TracebackType

import pluggy

import c89
from c89.contracts.roles import ROLES
from c89.contracts.trials import Complaint
from c89.core.conformance.isolation.arrays import ArrayObserver
from c89.core.conformance.isolation.asking import ask
from c89.core.conformance.isolation.jobs import Build, Fault, Job, Load, Result
from c89.core.conformance.isolation.watch import Watch, is_overdue, set_alarm
from c89.core.conformance.plan import Plan
from c89.core.conformance.sampling import spread
from c89.core.driver import flags
from c89.core.driver.build import build_observed
from c89.core.driver.settings import selection_of
from c89.core.errors import CompileError, Error, PluginError, PluginFault, UsageError
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.registry import Registry
from c89.core.host.selection import PASS
from c89.core.verify.ledger import Ledger
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Settings
from c89.core.verify.workspace import Workspace

_SAMPLE_PER_BUILD = 6
_FRAMES_SHOWN = 4
_HOST_FOLDERS = (
    *(f"{c89.__path__[0]}/core/{name}/" for name in ("host", "external", "conformance")),
    pluggy.__path__[0] + os.sep,
    # Compiled modules go by relative paths.
    "c89/core/host/",
    "<frozen ",
)


def perform(job: Job, plan: Plan, space: Workspace, pending_file: str) -> Result:
    """Raises UsageError if the plan cannot be carried out."""
    if isinstance(job, Load):
        return _load(plan)
    watch, result = Watch(plan, pending_file), Result()
    try:
        if isinstance(job, Build):
            result.arrays = _build(job, plan, watch, space)
        elif plan.role == "verify":
            with TrialPool(Settings(jobs=1, plugin_timeout=plan.timeout)) as pool:
                ask(job, plan, watch, result, Ledger(pool, None))
        else:
            run_on_deep_stack(lambda: ask(job, plan, watch, result, None))
    except Error as error:
        result.fault = _fault_of(error, plan, space)
    if result.fault is not None and result.fault.kind != "build" and watch.questions:
        is_of_a_program = isinstance(job, Build) and result.fault.kind == "refused"
        result.fault.question = None if is_of_a_program else watch.questions[-1]
    if result.fault is None or result.fault.kind == "refused":
        watch.finish()
        result.fault = watch.delegation or result.fault
    result.tally = watch.tally
    if isinstance(job, Build):
        # A program's last requests are the likeliest to be those of its errors.
        result.sample = spread(watch.questions[::-1], _SAMPLE_PER_BUILD)
    return result


def is_hosts_frame(path: str) -> bool:
    return path.startswith(_HOST_FOLDERS)


def _load(plan: Plan) -> Result:
    set_alarm(plan)
    registry = Registry(selection_of(plan.options(0)))
    try:
        plugin = registry.load(plan.plugin())
        role = registry.pass_role(plugin) if plan.is_pass else ROLES[plan.role]
        registry.caller(plugin, role)
    except PluginError as error:
        return Result(Fault("load", str(error), trace=_trace_of(error)))
    finally:
        registry.close()
    if plan.role not in (role.name, PASS):
        raise UsageError(f"'{plugin.name}' is a {role.name}, not a {plan.role}")
    return Result(role=role.name, missing_features=plugin.missing_features)


def _build(job: Build, plan: Plan, watch: Watch, space: Workspace) -> set[str]:
    path = space.path(job.name)
    with open(path, "w", encoding="latin-1", newline="") as file:
        file.write(job.source)
    line = flags.parse([path, *job.flags])
    options = dataclasses.replace(
        line.options(), check=plan.plugin().is_builtin, plugin_timeout=plan.timeout
    )
    watch.level = options.level
    output = space.program if options.links else None
    observer = ArrayObserver()
    build_observed(line.inputs, output, options, [watch, observer], watch, watch.stats)
    return observer.arrays


def _fault_of(error: Error, plan: Plan, space: Workspace) -> Fault:
    errors = [message for message in error.messages if message.severity == "error"]
    text = str(errors[0]) if errors and isinstance(error, CompileError) else str(error)
    message = os.fsdecode(space.detail(os.fsencode(text)).encode("latin-1"))
    if isinstance(error, CompileError) and errors:
        first = errors[0]
        complaint = Complaint(os.path.basename(first.file), first.line, first.code, first.text)
        return Fault("refused", message, first.code, complaint=complaint)
    step = error.step if isinstance(error, PluginError) else None
    own = (PASS if plan.is_pass else plan.role, plan.plugin().name)
    if not isinstance(error, PluginError) or step is None or (step.role, step.plugin) != own:
        return Fault("build", message, step.plugin if step else type(error).__name__)
    if error.rule:
        return Fault("rule", message, error.rule)
    if is_overdue(plan):
        return Fault("hang", message)
    trace = _trace_of(error)
    places = [line for line in trace.splitlines() if line.startswith("  File")]
    return Fault("exception", message, f"{type(error.__cause__).__name__}{places[-1:]}", trace)


def _trace_of(error: Error) -> str:
    """The last of the plugin's own frames."""
    cause = error.__cause__
    if cause is None or isinstance(cause, PluginFault):
        return ""
    # Runaway recursion leaves a million frames, and to extract them all outlasts the time limit.
    own: deque[TracebackType] = deque(maxlen=_FRAMES_SHOWN)
    link = cause.__traceback__
    while link is not None:
        if not is_hosts_frame(link.tb_frame.f_code.co_filename):
            own.append(link)
        link = link.tb_next
    frames = [traceback.extract_tb(each, limit=1)[0] for each in own]
    return "".join(traceback.format_list(frames)).rstrip()
