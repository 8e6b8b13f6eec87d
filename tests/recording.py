"""Compiles in this process, and keeps copies of what one role was asked and answered."""

import tempfile
from pathlib import Path

from c89.contracts import wire
from c89.core.driver import flags
from c89.core.driver.build import build_observed


class Recorder:
    def __init__(self, role):
        self.role = role
        self.exchanges = []

    def asked(self, role, request):
        pass

    def answered(self, role, request, answer):
        if role.name == self.role:
            self.exchanges.append(
                (wire.decode(wire.encode(request)), wire.decode(wire.encode(answer)))
            )


def record(source, role, words):
    recorder = Recorder(role)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input.c")
        path.write_bytes(source.encode("latin-1"))
        line = flags.parse([*words, f"--emit={role}", "--format=json"])
        build_observed([path], None, line.options(), [recorder])
    return recorder.exchanges
