"""The macros that every compile starts with."""

from __future__ import annotations

import os
import time

from c89.contracts.base import Dialect, Target
from c89.contracts.preprocess import MacroOption
from c89.core.errors import UsageError

_FLAGS = """
    __STDC__ __STDC_HOSTED__ __c89__ __ELF__ __LP64__ _LP64 __x86_64__ __x86_64 __amd64__ __amd64
    __linux__ __linux __gnu_linux__ __unix__ __unix
""".split()

_TARGET_FACTS = {
    "__CHAR_BIT__": "8",
    "__SCHAR_MAX__": "127",
    "__SHRT_MAX__": "32767",
    "__INT_MAX__": "2147483647",
    "__LONG_MAX__": "9223372036854775807L",
    "__WCHAR_MAX__": "2147483647",
    "__WCHAR_MIN__": "(-2147483647 - 1)",
    "__SIZEOF_SHORT__": "2",
    "__SIZEOF_INT__": "4",
    "__SIZEOF_LONG__": "8",
    "__SIZEOF_LONG_LONG__": "8",
    "__SIZEOF_POINTER__": "8",
    "__SIZEOF_SIZE_T__": "8",
    "__SIZEOF_FLOAT__": "4",
    "__SIZEOF_DOUBLE__": "8",
    "__SIZEOF_LONG_DOUBLE__": "16",
    "__SIZE_TYPE__": "unsigned long",
    "__PTRDIFF_TYPE__": "long",
    "__WCHAR_TYPE__": "int",
    "__WINT_TYPE__": "unsigned int",
    "__ORDER_LITTLE_ENDIAN__": "1234",
    "__ORDER_BIG_ENDIAN__": "4321",
    "__ORDER_PDP_ENDIAN__": "3412",
    "__BYTE_ORDER__": "__ORDER_LITTLE_ENDIAN__",
    "__FLT_EVAL_METHOD__": "0",
}


def predefined_macros(target: Target, dialect: Dialect) -> list[MacroOption]:
    flags = _FLAGS + (["__STRICT_ANSI__"] if dialect.standard == "c89" else ["linux", "unix"])
    if target.shared_code:
        flags += ["__PIC__", "__pic__"]
    # asctime() is the form that 6.8.8 names, and does not depend on the locale.
    stamp = time.asctime(_translation_time())
    macros = dict.fromkeys(flags, "1") | _TARGET_FACTS
    macros["__DATE__"] = f'"{stamp[4:10]} {stamp[20:]}"'
    macros["__TIME__"] = f'"{stamp[11:19]}"'
    return [MacroOption(name, body) for name, body in macros.items()]


def _translation_time() -> time.struct_time:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return time.localtime()
    try:
        return time.gmtime(int(epoch))
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH must be a count of seconds, not '{epoch}'") from None
