"""How a program is named, and the commands that take one."""

import json
import re
import shlex
import sys

import pytest

import c89
from tests.external.scripts import RELAY, plugin, recorded_processes, say
from tests.project import Project

SHOW_ARGUMENTS = """printf '<%s>' "$@" >&2"""


@pytest.mark.parametrize(
    ("written", "arguments"),
    [
        ("one  two", "<one><two>"),
        ("'a, b' c\\,d \"e,'f\"", "<a, b><c,d><e,'f>"),
        ("--key=value '' $HOME *", "<--key=value><><$HOME><*>"),
        ("script.py", "<script.py>"),
    ],
)
def test_arguments(project, command, written, arguments):
    selector = plugin(project, first=SHOW_ARGUMENTS)
    plugins = f"--plugins=cfg_std, lex={selector} {written},regalloc_color"
    said = command(plugins, "--stats", "-S", "a.c")
    assert said.startswith(arguments) and "regalloc_color" in said


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("lex=exec:", "must name a program"),
        ("lex=exec:./mine 'a,b", "no closing quotation"),
        ("lex=exec:./other", "there is no program './other'"),
        ("lex=exec:mine", "no program 'mine' on PATH; for the one here, write exec:./mine"),
        ("lex=exec:./a.c", "'./a.c' is not executable"),
        ("exec:./mine --a=b", "say which role the program plays"),
        ("lex=exec:./mine --sizes=1,2", "unknown plugin '2'"),
    ],
)
def test_bad_selectors(project, command, selector, expected):
    plugin(project)
    assert expected in command(f"--plugins={selector}", "--fallback", "a.c", status=2)


@pytest.mark.parametrize("written", ["./mine.sh", "sh -e mine.sh", "env A=1 /bin/sh ./mine.sh a.c"])
def test_a_script_gives_its_name(project, command, written):
    plugin(project, name="mine.sh")
    assert re.search(r"\nlex +mine +1 ", command(f"--plugins=lex=exec:{written}", "--stats", "a.c"))


def test_the_variable_and_the_path(project):
    plugin(project, name="tools/mine")
    project.environment["PATH"] += f":{project.folder}/tools"
    project.environment["C89_PLUGINS"] = "lex=exec:mine"
    assert project.calls("a.c")["lex", "mine"] == 1


def test_a_config_file(project, command):
    asking = f'{say("option", key="n")}; read -r value; echo "$value" >&2' + RELAY
    plugin(project, asking, name="kit/mine", first=SHOW_ARGUMENTS, options={"n": "1"})
    settings = """plugins = ["lex=exec:./mine x,y=z"]\nplugin_options.mine.n = 5"""
    project.write("kit/c89.toml", f"format = 1\n{settings}")
    said = command("--config=kit/c89.toml", "-S", "a.c")
    assert said == '<x,y=z>{"type":"value","value":"5"}\n'
    assert command("--config=kit/c89.toml", "--plugins=lex_lark", "-S", "a.c") == ""


def test_a_pass_is_of_one_kind(project, command):
    selector = plugin(project, roles=["function_pass", "module_pass"])
    said = command(f"--passes={selector}", "a.c", status=3)
    assert "pass 'mine' must implement exactly one of: function_pass, module_pass" in said


def test_features(project, command):
    selector = plugin(project, roles=["symbols"], features=["alignof"])
    project.write("a.c", "int n = __alignof__(int);")
    command(f"--plugins=symbols={selector}", "-S", "a.c")
    project.write("a.c", "typeof(1) n;")
    assert "lacks the feature 'typeof'" in command(f"--plugins=symbols={selector}", "a.c", status=3)


def test_one_process_serves_every_source_and_role(project, command):
    for name in "bc":
        project.write(f"{name}.c", f"int {name}; /* {'large enough for a worker ' * 2000} */")
    selector = plugin(project, roles=["lex", "link"], first="echo $$ >> pids")
    command(f"--plugins=lex={selector},link={selector}", "-j2", "a.c", "b.c", "c.c")
    assert project.status_of() == 42 and len(recorded_processes(project)) == 1


def test_replay(project, command):
    command("--emit=regalloc", "--save-requests=saved", "a.c")
    selector = plugin(project, roles=["regalloc"], last="touch ended")
    words = ("replay", "saved/regalloc-000001.json")
    printed = project.c89(*words, f"--plugins=regalloc={selector}").stdout
    assert "twice" in printed and "ended" in project.files()


def test_the_fingerprint_follows_contents_and_not_places(tmp_path, monkeypatch, capfd):
    def fingerprint(folder, code="", table="", word="fast"):
        project = Project(tmp_path / folder)
        monkeypatch.chdir(project.folder)
        selector = f"{plugin(project, first='touch started', last=code)} {word}"
        path = shlex.quote(str(project.write("table", table)))
        assert c89.main(["--fingerprint", f"--plugins=lex={selector} {path}"]) == 0
        assert "started" not in project.files()
        return capfd.readouterr().out

    usual = fingerprint("a")
    assert fingerprint("b") == usual
    changes = ({"code": "true"}, {"table": "1"}, {"word": "slow"})
    assert usual not in [fingerprint("a", **change) for change in changes]


@pytest.mark.slow
def test_bench(project):
    selector = plugin(project, roles=["regalloc"], first='[ "$1" = a,b ] || exit')
    side = shlex.quote(f"regalloc={selector} 'a,b'")
    project.c89("bench", "a.c", "--ab", side, "--runs=2", "--json=report.json")
    report = json.loads((project.folder / "report.json").read_text())
    assert report["swapped_roles"] == ["regalloc"]
    assert [len(side["role_samples"]) for side in report["workloads"][0]["sides"]] == [2, 2]


def test_a_plain_compile_imports_none_of_this(project):
    caller = "import sys, c89; c89.main(['--plugins=lex_lark', 'a.c']); print(*sys.modules)"
    imported = project.run(sys.executable, "-c", caller).stdout
    assert "lex_lark" in imported and not re.search("c89.core.external|wire|shlex", imported)
