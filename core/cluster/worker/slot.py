"""One of a worker's processes. It claims a ticket, and keeps the lease while a fork does the work.

So a plugin's crash, hang or state ends with its task, and compiled code cannot starve the lease.
"""

from __future__ import annotations

import contextlib
import logging
import os
import select
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable

import msgspec

from c89.core.cluster import broker as keys
from c89.core.cluster.broker import Broker
from c89.core.cluster.messages import (
    EDITION,
    Batch,
    Envelope,
    Lost,
    Notice,
    Refused,
    Started,
    Ticket,
    encode,
)
from c89.core.cluster.worker.offer import Offer
from c89.core.cluster.worker.playing import Player
from c89.core.cluster.worker.trying import Trying
from c89.core.errors import Error, ToolError, UsageError
from c89.core.host.byte_text import to_byte_text
from c89.core.host.registry import describe_exception

log = logging.getLogger("c89.worker")

_CHUNK_BYTES = 1 << 20
_SECONDS_TO_STOP = 2
# In one step, so that no ticket is ever claimed without its client being told.
_CLAIM = """
if not redis.call('set', KEYS[1], '', 'nx', 'ex', ARGV[1]) then return 0 end
redis.call('set', KEYS[2], '', 'ex', ARGV[2])
redis.call('rpush', KEYS[3], ARGV[3])
return redis.call('expire', KEYS[3], ARGV[1])
"""


class Slot:
    def __init__(self, broker: Broker, offer: Offer) -> None:
        self._broker = broker
        self._offer = offer
        self._claim = broker.redis.register_script(_CLAIM)

    def take(self, ticket: object) -> None:
        try:
            envelope = msgspec.json.decode(str(ticket), type=Envelope)
        except (msgspec.DecodeError, UnicodeError) as error:
            log.warning("dropped a message that is no ticket: %s", error)
            return
        try:
            if self._is_wanted(envelope):
                self._take(envelope, str(ticket))
        except ToolError as error:
            log.warning("task %s: %s", envelope.task, error)

    def _take(self, envelope: Envelope, text: str) -> None:
        scratch = os.path.realpath(tempfile.mkdtemp(prefix="c89-task-"))
        try:
            try:
                work = self._admit(envelope, text, scratch)
            except Exception as error:
                self._post(envelope, encode(self._refusal(envelope, error)))
                return
            if self._has_claimed(envelope):
                log.info("task %s: %s", envelope.task, work.title)
                result = self._supervise(envelope, work)
                if result is not None:
                    self._post(envelope, result[1:], work.memo if result[:1] == b"+" else None)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)

    def _admit(self, envelope: Envelope, text: str, scratch: str) -> Player | Trying:
        if envelope.edition != EDITION:
            raise ToolError(f"it runs c89 {EDITION}, and the task is from {envelope.edition}")
        ticket = msgspec.json.decode(text, type=Ticket)
        if isinstance(ticket.work, Batch):
            return Player(ticket, ticket.work, self._offer, self._broker, scratch)
        return Trying(ticket.task, ticket.work, self._offer, self._broker.url, scratch)

    def _refusal(self, envelope: Envelope, error: Exception) -> Refused:
        why = str(error) if isinstance(error, Error) else describe_exception(error)
        log.warning("task %s: refused: %s", envelope.task, why)
        reason = to_byte_text(f"the worker {self._offer.name} refuses: {why}")
        return Refused(envelope.task, reason, isinstance(error, UsageError))

    def _is_wanted(self, envelope: Envelope) -> bool:
        with self._broker.explained():
            [(_, subscribers)] = self._broker.redis.pubsub_numsub(keys.mailbox(envelope.client))
        return bool(subscribers)

    def _has_claimed(self, envelope: Envelope) -> bool:
        """A ticket that is delivered twice is claimed once."""
        task = envelope.task
        names = [keys.claim(task), keys.lease(task), keys.mailbox(envelope.client)]
        started = encode(Started(task, self._offer.name))
        with self._broker.explained():
            return bool(self._claim(names, [keys.LEFTOVER_SECONDS, keys.LEASE_SECONDS, started]))

    def _has_renewed(self, envelope: Envelope) -> bool:
        with self._broker.explained():
            is_held = self._broker.redis.expire(keys.lease(envelope.task), keys.LEASE_SECONDS)
        return bool(is_held) and self._is_wanted(envelope)

    def _post(self, envelope: Envelope, notice: bytes, memo: tuple[str, str] | None = None) -> None:
        mailbox = keys.mailbox(envelope.client)
        with self._broker.explained():
            writing = self._broker.redis.pipeline()
            writing.rpush(mailbox, notice).expire(mailbox, keys.LEFTOVER_SECONDS)
            if memo is not None:
                writing.hset(*memo, notice).expire(memo[0], keys.CAMPAIGN_SECONDS)
            writing.delete(keys.lease(envelope.task), keys.inbox(envelope.task)).execute()

    def _supervise(self, envelope: Envelope, work: Player | Trying) -> bytes | None:
        """A mark, + if the notice is worth keeping, and the notice; or None if nobody wants it."""

        def perform(cancel: int) -> bytes:
            try:
                notice: Notice = work.run(cancel)
            except Error as error:
                return b"-" + encode(self._refusal(envelope, error))
            return (b"+" if work.is_lasting else b"-") + encode(notice)

        fork = _Fork(perform)
        try:
            while not fork.wait(keys.SECONDS_PER_BEAT):
                if not self._has_renewed(envelope):
                    return None
        finally:
            status = fork.end(is_patient=isinstance(work, Trying))
        if status == 0 and fork.output:
            return bytes(fork.output)
        cause = signal.strsignal(-status) if status < 0 else f"status {status}"
        log.warning("task %s: its process ended (%s)", envelope.task, cause)
        return b"-" + encode(Lost(envelope.task, f"lost the task's process ({cause})"))


