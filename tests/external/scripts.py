"""Plugins that are shell scripts, and a way to tell that their processes have gone."""

import json
import time
from pathlib import Path

RELAY = """
    echo '{"type":"ask_default"}'
    read -r answer
    printf '%s\\n' "$answer"
"""
# It starts a child that would outlive it, and records them both.
LINGER = "sleep 900 & echo $$ $! >> pids"


def say(kind, **fields):
    return f"echo '{json.dumps({'type': kind, **fields})}'"


def script(project, name, text):
    project.write(name, f"#!/bin/sh\n{text}\n").chmod(0o755)
    return f"exec:./{name}"


def plugin(project, each_request=RELAY, roles=("lex",), name="mine", first="", last="", **ready):
    """Writes a script that shakes hands and then serves requests, and returns its selector."""
    greeting = say("ready", **{"protocol": 1, "roles": roles, **ready})
    loop = f"while read -r request; do\n{each_request}\ndone"
    return script(project, name, f"{first}\nread -r hello\n{greeting}\n{loop}\n{last}")


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def recorded_processes(project):
    return (project.folder / "pids").read_text().split()


def is_running(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


def assert_all_gone(project):
    processes = recorded_processes(project)
    assert processes
    wait_until(lambda: not any(map(is_running, processes)))
