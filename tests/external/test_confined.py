"""`ROLE=confined:PATH`: a Python plugin in the sandbox."""

import pytest

from tests.support import TESTS, require_sandbox

ALLOCATOR = TESTS.parent / "examples" / "spill_everything.py"


@pytest.fixture(autouse=True)
def _sandbox():
    require_sandbox()


def hook(role, body):
    return f"@hookimpl\ndef c89_{role}(request, host):\n    {body}\n"


def test_a_package_gives_what_it_gives_unconfined(project):
    project.write("mine/work.py", ALLOCATOR.read_text())
    project.write("mine/__init__.py", "print('noise')\nfrom mine.work import c89_regalloc\n")
    project.write("sub/c89.toml", 'format = 1\nplugins = ["regalloc=confined:../mine"]\n')
    usual = project.c89(f"--plugins=regalloc={ALLOCATOR}", "-S", "a.c", "-o-").stdout
    assert project.c89("--config=sub/c89.toml", "-S", "a.c", "-o-").stdout == usual


@pytest.mark.parametrize(
    ("role", "body", "complaint"),
    [
        ("lex", "open('{secret}').read()", "FileNotFoundError"),
        ("lex", "host.read_source('{secret}')", "it may not read"),
        ("preprocess", "host.read_source('../outside/secret.h')", "it may not read"),
        ("preprocess", "raise KeyError(host.read_source('a.c')[:9])", "KeyError: 'int twice'"),
        ("lex", "return host.ask_default(request)", "delegation is off"),
        ("lex", "host.decline('no')", "delegation is off"),
        ("lex", "import c89.plugins.lex_lark", "ModuleNotFoundError"),
        ("lex", "host.send(dict(type='ask_default')); host.receive()", "delegation is off"),
        ("lex", "host.send(dict(type='decline', reason='')); host.receive()", "delegation is off"),
    ],
)
def test_it_reaches_nothing_else(project, role, body, complaint):
    secret = project.write("../outside/secret.h", "int secret;")
    project.plugin("mine.py", hook(role, body.format(secret=secret)))
    assert complaint in project.c89(f"--plugins={role}=confined:mine.py", "a.c", status=3).stderr


def test_a_verifier_may_try_only_what_it_was_asked_about(project):
    body = "request.setup.players.append(P('lex', 'x', 'lex=exec:true', [], False)); "
    body += "host.run_trials([T(request.cases[0], request.setup, [])])"
    imports = "from c89.contracts.trials import Player as P, Trial as T\n"
    project.plugin("mine.py", imports + hook("verify", body))
    process = project.c89("verify", "--plugins=verify=confined:mine.py", "a.c", status=3)
    assert "only the plugins that the request names" in process.stderr


def test_it_is_not_run_without_bubblewrap(project):
    project.keep_only("as", "ld")
    process = project.c89(f"--plugins=regalloc=confined:{ALLOCATOR}", "a.c", status=3)
    assert "bubblewrap is missing" in process.stderr
    process = project.c89("--plugins=regalloc=confined:absent", "a.c", status=2)
    assert "neither a .py file nor a folder" in process.stderr
