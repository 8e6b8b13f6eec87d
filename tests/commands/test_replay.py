"""`c89 replay`."""

import json

import pytest

import c89
from c89.contracts import wire
from c89.contracts.lex import LexRequest
from c89.contracts.trials import Case, Setup
from c89.contracts.verify import VerifyRequest
from c89.core.host.selection import Selection
from c89.core.verify.setups import defaults_of
from tests.project import PLUGIN_HEADER
from tests.support import COMPILING_ROLES, DEFAULT, TARGET, require_module

PROGRAM = """\
#include "size.h"
int table[SIZE];
struct pair { int a, b; } pair = {1, 2};
int main(void) { int i, sum = 0; for (i = 0; i < SIZE; i++) sum += table[i]; return sum; }
"""
PASSES = {
    "machine_pass": "MachinePassAnswer(request.function, [])",
    "allocated_pass": "AllocatedPassAnswer(request.allocated)",
}
FAILS = "@hookimpl\ndef c89_ROLE(request, host): raise KeyError('mine')"


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with a.c, two passes, and the requests of a compile."""
    folder = tmp_path_factory.mktemp("saved")
    (folder / "size.h").write_text("#define SIZE 70\n")
    (folder / "a.c").write_text(PROGRAM)
    for kind, answer in PASSES.items():
        hook = f"@hookimpl\ndef c89_{kind}(request, host): return {answer}\n"
        text = f"{PLUGIN_HEADER}from c89.contracts.passes import *\n{hook}"
        (folder / f"{kind}.py").write_text(text)
    passes = ["promote", "inline", *(f"{folder}/{kind}.py" for kind in PASSES)]
    c89.build([folder / "a.c"], folder / "a", c89.Options(passes=passes, save_requests=folder))
    return folder


def first(saved, role):
    return saved / f"{role}-000001.json"


def changed(project, path, change):
    document = json.loads(path.read_text())
    change(document)
    return project.write("changed.json", json.dumps(document))


@pytest.mark.parametrize("role", COMPILING_ROLES)
def test_each_role_answers_as_it_did_in_the_compile(saved, command, role):
    printed = command("replay", first(saved, role)).out
    assert printed
    if role != "link":
        passes = f"--passes=promote,inline,{saved}/machine_pass.py"
        assert printed in command(saved / "a.c", passes, f"--emit={role}").out


def test_each_kind_of_pass_answers(saved, command):
    function = first(saved, "function_pass")
    assert "phi" not in command("replay", function, "--passes=dce").out
    assert "phi" in command("replay", function, "--passes=clean_cfg,promote,dce").out
    assert "data @table" in command("replay", first(saved, "module_pass"), "-O2").out
    for kind in PASSES:
        assert "main" in command("replay", first(saved, kind), f"--passes={saved}/{kind}.py").out


def test_a_backend_answers_or_hands_over(project, command):
    require_module("llvmlite")
    command("a.c", "--plugins=llvm", "--emit=backend", "--save-requests=.")
    request = "backend-000001.json"
    assert "twice:" in command("replay", request, "--plugins=llvm").out
    project.plugin("bad.py", FAILS.replace("ROLE", "backend"))
    assert "twice:" in command("replay", request, "--plugins=backend=bad.py", "--fallback").out
    assert "choose a backend" in command("replay", request, status=2).err


@pytest.mark.slow
def test_a_verifier_runs_its_trials(project):
    case = Case("a.c", (project.folder / "a.c").read_text(), [], b"", 42, None, [], [])
    setup = Setup(0, [], [], False, False)
    request = VerifyRequest(TARGET, DEFAULT, [case], setup, defaults_of(Selection()), [])
    (project.folder / "r.json").write_bytes(wire.encode(request))
    answer = wire.decode(project.c89("replay", "r.json", "--format=json").stdout)
    assert [result.verdict for result in answer.results] == ["pass"]


def test_a_plugin_is_checked_and_blamed(saved, project):
    project.plugin(
        "mine.py",
        """
        options = {"drop": ""}

        @hookimpl
        def c89_regalloc(request, host):
            print("chatter")
            answer = host.ask_default(request)
            if host.option("drop"):
                answer.locations.pop()
            return answer
        """,
    )
    words = ["replay", first(saved, "regalloc"), "--plugins=regalloc=./mine.py"]
    sound = project.c89(*words, "--format=json", "--stats", "-O2")
    assert wire.decode(sound.stdout).locations and "regalloc_color" in sound.stderr
    refused = project.c89(*words, "--plugin-opt=mine.drop=1", status=3)
    assert "regalloc plugin 'mine' broke the rule 'shape'" in refused.stderr


def test_services_fallback_and_diagnostics_work(saved, project, command):
    project.plugin("bad.py", FAILS.replace("ROLE", "typecheck"))
    project.write("c89.toml", "format = 1\nplugins = ['typecheck=bad.py']")
    words = ["replay", first(saved, "symbols"), "--config=c89.toml"]
    assert "Traceback" in command(*words, "--traceback", status=3).err
    assert "handed to 'typecheck_std'" in command(*words, "--fallback").err
    (project.folder / "r.json").write_bytes(wire.encode(LexRequest(TARGET, DEFAULT, "int @;\n")))
    complaint = command("replay", "r.json", status=1).err
    assert complaint.startswith("r.json: error: stray") and "(at position 4)" in complaint


@pytest.mark.parametrize(
    ("role", "flag", "expected"),
    [
        ("lex", "--plugins=regalloc_color", "for lex, but the selection plays only regalloc"),
        ("lex", "--passes=dce", "for lex, but the selection plays only passes"),
        ("isel", "--plugins=llvm", "a backend takes that role's place"),
        ("function_pass", "--passes=inline", "'inline' is a module_pass; name a function_pass"),
        ("function_pass", "-O0", "but no pass of that kind is chosen"),
        ("lex", "-std=c89", "c89 replay takes only"),
    ],
)
def test_a_selection_must_play_the_role(saved, command, role, flag, expected):
    assert expected in command("replay", first(saved, role), flag, status=2).err


def test_a_bad_file_is_blamed_and_not_the_plugin(saved, project, command):
    def complaint(path, role):
        project.plugin("bad.py", FAILS.replace("ROLE", role))
        return command("replay", path, f"--plugins={role}=bad.py", status=1).err

    lex = first(saved, "lex")
    command("replay", lex, "--format=json", "-o", "answer.json")
    assert "'answer.json' holds an answer of lex" in complaint("answer.json", "lex")
    assert "truncated" in complaint(project.write("cut.json", lex.read_text()[:90]), "lex")
    future = changed(project, lex, lambda document: document.update(version=9))
    assert "version 9 of lex.LexRequest is not known" in complaint(future, "lex")
    undefined = changed(
        project, first(saved, "isel"), lambda each: each["body"]["function"]["constants"].clear()
    )
    assert "is used but never defined" in complaint(undefined, "isel")
    hollow = changed(
        project, first(saved, "irgen"), lambda each: each["body"]["unit"]["symbols"].clear()
    )
    assert "changed.json' is not a well-formed irgen request" in complaint(hollow, "irgen")


def test_a_cycle_in_a_table_is_refused(saved, project, command):
    def nest(document):
        [record] = document["body"]["records"]
        classes = [node["class"] for node in document["nodes"]]
        record["value"]["fields"][0]["type"] = classes.index("types.RecordType")

    def loop(document):
        document["body"]["source_map"]["expansions"][0].update(parent=0, inclusion=-1)

    braces = next(
        each for each in saved.glob("typecheck-*") if "InitializerList" in each.read_text()
    )
    assert "contains itself" in command("replay", changed(project, braces, nest), status=1).err
    looped = changed(project, first(saved, "irgen"), loop)
    assert "'expansion-tree'" in command("replay", looped, status=1).err
