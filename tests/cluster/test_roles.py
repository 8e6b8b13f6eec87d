"""`ROLE=remote:NAME`."""

import json
import shutil

import pytest

from c89.core.host.selection import DEFAULTS_AT_O2
from tests.cluster.site import in_background
from tests.support import COMPILING_ROLES, CORPUS, require_module

EVERY_ROLE = ",".join(f"{role}=remote:{DEFAULTS_AT_O2[role]}" for role in COMPILING_ROLES)


def wrapping(does, role="regalloc", file=""):
    options = [f"--plugin-opt=wrapping.does={does}", f"--plugin-opt=wrapping.file={file}"]
    return [f"--plugins={role}=remote:wrapping", *options]


def test_every_role_remote_gives_the_same_executable(user, shared_site):
    shutil.copytree(CORPUS, user.folder / "programs")
    words = ["-O2", "-ansi", "-Iprograms/include", "-DGIVEN=6", "programs/preprocessing.c"]
    local = user.calls(*words, "-o", "local")
    tasks = shared_site.tasks_done()
    remote = user.calls(*words, "-o", "remote", f"--plugins={EVERY_ROLE}")
    assert (user.folder / "remote").read_bytes() == (user.folder / "local").read_bytes()
    assert {key: count for key, count in remote.items() if key[0] != "host"} == local
    requests = sum(local[role, DEFAULTS_AT_O2[role]] for role in COMPILING_ROLES)
    assert 0 < shared_site.tasks_done() - tasks < requests / 10


def test_so_it_gives_the_same_diagnostics(user):
    user.write("odd.h", "// not C89\nint f(void) { return f + 1.5; }\n")
    user.write("a.c", "int g(int *p) { char *c = p; return missing + *c + p.x; }\n")
    for words in (["a.c", "-Wall"], ["-xc", "odd.h", "-ansi", "-pedantic-errors"]):
        local = user.c89("-c", *words, status=1).stderr
        assert user.c89("-c", *words, f"--plugins={EVERY_ROLE}", status=1).stderr == local


def test_a_back_end_role_gets_its_functions_in_batches_on_both_workers(user, shared_site):
    user.write("a.c", "".join(f"int f{n}(int x) {{ return x * {n}; }}\n" for n in range(70)))
    local = user.c89("-S", "a.c", "-o-").stdout
    before = [each.log.read_text() for each in shared_site.workers]
    assert user.c89("-S", "a.c", "-o-", "--plugins=regalloc=remote:regalloc_linear").stdout == local
    tasks = [
        each.log.read_text().removeprefix(old).count("requests for regalloc_linear")
        for each, old in zip(shared_site.workers, before)
    ]
    assert min(tasks) > 0 and sum(tasks) < 10


def test_a_pass_and_a_verifier_can_be_remote_too(user):
    local = user.c89("--passes=promote,dce", "--emit=ir", "a.c").stdout
    assert user.c89("--passes=remote:promote,dce", "--emit=ir", "a.c").stdout == local
    user.write("a.out", "")
    process = user.c89(
        "verify", "--no-blame", "--plugins=verify=remote:verify_std", "a.c", status=1
    )
    assert "42" in process.stdout


def test_a_plugin_that_only_one_worker_has(user, shared_site):
    process = user.c89(*wrapping("warn"), "--stats", "a.c")
    assert "warning: hello from afar" in process.stderr and "seen=2" in process.stderr
    assert user.status_of() == 42
    assert "wrapping" not in shared_site.workers[1].log.read_text()
    assert "not today; handed to" in user.c89(*wrapping("decline"), "--stats", "a.c").stderr


@pytest.mark.parametrize(
    ("words", "status", "complaint"),
    [
        (wrapping("lie"), 3, "regalloc plugin 'wrapping' broke the rule"),
        (wrapping("raise"), 3, "failed on function 'twice': KeyError: 'oops'"),
        ([*wrapping("hang"), "--plugin-timeout=3"], 3, "nothing in 3 s (--plugin-timeout)"),
        ([*wrapping("raise"), "--fallback"], 0, "handed to 'regalloc_linear'"),
        ([*wrapping(""), "--plugin-opt=wrapping.typo=1"], 2, "has no option 'typo'"),
        (wrapping("read", file="a.c"), 3, "it may not read 'a.c'"),
        (wrapping("read", "preprocess", "/etc/passwd"), 3, "it may not read '/etc/passwd'"),
    ],
)
def test_its_answers_are_checked_and_its_faults_named(user, words, status, complaint):
    assert complaint in user.c89(*words, "a.c", status=status).stderr


def test_a_preprocessor_gets_the_files_that_it_needs(user):
    user.write("up.h", "#define UP 40\n")
    user.write("src/other.h", "#define OTHER\n")
    user.write("src/b.c", '#include "../up.h"\nint main(void) { return UP + 2; }\n')
    user.c89(*wrapping("read", "preprocess", "src/other.h"), "-MMD", "src/b.c", "-o", "b")
    assert user.status_of("b") == 42
    assert "up.h" in (user.folder / "b.d").read_text()


@pytest.mark.slow
def test_compiles_that_hold_the_slots_which_each_other_needs_all_end(site, client):
    site.start(["--roles=symbols,consteval"], ["--roles=typecheck,declarator"])
    client.write("a.c", "int a[2 + 1] = {1 + 1}; int *p = 1 - 1; int main(void) { return 42; }")
    roles = ("symbols", "consteval", "typecheck", "declarator")
    chosen = "--plugins=" + ",".join(f"{role}=remote:{role}_std" for role in roles)
    compiles = [in_background(client, chosen, "a.c", "-o", f"a{n}") for n in range(2)]
    assert [each.communicate(timeout=300) for each in compiles] == [("", "")] * 2
    assert [client.status_of(f"a{n}") for n in range(2)] == [42, 42]


def test_workers_lists_who_serves_what(user, shared_site):
    from c89.core.cluster.roster import QUEUE_PREFIX

    shared_site.redis.lpush(f"{QUEUE_PREFIX}lex.absent", "x", "y")
    lines = [line.split() for line in user.c89("workers").stdout.splitlines()]
    assert lines[1][0].startswith("worker0-") and "wrapping" in " ".join(lines[1])
    assert lines[2][2:7] == ["of", "1", "every", "role,", "trials"]
    assert ["regalloc", "0", "2"] in lines and ["lex.absent", "2", "0"] in lines
    listed = json.loads(user.c89("workers", "--json").stdout)
    assert listed["version"] == 1
    assert {"name": "regalloc.wrapping", "depth": 0, "workers": 1} in listed["queues"]


def test_a_remote_plugin_needs_a_broker(project):
    require_module("celery")
    process = project.c89("--plugins=lex=remote:lex_lark", "a.c", status=2)
    assert "needs a broker: add --broker URL" in process.stderr
