"""What build systems ask of a compiler."""

import re
import shutil
import sys
from pathlib import Path

import c89
from c89.core.version import VERSION

PLUGIN = """
    options = {"mood": "calm"}
    raise SystemExit("a fingerprint must import no plugin")
"""


def test_facts(cc):
    assert cc("-dumpmachine").stdout == cc("-print-multiarch").stdout == "x86_64-linux-gnu\n"
    assert cc("-O2", "a.c", "-dumpversion").stdout == f"{VERSION}\n"
    assert cc("-print-prog-name=ld").stdout == "ld\n"
    assert cc("--print-sysroot").stdout == "\n"
    assert cc("-print-file-name=absent.a").stdout == "absent.a\n"
    libc = Path(cc("-print-file-name=libc.so").stdout.strip())
    assert libc.is_file()
    assert str(libc.parent) in re.split("[=:\n]", cc("-print-search-dirs").stdout)


def test_verbose(cc, project):
    assert cc("-v").stderr.splitlines()[-1].startswith(f"c89 version {VERSION} ")
    said = cc("-v", "-I.", "a.c").stderr
    assert "#include <...> search starts here:\n .\n" in said
    assert re.search(r" /usr/include\nEnd of search list.\n.*\n as .*\n ld .* -lc ", said)
    assert project.status_of() == 42


def test_the_fingerprint_covers_the_selection(cc, project, monkeypatch):
    def fingerprint(*words):
        return cc("--fingerprint", *words).stdout

    project.plugin("mine.py", PLUGIN)
    project.install("theirs", ["cfg"], PLUGIN)
    monkeypatch.syspath_prepend(project.folder / "site")
    mine = "--plugins=cfg=./mine.py"
    choices = [[], [mine], [mine, "--plugin-opt=mine.mood=wild"], ["--plugins=theirs"]]
    choices += [["--plugins=regalloc_color"], ["--passes=dce"]]
    before = [fingerprint(*words) for words in choices]
    assert re.fullmatch("[0-9a-f]{64}\n", before[0])
    assert len(set(before)) == len(choices)
    assert project.c89("--fingerprint").stdout == before[0]

    monkeypatch.setenv("C89_PLUGINS", "cfg=./mine.py")
    assert fingerprint() == before[1]
    for file, words in (("mine.py", []), ("site/theirs.py", ["--plugins=theirs"])):
        project.plugin(file, PLUGIN.replace("calm", "cool"))
        assert fingerprint(*words) not in before


def test_the_fingerprint_covers_c89s_code_but_not_its_place(cc, project):
    copy = project.folder / "site/c89"
    shutil.copytree(Path(c89.__file__).parent, copy, ignore=shutil.ignore_patterns("*.so"))

    def fingerprint():
        return project.run(sys.executable, "-m", "c89", "--fingerprint").stdout

    assert fingerprint() == cc("--fingerprint").stdout
    with (copy / "core/driver/include/stddef.h").open("a") as header:
        header.write("\n")
    assert fingerprint() not in ("", cc("--fingerprint").stdout)
