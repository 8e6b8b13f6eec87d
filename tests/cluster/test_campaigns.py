"""`c89 verify --broker` and `c89 fuzz --broker`."""

import re
import signal

import pytest

from tests.cluster.site import in_background, report_of
from tests.support import eventually, require, require_module, require_sandbox

SMALL_PROGRAMS = "--csmith-options=--max-funcs 1 --max-block-depth 1 --no-structs --no-unions"


def write_cases(project, count):
    """Most only have to be refused, which is quickest. One in ten runs, and some fail."""
    for n in range(count):
        if n % 10:
            mark = "/* verify: refuse */" if n % 67 else "\n/* verify: refuse */"
            project.write(f"cases/{n:03}.c", f"int a = {n} +; {mark}\n")
        else:
            source = f'int puts(const char *); int main(void) {{ return puts("{n}") < 0; }}\n'
            project.write(f"cases/{n:03}.c", source)
            project.write(f"cases/{n:03}.out", f"{n + (n == 20)}\n")


@pytest.mark.slow
def test_200_cases_give_the_local_report_although_a_worker_is_killed(site, client):
    require_sandbox()
    write_cases(client, 200)
    local = client.c89("verify", "cases", "--json=local.json", "--broker=", status=1)
    victim, _ = site.start(["--run-programs"], ["--run-programs"])
    running = in_background(client, "verify", "cases", "--json=remote.json")
    eventually(lambda: site.tasks_done() > 80)
    # It is killed just as it has taken a task.
    taken = victim.log.read_text()
    eventually(lambda: victim.log.read_text() != taken)
    site.kill(victim)
    assert running.communicate(timeout=600) == (local.stdout, "")
    assert report_of(client, "remote.json") == report_of(client, "local.json")
    counts = report_of(client, "remote.json")["counts"]
    assert counts == {"total": 200, "passed": 197, "failed": 3, "skipped": 0}


def test_a_case_takes_its_files_with_it(user, shared_site):
    require("gcc")
    user.write(
        "lib/deep/one.h", '#include "../two.h"\n#define NAME(x) #x\n#include NAME(three.h)\n'
    )
    user.write("lib/two.h", '#ifdef __GNUC__\n#include "gnu.h"\n#else\n#define TWO 2\n#endif\n')
    user.write("lib/gnu.h", "#define TWO 2\n")
    user.write("lib/deep/three.h", "#define THREE 3\n")
    user.write("lib/four.c", "int four(void) { return 4; }\n")
    user.write("cases/part.c", "int five(void) { return 5; }\n")
    user.write(
        "cases/whole.c",
        """\
        /* verify: flags="part.c -L../lib -lfour" */
        #include <deep/one.h>
        int printf(const char *, ...), four(void), five(void);
        int main(void) { printf("%s %d", __FILE__, TWO + THREE + four() + five()); return 0; }
        """,
    )
    user.write("cases/wrong.c", "int a = ;\nint b; /* verify: refuse */\n")
    user.c89("-c", "lib/four.c")
    user.run("ar", "rcs", "lib/libfour.a", "four.o")
    words = ["verify", str(user.folder / "cases"), "-Ilib", "--no-blame"]
    local = user.c89(*words, "--json=local.json", "--broker=", status=1)
    assert user.c89(*words, "--json=remote.json", status=1).stdout == local.stdout
    assert report_of(user, "remote.json") == report_of(user, "local.json")
    whole = report_of(user, "remote.json")["cases"][0]
    assert whole["reference"]["output"] == f"{user.folder}/cases/whole.c 14"
    assert whole["verdict"] == "pass"
    assert not shared_site.redis.keys("c89:campaign:*")


def test_a_plugin_that_only_a_worker_has_is_blamed(user):
    user.write("a.c", "int main(void) { return 0; }")
    user.write("a.out", "")
    words = ["--plugins=regalloc=remote:wrapping", "--plugin-opt=wrapping.does=lie"]
    user.c89("verify", "a.c", *words, "--json=report.json", status=1)
    [case] = report_of(user, "report.json")["cases"]
    assert case["blame"]["suspects"] == [{"role": "regalloc", "plugin": "wrapping"}]


@pytest.mark.slow
def test_the_workers_tools_give_the_same_extras(user):
    for tool in ("gcc", "cppcheck"):
        require(tool)
    require_module("llvmlite")
    user.write("a.c", "int main(void) { int a[1]; a[0] = 0; return *a ? a[1] : 0; }")
    words = ["verify", "a.c", "--cross-check", "--static", "--similarity"]
    user.c89(*words, "--json=local.json", "--broker=")
    user.c89(*words, "--json=remote.json")
    [case] = report_of(user, "remote.json")["cases"]
    assert [case] == report_of(user, "local.json")["cases"]
    assert case["cross"] and case["findings"] and case["similarity"] > 0


def interrupted(project, site, tasks, *words):
    before = site.tasks_done()
    running = in_background(project, *words)
    eventually(lambda: site.tasks_done() - before >= tasks or running.poll() is not None)
    running.send_signal(signal.SIGINT)
    running.communicate()
    assert running.returncode == 130


@pytest.mark.slow
def test_an_interrupted_verification_resumes(user, shared_site):
    write_cases(user, 60)
    words = ["verify", "cases", "--no-blame"]
    interrupted(user, shared_site, 20, *words)
    user.write("cases/001.c", "int edited; /* verify: refuse */\n")
    before = shared_site.tasks_done()
    resumed = user.c89(*words, "--json=report.json", status=1)
    kept = int(re.search(r"resuming: (\d+) trials were finished before", resumed.stderr)[1])
    assert kept >= 15
    assert shared_site.tasks_done() - before == 60 - kept + 1
    assert report_of(user, "report.json")["counts"]["failed"] == 2

    interrupted(user, shared_site, 5, *words)
    assert "resuming" not in user.c89(*words, "--restart", status=1).stderr


@pytest.mark.slow
def test_fuzz_spreads_and_resumes(user, shared_site):
    require("csmith")
    require("gcc")
    words = ["fuzz", "--count=5", "-O0", "--plugins=regalloc_linear", SMALL_PROGRAMS, "-j2"]
    interrupted(user, shared_site, 7, *words)
    before = shared_site.tasks_done()
    resumed = user.c89(*words)
    kept = int(re.search(r"resuming: (\d+) seed", resumed.stderr)[1])
    assert shared_site.tasks_done() - before == 2 * (5 - kept)
    assert resumed.stdout == "seeds 1 to 5, in 1 configuration: 5 passed, 0 failed, 0 skipped\n"

    faulty = ["--plugins=regalloc=remote:wrapping", "--plugin-opt=wrapping.does=raise", "-O0"]
    user.c89("fuzz", "--count=1", *faulty, SMALL_PROGRAMS, f"--broker={shared_site.url}", status=1)
    record = (user.folder / "fuzz-failures/seed-1/failure.json").read_text()
    assert "oops" in record and "horse" not in record
