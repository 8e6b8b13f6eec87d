"""Where runs are kept, and finding one again."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path

from c89.core.agent.faults import quoted
from c89.core.agent.showing.columns import in_columns
from c89.core.errors import ToolError, UsageError
from c89.core.forge.log import Ended, Journal, Resumed, Started, read_log
from c89.core.forge.order import Order, Terms

LOG_FILE = "log.jsonl"


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    journal: Journal

    @property
    def id(self) -> str:
        """It is also that of the run's trace."""
        return self.folder.name

    @property
    def order(self) -> Order:
        return self.journal.every(Started)[0].order

    @property
    def terms(self) -> Terms:
        return self._sittings[-1].terms

    @property
    def time(self) -> float:
        return self._sittings[-1].time

    @property
    def state(self) -> str:
        last = self.journal.records[-1]
        return last.outcome if isinstance(last, Ended) else "unfinished"

    @property
    def _sittings(self) -> list[Started | Resumed]:
        return [each for each in self.journal.records if isinstance(each, Started | Resumed)]


class Runs:
    """Those under one agents' home."""

    def __init__(self, home: str) -> None:
        self.home = home
        self.forge = Path(home, "forge")

    def folder_of(self, run: str) -> Path:
        return self.forge / "runs" / run

    def all(self) -> list[StoredRun]:
        """The newest first. One that cannot be read says why when it is asked for by its id."""
        found = []
        for folder in self._folders(""):
            try:
                found.append(_read(folder))
            except ToolError:
                continue
        return sorted(found, key=lambda run: run.time, reverse=True)

    def find(self, start: str | None) -> StoredRun:
        """The run whose id starts so, or else the newest that has not been accepted."""
        if start is None:
            runs = self.all()
            # An `--all` may have been interrupted just after one of its runs was accepted.
            found = [run for run in runs if run.state != "accepted" or run.order.batch is not None]
            if not found:
                raise UsageError("there is no run to resume")
            return found[0]
        folders = self._folders(start)
        if len(folders) != 1:
            why = "more than one run starts with" if folders else "there is no run"
            raise UsageError(f"{why} '{start}'; c89 forge --runs lists them")
        return _read(folders[0])

    def listing(self) -> str:
        rows = [
            (
                run.id,
                time.strftime("%Y-%m-%d %H:%M", time.localtime(run.time)),
                run.state,
                run.order.role,
                quoted(run.order.folder),
            )
            for run in self.all()
        ]
        return in_columns(rows, words=5) or "There is no run yet.\n"

    def _folders(self, start: str) -> list[Path]:
        logs = self.forge.glob(f"runs/*/{LOG_FILE}")
        return [log.parent for log in logs if log.parent.name.startswith(start)]


def _read(folder: Path) -> StoredRun:
    journal = read_log(folder / LOG_FILE)
    if not journal.every(Started):
        raise ToolError(f"the run {folder.name} ended before it had begun: start it again")
    return StoredRun(folder, journal)
