"""zlib's example programs, as Debian ships them, must behave as gcc's builds do."""

import gzip
import random
import zlib
from pathlib import Path

import pytest

from tests.support import C89, require, run, run_ok

EXAMPLES = Path("/usr/share/doc/zlib1g-dev/examples")

pytestmark = pytest.mark.slow

WORDS = ["alpha", "beta", "gamma", "delta\n", "epsilon", "0123456789"]
TEXT = " ".join(random.Random(1).choices(WORDS, k=400_000)).encode()
FIRST, SECOND = gzip.compress(TEXT[:9000], mtime=0), gzip.compress(TEXT[9000:], mtime=0)
FILES = {"text": TEXT, "first.gz": FIRST, "second.gz": SECOND}

GZLOG_MAIN = """
#include <stddef.h>
#include "gzlog.h"
int main(void) {
    gzlog *log = gzlog_open("log");
    int count, failed = !log;
    for (count = 0; count < 20; count++)
        failed |= gzlog_write(log, "one more line\\n", 14) | (count % 8 ? 0 : gzlog_compress(log));
    return failed | gzlog_close(log);
}
"""

# Each program's extra build words, and its runs as (arguments, standard input).
PROGRAMS = {
    "enough": ([], [(["40", "6", "11"], b"")]),
    "example": ([], [([], b"")]),
    "fitblk": ([], [(["3000"], TEXT)]),
    "gun": ([], [([], FIRST + SECOND), (["first.gz"], b"")]),
    "gzappend": ([], [(["first.gz", "text"], b"")]),
    "gzjoin": ([], [(["first.gz", "second.gz"], b"")]),
    "gzlog": (["main.c"], [([], b"")]),
    "gznorm": ([], [([], FIRST + SECOND)]),
    "minigzip": ([], [(["-9"], TEXT), (["-d"], SECOND)]),
    "zpipe": ([], [([], TEXT), (["-d"], zlib.compress(TEXT))]),
    "zran": (["-DTEST"], [(["second.gz"], b"")]),
}


def behaviour(compiler, flags, name, folder):
    """What each run printed, and the files that the runs left."""
    words, runs = PROGRAMS[name]
    work = folder / "work"
    work.mkdir(parents=True)
    (folder / "main.c").write_text(GZLOG_MAIN)
    source = EXAMPLES / f"{name}.c"
    run_ok(compiler, *flags, "-w", f"-I{EXAMPLES}", source, *words, "-lz", "-o", name, cwd=folder)
    for file, content in FILES.items():
        (work / file).write_bytes(content)
    printed = []
    for arguments, given in runs:
        process = run(f"../{name}", *arguments, input=given, text=False, cwd=work)
        assert process.returncode == 0, process.stderr
        printed.append((process.stdout, process.stderr))
    return printed, {path.name: path.read_bytes() for path in work.iterdir()}


@pytest.mark.parametrize("configuration", [["-O0", "--check"], ["-O2", "--check"]], ids=" ".join)
@pytest.mark.parametrize("name", PROGRAMS)
def test_example(name, configuration, tmp_path):
    require("gcc")
    require(EXAMPLES / f"{name}.c")
    expected = behaviour("gcc", [], name, tmp_path / "gcc")
    # pytest would take many minutes to show how so many bytes differ.
    agrees = behaviour(C89, configuration, name, tmp_path / "c89") == expected
    assert agrees
