"""The macros that every compile starts with."""

from __future__ import annotations

import os
import time

from c89.contracts.base import Target
from c89.contracts.preprocess import MacroOption
from c89.core.driver.options import Options
from c89.core.errors import UsageError

_FLAGS = """
    __c89__ __ELF__ __LP64__ _LP64 __x86_64__ __x86_64 __amd64__ __amd64
    __linux__ __linux __gnu_linux__ __unix__ __unix
""".split()

_TARGET_FACTS = {
    "__CHAR_BIT__": "8",
    "__BIGGEST_ALIGNMENT__": "16",
    "__ORDER_LITTLE_ENDIAN__": "1234",
    "__ORDER_BIG_ENDIAN__": "4321",
    "__ORDER_PDP_ENDIAN__": "3412",
    "__BYTE_ORDER__": "__ORDER_LITTLE_ENDIAN__",
    "__FLOAT_WORD_ORDER__": "__ORDER_LITTLE_ENDIAN__",
    "__FLT_EVAL_METHOD__": "0",
    "__FLT_RADIX__": "2",
    "__DECIMAL_DIG__": "21",
    "__WCHAR_MIN__": "(-2147483647 - 1)",
    "__SIG_ATOMIC_MIN__": "(-2147483647 - 1)",
    "__WINT_MIN__": "0U",
}

# The NAME of each __SIZEOF_NAME__, by size.
_SIZES = {
    "2": "SHORT",
    "4": "INT FLOAT WCHAR_T WINT_T",
    "8": "LONG LONG_LONG POINTER SIZE_T PTRDIFF_T DOUBLE",
    "16": "LONG_DOUBLE",
}

# Each integer type's width, and the suffix of a constant that has its promoted type.
_INTEGER_TYPES = {
    "signed char": (8, ""),
    "unsigned char": (8, ""),
    "short": (16, ""),
    "unsigned short": (16, ""),
    "int": (32, ""),
    "unsigned int": (32, "U"),
    "long": (64, "L"),
    "unsigned long": (64, "UL"),
    "long long": (64, "LL"),
}

# A type, its names, and the macros that gcc has for each name: __NAME_MAX__, __NAME_C(c) and so on.
_INTEGER_NAMES = (
    ("signed char", "SCHAR", "MAX WIDTH"),
    ("signed char", "INT8", "TYPE MAX C"),
    ("signed char", "INT_LEAST8 INT_FAST8", "TYPE MAX WIDTH"),
    ("unsigned char", "UINT8", "TYPE MAX C"),
    ("unsigned char", "UINT_LEAST8 UINT_FAST8", "TYPE MAX"),
    ("short", "SHRT", "MAX WIDTH"),
    ("short", "INT16", "TYPE MAX C"),
    ("short", "INT_LEAST16", "TYPE MAX WIDTH"),
    ("unsigned short", "UINT16", "TYPE MAX C"),
    ("unsigned short", "UINT_LEAST16", "TYPE MAX"),
    ("unsigned short", "CHAR16", "TYPE"),
    ("int", "INT", "MAX WIDTH"),
    ("int", "INT32", "TYPE MAX C"),
    ("int", "INT_LEAST32 WCHAR SIG_ATOMIC", "TYPE MAX WIDTH"),
    ("unsigned int", "UINT32", "TYPE MAX C"),
    ("unsigned int", "UINT_LEAST32", "TYPE MAX"),
    ("unsigned int", "WINT", "TYPE MAX WIDTH"),
    ("unsigned int", "CHAR32", "TYPE"),
    ("long", "LONG", "MAX WIDTH"),
    ("long", "INT64", "TYPE MAX C"),
    ("long", "INTMAX", "TYPE MAX WIDTH C"),
    ("long", "INT_LEAST64 INT_FAST16 INT_FAST32 INT_FAST64 INTPTR PTRDIFF", "TYPE MAX WIDTH"),
    ("unsigned long", "UINT64 UINTMAX", "TYPE MAX C"),
    ("unsigned long", "UINT_LEAST64 UINT_FAST16 UINT_FAST32 UINT_FAST64 UINTPTR", "TYPE MAX"),
    ("unsigned long", "SIZE", "TYPE MAX WIDTH"),
    ("long long", "LONG_LONG", "MAX WIDTH"),
)

