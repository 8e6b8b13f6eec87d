"""Workers that die, tickets that come twice, and brokers that go away."""

import signal

import pytest

from tests.cluster.site import free_port, in_background
from tests.cluster.test_roles import wrapping
from tests.support import eventually, require_sandbox


def tries_in(path):
    return path.read_text().split() if path.exists() else []


@pytest.mark.slow
def test_a_killed_workers_request_is_answered_by_another(site, client):
    workers = site.start(["+plugins"], ["+plugins"])
    gate = client.folder / "gate"
    running = in_background(client, *wrapping("gate", file=gate), "a.c")
    [first] = eventually(lambda: tries_in(gate))
    [victim] = [each for each in workers if each.pid == int(first)]
    site.kill(victim)
    eventually(lambda: len(tries_in(gate)) == 2)
    client.write("gate.open", "")
    assert running.communicate() == ("", "")
    assert client.status_of() == 42
    assert first not in tries_in(gate)[1:]


@pytest.mark.slow
def test_a_request_that_kills_every_worker_is_reported_after_three_tries(site, client):
    workers = site.start(*[["+plugins", "--roles=regalloc"]] * 4)
    tries = client.folder / "tries"
    process = client.c89(*wrapping("kill", file=tries), "a.c", status=3)
    assert "failed on function 'twice': it was tried 3 times" in process.stderr
    assert process.stderr.count("stopped answering") == 3
    assert tries.read_text() == "xxx"
    assert sum(each.poll() is None for each in workers) == 1


def test_a_plugin_that_crashes_costs_no_worker(user, shared_site):
    tries = user.folder / "tries"
    process = user.c89(*wrapping("crash", file=tries), "a.c", status=3)
    assert "it was tried 3 times" in process.stderr and "Killed" in process.stderr
    assert tries.read_text() == "xxx"
    assert all(each.poll() is None for each in shared_site.workers)


@pytest.mark.slow
def test_a_trial_that_loses_three_workers_fails_alone(site, client):
    require_sandbox()
    # Its build kills the process that runs the trial.
    killer = "lambda trial, *rest: os.abort() if trial.case.path == 'b.c' else real(trial, *rest)"
    prelude = "import c89.core.cluster.worker.trying as t; real = t.run_trial; t.run_trial = "
    site.start(["--run-programs"], prelude=prelude + killer)
    for name in "abc":
        client.write(f"{name}.c", "int a = ; /* verify: refuse */")
    process = client.c89("verify", "a.c", "b.c", "c.c", status=1)
    assert "it was tried 3 times, and each time a worker was lost" in process.stdout
    assert "2 passed, 1 failed" in process.stdout
    assert site.logs().count("b.c, by c89") == 3


def test_a_ticket_that_is_delivered_twice_is_run_once(user, shared_site):
    from c89.core.cluster.roster import QUEUE_PREFIX

    gate, queue = user.folder / "gate", f"{QUEUE_PREFIX}trials.wrapping"
    for name in "ab":
        user.write(f"{name}.c", "int main(void) { return 0; }")
        user.write(f"{name}.out", "")
    before = shared_site.tasks_done()
    running = in_background(user, "verify", "a.c", "b.c", *wrapping("gate", file=gate))
    eventually(lambda: tries_in(gate))
    [waiting] = eventually(lambda: shared_site.redis.lrange(queue, 0, -1))
    shared_site.redis.rpush(queue, waiting, waiting)
    user.write("gate.open", "")
    assert "2 passed, 0 failed" in running.communicate()[0]
    eventually(lambda: not shared_site.redis.exists(queue))
    assert (len(tries_in(gate)), shared_site.tasks_done() - before) == (2, 2)


@pytest.mark.slow
def test_no_worker_for_a_role(site, client):
    site.start(["--roles=parse"])
    chosen = [
        ["--plugins=lex=remote:lex_lark", "a.c"],
        ["--plugins=parse=remote:absent", "a.c"],
        ["--plugins=lex=remote:lex_lark", "a.c", "--fallback"],
        ["verify", "a.c"],
    ]
    running = [in_background(client, *words) for words in chosen]
    role, plugin, fallback, trials = (each.communicate()[1] for each in running)
    assert [each.returncode for each in running] == [3, 3, 0, 1]
    assert "no worker serves the role lex: start c89 worker" in role
    assert "no worker has 'absent' for parse" in plugin
    assert "handed to 'lex_lark'" in fallback
    assert "no worker runs programs: start c89 worker --run-programs" in trials


@pytest.mark.slow
def test_the_last_worker_dies(site, client):
    [worker] = site.start(["+plugins"])
    gate = client.folder / "gate"
    running = in_background(client, *wrapping("gate", file=gate), "a.c")
    eventually(lambda: tries_in(gate))
    site.kill(worker)
    complaint = running.communicate()[1]
    assert "no worker serves the role regalloc" in complaint and "stopped answering" in complaint


@pytest.mark.slow
def test_a_worker_of_another_version(site, client):
    site.start([], prelude="import c89.core.version as v; v.VERSION = '9.9'")
    process = client.c89("--plugins=lex=remote:lex_lark", "a.c", status=3)
    assert "no worker of this version serves the role lex: worker0-" in process.stderr
    assert "runs c89 9.9/1, and this is " in process.stderr
    assert "runs c89 9.9/1, and so cannot serve this one" in client.c89("workers").stdout


@pytest.mark.parametrize(
    "stop", [signal.SIGKILL, pytest.param(signal.SIGSTOP, marks=pytest.mark.slow)]
)
def test_a_lost_broker(site, client, stop):
    site.start(["+plugins"])
    gate = client.folder / "gate"
    running = in_background(client, *wrapping("gate", file=gate), "a.c")
    eventually(lambda: tries_in(gate))
    site.server.send_signal(stop)
    complaint = running.communicate(timeout=120)[1]
    assert f"the broker redis://127.0.0.1:{site.port}/3 was lost" in complaint
    assert running.returncode == 3 and "horse" not in complaint
    eventually(lambda: "was lost" in site.logs())


def test_a_broker_that_was_never_there(site, client):
    url = f"--broker=redis://:horse@127.0.0.1:{free_port()}"
    for words in (["workers"], ["worker"], ["verify", "a.c"], ["usage"]):
        complaint = client.c89(*words, url, status=1).stderr
        assert "cannot be reached" in complaint and "horse" not in complaint


@pytest.mark.slow
def test_a_worker_that_is_asked_to_stop_leaves_the_roster(site, client):
    [worker] = site.start([])
    worker.terminate()
    assert worker.wait() == 0
    assert client.c89("workers").stdout == "There is no worker.\n"
