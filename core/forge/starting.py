"""The folder that a run starts from: a new scaffold, or a plugin that is to be repaired."""

from __future__ import annotations

import json
import os
import shlex
import tomllib
from pathlib import Path

import msgspec

from c89.contracts.roles import ROLES
from c89.core.errors import ToolError, UsageError
from c89.core.forge.judging.acceptance import verify
from c89.core.forge.order import Order, Repair
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.outputs import copy_of
from c89.core.forge.tools.workshop import Workshop
from c89.core.host.files import read_file
from c89.core.host.selection import DEFAULTS
from c89.core.scaffold.names import require_usable
from c89.core.scaffold.package import package_files, source_path, write_folder
from c89.core.verify.reports import JSON_VERSION


def require_role(role: str) -> None:
    if role not in DEFAULTS:
        raise UsageError(f"c89 forge writes one of: {', '.join(DEFAULTS)}; not '{role}'")


def new_order(role: str, path: str) -> Order:
    """For a plugin that is not there yet, and whose name is the end of `path`."""
    require_role(role)
    folder = os.path.abspath(path)
    name = os.path.basename(folder)
    require_usable(name)
    if os.path.lexists(folder):
        raise UsageError(
            f"'{path}' exists already: choose another name, or go on with --resume or --repair"
        )
    return Order(role=role, name=name, folder=folder, source=source_path(name))


def repair_order(role: str, path: str) -> Order:
    """`path` is a package, or a single file, round which a package will be made."""
    if os.path.isfile(path) and path.endswith(".py"):
        return new_order(role, path.removesuffix(".py"))
    require_role(role)
    project = os.path.join(path, "pyproject.toml")
    if not os.path.isfile(project):
        raise UsageError(
            f"--repair takes a .py file or a folder with a pyproject.toml; not '{path}'"
        )
    try:
        table = tomllib.loads(read_file(project).decode())
        [(name, module)] = table["project"]["entry-points"][f"c89.{role}"].items()
    except (ValueError, KeyError, TypeError, AttributeError):
        raise UsageError(f"{project} must have exactly one entry point in c89.{role}") from None
    for source in (
        f"{top}{module}{end}" for top in ("src/", "") for end in ("/__init__.py", ".py")
    ):
        if os.path.isfile(os.path.join(path, source)):
            return Order(role=role, name=name, folder=os.path.abspath(path), source=source)
    raise UsageError(f"{project}: '{module}' must be a top-level module, in the folder or in src/")


def failed_cases(report: str, flags: list[str]) -> Repair:
    """Those of a report from `c89 verify --json`. `flags` are the ones that it does not record."""
    try:
        document = json.loads(read_file(report))
        version, level = document["version"], int(document["setup"]["level"])
        paths = [str(case["path"]) for case in document["cases"] if case["verdict"] == "fail"]
    except (ValueError, KeyError, TypeError):
        raise UsageError(f"'{report}' is not a report from c89 verify --json") from None
    if version != JSON_VERSION:
        raise ToolError(f"{report}: format {version} is not known: this c89 reads {JSON_VERSION}")
    if not paths:
        raise UsageError(f"no case fails in '{report}'")
    for path in paths:
        if not os.path.isfile(path):
            raise ToolError(f"the case '{path}' is not there: work in the folder where verify ran")
    return Repair([os.path.abspath(path) for path in paths], [f"-O{level}", *flags], "")


def scaffold(order: Order, code: str | None = None) -> None:
    files = package_files(ROLES[order.role], order.name, is_for_forge=True)
    write_folder(Path(order.folder), files if code is None else {**files, order.source: code})


async def with_confirmed_cases(order: Order, workshop: Workshop) -> Order:
    """Only the cases that fail with the plugin, and pass without it, are its to repair."""
    assert order.repair is not None
    flags, cases = order.repair.flags, order.repair.cases
    without = await verify(workshop, [*flags, *cases], [])
    cases = [case for case in cases if case not in without.failed]
    if not cases:
        raise ToolError(
            "the report's cases fail with the default plugins too; give forge the flags that "
            f"verify had\n{without.text.rstrip()}"
        )
    found = await verify(workshop, [*flags, *cases], [workshop.stage(order)])
    if not found.failed:
        raise ToolError(f"the report's cases pass with '{order.name}': there is nothing to repair")
    account = f"With the flags {shlex.join(flags)}:\n{found.text}"
    for number, case in enumerate(found.failed):
        account = account.replace(case, copy_of(number))
    return msgspec.structs.replace(order, repair=Repair(found.failed, flags, account))


def keep_copies(order: Order, before: Path, outputs: Folder) -> None:
    """Acceptance compares with the first, and the user can get the old code back from it."""
    plugin = Folder(order.folder)
    before.mkdir()
    for name in plugin.every_file():
        if not (plugin.root / name).is_symlink():
            Folder(before).write(name, plugin.read(name))
        else:
            (before / name).parent.mkdir(parents=True, exist_ok=True)
            (before / name).symlink_to(os.readlink(plugin.root / name))
    if os.path.lexists(plugin.root / ".git"):
        (before / ".git").mkdir()
    for number, case in enumerate(order.repair.cases if order.repair else []):
        outputs.write(copy_of(number), read_file(case))
