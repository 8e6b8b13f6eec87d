import json
import re

import pytest

from tests.agents.studio import Studio
from tests.forge.scripted import ScriptedSmith, use
from tests.support import require_module, require_sandbox


class Forge(Studio):
    """A project in which `c89 forge` talks to the scripted agent."""

    def words(self, *words, wire="openai"):
        """With the kit at its least, since a whole run of it takes a third of a minute."""
        return ["forge", *words, *self.model(wire), *["--count=1"] * ("--resume" not in words)]

    def forge(self, *steps, words=(), wire="openai", status=1):
        """Play the steps on the allocator `mine`, and stop after them unless it is accepted."""
        self.server.play(*steps)
        given = self.words("regalloc", "mine", f"--max-calls={len(steps)}", *words, wire=wire)
        return self.quick(*given, status=status)

    def results_of(self, *steps, **settings):
        """What the tools returned, as the model was told it."""
        self.forge(*steps, use("list"), **settings)
        return self.server.last.results

    def log(self):
        [path] = self.home.glob("forge/runs/*/log.jsonl")
        return path

    def records(self, kind):
        records = map(json.loads, self.log().read_text().splitlines())
        return [record for record in records if record["record"] == kind]

    def refusal(self):
        """Why the plugin was last not accepted."""
        verdict = self.records("examined")[-1]
        assert verdict["is_final"] and not verdict["has_passed"]
        assert not (self.folder / "mine/FORGE.md").exists()
        return verdict["text"]

    def run_id(self, process):
        return re.search(r"^forge ([0-9a-f]{12}):", process.stdout, re.MULTILINE)[1]


@pytest.fixture
def server():
    require_module("pydantic_ai")
    require_sandbox()
    scripted = ScriptedSmith()
    yield scripted
    scripted.stop()


@pytest.fixture
def forge(tmp_path, server):
    return Forge(tmp_path, server)
