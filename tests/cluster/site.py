"""A real Redis on a loopback port, and real workers, which share no files with their clients."""

import json
import os
import signal
import socket
import subprocess
import sys
import textwrap

from tests.project import PLUGIN_HEADER, Project
from tests.support import C89, eventually, require, require_module

PASSWORD = "correct/horse"
_ANOTHER_PROGRAMS = "memory://"
_PROVIDERS = ("ANTHROPIC_", "OPENAI_", "OLLAMA_")

PLUGINS = {
    "wrapping": (
        ["regalloc", "preprocess", "typecheck"],
        """
        from c89.contracts.diagnostics import Diagnostic
        import os, signal, time

        options = {"does": "", "file": ""}

        def answer(request, host):
            does = host.option("does")
            host.count("seen")
            if does == "warn":
                host.report(Diagnostic("warning", "greeting", "hello from afar"))
            elif does == "decline":
                host.decline("not today")
            elif does == "read":
                host.read_source(host.option("file"))
            elif does == "hang":
                time.sleep(1000)
            elif does == "raise":
                raise KeyError("oops")
            elif does in ("crash", "kill") and request.function.name == "twice":
                with open(host.option("file"), "a") as tries:
                    tries.write("x")
                victim = int(os.environ["WORKER"]) if does == "kill" else os.getpid()
                os.kill(victim, signal.SIGKILL)
                time.sleep(1000)
            elif does == "gate":
                with open(host.option("file"), "a") as tries:
                    tries.write(f"{os.environ['WORKER']}\\n")
                while not os.path.exists(host.option("file") + ".open"):
                    time.sleep(0.05)
            found = host.ask_default(request)
            if does == "lie":
                found.edits.clear()
                found.locations[0].pop()
            return found

        @hookimpl
        def c89_regalloc(request, host):
            return answer(request, host)

        @hookimpl
        def c89_preprocess(request, host):
            return answer(request, host)

        @hookimpl
        def c89_typecheck(request, host):
            return answer(request, host)
        """,
    )
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def without_providers(environment):
    return {name: text for name, text in environment.items() if not name.startswith(_PROVIDERS)}


class Site:
    """`tls` is the folder of a certificate and its key."""

    def __init__(self, folder, tls=None):
        require_module("celery")
        require("redis-server")
        from c89.core.cluster.broker import Broker

        self.folder = folder
        self.workers = []
        self.port = port = free_port()
        words = ["--port", port]
        if tls is not None:
            words = ["--port", 0, "--tls-port", port, "--tls-auth-clients", "no"]
            words += ["--tls-cert-file", tls / "cert.pem", "--tls-key-file", tls / "key.pem"]
        words += ["--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD]
        self.server = subprocess.Popen(
            ["redis-server", *map(str, words)], cwd=folder, stdout=subprocess.PIPE, text=True
        )
        assert any("Ready to accept" in line for line in self.server.stdout)
        self.url = f"redis://:correct%2Fhorse@127.0.0.1:{port}/3"
        if tls is not None:
            self.url = f"rediss{self.url.removeprefix('redis')}?ssl_ca_certs={tls}/cert.pem"
        self.broker = Broker(self.url)
        self.redis = self.broker.redis

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        for process in (*self.workers, self.server):
            process.kill()
            process.wait()
        self.server.stdout.close()
        self.broker.close()
        assert "horse" not in self.logs()

    def start(self, *workers, environment=(), prelude="pass"):
        """Each is a list of words, of which "+plugins" installs PLUGINS. Returns the processes."""
        started = [self._start(words, dict(environment), prelude) for words in workers]
        for process in started:
            eventually(lambda each=process: self._is_ready(each))
        return started

    def client(self, folder):
        project = Project(folder)
        project.environment = without_providers(project.environment)
        project.environment.update(C89_BROKER=self.url, C89_AGENT_HOME=str(folder / "home"))
        project.environment["CELERY_BROKER_URL"] = _ANOTHER_PROGRAMS
        return project

    def logs(self):
        return "".join(process.log.read_text() for process in self.workers)

    def tasks_done(self):
        return self.logs().count(": task ")

    def kill(self, process):
        process.send_signal(signal.SIGKILL)
        process.wait()

    def _start(self, words, environment, prelude):
        home = self.folder / f"worker{len(self.workers)}"
        home.mkdir()
        for name, (roles, source) in PLUGINS.items() if "+plugins" in words else ():
            (home / f"{name}.py").write_text(PLUGIN_HEADER + textwrap.dedent(source))
            (home / f"{name}-1.dist-info").mkdir()
            groups = "".join(f"[c89.{role}]\n{name} = {name}\n" for role in roles)
            (home / f"{name}-1.dist-info/entry_points.txt").write_text(groups)
        program = f"import os, c89; os.environ['WORKER'] = str(os.getpid()); {prelude}; c89.main()"
        is_plain = "+plugins" not in words and prelude == "pass"
        command = [C89] if is_plain else [sys.executable, "-c", program]
        command += ["worker", f"--broker={self.url}", f"--name={home.name}", "-j1"]
        variables = {**without_providers(os.environ), "PYTHONPATH": str(home), **environment}
        with (home / "log").open("w") as log:
            process = subprocess.Popen(
                [*command, *(word for word in words if word != "+plugins")],
                cwd=home,
                env={**variables, "TMPDIR": str(home), "CELERY_BROKER_URL": _ANOTHER_PROGRAMS},
                stdout=log,
                stderr=log,
            )
        process.log = home / "log"
        self.workers.append(process)
        return process

    def _is_ready(self, process):
        said = process.log.read_text()
        assert process.poll() is None, said
        return "ready on" in said


def in_background(project, *words):
    return subprocess.Popen(
        [C89, *words],
        cwd=project.folder,
        env=project.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def report_of(project, name):
    return json.loads((project.folder / name).read_text())
