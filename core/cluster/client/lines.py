"""Gets requests answered by workers.

A *line* is one task, which answers requests for as long as they come, so a compile takes a few
tasks and not thousands. A line gives up its slot if it is kept waiting while other tasks are
queued, so no two can wait for each other for ever. What it leaves unanswered, or loses by dying, is
sent down another.
"""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from c89.core.cluster.broker import inbox
from c89.core.cluster.client.dispatcher import MOST_TRIES, Dispatcher
from c89.core.cluster.messages import (
    Answered,
    Batch,
    Call,
    Ending,
    Lost,
    Notice,
    Refused,
    Reply,
    Request,
    Started,
    encode,
)
from c89.core.cluster.roster import Need
from c89.core.errors import PluginFault


@dataclass(eq=False)
class Pending:
    """A request that has no answer yet, and whose plugin may be silent for `timeout` seconds.

    `losses` say how each line died while at work on it.
    """

    request: Request
    need: Need
    timeout: float
    line: _Line | None = None
    notices: deque[Call | Answered] = field(default_factory=deque)
    losses: list[str] = field(default_factory=list)


@dataclass(eq=False)
class _Line:
    task: str
    worker: str = ""
    unanswered: dict[int, Pending] = field(default_factory=dict)
    last_spoke: float = 0.0

    def at_work(self) -> Pending | None:
        nested = [each for each in self.unanswered.values() if each.request.is_nested]
        return nested[-1] if nested else next(iter(self.unanswered.values()), None)


class Lines:
    """`batch_for` describes the task that a new line is, by the name of its first plugin."""

    def __init__(self, dispatcher: Dispatcher, batch_for: Callable[[str], Batch]) -> None:
        self._dispatcher = dispatcher
        self._batch_for = batch_for
        self._lines: dict[str, _Line] = {}
        self._orphans: list[Pending] = []
        # Those whose calls are being served, the innermost last.
        self._asking: list[Pending] = []

    def slots_for(self, need: Need) -> int:
        return self._dispatcher.roster.slots_for(need)

    def send(self, batch: list[Pending]) -> None:
        """They go down one line, and are answered in order."""
        need = batch[0].need
        live = self._lines.values()
        waiting = [each.line for each in self._asking[::-1] if each.line and each.line in live]
        idle = [line for line in live if not line.unanswered]
        line = next((each for each in waiting + idle if self._serves(each, need)), None)
        if line is None:
            task = self._dispatcher.submit(self._batch_for(batch[0].request.plugin), need)
            line = self._lines[task] = _Line(task)
        for pending in batch:
            pending.line, pending.request.is_nested = line, line in waiting
            line.unanswered[pending.request.id] = pending
        if line.worker:
            self._push(line, [pending.request for pending in batch])

    def answer(self, pending: Pending, serve: Callable[[Call], Reply]) -> Answered:
        """Sends it if need be. Should it have to be sent again, no call is served twice.

        Raises PluginFault or ToolError.
        """
        replies: dict[tuple[int, str, int], Reply] = {}
        try:
            while isinstance(notice := self._next(pending), Call):
                key = (notice.number, notice.kind, hash(bytes(notice.value)))
                if key not in replies:
                    self._asking.append(pending)
                    try:
                        replies[key] = serve(notice)
                    finally:
                        self._asking.pop()
                if notice.task in self._lines:
                    self._push(self._lines[notice.task], [replies[key]])
            return notice
        except PluginFault:
            if pending.line is not None and pending.line.task in self._lines:
                self._hang_up(pending.line)
            self._orphans = [each for each in self._orphans if each is not pending]
            raise

    def _next(self, pending: Pending) -> Call | Answered:
        while not pending.notices:
            if pending.line is None:
                self._send_with_orphans(pending)
            for notice in self._dispatcher.poll():
                self._take(notice)
            # Any line that hangs may hold the slot which this request is queued for.
            for line in list(self._lines.values()):
                self._end_if_silent(line)
        return pending.notices.popleft()

    def _end_if_silent(self, line: _Line) -> None:
        pending = line.at_work()
        if not line.worker or pending is None or pending.notices or pending in self._asking:
            return
        if time.monotonic() - line.last_spoke > pending.timeout:
            number = pending.request.id
            reason = f"it sent nothing in {pending.timeout:g} s (--plugin-timeout)"
            line.unanswered.pop(number).notices.append(
                Answered(line.task, number, "error", reason=reason)
            )
            self._hang_up(line)

    def _send_with_orphans(self, pending: Pending) -> None:
        if len(pending.losses) >= MOST_TRIES:
            raise PluginFault(
                f"it was tried {MOST_TRIES} times, and each time a worker was lost: "
                + "; ".join(pending.losses)
            )
        others = [
            each
            for each in self._orphans
            if each.need == pending.need and each is not pending and not self._asking
        ]
        self.send([pending, *others])
        self._orphans = [each for each in self._orphans if each.line is None]

    def _take(self, notice: Notice) -> None:
        line = self._lines[notice.task]
        line.last_spoke = time.monotonic()
        if isinstance(notice, Started):
            line.worker = notice.worker
            self._push(line, [pending.request for pending in line.unanswered.values()])
        elif isinstance(notice, Call | Answered):
            pending = line.unanswered.get(notice.id)
            if pending is not None:
                pending.notices.append(notice)
                if isinstance(notice, Answered):
                    del line.unanswered[notice.id]
        elif isinstance(notice, Refused):
            del self._lines[line.task]
            for number, pending in line.unanswered.items():
                ending: Ending = "usage" if notice.is_usage else "error"
                pending.notices.append(Answered(line.task, number, ending, reason=notice.reason))
        else:
            if isinstance(notice, Lost) and (pending := line.at_work()) is not None:
                pending.losses.append(notice.how)
            self._drop(line)

    def _serves(self, line: _Line, need: Need) -> bool:
        worker = self._dispatcher.roster.workers.get(line.worker)
        return worker is not None and need.is_met_by(worker)

    def _push(self, line: _Line, messages: list[Request] | list[Reply]) -> None:
        line.last_spoke = time.monotonic()
        if messages:
            self._dispatcher.broker.push(inbox(line.task), *map(encode, messages))

    def _hang_up(self, line: _Line) -> None:
        self._drop(line)
        self._dispatcher.cancel(line.task)

    def _drop(self, line: _Line) -> None:
        del self._lines[line.task]
        for pending in line.unanswered.values():
            pending.line = None
            pending.notices.clear()
            self._orphans.append(pending)
