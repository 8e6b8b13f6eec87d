"""What the tests of isel, regalloc and emit have in common."""

import json
import subprocess

from c89.core.agent.definitions import shipped_path
from tests.agents.scripted import Say
from tests.support import CORPUS

ORDINARY = """
int printf(const char *, ...);
struct pair { int a; double b; };
static struct pair pairs[2] = {{1, 0.5}, {2, 1.5}};
const char *names[] = {"no\\n", "yes; #\\""};
int seven(int a, int b, int c, int d, int e, int f, int g) { return a + b + c + d + e + f * g; }
double total(struct pair p) { return p.a + p.b * 2.25; }
int pick(int n) {
    switch (n) { case 0: n += 3; case 1: n *= 5; break; case 2: return -1; case 3: case 4: n--; }
    return n;
}
int main(void) {
    int i, sum = 0;
    for (i = 0; i < 6; i++) sum += pick(i) + seven(i, 1, 2, 3, 4, 5, sum % 3);
    printf("%d %.2f %s", sum, total(pairs[1]), names[sum > 0]);
    return sum & 63;
}
"""


def behaviour(studio, program):
    process = subprocess.run([studio.folder / program], capture_output=True, check=False)
    return process.returncode, process.stdout


def assert_taught_like_default(studio, plugin, *flags):
    studio.write("a.c", ORDINARY)
    studio.teach(plugin, *flags, "a.c")
    studio.quick(*flags, "a.c")
    assert behaviour(studio, "taught.out") == behaviour(studio, "a.out")
    assert b'yes; #"' in behaviour(studio, "a.out")[1]


def assert_corpus_program_runs(studio, plugin, name, *flags):
    studio.teach(plugin, *flags, "-w", CORPUS / f"{name}.c", "-lm")
    assert behaviour(studio, "taught.out") == (0, (CORPUS / f"{name}.out").read_bytes())


def examples_of(role, task):
    return json.loads(shipped_path(role).read_bytes())["tasks"][task]["examples"]


def say_first(studio, output):
    """The first answer to each piece. The script gives any later one."""
    studio.server.intercept = lambda call: None if call.objections else Say(output)


def objection(studio):
    return next(call.objections[0] for call in studio.server.calls if call.objections)
