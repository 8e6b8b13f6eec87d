"""What the default gate finds, and where. Its checker sees every verdict."""

import pytest

from c89.contracts.gate import GateRequest
from tests.support import DEFAULT, STRICT, TARGET, new_host


def findings(text, dialect):
    answer = new_host().call(GateRequest(TARGET, dialect, "a.c", text))
    return [f"{found.line}:{found.column} {found.kind} {found.code}" for found in answer.findings]


@pytest.mark.parametrize("dialect", [DEFAULT, STRICT], ids=["default", "strict"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("#\n # /* null */\n#\tdefine A\n#def\\\nine B\n", []),
        ('/* // $ \xe9 ??! \\ \n#foo */ char *s = "// $ \xe9 /*";\n', []),
        ("a /*\n*/ #foo\n", []),
        ("#error costs $5\n#include <a$b.h>\n", []),
        ("#foo\n", ["1:2 error unknown-directive"]),
        ("\xef\xbb\xbf#defined\n", ["1:2 error unknown-directive"]),
        ("a\r\nb\r/*\n*/ # /**/ !\n", ["4:11 error unknown-directive"]),
        ("a\\\n\n#\\\n  fo\\\no\n", ["4:3 error unknown-directive"]),
        ("#import <a.h>\n", ["1:2 error unsupported-directive"]),
        ("#include_next <a.h>\n", ["1:2 extension extended-directive"]),
        ('# 33 "a.c"\n', ["1:3 extension line-marker"]),
        ("a; // it's\nb; /\\\n/\n", ["1:4 extension line-comment", "2:4 extension line-comment"]),
        ("#define a$b 1\n", ["1:10 extension extended-identifier"]),
        ("a\0\0b\n", ["1:2 warning null-character"]),
        ("a \\ \nb\n", ["1:3 warning spaced-splice"]),
        ("a\nb \\\n", ["2:3 constraint splice-at-end"]),
        ("\f#define\fA\n", ["1:9 extension directive-white-space"]),
    ],
)
def test_findings_of_every_dialect(text, expected, dialect):
    assert findings(text, dialect) == expected


@pytest.mark.parametrize(
    ("text", "in_default", "in_strict"),
    [
        ("??=foo\n", ["1:1 warning trigraphs"], ["1:4 error unknown-directive"]),
        ('"?\\\n?="\n', [], []),
        ("a = 4 //**/ 2;\n", ["1:7 extension line-comment"], []),
        ("#define A // b\n", ["1:11 extension line-comment"], []),
        ("#elifdef A\n", ["1:2 extension extended-directive"], ["1:2 error unknown-directive"]),
    ],
)
def test_findings_that_depend_on_the_dialect(text, in_default, in_strict):
    assert findings(text, DEFAULT) == in_default
    assert findings(text, STRICT) == in_strict


@pytest.mark.parametrize("form", ["preprocessed", "assembly"])
def test_only_c_is_held_to_the_directives_of_c(form):
    request = GateRequest(TARGET, STRICT, "a", '# 1 "a.c"\n# remark\n// more\n', form)
    assert new_host().call(request).findings == []


@pytest.mark.parametrize(
    ("name", "hint"),
    [
        ("inclde", "; did you mean #include?"),
        ("Define", "; did you mean #define?"),
        ("elseif", "; did you mean #elif?"),
        ("region", ""),
    ],
)
def test_a_misspelt_directive(name, hint):
    [found] = new_host().call(GateRequest(TARGET, DEFAULT, "a.c", f"#{name}\n")).findings
    assert found.message == f"invalid preprocessing directive #{name}{hint}"
