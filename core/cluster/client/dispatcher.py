"""Queues tasks, and sees to it that each one ends with a notice, or that an error says why not."""

from __future__ import annotations

import contextlib
import itertools
import secrets
import time
from dataclasses import dataclass

import msgspec
import redis
from kombu.exceptions import KombuError

from c89.core.cluster.broker import (
    LEFTOVER_SECONDS,
    SECONDS_PER_BEAT,
    TASK,
    Broker,
    claim,
    lease,
    mailbox,
)
from c89.core.cluster.messages import (
    EDITION,
    Answered,
    Batch,
    Call,
    Lost,
    Notice,
    Parcel,
    Refused,
    Started,
    Ticket,
    encode,
)
from c89.core.cluster.roster import Need, Roster
from c89.core.errors import ToolError

MOST_TRIES = 3

# Time for a worker that is just starting, or starting again.
_SECONDS_WITHOUT_A_WORKER = 3
# A worker that is killed as it takes a ticket leaves no sign of that, but an empty queue.
_LOOKS_BEFORE_ACTING = 3
# A notice may have been on its way at the first.
_LOOKS_WITHOUT_A_LEASE = 2
_NOTICE = msgspec.json.Decoder(Notice)


@dataclass
class _Task:
    """`worker` is "" until one has claimed it. `doubts` counts the looks that missed it."""

    ticket: str
    need: Need
    queue: str = ""
    worker: str = ""
    doubts: int = 0


class Dispatcher:
    """Workers drop its tasks as soon as it is closed, or its process ends."""

    def __init__(self, url: str) -> None:
        self.broker = Broker(url)
        self.roster = Roster(self.broker)
        self._id = secrets.token_hex(8)
        self._numbers = itertools.count(1)
        self._tasks: dict[str, _Task] = {}
        self._last_loss = ""
        self._looked = time.monotonic()
        self._celery = self.broker.celery()
        # Left to itself, Celery would prefer a CELERY_BROKER_URL that is meant for another program.
        self._sending = self._celery.connection_for_write(self.broker.address.with_password())
        self._subscription = self.broker.redis.pubsub()
        with self.broker.explained():
            self._subscription.subscribe(mailbox(self._id))
            self._subscription.get_message(timeout=None)

    def submit(self, work: Batch | Parcel, need: Need) -> str:
        """Returns the task's id."""
        name = f"{self._id}-{next(self._numbers)}"
        task = _Task(encode(Ticket(EDITION, self._id, name, work)).decode(), need)
        self._queue(task)
        self._tasks[name] = task
        return name

    def cancel(self, task: str) -> None:
        """It will not be claimed, and a worker that has it finds its lease gone."""
        del self._tasks[task]
        with self.broker.explained():
            both = self.broker.redis.pipeline().set(claim(task), "", ex=LEFTOVER_SECONDS)
            both.delete(lease(task)).execute()

    def poll(self) -> list[Notice]:
        """What has happened to the tasks, after a short wait."""
        notices = []
        for message in self.broker.pop(mailbox(self._id), SECONDS_PER_BEAT / 2):
            try:
                notice: Notice = _NOTICE.decode(message)
            except msgspec.DecodeError as error:
                raise ToolError(f"a worker sent what is no message: {error}") from None
            if notice.task in self._tasks:
                notices.append(self._take(notice))
        if time.monotonic() - self._looked >= SECONDS_PER_BEAT:
            notices += map(self._take, self._look())
        return notices

    def queue_for(self, need: Need) -> str:
        deadline = time.monotonic() + _SECONDS_WITHOUT_A_WORKER
        while (queue := self.roster.queue_for(need)) is None:
            if time.monotonic() > deadline:
                raise ToolError(self.roster.why_not(need) + self._last_loss)
            time.sleep(SECONDS_PER_BEAT / 10)
            self.roster = Roster(self.broker)
        return queue

    def close(self) -> None:
        with contextlib.suppress(redis.RedisError):
            self._subscription.close()
        self._sending.collect()
        self._celery.close()
        self.broker.close()

    def _take(self, notice: Notice) -> Notice:
        task = self._tasks[notice.task]
        if isinstance(notice, Started):
            task.worker, task.doubts = notice.worker, 0
        elif not isinstance(notice, Call | Answered):
            del self._tasks[notice.task]
        if isinstance(notice, Lost):
            notice.how = f"{task.worker} {notice.how}"
            self._last_loss = f" (while it was at work, {notice.how})"
        return notice

    def _queue(self, task: _Task) -> None:
        task.queue, task.doubts = self.queue_for(task.need), 0
        with self.broker.explained(KombuError):
            self._celery.send_task(
                TASK, [task.ticket], queue=task.queue, argsrepr="", connection=self._sending
            )

    def _look(self) -> list[Lost | Refused]:
        self.roster = Roster(self.broker)
        with self.broker.explained():
            asking = self.broker.redis.pipeline().pubsub_numsub(mailbox(self._id))
            for name, task in self._tasks.items():
                asking.exists(lease(name) if task.worker else task.queue)
            [(_, subscribers)], *signs = asking.execute()
        if not subscribers:
            raise ToolError(
                f"the broker {self.broker.address} was lost: it has dropped this client"
            )
        notices = [self._judge(name, bool(sign)) for name, sign in zip(self._tasks, signs)]
        self._looked = time.monotonic()
        return [notice for notice in notices if notice is not None]

    def _judge(self, name: str, is_there: bool) -> Lost | Refused | None:
        """`is_there` tells of its lease, or until it is claimed, of anything in its queue."""
        task = self._tasks[name]
        queue = task.queue if task.worker else self.roster.queue_for(task.need)
        task.doubts = 0 if is_there and queue == task.queue else task.doubts + 1
        if task.worker:
            return (
                Lost(name, "stopped answering") if task.doubts >= _LOOKS_WITHOUT_A_LEASE else None
            )
        if task.doubts < _LOOKS_BEFORE_ACTING:
            return None
        if queue is None:
            return Refused(name, self.roster.why_not(task.need) + self._last_loss)
        self._queue(task)
        return None
