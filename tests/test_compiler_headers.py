"""The compiler's own headers: glibc's `__need_` protocol, and the same limits as gcc's."""

import re

import pytest

from tests.support import C89, require, run_ok

NAMES = "ptrdiff_t size_t wchar_t wint_t __gnuc_va_list va_list".split()
FLOATING_TYPES = ["FLT", "DBL", "LDBL"]
INTEGER_LIMITS = "MANT_DIG DIG MIN_EXP MIN_10_EXP MAX_EXP MAX_10_EXP".split()


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("#include <stddef.h>\n#include <stddef.h>", "ptrdiff_t size_t wchar_t"),
        ("#define __need_wint_t\n#include <stddef.h>", "wint_t"),
        (
            "#define __need_size_t\n#include <stddef.h>\n#include <stddef.h>",
            "size_t ptrdiff_t wchar_t",
        ),
        ("#define __need___va_list\n#include <stdarg.h>", "__gnuc_va_list"),
        (
            "#define __need___va_list\n#include <stdarg.h>\n#include <stdarg.h>",
            "__gnuc_va_list va_list",
        ),
    ],
)
def test_each_type_is_declared_once_and_only_when_wanted(tmp_path, text, declared):
    source = tmp_path / "types.c"
    source.write_text(text + "\n")
    words = run_ok(C89, "-E", source).replace("[1];", ";").split()
    found = [word[:-1] for word in words if word.endswith(";") and word[:-1] in NAMES]
    assert found == declared.split()


def test_floating_limits_are_those_of_gcc(tmp_path):
    require("gcc")
    lines = ["#include <float.h>", "#include <stdio.h>", "int main(void) {"]
    for kind in FLOATING_TYPES:
        lines += [f'printf("%d\\n", {kind}_{limit});' for limit in INTEGER_LIMITS]
        for limit in (f"{kind}_MAX", f"{kind}_MIN", f"{kind}_EPSILON"):
            lines.append(f'printf("%La %d\\n", (long double){limit}, (int)sizeof({limit}));')
    lines += ['printf("%d %d\\n", FLT_RADIX, FLT_ROUNDS);', "return 0; }", ""]
    source = tmp_path / "limits.c"
    source.write_text("\n".join(lines))
    printed = []
    for compiler in (C89, "gcc"):
        run_ok(compiler, source, "-o", tmp_path / "limits")
        printed.append(run_ok(tmp_path / "limits"))
    assert printed[0] == printed[1]


TYPE_AND_LIMIT_MACRO = re.compile(
    r"#define (__(?:\w+_(?:TYPE|MAX|MIN|WIDTH)__|(?:FLT|DBL|LDBL|SIZEOF)_\w+|U?INT\w+_C\b))"
)
OF_FEATURES_THAT_C89_LACKS = re.compile(r"(FLT|DEC|FLOAT)\d|INT128|IEC_60559|TS_18661")


def test_type_and_limit_macros_are_those_of_gcc(tmp_path):
    require("gcc")
    names = TYPE_AND_LIMIT_MACRO.findall(run_ok("gcc", "-dM", "-E", "-xc", "/dev/null"))
    names = [name for name in sorted(names) if not OF_FEATURES_THAT_C89_LACKS.search(name)]
    assert len(names) > 150
    lines = ["int printf(const char *, ...);", "int main(void) {"]
    for name in names:
        value = f"({name})-1" if "TYPE" in name else f"{name}(7)" if name[-1] == "C" else name
        lines.append(
            f'printf("{name} %La %d %d\\n", (long double){value}, (int)sizeof({value}),'
            f" {value} * 0 - 1 < 0);"
        )
    source = tmp_path / "macros.c"
    source.write_text("\n".join([*lines, "return 0; }", ""]))
    printed = []
    for compiler in (C89, "gcc"):
        run_ok(compiler, source, "-o", tmp_path / "macros")
        printed.append(run_ok(tmp_path / "macros").splitlines())
    assert printed[0] == printed[1]
