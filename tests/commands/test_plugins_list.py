"""`c89 plugins list`."""

import json

import pytest

LEX = "@hookimpl\ndef c89_lex(request, host): return host.ask_default(request)\n"

BROKEN = {
    "syntax": ("def f(:\n", "syntax.py:2: syntax error"),
    "outside": ("return\n", "'return' outside function"),
    "needy": (f"import no_such.thing\n{LEX}", "needy.py:2 imports the module 'no_such'"),
    "stale": (f"from c89.contracts.hooks import Gone\n{LEX}", "imports 'Gone', which"),
    "raising": (f"raise OSError('no')\n{LEX}", "raising.py:2 always fails: raise OSError('no')"),
    "future": (f"contract_versions = {{'lex': 7}}\n{LEX}", "version 7"),
    "hookless": (
        "'Has modules, but no c89_lex.'",
        "registered for lex, but has no function c89_lex",
    ),
    "unmarked": (LEX.removeprefix("@hookimpl\n"), "is not marked @hookimpl"),
}
SOUND = {
    "plain": f"open('imported', 'w').close()\n{LEX}",
    "guarded": f"try:\n    import no_such\nexcept Exception: pass\nif 0: raise OSError\n{LEX}",
    "starred": "from guarded import *\n",
    "renamed": "@hookimpl(specname='c89_' + 'lex')\ndef f(request, host): pass\n",
    "late": LEX.removeprefix("@hookimpl\n") + "c89_lex = hookimpl(c89_lex)\n",
    "vendored": f"import sys\nsys.path.append('vendor')\nimport hidden\n{LEX}",
    "computed": f"contract_versions = {{'lex': 7}}\ncontract_versions['lex'] = 1\n{LEX}",
}


def listing(process):
    return {each["name"]: each for each in json.loads(process.stdout)}


def declare(project, package, lines, metadata=""):
    project.write(f"site/{package}-1.2.dist-info/entry_points.txt", lines)
    project.write(f"site/{package}-1.2.dist-info/METADATA", f"Name: {package}\n{metadata}")


def install_sound(project):
    for name, source in SOUND.items():
        project.install(name, ["lex"], source)
    project.write("vendor/hidden.py", "")
    indented = LEX.replace("\n", "\n    ").replace("(request", "(self, request")
    project.plugin("site/space/inner/deep.py", f"class Lexer:\n    {indented}")
    optional = 'Requires-Dist: c89\nRequires-Dist: absent; extra == "more"\n'
    declare(project, "spaced", "[c89.lex]\nspaced = space.inner.deep:Lexer\n", optional)


def test_it_says_why_a_plugin_is_broken_and_imports_none(project):
    install_sound(project)
    for name, (source, _) in BROKEN.items():
        project.install(name, ["lex"], source)
    project.write("site/parcel/__init__.py", "from . import helper\nfrom .helper import c89_lex\n")
    project.write("site/parcel/helper.py", "c89_lex = (\n")
    project.install("twin", ["lex"], LEX, package="twin_a")
    project.install("twin", ["lex"], LEX, package="twin_b")
    project.install("lost", ["lexer"], LEX)
    entries = "gone = gone\nnameless = plain:Lexer\nparcel = parcel\nodd = ..:"
    declare(project, "several", f"[c89.lex]\n{entries}\n")
    declare(project, "old", "[c89.lex]\nold = guarded\n", "Requires-Dist: pluggy<0.1\n")
    declare(project, "bare", "[c89.lex]\nbare = guarded\n", "Requires-Dist: absent\n")
    expected = {name: why for name, (_, why) in BROKEN.items()} | {
        "parcel": "helper.py:1: syntax error",
        "twin": "the package twin_a also has a lex plugin of this name",
        "lost": "'c89.lexer' names no role",
        "gone": "the module 'gone', which cannot be found",
        "nameless": "names 'Lexer', which",
        "odd": "cannot be found",
        "old": "it needs pluggy<0.1, but",
        "bare": "it needs absent, which is not installed",
    }
    found = listing(project.c89("plugins", "list", "--json"))
    for name, why in expected.items():
        assert why in found[name]["broken"][0], name
    assert {name for name in found if found[name]["broken"]} - {"llvm"} == set(expected)
    versions = [
        found[name]["contract_versions"]["lex"] for name in ("spaced", "future", "computed")
    ]
    assert versions == [1, 7, None]

    rows = [" ".join(row.split()) for row in project.c89("plugins", "list").stdout.splitlines()]
    assert f"plain lex 1 1.2 plain, {project.folder}/site/plain.py" in rows
    assert any(row.startswith("lex_lark lex 1 -O0") and "built in" in row for row in rows)
    assert "broken: it needs absent, which is not installed" in rows
    assert "imported" not in project.files()


@pytest.mark.slow
def test_load_shows_what_only_an_import_can(project):
    install_sound(project)
    fates = {
        "dividing": ("print('chatter'); 1 / 0", "ZeroDivisionError"),
        "leaving": ("import os; os._exit(5)", "ended the process, with status 5"),
        "killed": ("import os; os.kill(os.getpid(), 9)", "crashed Python: Killed"),
    }
    for name, (source, _) in fates.items():
        project.install(name, ["lex"], f"{source}\n{LEX}")
    found = listing(project.c89("plugins", "list", "--json", "--load", "--timeout=300"))
    for name, (_, why) in fates.items():
        assert why in found[name]["broken"][0]
    assert all(found[name]["loaded"] for name in [*SOUND, "spaced"])
    assert found["computed"]["contract_versions"] == {"lex": 1}


def test_load_gives_up_on_an_import_that_hangs(project):
    project.install("sleepy", ["lex"], f"import time\ntime.sleep(900)\n{LEX}")
    printed = project.c89("plugins", "list", "--load", "--timeout=0.2").stdout
    assert "broken: importing it took more than 0.2 s" in printed
