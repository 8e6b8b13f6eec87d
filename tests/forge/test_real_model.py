"""A run with a real model, which is tried only if C89_TEST_MODEL names one."""

import json
import os

import pytest

from tests.support import require_sandbox

MODEL = os.environ.get("C89_TEST_MODEL")


@pytest.mark.skipif(not MODEL, reason="C89_TEST_MODEL names no model")
def test_it_calls_a_tool_and_the_run_ends_cleanly(project):
    require_sandbox()
    words = ["regalloc", "mine", f"--model={MODEL}", "--agent-home=home", "--max-calls=4"]
    project.c89("forge", *words, "--brief=First list the files.", status=1, timeout=3600)
    [log] = project.folder.glob("home/forge/runs/*/log.jsonl")
    records = [json.loads(line) for line in log.read_text().splitlines()]
    results = [record["text"] for record in records if record["record"] == "returned"]
    assert any(not result.startswith("error: ") for result in results)
    assert (project.folder / "mine/POSTMORTEM.md").exists()
