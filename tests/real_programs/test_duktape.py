"""Debian's duktape.c, 100,000 lines, must build under every checker and run as gcc's build does."""

import pytest

from tests.support import C89, TESTS, require, run_ok

DUKTAPE = "/usr/share/duktape"
WORKLOADS = TESTS.parent / "bench" / "workloads"
SCRIPTS = ("smoke.js", "workload.js")

pytestmark = pytest.mark.slow


def outputs(compiler, flags, folder):
    require(f"{DUKTAPE}/duktape.c")
    sources = [f"{DUKTAPE}/duktape.c", WORKLOADS / "duktape_main.c"]
    options = [f"-I{DUKTAPE}", "-DDUK_VA_COPY(d,s)=va_copy(d,s)", "-lm", "-o", folder / "duk"]
    run_ok(compiler, *flags, *sources, *options)
    return [run_ok(folder / "duk", WORKLOADS / script) for script in SCRIPTS]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    require("gcc")
    return outputs("gcc", [], tmp_path_factory.mktemp("gcc"))


@pytest.mark.parametrize(
    ("level", "allocator"), [("-O0", "regalloc_linear"), ("-O2", "regalloc_color")]
)
def test_duktape(level, allocator, expected, tmp_path):
    assert outputs(C89, [level, f"--plugins={allocator}", "--check"], tmp_path) == expected
