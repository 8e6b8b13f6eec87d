"""The codes of the host and the driver, which only the JSON form shows, each with its text."""

import json
import re

import pytest

from c89.core.version import version_line
from tests.project import ANSWER_42, PLUGIN_HEADER

FILES = {
    "b.o": "",
    "old.s": '.warning "old"\n',
    "broken.py": f"{PLUGIN_HEADER}@hookimpl\ndef c89_lex(request, host):\n    raise ValueError\n",
}
FAILED = "lex plugin 'broken' failed: ValueError"


@pytest.mark.parametrize(
    ("flags", "code", "text"),
    [
        ("-S --odd", "usage", "error: unknown flag '--odd'; c89 --help lists the flags"),
        ("-S b.c", "tool", "error: b.c: no such file"),
        (
            "-S b.o",
            "unused-input",
            "warning: b.o: linker input file unused because linking not done",
        ),
        ("--plugins=lex=./broken.py", "plugin", f"error: {FAILED}"),
        (
            "--plugins=lex=./broken.py --fallback",
            "fallback",
            f"note: {FAILED}; handed to 'lex_lark'",
        ),
        ("-c old.s", "as", "warning: old.s: Assembler messages:\nold.s:1: Warning: old"),
        ("-Wl,-z,odd", "ld", "warning: ld: warning: -z odd ignored"),
    ],
)
def test_full_text(said, flags, code, text):
    assert said(ANSWER_42, *flags.split(), files=FILES, stop=()) == f"c89: {text}\n"
    (entry,) = json.loads(said(ANSWER_42, *flags.split(), "-fdiagnostics-format=json", stop=()))
    assert (entry["code"], f"{entry['kind']}: {entry['message']}") == (code, text)


def test_a_bug_of_ours(said, monkeypatch):
    monkeypatch.setattr("c89.core.driver.main.build", lambda *arguments: [].pop())
    entries = json.loads(said(ANSWER_42, "-fdiagnostics-format=json"))
    assert {entry["code"] for entry in entries} == {"internal"}
    assert [re.sub(r"\S+\.py:\d+", "FILE:LINE", entry["message"]) for entry in entries] == [
        "the driver failed, outside any plugin: IndexError: pop from empty list",
        f"this is a bug in {version_line()}, at FILE:LINE in _obey",
        "please report it to c89's maintainers, with the command, the source as -E prints it, "
        "and what --traceback adds",
    ]
