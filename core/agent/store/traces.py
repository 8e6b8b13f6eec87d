"""The traces: for each compile with an agent, an id and its events in order."""

from __future__ import annotations

import json
import secrets
import time
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from c89.core.agent.store.database import Database
from c89.core.agent.store.events import Event, Steps


@dataclass(frozen=True)
class Heading:
    """`outcome` is "" while the compile is under way, and if it was killed."""

    id: str
    started: float
    sources: list[str]
    outcome: str


def new_id() -> str:
    return secrets.token_hex(6)


def decoded(texts: list[str]) -> list[Event]:
    decoder = msgspec.json.Decoder(Event)
    return [decoder.decode(text) for text in texts]


class Traces:
    def __init__(self, database: Database) -> None:
        self._database = database

    def headings(self, prefix: str = "", limit: int = -1) -> list[Heading]:
        """Those whose id starts with `prefix`, the newest first."""
        rows = self._database.run(
            "SELECT id, started, sources, outcome FROM traces WHERE substr(id, 1, ?) = ? "
            "ORDER BY started DESC LIMIT ?",
            *(len(prefix), prefix, limit),
        )
        return [Heading(id, at, json.loads(names), outcome) for id, at, names, outcome in rows]

    def events(self, trace: str) -> list[Event]:
        return decoded(self.texts(trace))

    def texts(self, trace: str, skipped: int = 0) -> list[str]:
        """The events as JSON, but for the first few."""
        statement = "SELECT event FROM events WHERE trace = ? ORDER BY id LIMIT -1 OFFSET ?"
        return [text for (text,) in self._database.run(statement, trace, skipped)]

    def adopt(self, heading: Heading, texts: list[str]) -> None:
        """Keep a trace that was made on a worker."""
        decoded(texts)
        values = (heading.id, heading.started, json.dumps(heading.sources), heading.outcome)
        with self._database.transaction():
            statement = "INSERT OR IGNORE INTO traces VALUES (?, ?, ?, ?) RETURNING id"
            for text in texts if self._database.run(statement, *values) else ():
                self._database.run("INSERT INTO events VALUES (NULL, ?, ?)", heading.id, text)

    def forget(self) -> int:
        with self._database.transaction():
            self._database.run("DELETE FROM events")
            return len(self._database.run("DELETE FROM traces RETURNING id"))


class Tracer:
    """Writes one trace. A large unit makes a million requests, so other plugins' are tallied."""

    def __init__(self, database: Database, hidden: Iterable[str], known_as: str = "") -> None:
        self.id = known_as or new_id()
        self._database = database
        self._hidden = list(hidden)
        self._sources: list[str] = []
        self._steps: dict[tuple[str, str], Steps] = {}
        self._has_begun = False

    def step(self, role: str, plugin: str, subject: str) -> Steps:
        steps = self._steps.get((role, plugin))
        if steps is None:
            steps = Steps(role=role, plugin=plugin, count=0, subject=subject)
            self._steps[role, plugin] = steps
        steps.count += 1
        if steps.subject != subject:
            steps.subject = ""
        return steps

    def note_source(self, path: str) -> None:
        self._sources.append(path)
        self._write([])
        statement = "UPDATE traces SET sources = ? WHERE id = ?"
        self._database.run(statement, json.dumps(self._sources), self.id)

    def record(self, *events: Event) -> None:
        with self._database.transaction():
            steps, self._steps = self._steps, {}
            self._write([*steps.values(), *events])

    def end(self, outcome: str) -> None:
        self.record()
        statement = "UPDATE traces SET outcome = ? WHERE id = ?"
        self._database.run(statement, self._fit_to_keep(outcome), self.id)

    def _write(self, events: list[Event]) -> None:
        if not self._has_begun:
            self._has_begun = True
            statement = "INSERT OR IGNORE INTO traces VALUES (?, ?, '[]', '')"
            self._database.run(statement, self.id, time.time())
        for event in events:
            text = json.dumps(msgspec.to_builtins(event), ensure_ascii=False)
            statement = "INSERT INTO events VALUES (NULL, ?, ?)"
            self._database.run(statement, self.id, self._fit_to_keep(text))

    def _fit_to_keep(self, text: str) -> str:
        """Without any key, or the escapes that stand for a file name's odd bytes."""
        for secret in self._hidden:
            text = text.replace(secret, "[key]")
        return text.encode(errors="replace").decode()