class _Fork:
    """`work` is given a descriptor that can be read once it is to stop, and returns `output`."""

    def __init__(self, work: Callable[[int], bytes]) -> None:
        self.output = bytearray()
        (self._results, results_end), (cancel_end, self._cancel) = os.pipe(), os.pipe()
        self._child = os.fork()
        if self._child == 0:
            os.close(self._results)
            os.close(self._cancel)
            _run(lambda: work(cancel_end), results_end)
        os.close(results_end)
        os.close(cancel_end)

    def wait(self, seconds: float) -> bool:
        """Whether it has ended by then."""
        deadline = time.monotonic() + seconds
        while select.select([self._results], [], [], max(deadline - time.monotonic(), 0))[0]:
            chunk = os.read(self._results, _CHUNK_BYTES)
            if not chunk:
                os.waitid(os.P_PID, self._child, os.WEXITED | os.WNOWAIT)
                return True
            self.output += chunk
        # A process that it started may have kept the pipe open.
        return os.waitid(os.P_PID, self._child, os.WEXITED | os.WNOHANG | os.WNOWAIT) is not None

    def end(self, is_patient: bool) -> int:
        """With patience, it may first end what it has started. Returns its status."""
        os.close(self._cancel)
        if is_patient:
            self.wait(_SECONDS_TO_STOP)
        os.kill(self._child, signal.SIGKILL)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self._child, signal.SIGKILL)
        os.close(self._results)
        return os.waitstatus_to_exitcode(os.waitpid(self._child, 0)[1])


def _run(work: Callable[[], bytes], results: int) -> None:
    try:
        os.setsid()
        # A test program would inherit the signals that Celery ignores.
        for number in (
            signal.SIGINT,
            signal.SIGTERM,
            signal.SIGHUP,
            signal.SIGQUIT,
            signal.SIGUSR1,
        ):
            signal.signal(number, signal.SIG_DFL)
        with open(results, "wb") as pipe:
            pipe.write(work())
        os._exit(0)
    except Exception:
        traceback.print_exc(limit=-3, file=sys.stderr)
    finally:
        os._exit(1)
