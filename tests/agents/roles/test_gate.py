import json
import re

import pytest

from c89.core.agent.definitions import shipped_path
from tests.agents.scripted import Say

GATE = "--plugins=gate_agent"
PEDANTIC = ("-std=c89", "-pedantic")
MAIN = "int main(void) { return 42; }\n"


def _findings(text):
    return re.findall(r"(?m)^(\S+:\d+:\d+: \w+): .* (\[.*\])$", text)


def _say(*findings):
    said = [dict(zip(("line", "at", "code"), each)) for each in findings]
    return Say({"findings": said})


@pytest.mark.parametrize(
    ("source", "flags", "status"),
    [
        (b'/* a\n b */\n\n#ident "1"\n# 7 "a.c"\n#define\fA$ 1\nint n;\n', PEDANTIC, 0),
        (b'char *u = "a://b"; /* c\n#oops\n*/ int n; // d\n', ("-std=c89", "-pedantic-errors"), 1),
        (b'char *s = "eh??!";\nint\0m, \\ \nn;\\\n', (), 0),
        (b"// /*\n#assert a(b)\n#inc\\\nlde <a>\n#if 0\n#skipped\n#endif\nint n;", (), 1),
        (b"??=/* a\n*/oops ??/\n x\nint n;", PEDANTIC, 1),
        ("int n;\n".encode("utf-16"), (), 1),
    ],
)
def test_taught_findings_are_the_defaults(studio, capfd, source, flags, status):
    (studio.folder / "a.c").write_bytes(source)
    studio.teach(GATE, *flags, "-S", "a.c", status=status)
    taught = _findings(capfd.readouterr().err)
    assert taught
    assert taught == _findings(studio.quick(*flags, "-S", "a.c", status=status).stderr)


def test_the_examples_are_what_the_teacher_says(studio):
    task = json.loads(shipped_path("gate").read_bytes())["tasks"]["inspect"]
    for example in task["examples"]:
        shown = example["input"]
        studio.write("a.c", "".join(f"{line}\n" for line in shown["lines"].values()))
        flags = ["-std=c89"] * (shown["dialect"] == "c89")
        codes = {each["code"] for each in example["output"]["findings"]}
        status = int(bool(codes & {"unknown-directive", "line-comment"}))
        studio.teach(GATE, *flags, "-E", "a.c", status=status)
        taught = studio.server.script["gate", "inspect", json.dumps(shown)]
        assert json.loads(taught) == example["output"]


def test_a_header_takes_a_few_calls_and_an_edit_few_more(studio):
    lines = [f"int name_{number};\n" for number in range(600)]
    studio.write("b.h", "".join(lines))
    studio.write("a.c", '#include "b.h"\n')
    studio.teach(GATE, "-E", "a.c")
    before = len(studio.server.script)
    assert 5 < before < 15
    studio.write("b.h", "/* A\n   licence. */\n\nint added;\n" + "".join(lines))
    studio.teach(GATE, "-E", "a.c")
    assert len(studio.server.script) - before <= 2
    assert not any("licence" in piece for _, _, piece in studio.server.script)


@pytest.mark.parametrize(
    ("findings", "objection"),
    [
        ([], "'directives-named'"),
        ([(7, "ident", "extended-directive")], "there is no line 7"),
        ([(2, "ident", "extended-directive")], "line 2 does not hold `ident`"),
        ([(2, "main", "unknown-directive")], "nothing in line 2 can be"),
    ],
)
def test_a_wrong_verdict_goes_back(studio, findings, objection):
    studio.write("a.c", f'\n\n#ident "1"\n{MAIN}')
    studio.teach(GATE, "a.c")
    studio.server.intercept = lambda call: None if call.objections else _say(*findings)
    studio.quick(GATE, *studio.model(), "a.c")
    assert studio.status_of() == 42
    assert objection in studio.server.calls[1].objections[0]


def test_the_shadow_minds_a_missed_fault_but_not_its_column(studio):
    studio.write("a.c", 'char *s = "eh??!";\n')
    studio.write("b.c", '\nchar *t = "eh??!";\n')
    studio.server.intercept = lambda call: (
        _say((1, "eh", "trigraphs")) if "*s" in call.piece else _say()
    )
    errors = studio.quick(GATE, *studio.model(), "--shadow", "-S", "a.c", "b.c").stderr
    assert errors.count("shadow-difference") == 1
    assert "at b.c:2 the default finds 'trigraphs'" in errors
