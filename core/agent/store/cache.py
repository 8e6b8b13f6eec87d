"""The answers to pieces, by content, with the wrong ones that came before each.

So the count of tries outlives a process, and an answer that is later found wrong is asked for again
within the same tries.
"""

from __future__ import annotations

import hashlib
import json
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from dataclasses import astuple, dataclass

from c89.core.agent.store.database import Database


@dataclass(frozen=True)
class Rejection:
    """A wrong answer, the rule that it broke, and how."""

    answer: str
    rule: str
    detail: str


@dataclass(frozen=True)
class Entry:
    """`output` is the accepted answer as JSON, if there is one."""

    output: str | None = None
    rejected: tuple[Rejection, ...] = ()

    @property
    def tries(self) -> int:
        return len(self.rejected) + (self.output is not None)


def key_of(model: str, prompt_digest: str, piece: str) -> str:
    return hashlib.sha256(json.dumps([model, prompt_digest, piece]).encode()).hexdigest()


class Answers(ABC):
    """Wherever they are kept."""

    @abstractmethod
    def entry(self, key: str) -> Entry: ...

    @abstractmethod
    def start_afresh(self, key: str) -> None:
        """The tries are used up. A later compile gets new ones."""

    @abstractmethod
    def forget(self, roles: list[str]) -> int:
        """Drop all that these roles have, and count the accepted answers among it."""

    def keep(self, key: str, role: str, entry: Entry) -> Entry:
        """What is now stored: an answer that another compile has had accepted meanwhile stays."""
        with self._transaction():
            stored = self.entry(key)
            if stored.output is not None:
                return stored
            self._write(key, role, entry)
        return entry

    def doubt(self, key: str, role: str, rule: str, detail: str) -> Entry:
        """Drop the accepted answer. It goes back to the model, with this evidence."""
        with self._transaction():
            entry = self.entry(key)
            if entry.output is not None:
                entry = Entry(None, (*entry.rejected, Rejection(entry.output, rule, detail)))
                self._write(key, role, entry)
        return entry

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[None]: ...

    @abstractmethod
    def _write(self, key: str, role: str, entry: Entry) -> None: ...


class Cache(Answers):
    def __init__(self, database: Database) -> None:
        self._database = database

    def entry(self, key: str) -> Entry:
        rows = self._database.run("SELECT output, rejected FROM answers WHERE key = ?", key)
        if not rows:
            return Entry()
        [(output, rejected)] = rows
        return Entry(output, tuple(Rejection(*each) for each in json.loads(rejected)))

    def start_afresh(self, key: str) -> None:
        self._database.run("DELETE FROM answers WHERE key = ? AND output IS NULL", key)

    def forget(self, roles: list[str]) -> int:
        statement = "DELETE FROM answers WHERE role = ? RETURNING output IS NOT NULL"
        return sum(was for role in roles for (was,) in self._database.run(statement, role))

    def _transaction(self) -> AbstractContextManager[None]:
        return self._database.transaction()

    def _write(self, key: str, role: str, entry: Entry) -> None:
        rejected = json.dumps([astuple(each) for each in entry.rejected])
        self._database.run(
            "INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", key, role, entry.output, rejected
        )
