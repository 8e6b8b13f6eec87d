"""`c89 plugins new`."""

from __future__ import annotations

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from c89.contracts.roles import ROLES, Role
from c89.core.driver.streams import print_bytes
from c89.core.errors import UsageError
from c89.core.host.selection import PASS, SELECTABLE_ROLES

_CHOICES = ", ".join((*SELECTABLE_ROLES, PASS))
_PASS_KINDS = {
    role.name.removesuffix("_pass"): role for role in ROLES.values() if role.kind == PASS
}
_USUAL_KIND = "function"


def new_plugin(
    role: Annotated[str, typer.Argument(metavar="ROLE", help=f"One of: {_CHOICES}.")],
    name: Annotated[
        str,
        typer.Argument(
            metavar="NAME",
            help="The plugin's name and its new folder's, or a path that ends in it.",
        ),
    ],
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help=f"For a pass, one of: {', '.join(_PASS_KINDS)}. The default is {_USUAL_KIND}.",
        ),
    ] = None,
) -> None:
    """Start a plugin of your own.

    It makes an installable package, with tests and a small working implementation.

    Try: c89 plugins new regalloc my_allocator
    """
    from c89.core.scaffold.names import require_usable
    from c89.core.scaffold.package import package_files, source_path, trial_command, write_folder

    contract = _contract_of(role, kind)
    folder = Path(name)
    plugin = folder.name
    require_usable(plugin or name)
    write_folder(folder, package_files(contract, plugin))
    # pip would take a bare name for that of a package to download.
    local = os.path.join(os.curdir, folder)
    example = shlex.quote(os.path.join(local, "example.c"))
    advice = (
        f"Created the {contract.name} plugin '{plugin}'. Edit {folder / source_path(plugin)}\n"
        "It works as it is. Install, check and use it with:\n\n"
        f"    python -m pip install -e {shlex.quote(local)}\n"
        f"    c89 plugins check {plugin}\n"
        f"    {trial_command(contract, plugin, example)}\n\n"
        f"{folder / 'README.md'} says what to try next.\n"
    )
    print_bytes(os.fsencode(advice))


def _contract_of(role: str, kind: str | None) -> Role:
    if role == PASS:
        if kind is not None and kind not in _PASS_KINDS:
            raise UsageError(f"unknown kind '{kind}'; the kinds are: {', '.join(_PASS_KINDS)}")
        return _PASS_KINDS[kind or _USUAL_KIND]
    if role not in ROLES:
        raise UsageError(f"unknown role '{role}'; the choices are: {_CHOICES}")
    if kind is not None:
        raise UsageError(f"--kind goes only with the role {PASS}")
    return ROLES[role]
