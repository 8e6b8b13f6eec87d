"""The other programs that a verification may need, and what to say when one is missing."""

from __future__ import annotations

import importlib.util
import os
import shutil

from c89.contracts.verify import VerifyRequest
from c89.core.errors import ToolError
from c89.core.verify.reference_build import reference_command
from c89.core.verify.settings import Settings

LLVM = "llvm"


def find_qemu() -> str:
    return find_program("qemu-x86_64", "--runner qemu needs it: install qemu-user")


def has_llvmlite() -> bool:
    return importlib.util.find_spec("llvmlite") is not None


def require_llvmlite(asker: str) -> None:
    if not has_llvmlite():
        raise ToolError(
            f"{asker} needs llvmlite; install the extra, with \"pip install '.[llvm]'\" "
            "in c89's checkout"
        )


def require_tools(request: VerifyRequest, settings: Settings) -> None:
    """Raises ToolError for the first that is missing, of those that this request has a use for."""
    uses_llvm = any(each.is_builtin and each.name == LLVM for each in request.setup.players)
    has_backend = any(each.role == "backend" for each in request.setup.players)
    programs = [case for case in request.cases if case.refused_at is None]
    if uses_llvm or (settings.cross_check and not has_backend):
        require_llvmlite("the llvm back end" if uses_llvm else "--cross-check")
    if not programs:
        return
    for name in ("as", "ld"):
        find_program(name, "install binutils")
    if settings.runner == "qemu":
        find_qemu()
    if settings.static:
        find_program("cppcheck", "--static needs it: install cppcheck")
    if settings.similarity:
        find_program("objdump", "--similarity needs it: install binutils")
    unsettled = [
        case for case in programs if case.expected_output is None or case.expected_status is None
    ]
    if unsettled or settings.similarity:
        need = "a case has no expected output" if unsettled else "--similarity needs it"
        advice = f"it is the reference compiler, and {need}; --reference names another"
        find_program(reference_command(settings)[0], advice)


def find_program(name: str, advice: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise ToolError(f"'{name}' is not on PATH: {advice}")
    return os.path.abspath(path)
