"""Runs a command inside bubblewrap: no network, a read-only system, and one folder as /tmp."""

from __future__ import annotations

import dataclasses
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Mapping, Sequence
from functools import cache

from c89.core.driver.binutils import run_tool
from c89.core.errors import ToolError
from c89.core.verify.processes import Finished, Limits, run_command

UNCONFINED = (
    "bubblewrap is missing or does not work here, "
    "so programs run under limits but outside a sandbox"
)

SYSTEM = ("/usr", "/lib", "/lib64", "/bin", "/etc/ld.so.cache", "/etc/alternatives")
_PROBE_LIMITS = Limits(seconds=30, memory_bytes=1 << 30, output_bytes=1 << 16, cancel=None)

# bwrap reports signal N as status 128 + N, which a program may also exit with. So the sandbox's
# first process is this one. It runs its arguments, and writes their wait status to descriptor 0.
_WAITER = """
        .globl _start
_start: mov $57, %eax; syscall                      # fork()
        test %eax, %eax; js fail; jz child
        mov %eax, %edi; mov %rsp, %rsi; xor %edx, %edx; xor %r10d, %r10d
        mov $61, %eax; syscall                      # wait4(child, &status, 0, NULL)
        xor %edi, %edi; mov $4, %edx
        mov $1, %eax; syscall                       # write(0, &status, 4)
        mov $60, %eax; syscall                      # exit(0)
child:  mov $112, %eax; syscall                     # setsid()
        xor %edi, %edi; mov $3, %eax; syscall       # close(0)
        lea empty(%rip), %rdi; xor %esi, %esi
        mov $2, %eax; syscall                       # open("/dev/null", O_RDONLY)
        mov (%rsp), %rdx; lea 16(%rsp,%rdx,8), %rdx; lea 16(%rsp), %rsi; mov (%rsi), %rdi
        mov $59, %eax; syscall                      # execve(argv[1], argv + 1, envp)
fail:   mov $127, %edi; mov $60, %eax; syscall      # exit(127)
empty:  .asciz "/dev/null"
        .section .note.GNU-stack, "", @progbits
"""


@dataclasses.dataclass(frozen=True)
class Sandbox:
    """`prefix` is bwrap with the arguments that every run shares. `waiter` is an executable."""

    prefix: Sequence[str]
    waiter: bytes

    def run(
        self, command: Sequence[str], limits: Limits, environment: Mapping[str, str], folder: str
    ) -> Finished:
        """The waiter is put beside `folder`, which must therefore lie in a scratch folder."""
        waiter = os.path.join(os.path.dirname(folder), "waiter")
        with open(waiter, "wb") as file:
            file.write(self.waiter)
        os.chmod(waiter, 0o755)
        words = [*self.prefix, "--as-pid-1", "--die-with-parent"]
        words += ["--ro-bind", waiter, "/waiter", "--bind", folder, "/tmp"]
        if os.path.isabs(command[0]):
            words += ["--ro-bind", command[0], "/runner"]
            command = ["/runner", *command[1:]]
        words += ["--remount-ro", "/", "--chdir", "/tmp", "/waiter", *command]
        with tempfile.TemporaryFile(dir=os.path.dirname(folder)) as report:
            finished = run_command(words, limits, environment, standard_input=report.fileno())
            status = os.pread(report.fileno(), 4, 0)
        if status:
            code = os.waitstatus_to_exitcode(int.from_bytes(status, sys.byteorder))
            return dataclasses.replace(finished, status=code)
        if finished.overrun is None and finished.status != 128 + signal.SIGKILL:
            raise ToolError(f"bubblewrap failed: {os.fsdecode(finished.errors).strip()}")
        return dataclasses.replace(finished, status=-signal.SIGKILL)


@cache
def find_sandbox() -> Sandbox | None:
    """None if bubblewrap is not installed, or if this machine does not let it work."""
    bwrap, probe = shutil.which("bwrap"), shutil.which("true", path=os.defpath)
    if bwrap is None or probe is None:
        return None
    prefix = [bwrap, "--unshare-all", "--cap-drop", "ALL"]
    prefix += [word for path in SYSTEM for word in ("--ro-bind-try", path, path)]
    prefix += ["--dev", "/dev"]
    with tempfile.TemporaryDirectory(prefix="c89-probe-") as scratch:
        waiter = _build_waiter(scratch)
        folder = os.path.join(scratch, "run")
        os.mkdir(folder)
        # Many containers allow the rest, but not a /proc of its own.
        for sandbox in (Sandbox([*prefix, "--proc", "/proc"], waiter), Sandbox(prefix, waiter)):
            try:
                if sandbox.run([probe], _PROBE_LIMITS, {}, folder).has_succeeded:
                    return sandbox
            except ToolError:
                continue
    return None


def _build_waiter(scratch: str) -> bytes:
    object_file, executable = os.path.join(scratch, "waiter.o"), os.path.join(scratch, "a.out")
    run_tool("as", ["--64", "-o", object_file], _WAITER.encode())
    run_tool("ld", ["-s", "-o", executable, object_file])
    with open(executable, "rb") as file:
        return file.read()
