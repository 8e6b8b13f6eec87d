"""Finding and choosing plugins, through the real command."""

import json
import sys

import pytest

from c89 import UsageError
from c89.core.host.selection import Selection

DELEGATE = """
    options = {"weight": "1"}

    @hookimpl
    def c89_lex(request, host):
        host.count("weight", int(host.option("weight")))
        return host.ask_default(request)

    @hookimpl
    def c89_cfg(request, host):
        return host.ask_default(request)
"""
BROKEN = "raise RuntimeError('imported')"


@pytest.fixture
def project(project):
    project.install("mine", ["lex", "cfg"], DELEGATE)
    project.install("broken", ["parse"], BROKEN)
    return project


@pytest.mark.parametrize(
    ("level", "allocator"),
    [("-O0", "regalloc_linear"), ("-O1", "regalloc_linear"), ("-O2", "regalloc_color")],
)
def test_default_allocator(level, allocator, project):
    assert [plugin for role, plugin in project.calls(level, "a.c") if role == "regalloc"] == [
        allocator
    ]
    assert project.status_of() == 42


def test_a_name_takes_every_role_that_it_provides(project):
    assert {("lex", "mine"), ("cfg", "mine")} <= project.calls("--plugins=mine", "a.c").keys()


def test_one_role_only(project):
    calls = project.calls("--plugins=cfg=mine,regalloc_color", "a.c")
    assert ("cfg", "mine") in calls
    assert ("regalloc", "regalloc_color") in calls
    assert ("lex", "mine") not in calls


def test_the_environment_selects_and_the_flag_overrides_it(project):
    project.environment["C89_PLUGINS"] = "mine,regalloc_color"
    calls = project.calls("--plugins=regalloc_linear", "a.c")
    assert ("lex", "mine") in calls
    assert ("regalloc", "regalloc_color") not in calls


@pytest.mark.parametrize(("flags", "weight"), [([], 1), (["--plugin-opt", "mine.weight=7"], 7)])
def test_plugin_options(flags, weight, project):
    assert f"weight={weight}\n" in project.c89("--plugins=mine", "--stats", *flags, "a.c").stderr


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ("--plugins=nobody", ["unknown plugin 'nobody'", "regalloc_color", "mine"]),
        ("--plugins=regalloc=mine", ["plugin 'mine'; it is installed, but for", "regalloc_linear"]),
        ("--plugins=regalloc_colour", ["did you mean 'regalloc_color'?"]),
        ("--plugins=colour=mine", ["unknown role 'colour'", "regalloc"]),
        ("--plugins=regalloc_color,regalloc_linear", ["both", "would play regalloc"]),
        ("--plugins=lex=./absent.py", ["no plugin file './absent.py'"]),
        ("--plugins=./mine.py", ["ROLE=./mine.py"]),
        ("--plugins=dce", ["--passes=default,dce"]),
        ("--passes=nothing", ["unknown pass 'nothing'", "dce"]),
        ("--plugin-opt=mine.height=2", ["no option 'height'", "weight"]),
        ("--plugin-opt=nobody.key=2", ["unknown plugin 'nobody'"]),
        ("--plugin-opt=weight=2", ["NAME.KEY"]),
        ("--plugin-opt=mine.weight", ["NAME.KEY=VALUE"]),
    ],
)
def test_a_bad_selection_lists_the_choices(flag, expected, project):
    message = project.c89(flag, "a.c", status=2).stderr
    for part in expected:
        assert part in message
    assert "a.out" not in project.files()


@pytest.mark.parametrize(
    ("folder", "name", "advice"),
    [
        (".", "fresh", "first: python -m pip install -e ./fresh"),
        (".", "./fresh", "first: python -m pip install -e ./fresh"),
        ("fresh", "fresh", "first: python -m pip install -e ."),
        (".", "lex_lark/", "by its name, 'lex_lark', and not by its folder"),
        (".", "./lexer", "a program is named as exec:./lexer"),
    ],
)
def test_a_folder_or_a_program_is_not_a_name(folder, name, advice, project, monkeypatch):
    for path in ("fresh/pyproject.toml", "lex_lark/pyproject.toml", "lexer"):
        project.write(path, "")
    monkeypatch.chdir(project.folder / folder)
    for selector in (name, f"lex={name}"):
        with pytest.raises(UsageError) as raised:
            Selection([selector])
        assert str(raised.value).endswith(advice)


def test_a_packages_file_is_named_for_its_folder(project):
    project.plugin("src/fresh/__init__.py", DELEGATE)
    words = ["--plugins=lex=src/fresh/__init__.py", "--plugin-opt=fresh.weight=7", "--stats"]
    assert "weight=7\n" in project.c89(*words, "a.c").stderr


def test_a_long_traceback_keeps_its_end(project):
    source = """
        def down(n):
            return up(n - 1) if n else 1 / 0

        def up(n):
            return down(n)

        @hookimpl
        def c89_lex(request, host):
            down(5000)
    """
    project.plugin("deep.py", source)
    printed = project.c89("--plugins=lex=./deep.py", "--traceback", "a.c", status=3).stderr
    assert "ZeroDivisionError" in printed
    assert 50 < printed.count(", in down\n") <= 100


def test_two_packages_with_one_name_harm_only_a_run_that_selects_it(project):
    project.install("mine", ["lex"], DELEGATE, package="rival")
    project.c89("a.c")
    assert (
        "mine and rival both provide 'mine'"
        in project.c89("--plugins=mine", "a.c", status=2).stderr
    )


def test_a_broken_plugin_harms_only_the_run_that_selects_it(project):
    project.c89("a.c")
    message = project.c89("--plugins=broken", "a.c", status=3).stderr
    assert "plugin 'broken' cannot be loaded: RuntimeError: imported" in message


def test_listing_imports_no_plugin(project):
    listed = {
        plugin["name"]: plugin
        for plugin in json.loads(project.c89("plugins", "list", "--json").stdout)
    }
    assert "always fails" in listed["broken"].pop("broken")[0]
    assert listed["broken"] == {
        "name": "broken",
        "roles": ["parse"],
        "default_at": [],
        "builtin": False,
        "distribution": "broken",
        "version": "1.2",
        "location": f"{project.folder}/site/broken.py",
        "contract_versions": {"parse": None},
        "loaded": False,
    }
    assert listed["regalloc_linear"]["default_at"] == [0, 1]
    assert sorted(listed["x86_asm"]["roles"]) == ["emit", "isel"]
    assert "broken" in project.c89("plugins", "list").stdout


def test_nothing_is_loaded_from_the_working_directory(project):
    project.write("pluggy.py", BROKEN)
    project.write("local-1.dist-info/entry_points.txt", "[c89.lex]\nlocal = pluggy\n")
    process = project.run(sys.executable, "-m", "c89", "--plugins=local", "a.c")
    assert "unknown plugin 'local'" in process.stderr


def test_a_plain_compile_imports_little(project):
    script = "import sys, c89; assert c89.main(['a.c']) == 0; print(*sys.modules)"
    imported = set(project.run(sys.executable, "-c", script).stdout.split())
    assert "c89.plugins.regalloc_linear" in imported
    unwanted = {
        "typer",
        "rich",
        "msgspec",
        "lark",
        "importlib.metadata",
        "c89.plugins.regalloc_color",
        "mine",
        *(
            "dataclasses",
            "subprocess",
            "tempfile",
            "shutil",
            "random",
            "locale",
            "pickle",
            "signal",
        ),
    }
    assert not imported & unwanted
