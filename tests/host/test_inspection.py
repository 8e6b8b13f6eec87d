"""`--emit`, `--save-requests`, `--check`, `--stats` and `c89 schema`."""

import json

import jsonschema
import pytest

from c89.contracts import wire
from c89.contracts.roles import ROLES
from c89.contracts.text.ir_parser import parse_module
from c89.core.host.pass_table import PASSES_AT_LEVEL
from tests.support import COMPILING_ROLES, new_host

SOURCE = """\
struct point { char tag; long x; } origin = { 1, 40 + 2 };
int countdown(int left) { while (left) left--; return (int)origin.x; }
int main(void) { return countdown(3); }
"""

TEXT_FORM_SHOWS = {
    "gate": "a.c",
    "preprocess": "while (left) left--;",
    "lex": "countdown",
    "parse": "(translation_unit",
    "normalize": "countdown",
    "symbols": "origin",
    "typecheck": "left",
    "declarator": "16",
    "consteval": "42",
    "irgen": "countdown",
    "cfg": "heads a loop of depth 1",
    "regalloc": "rdi",
    "isel": "countdown",
    "emit": "countdown:",
    "link": "INSERT AFTER",
}


@pytest.fixture
def project(project):
    project.write("a.c", SOURCE)
    return project


@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_text_form(role, project):
    assert TEXT_FORM_SHOWS[role] in project.c89(f"--emit={role}", "a.c").stdout
    assert project.files() == ["a.c"]


@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_answers_and_saved_requests_match_the_schema(role, project):
    schema = json.loads(project.c89("schema", role).stdout)
    answers = project.c89(
        f"--emit={role}", "--format=json", "--save-requests", "asked", "a.c"
    ).stdout.splitlines()
    requests = [path.read_text() for path in sorted((project.folder / "asked").iterdir())]
    assert len(requests) == len(answers) > 0
    for part, documents in (("request", requests), ("answer", answers)):
        validator = jsonschema.Draft202012Validator(
            {**schema, "anyOf": [{"$ref": f"#/$defs/{part}"}]}
        )
        for document in documents:
            validator.validate(json.loads(document))
            assert type(wire.decode(document)) is getattr(ROLES[role], part)
        assert not validator.is_valid({**json.loads(documents[0]), "body": {}})


def test_a_saved_request_gives_the_same_answer_again(project):
    answers = project.c89("--emit=regalloc", "--format=json", "--save-requests=asked", "a.c").stdout
    request = wire.decode((project.folder / "asked" / "regalloc-000001.json").read_bytes())
    assert wire.encode(new_host().call(request)).decode() == answers.splitlines()[0]


def test_saving_requests_keeps_every_role_and_earlier_runs(project):
    project.c89("--save-requests", "asked", "a.c")
    first_run = {path.name for path in (project.folder / "asked").iterdir()}
    assert {name.split("-")[0] for name in first_run} == set(COMPILING_ROLES)
    project.c89("--save-requests", "asked", "a.c")
    assert len(list((project.folder / "asked").iterdir())) == 2 * len(first_run)


def test_a_compile_has_no_verify_role_to_emit(project):
    assert "use c89 verify" in project.c89("--emit=verify", "a.c", status=2).stderr


def test_emit_stops_after_its_role(project):
    project.write("a.c", "int int int")
    project.c89("--emit=lex", "a.c", "-o", "tokens")
    assert (project.folder / "tokens").read_text().count("int") == 3


def test_ir_after_the_passes_parses_back(project):
    module = parse_module(project.c89("--emit=ir", "-O2", "a.c").stdout)
    assert [function.stack_objects for function in module.functions] == [[], []]


def test_stats_has_each_role_and_pass(project):
    calls = project.calls("-O2", "a.c")
    assert {role for role, _ in calls} >= set(COMPILING_ROLES)
    assert {name for role, name in calls if role == "pass"} == set(PASSES_AT_LEVEL[2])
    assert ("host", "checkers") not in calls


def test_check_checks_every_answer(project):
    calls = project.calls("-O2", "--check", "a.c")
    answers = sum(count for (role, _), count in calls.items() if role not in ("host", "tool"))
    assert calls["host", "checkers"] == answers


@pytest.mark.parametrize("words", [["schema", "nothing"], ["--emit=nothing", "a.c"]])
def test_an_unknown_role_lists_the_choices(words, project):
    assert "the choices are: gate, preprocess" in project.c89(*words, status=2).stderr


def test_the_gates_verdict_is_printed_when_it_is_bad(project):
    project.write("a.c", "int a; // not C89\n")
    words = ("--emit=gate", "-std=c89", "-pedantic-errors", "a.c")
    assert project.c89(*words, status=1).stdout.startswith("a.c:1:8: ")
    assert wire.decode(project.c89(*words, "--format=json", status=1).stdout).findings
    assert project.c89(*words, "-o", "verdict", status=1).stdout == ""
    assert project.files() == ["a.c"]


def test_one_bad_source_does_not_hide_the_answers_for_the_rest(project):
    project.write("bad.c", "#error no\n")
    process = project.c89("-E", "bad.c", "a.c", status=1)
    assert "countdown" in process.stdout
    assert process.stderr.startswith("bad.c:1:")


def test_a_function_declared_inline_is_inlined(project):
    project.write(
        "a.c", "static inline int up(int n) { return n + 1; }\nint f(int n) { return up(n); }"
    )
    module = parse_module(project.c89("--emit=ir", "-O2", "a.c").stdout)
    assert [function.name for function in module.functions] == ["f"]
