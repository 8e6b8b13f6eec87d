"""A scratch project whose agents talk to the scripted server, and to nothing else."""

import contextlib
import io
import json
import os
import re
import subprocess
import threading
from unittest import mock

import c89
from c89.core.agent.definitions import shipped_path
from c89.core.agent.store.database import Database
from c89.core.agent.store.traces import Traces
from tests.agents.teaching import teach
from tests.project import Project
from tests.support import C89

WIRES = ("anthropic", "openai")
KEY = "scripted-key-0123456789abcdef"

_PROVIDERS = ("ANTHROPIC_", "OPENAI_", "OLLAMA_")


class Studio(Project):
    """`c89` is the real command, in which importing the providers' libraries takes seconds.

    `quick` runs the same words through `c89.main` in this process, where that is paid once.
    """

    def __init__(self, folder, server):
        super().__init__(folder)
        self.server = server
        self.home = folder / "home"
        self.environment = {
            name: value
            for name, value in self.environment.items()
            if not name.startswith(_PROVIDERS)
        }
        self.environment.update(
            C89_AGENT_HOME=str(self.home),
            NO_PROXY="127.0.0.1",
            no_proxy="127.0.0.1",
            **{f"{provider}API_KEY": KEY for provider in _PROVIDERS},
            **{f"{provider}BASE_URL": server.url for provider in _PROVIDERS},
        )

    def model(self, wire="openai"):
        """The flags that name the scripted server."""
        return [f"--model={wire}:scripted", f"--model-url={self.server.url}"]

    def teach(self, *words, status=0):
        """Add to the script the right answers for `c89 WORDS`. It leaves `taught.out`."""
        output = [] if words[0] == "verify" or "-o" in words else ["-o", "taught.out"]
        assert teach(self.server.script, self.folder, *words, *output) == status

    def quick(self, *words, status=0):
        streams = [io.TextIOWrapper(io.BytesIO(), write_through=True) for _ in range(2)]
        with (
            contextlib.chdir(self.folder),
            mock.patch.dict(os.environ, self.environment, clear=True),
            contextlib.redirect_stdout(streams[0]),
            contextlib.redirect_stderr(streams[1]),
        ):
            found = c89.main([str(word) for word in words])
        stdout, stderr = (each.buffer.getvalue().decode() for each in streams)
        assert found == status, (stdout, stderr)
        return subprocess.CompletedProcess(words, found, stdout, stderr)

    def interrupt(self, *words, at, stop):
        """Send the signal `stop` during the call whose piece holds `at`. Returns standard error."""
        is_waiting = threading.Event()

        def hang(call):
            if at in call.piece:
                is_waiting.set()
                self.server.is_stopping.wait()

        self.server.intercept = hang
        with subprocess.Popen(
            [C89, *words], cwd=self.folder, env=self.environment, stderr=subprocess.PIPE
        ) as process:
            assert is_waiting.wait(300)
            process.send_signal(stop)
            return process.stderr.read()

    def edit_definition(self, name, task=None, **changes):
        """Write NAME.json: the shipped definition, with changes to it and to each of its tasks."""
        content = json.loads(shipped_path(name).read_bytes())
        for each in content["tasks"].values():
            each.update(task or {})
        self.write(f"{name}.json", json.dumps({**content, **changes}))

    def events(self, process):
        """Those of the trace that a finished compile names."""
        with contextlib.closing(Database(str(self.home))) as database:
            return Traces(database).events(trace_of(process))


def trace_of(process):
    return re.search(r"trace ([0-9a-f]{12})", process.stderr)[1]