# IEEE 754 single and double precision, and the x87's 80-bit extended format (C90 5.2.4.2.2).
_FLOATING_TYPES = ("FLT", "DBL", "LDBL")
_LARGEST = (
    "3.40282346638528859812e+38F",
    "1.79769313486231570815e+308",
    "1.189731495357231765021264e+4932L",
)
_FLOATING_LIMITS = {
    "MANT_DIG": ("24", "53", "64"),
    "DIG": ("6", "15", "18"),
    "DECIMAL_DIG": ("9", "17", "21"),
    "MIN_EXP": ("(-125)", "(-1021)", "(-16381)"),
    "MIN_10_EXP": ("(-37)", "(-307)", "(-4931)"),
    "MAX_EXP": ("128", "1024", "16384"),
    "MAX_10_EXP": ("38", "308", "4932"),
    "MAX": _LARGEST,
    "NORM_MAX": _LARGEST,
    "EPSILON": (
        "1.1920928955078125e-7F",
        "2.22044604925031308085e-16",
        "1.084202172485504434007453e-19L",
    ),
    "MIN": (
        "1.17549435082228750797e-38F",
        "2.22507385850720138309e-308",
        "3.362103143112093506262678e-4932L",
    ),
    "DENORM_MIN": (
        "1.40129846432481707092e-45F",
        "4.94065645841246544177e-324",
        "3.645199531882474602528406e-4951L",
    ),
    "HAS_DENORM": ("1", "1", "1"),
    "HAS_INFINITY": ("1", "1", "1"),
    "HAS_QUIET_NAN": ("1", "1", "1"),
}


def predefined_macros(target: Target, options: Options) -> list[MacroOption]:
    macros = {"__STDC__": "1", "__STDC_HOSTED__": str(int(options.hosted))}
    if options.system_macros:
        macros |= _system_macros(target, options)
    if options.threads:
        macros["_REENTRANT"] = "1"
    # asctime() is the form that 6.8.8 names, and does not depend on the locale.
    stamp = time.asctime(_translation_time())
    macros["__DATE__"] = f'"{stamp[4:10]} {stamp[20:]}"'
    macros["__TIME__"] = f'"{stamp[11:19]}"'
    return [MacroOption(name, body) for name, body in macros.items()]


def _system_macros(target: Target, options: Options) -> dict[str, str]:
    flags = _FLAGS + (["__STRICT_ANSI__"] if options.standard == "c89" else ["linux", "unix"])
    if not options.char_is_signed:
        flags.append("__CHAR_UNSIGNED__")
    macros = dict.fromkeys(flags, "1") | _TARGET_FACTS | _integer_macros()
    for size, names in _SIZES.items():
        macros |= {f"__SIZEOF_{name}__": size for name in names.split()}
    for limit, values in _FLOATING_LIMITS.items():
        macros |= {f"__{type}_{limit}__": value for type, value in zip(_FLOATING_TYPES, values)}
    if options.pic_level:
        kinds = ["__PIC__", "__pic__"] + ([] if target.shared_code else ["__PIE__", "__pie__"])
        macros |= dict.fromkeys(kinds, str(options.pic_level))
    return macros


def _integer_macros() -> dict[str, str]:
    macros = {}
    for type, names, kinds in _INTEGER_NAMES:
        width, suffix = _INTEGER_TYPES[type]
        value_bits = width if type.startswith("unsigned") else width - 1
        bodies = {"TYPE": type, "MAX": f"{(1 << value_bits) - 1}{suffix}", "WIDTH": str(width)}
        for name in names.split():
            for kind in kinds.split():
                if kind == "C":
                    macros[f"__{name}_C(c)"] = f"c ## {suffix}" if suffix else "c"
                else:
                    macros[f"__{name}_{kind}__"] = bodies[kind]
    return macros


def _translation_time() -> time.struct_time:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    if not epoch:
        return time.localtime()
    try:
        return time.gmtime(int(epoch))
    except (ValueError, OverflowError, OSError):
        raise UsageError(f"SOURCE_DATE_EPOCH must be a count of seconds, not '{epoch}'") from None
