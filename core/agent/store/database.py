"""The file, its tables and its version."""

from __future__ import annotations

import contextlib
import fcntl
import os
import sqlite3
import threading
from collections.abc import Iterator
from typing import Any

from c89.core.errors import ToolError

FORMAT_VERSION = 1
FILE_NAME = "agents.sqlite"

_SECONDS_TO_WAIT = 60
_TABLES = f"""
BEGIN;
CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    trace TEXT NOT NULL, role TEXT NOT NULL, model TEXT NOT NULL,
    lane TEXT NOT NULL, is_retry INTEGER NOT NULL, started REAL NOT NULL, deadline REAL NOT NULL,
    state TEXT NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, cost REAL
);
CREATE INDEX calls_by_lane ON calls (lane, started);
CREATE TABLE periods (last_call INTEGER NOT NULL, started REAL NOT NULL);
CREATE TABLE answers (
    key TEXT PRIMARY KEY, role TEXT NOT NULL, output TEXT, rejected TEXT NOT NULL
);
CREATE TABLE traces (
    id TEXT PRIMARY KEY, started REAL NOT NULL, sources TEXT NOT NULL, outcome TEXT NOT NULL
);
CREATE TABLE events (id INTEGER PRIMARY KEY, trace TEXT NOT NULL, event TEXT NOT NULL);
CREATE INDEX events_by_trace ON events (trace);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Database:
    """Any thread may use it. Without a `home` it lies in memory."""

    def __init__(self, home: str | None) -> None:
        self.path = ":memory:" if home is None else os.path.join(home, FILE_NAME)
        self._lock = threading.RLock()
        with self._explained(), _alone_in(home):
            # Closing the file would drop the locks that another connection of this process holds.
            if home is not None and not os.path.exists(self.path):
                # It holds source text, and SQLite's other files take this one's mode.
                os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = sqlite3.connect(
                self.path, _SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
            )
            self._prepare()

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(statement, values).fetchall()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """No other thread or process writes until it ends."""
        with self._lock, self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _prepare(self) -> None:
        [(version,)] = self.run("PRAGMA user_version")
        if version == 0 and not self.run("SELECT name FROM sqlite_master"):
            self.run("PRAGMA journal_mode = WAL")
            self._connection.executescript(_TABLES)
        elif version != FORMAT_VERSION:
            raise ToolError(
                f"{self.path}: format {version} is not known: this c89 reads {FORMAT_VERSION}"
            )
        self.run("PRAGMA synchronous = NORMAL")

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            why = getattr(error, "strerror", None) or error
            raise ToolError(
                f"cannot use '{self.path}': {why}; --agent-home names another folder"
            ) from None


@contextlib.contextmanager
def _alone_in(home: str | None) -> Iterator[None]:
    """SQLite does not wait for others while it sets a new file up."""
    if home is None:
        yield
        return
    os.makedirs(home, 0o700, exist_ok=True)
    folder = os.open(home, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)
