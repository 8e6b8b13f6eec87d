"""Measures what a broker costs: the time per task, and the load on Redis per case.

    python -m bench.cluster

It starts a Redis on a loopback port, and workers. docs/cluster.md has the results.
"""

from __future__ import annotations

import contextlib
import json
import os
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import c89
from c89.contracts.trials import Setup, Trial
from c89.core.cluster.broker import Broker
from c89.core.cluster.client.crew import RemoteCrew
from c89.core.cluster.roster import Roster
from c89.core.verify.cases import find_cases
from c89.core.verify.pool import TrialPool
from c89.core.verify.settings import Settings
from c89.core.version import version_line

C89 = str(Path(sys.executable).with_name("c89"))
CASES = Path(__file__).parent.parent / "tests" / "language" / "programs"

ROUNDS = 5
TRIALS = 100
REQUESTS = 2000
FUNCTIONS = 640
IDLE_SECONDS = 20


@contextlib.contextmanager
def running(*command: str) -> Iterator[subprocess.Popen[bytes]]:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdout=quiet, stderr=quiet) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def own_broker() -> Iterator[Broker]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    with running("redis-server", "--port", port, "--bind", "127.0.0.1", "--save", ""):
        time.sleep(1)
        with contextlib.closing(Broker(f"redis://127.0.0.1:{port}")) as broker:
            yield broker


@contextlib.contextmanager
def one_more_worker(broker: Broker) -> Iterator[None]:
    before = len(Roster(broker).workers)
    with running(C89, "worker", "--broker", broker.url, "-j1", "--run-programs"):
        while len(Roster(broker).workers) == before:
            time.sleep(0.1)
        yield


def seconds_for(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def compare(
    what: str, count: int, local: Callable[[], object], remote: Callable[[], object]
) -> None:
    """The two take turns, after a round that warms both."""
    rounds = [(seconds_for(local), seconds_for(remote)) for _ in range(ROUNDS + 1)][1:]
    here, there = (1000 * statistics.median(side) / count for side in zip(*rounds))
    print(f"{what}: {here:.2f} ms here, {there:.2f} ms remote, {there - here:.2f} ms more")


def overheads(broker: Broker) -> None:
    Path("tiny.c").write_text("int a = ; /* verify: refuse */\n")
    trial, settings = Trial(find_cases(["tiny.c"])[0], Setup(0, [], []), []), Settings(jobs=1)
    with (
        TrialPool(settings) as here,
        TrialPool(settings, RemoteCrew(broker.url, settings)) as there,
    ):
        trials = [trial] * TRIALS
        compare("a trial", TRIALS, lambda: here.run(trials), lambda: there.run(trials))

    def compiling(text: str, selector: str) -> tuple[Callable[[], object], Callable[[], object]]:
        Path("a.c").write_text(text)
        local = c89.Options(product="assembly")
        remote = c89.Options(product="assembly", plugins=[selector], broker=broker.url)
        return lambda: c89.build(["a.c"], "a.s", local), lambda: c89.build(["a.c"], "a.s", remote)

    compare("connecting, and a first request", 1, *compiling("int a;", "lex=remote:lex_lark"))
    text = "".join(f"extern int a{number};\n" for number in range(REQUESTS))
    compare(
        "a request of declarator", REQUESTS, *compiling(text, "declarator=remote:declarator_std")
    )
    text = "".join(f"int f{n}(int x) {{ return x * {n}; }}\n" for n in range(FUNCTIONS))
    compare("a request of regalloc", FUNCTIONS, *compiling(text, "regalloc=remote:regalloc_linear"))


def load_of(broker: Broker, work: Callable[[], object]) -> tuple[float, float, float]:
    """Redis's seconds of CPU, commands and bytes."""

    def counters() -> list[float]:
        info = broker.redis.info()
        return [
            info["used_cpu_sys"] + info["used_cpu_user"],
            info["total_commands_processed"],
            info["total_net_input_bytes"] + info["total_net_output_bytes"],
        ]

    before = counters()
    work()
    seconds, commands, size = (after - start for after, start in zip(counters(), before))
    return seconds, commands, size


def client_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def campaign(broker: Broker, alone: float) -> None:
    """On two workers. `alone` is the part of a core that Redis takes with no worker at all."""
    idle, commands, _ = load_of(broker, lambda: time.sleep(IDLE_SECONDS))
    per_worker = (idle / IDLE_SECONDS - alone) / 2
    print(
        f"an idle worker: {commands / IDLE_SECONDS / 2:.1f} commands/s, {per_worker:.3%} of a core"
    )
    start_up = verification(broker, "tiny.c")
    for level in ("-O0", "-O2"):
        count, wall, client, redis, commands, size = (
            whole - fixed for whole, fixed in zip(verification(broker, level, str(CASES)), start_up)
        )
        print(
            f"a case at {level}, of {count + 1}: {2000 * wall / count:.0f} ms of a slot; for Redis "
            f"{commands / count:.1f} commands, {size / count / 1000:.1f} kB and "
            f"{1000 * redis / count:.2f} ms; for the client {1000 * client / count:.2f} ms\n"
            f"  so one Redis feeds {2 * wall / redis:.0f} slots, "
            f"and one client {2 * wall / client:.0f}"
        )


def verification(broker: Broker, *words: str) -> tuple[float, ...]:
    """Its cases, its seconds by the clock and of the client's CPU, and the load on Redis."""
    command = [C89, "verify", *words, "--broker", broker.url, "--json", "report.json"]
    start, spent = time.perf_counter(), client_seconds()
    load = load_of(broker, lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
    wall, spent = time.perf_counter() - start, client_seconds() - spent
    return json.loads(Path("report.json").read_bytes())["counts"]["total"], wall, spent, *load


def main() -> None:
    print(version_line())
    for name in [name for name in os.environ if name.endswith(("_API_KEY", "_BASE_URL"))]:
        del os.environ[name]
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),
        own_broker() as broker,
    ):
        alone = load_of(broker, lambda: time.sleep(IDLE_SECONDS))[0] / IDLE_SECONDS
        with one_more_worker(broker):
            overheads(broker)
            with one_more_worker(broker):
                campaign(broker, alone)


if __name__ == "__main__":
    main()
