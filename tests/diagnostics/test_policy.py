"""What each combination of -W flags makes of a finding. The expectations are gcc 12's."""

import pytest

from c89.contracts.base import Dialect
from c89.core.host.warning_policy import WarningPolicy, is_warning_flag

UNUSED = ("advice", "unused-variable")
PARAMETER = ("advice", "unused-parameter")
IMPLICIT = ("warning", "implicit-function-declaration")
MISMATCH = ("constraint", "incompatible-pointer-types")
LONG_LONG = ("extension", "long-long")


@pytest.mark.parametrize(
    ("finding", "flags", "severity"),
    [
        (UNUSED, "", None),
        (UNUSED, "-Wall", "warning"),
        (UNUSED, "-Wextra", None),
        (UNUSED, "-Wunused", "warning"),
        (UNUSED, "-Wunused-variable", "warning"),
        (UNUSED, "-Wall -Wno-all", None),
        (UNUSED, "-Wno-unused-variable -Wall", None),
        (UNUSED, "-Wno-unused -Wall", None),
        (UNUSED, "-Wunused-variable -Wno-unused", "warning"),
        (UNUSED, "-Wno-unused-variable -Wunused-variable", "warning"),
        (UNUSED, "-w -Wall", None),
        (UNUSED, "-Werror", None),
        (UNUSED, "-Wall -Werror", "error"),
        (UNUSED, "-Wall -Werror -w", None),
        (UNUSED, "-Wall -Werror -Wno-error", "warning"),
        (UNUSED, "-Wall -Wno-error=unused-variable -Werror", "warning"),
        (UNUSED, "-Wall -Werror -Wno-error=unused", "warning"),
        (UNUSED, "-Wno-error=unused-variable", None),
        (UNUSED, "-Werror=unused-variable", "error"),
        (UNUSED, "-Werror=unused-variable -Wno-error", "error"),
        (UNUSED, "-Werror=unused-variable -Wno-unused-variable", None),
        (UNUSED, "-Werror=all", "error"),
        (("advice", "unused-const-variable"), "-Wall -Wno-unused-variable", None),
        (PARAMETER, "-Wall", None),
        (PARAMETER, "-Wextra", None),
        (PARAMETER, "-Wall -W", "warning"),
        (PARAMETER, "-Wunused -Wextra", "warning"),
        (PARAMETER, "-Wall -Wextra -Wno-unused", None),
        (PARAMETER, "-Wunused-parameter", "warning"),
        (("advice", "format"), "-Wformat=2", "warning"),
        (("advice", "format"), "-Wall -Wformat=0", None),
        (("advice", "format-extra-args"), "-Werror=format=2", "error"),
        (("advice", "format-extra-args"), "-Wall -Wno-format", None),
        (("advice", "from-a-plugin"), "-Wall", "warning"),
        (IMPLICIT, "", "warning"),
        (IMPLICIT, "-Wno-all", "warning"),
        (IMPLICIT, "-Wno-implicit", None),
        (IMPLICIT, "-Werror-implicit-function-declaration", "error"),
        (IMPLICIT, "-pedantic-errors", "warning"),
        (MISMATCH, "-Wno-such-thing -Wlevels=3", "warning"),
        (MISMATCH, "-Wno-incompatible-pointer-types", None),
        (MISMATCH, "-Werror=all", "warning"),
        (MISMATCH, "-pedantic-errors", "error"),
        (LONG_LONG, "-Wall -Wextra -std=c89", None),
        (LONG_LONG, "-Wlong-long", "warning"),
        (LONG_LONG, "-std=c89 -pedantic", "warning"),
        (LONG_LONG, "-std=c89 -Wpedantic -Werror", "error"),
        (LONG_LONG, "-std=c89 -Werror=pedantic", "error"),
        (LONG_LONG, "-std=c89 -pedantic -Wno-pedantic", None),
        (LONG_LONG, "-std=c89 -pedantic-errors", "error"),
        (LONG_LONG, "-std=c89 -pedantic-errors -Wno-long-long", None),
        (LONG_LONG, "-std=c89 -pedantic-errors -Wno-error=long-long", "warning"),
        (("extension", "pointer-sign"), "-Wall", "warning"),
        (("extension", "unsized-addition"), "-Wall", None),
        (("extension", "unsized-addition"), "-Wpointer-arith", "warning"),
        (("error", "syntax"), "-w -Wno-syntax -Wno-error=syntax", "error"),
        # Unlike gcc's: the default dialect is no standard's, and strictness survives -w.
        (LONG_LONG, "-pedantic", None),
        (LONG_LONG, "-std=c89 -pedantic-errors -w", "error"),
    ],
)
def test_severity(finding, flags, severity):
    words = flags.split()
    dialect = Dialect("c89" if "-std=c89" in words else "default", "-pedantic-errors" in words)
    policy = WarningPolicy([word for word in words if is_warning_flag(word)])
    verdict = policy.judge(*finding, dialect)
    assert (verdict and verdict[0]) == severity
    if verdict and finding[0] == "advice":
        assert policy.wants_advice


@pytest.mark.parametrize("flags", ["", "-Werror -pedantic", "-Wall -w", "-Wno-unused"])
def test_no_advice_is_sought_in_vain(flags):
    assert not WarningPolicy(flags.split()).wants_advice


@pytest.mark.parametrize("word", ["-Wl,-s", "-Wa,-g", "-Wp,-MD,a.d", "-fmax-errors=x", "-wx"])
def test_other_flags_are_left_to_the_driver(word):
    assert not is_warning_flag(word)
