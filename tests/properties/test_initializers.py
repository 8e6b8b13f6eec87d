"""A random initialiser gives the bytes that gcc gives a static object, in any storage."""

import random

import pytest

from tests.properties.initializers import random_definition
from tests.properties.sampling import seeds
from tests.support import C89, require, run_ok

PRELUDE = r"""
#define PACKED __attribute__((packed))
int printf(const char *, ...);
volatile long zero;
void show(void *object, unsigned long size)
{
    unsigned char *byte = object;
    while (size--)
        printf("%02x", *byte++);
    printf("\n");
}
"""


def program(definitions, storages):
    """Each of `storages` is a storage class, and what `V(n)` stands for in it."""
    lines = [PRELUDE]
    calls = []
    for storage, item in storages:
        lines.append(f"#undef V\n#define V(n) {item}")
        for definition in definitions:
            calls.append(f"f{len(calls)}()")
            lines.append(f"void {calls[-1]} {{ {storage} {definition} show(&x, sizeof x); }}")
    return "\n".join([*lines, f"int main(void) {{ {'; '.join(calls)}; return 0; }}\n"])


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("seed", seeds(1))
def test_static_and_automatic_objects_hold_what_gcc_gives(seed, level, tmp_path):
    require("gcc")
    chance = random.Random(f"{seed}{level}")
    definitions = [random_definition(chance) for _ in range(50)]
    static = ("static", "n")
    (tmp_path / "theirs.c").write_text(program(definitions, [static]))
    (tmp_path / "ours.c").write_text(program(definitions, [static, ("auto", "(n + zero)")]))
    run_ok("gcc", "-w", "theirs.c", "-o", "theirs", cwd=tmp_path)
    expected = run_ok(tmp_path / "theirs").splitlines()
    found = run_ok(C89, "run", "-w", "--check", level, tmp_path / "ours.c").splitlines()
    for definition, theirs, ours in zip(definitions * 2, expected * 2, found, strict=True):
        assert ours == theirs, definition
