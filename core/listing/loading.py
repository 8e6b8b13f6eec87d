"""Imports a plugin as a compile would, but in a child process, where it can do no harm."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from c89.contracts.roles import ROLES
from c89.core.errors import Error
from c89.core.host.discovery import PluginInfo
from c89.core.host.registry import Registry, describe_exception
from c89.core.host.selection import PASS, SELECTABLE_ROLES, Selection
from c89.core.listing.entries import Entry

# The child must find just the modules that this process would.
_CHILD = """
import json, sys
sys.path[:] = json.loads(sys.argv[1])
from c89.core.listing.loading import report_on
report_on(*json.loads(sys.argv[2]))
"""


def load_apart(entry: Entry, seconds: float) -> None:
    """Add what happens to the entry."""
    plugin = entry.plugin
    with tempfile.TemporaryDirectory(prefix="c89-load-") as scratch:
        report = Path(scratch, "report.json")
        job = [str(report), plugin.name, plugin.roles, plugin.target, plugin.distribution]
        command = [sys.executable, "-P", "-c", _CHILD, json.dumps(sys.path), json.dumps(job)]
        status = _run(command, seconds)
        if status != 0 or not report.exists():
            entry.faults.append(f"importing it {_ending(status, seconds)}")
            return
        fault, stated, kinds = json.loads(report.read_text())
    if fault:
        entry.faults.append(fault)
    else:
        entry.was_loaded = True
        entry.state_contracts(stated, kinds)


def _run(command: list[str], seconds: float) -> int | None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True
    ) as child:
        try:
            return child.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


def _ending(status: int | None, seconds: float) -> str:
    if status is None:
        return f"took more than {seconds:g} s; --timeout allows longer"
    if status < 0:
        return f"crashed Python: {signal.strsignal(-status)}"
    return f"ended the process, with status {status}"


def report_on(report: str, name: str, roles: list[str], target: str, distribution: str) -> None:
    """The child's work. It does not wait for any thread that the plugin has started."""
    fault = ""
    stated: object = {}
    kinds: list[str] = []
    try:
        registry = Registry(Selection())
        plugin = registry.load(PluginInfo(name, tuple(roles), target, distribution))
        kinds = [role for role in roles if role in SELECTABLE_ROLES]
        if PASS in roles:
            kinds.append(registry.pass_role(plugin).name)
        for kind in kinds:
            registry.caller(plugin, ROLES[kind])
        stated = getattr(plugin.module, "contract_versions", {})
    except BaseException as error:
        fault = str(error) if isinstance(error, Error) else describe_exception(error)
    Path(report).write_text(json.dumps([fault, stated, kinds]))
    os._exit(0)
