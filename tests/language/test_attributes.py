"""The attributes whose effect shows in an object file, and not in what a program prints."""

import pytest

from tests.support import require, run_c89, run_ok

SOURCE = """
#define VISIBILITY(word) __attribute__((visibility(word)))

int plain_object = 1, tentative;
int shown_object VISIBILITY("default") = 1;
int hidden_object VISIBILITY("hidden"), internal_object VISIBILITY("internal") = 1;

static const char version[] __attribute__((used)) = "1.0";
static const char dropped_object[] = "2.0";
static inline __attribute__((used)) int for_debuggers(void) { return 1; }
static __attribute__((noinline)) int called(int n) { return n + 1; }
static int absorbed(int n) { return n + 2; }

VISIBILITY("default") int shown(int n);
int shown(int n) { return called(n) + absorbed(n); }
int hidden_later(void) { return 1; }
int hidden_later(void) VISIBILITY("hidden");
int plain(void) { return 1; }
"""


def defined_names(path, *flags):
    return set(run_ok("nm", "--defined-only", "--format=just-symbols", *flags, path).split())


@pytest.mark.parametrize(
    ("flag", "also_exported"),
    [
        ("-fvisibility=default", {"plain", "plain_object", "tentative"}),
        ("-fvisibility=hidden", set()),
    ],
)
def test_visibility_used_and_noinline(flag, also_exported, tmp_path):
    require("nm")
    (tmp_path / "a.c").write_text(SOURCE)
    run_c89("-O2", "--check", "-fPIC", "-shared", flag, "a.c", "-o", "a.so", cwd=tmp_path)
    assert defined_names(tmp_path / "a.so", "-D") == {"shown", "shown_object", *also_exported}
    names = defined_names(tmp_path / "a.so")
    assert {"version", "for_debuggers", "called"} <= names
    assert not {"dropped_object", "absorbed"} & names
