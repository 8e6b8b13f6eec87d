"""`--config`."""

import json
import re

import pytest

import c89
from tests.support import TESTS

LEXER = """
options = {"style": "quiet"}

@hookimpl
def c89_lex(request, host):
    host.count(host.option("style"))
    return host.ask_default(request)
"""
EXAMPLE = re.search(r"```toml\n(.*?)```", (TESTS.parent / "docs/usage.md").read_text(), re.S)[1]


@pytest.fixture(autouse=True)
def example(project):
    project.plugin("setup/mine.py", LEXER)
    windows = EXAMPLE.replace("\n", "\r\n").encode("utf-8-sig")
    (project.folder / "setup/c89.toml").write_bytes(windows)


def test_the_file_overrides_the_variable(project):
    project.environment["C89_PLUGINS"] = "regalloc_linear"
    process = project.c89("run", "--config", "setup/c89.toml", "--stats", "a.c", status=42)
    for word in ("regalloc_color", "loud=1", "dce", "checkers"):
        assert word in process.stderr


def test_flags_override_the_file_role_by_role(command):
    def stats(*flags):
        return command("-S", "a.c", "--stats", *flags, "--config=setup/c89.toml").err

    allocator = stats("--plugins=regalloc_linear", "--plugin-opt=mine.style=odd")
    assert "regalloc_linear" in allocator and "odd=1" in allocator and "color" not in allocator
    lexer = stats("--plugins=lex_lark", "--passes=promote")
    assert "regalloc_color" in lexer and "mine" not in lexer and "dce" not in lexer


def test_it_reaches_the_api_and_the_fingerprint_but_only_when_named(project, command):
    built = c89.build(["a.c"], options=c89.Options(config="setup/c89.toml", product="assembly"))
    assert "mine" in [usage.plugin for usage in built.stats]
    plain = command("--fingerprint").out
    project.write("c89.toml", "format = 1\nplugins = ['regalloc_color']\n")
    assert command("--fingerprint").out == plain
    assert command("--fingerprint", "--config=c89.toml").out != plain
    assert "overwrite" in command("a.c", "--config=c89.toml", "-o", "c89.toml", status=2).err


@pytest.mark.slow
def test_verify_and_bench_take_it(project):
    project.write("a.c", "int main(void) { return 0; }\n")
    project.write("a.out", "")
    project.plugin("bad.py", "@hookimpl\ndef c89_lex(request, host): raise KeyError")
    project.write("bad.toml", "format = 1\nplugins = ['lex=bad.py']\n")
    assert "'bad'" in project.c89("verify", "a.c", "--config=bad.toml", status=1).stdout
    sides = ["--ab", "lex_lark", "--ab", "--config setup/c89.toml"]
    project.c89("bench", "a.c", "--config=bad.toml", *sides, "--runs=2", "--json=report.json")
    assert json.loads((project.folder / "report.json").read_text())
    assert "'bad'" in project.c89("bench", "a.c", "--ab", "--config=bad.toml", status=3).stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "states no version; start it with the line: format = 1"),
        ("format = 2", "format 2 is not known"),
        ("format = true", "'format' takes a whole number"),
        ("format = ", "not TOML: Invalid value"),
        ("format = 1\nplugin = []", "unknown key 'plugin'; did you mean 'plugins'?"),
        ("format = 1\nplugins = 'llvm'", "'plugins' takes a list of strings, as in"),
        ("format = 1\nplugins = ['nope']", "unknown plugin 'nope'"),
        ("format = 1\npasses = ['gone.py']", "no plugin file './gone.py'"),
        ("format = 1\ncheck = 'yes'", "'check' takes true or false"),
        ("format = 1\nplugin_timeout = nan", "'plugin_timeout' takes a number of seconds"),
        ("format = 1\n[plugin_options]\ncheck = true", "'check' must come before the heading"),
        ("format = 1\n[plugin_options]\nmine.key = []", "the option mine.key takes a string"),
    ],
)
def test_a_mistake_is_named(project, command, text, expected):
    project.write("bad.toml", text)
    complaint = command("a.c", "--config=bad.toml", status=2).err
    assert complaint.startswith("c89: error: bad.toml: ") and expected in complaint


def test_its_folder_may_have_a_comma_and_a_selector_spaces(project, command):
    hook = "@hookimpl\ndef c89_ROLE(request, host): host.decline('no')\n"
    project.plugin("Lovelace, Ada/lexer.py", hook.replace("ROLE", "lex"))
    project.plugin("Lovelace, Ada/rewriter.py", hook.replace("ROLE", "function_pass"))
    settings = "format = 1\nplugins = ['lex = ./lexer.py']\npasses = ['dce', './rewriter.py']\n"
    stats = command(
        "a.c", "--stats", "--config", project.write("Lovelace, Ada/c.toml", settings)
    ).err
    assert "'lexer' declined" in stats and "'rewriter' declined" in stats
