"""The error for a header that is not found, with the package that has it."""

from __future__ import annotations

from typing import Final

from c89.contracts.diagnostics import Diagnostic, Note, Place
from c89.core.kit.spelling import closest

_LIBRARY_HEADERS: Final = [
    f"{stem}.h"
    for stem in """
    stdio stdlib string math ctype errno assert limits locale setjmp signal time complex fenv
    inttypes stdint tgmath threads uchar wchar wctype aio alloca byteswap cpio dirent dlfcn elf
    endian err fcntl features fmtmsg fnmatch ftw getopt glob grp iconv langinfo libgen malloc memory
    monetary mqueue netdb nl_types poll pthread pwd regex sched search semaphore spawn strings
    syslog tar termios ucontext unistd utime utmpx wordexp arpa/inet net/if netinet/in netinet/tcp
    sys/epoll sys/file sys/ioctl sys/ipc sys/mman sys/msg sys/param sys/resource sys/select sys/sem
    sys/shm sys/socket sys/stat sys/statvfs sys/time sys/times sys/types sys/uio sys/un sys/utsname
    sys/wait
    """.split()
]
_OWN_HEADERS: Final = ["stddef.h", "stdarg.h", "stdbool.h", "float.h", "iso646.h"]
_UNSUPPORTED_HEADERS: Final = {
    "stdalign.h": "_Alignas and _Alignof",
    "stdatomic.h": "_Atomic",
    "stdnoreturn.h": "_Noreturn",
    "cpuid.h": "inline assembly",
    "omp.h": "OpenMP",
}
_KERNEL_FOLDERS: Final = ("linux/", "asm/", "asm-generic/")


def missing_header(name: str, place: Place) -> Diagnostic:
    """The list is exact, so that `<sys/sysctl.h>`, which no package has, gets no false advice."""
    hint = ""
    if name in _LIBRARY_HEADERS or name.startswith(("bits/", "gnu/")):
        hint = "the C library's headers come in the package libc6-dev"
    elif name.startswith(_KERNEL_FOLDERS):
        hint = "the kernel's headers come in the package linux-libc-dev"
    elif name in _UNSUPPORTED_HEADERS or name.endswith("intrin.h"):
        feature = _UNSUPPORTED_HEADERS.get(name, "vector types")
        hint = f"this header needs {feature}, which c89 does not support"
    elif name.endswith(".h") and name not in _OWN_HEADERS:
        stems = [header.removesuffix(".h") for header in _LIBRARY_HEADERS + _OWN_HEADERS]
        meant = closest(name.removesuffix(".h"), [stem for stem in stems if "/" not in stem])
        hint = "" if meant is None else f"did you mean <{meant}.h>?"
    message = f"{name}: No such file or directory"
    notes = (Note(hint),) if hint else ()
    return Diagnostic("error", "missing-header", message, place=place, notes=notes)
