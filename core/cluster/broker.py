"""The connection to Redis, what c89 keeps there, and how Celery is set up on it."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from c89.core.cluster.address import parse_address
from c89.core.errors import ToolError

if TYPE_CHECKING:
    from celery import Celery

TASK = "c89.take"

SECONDS_PER_BEAT = 1.0
"""How often a worker renews its leases and its place in the roster, and a client looks at them."""
LEASE_SECONDS = 5
LEFTOVER_SECONDS = 3600
"""When a key goes that a killed process has left."""
CAMPAIGN_SECONDS = 7 * 24 * 3600

_SOCKET_SECONDS = 5
# Celery then delivers a ticket again. If it had been claimed, the copy is dropped.
_VISIBILITY_SECONDS = 30


def mailbox(client: str) -> str:
    """A list of notices. The client also subscribes to this name, which shows that it is there."""
    return f"c89:client:{client}"


def inbox(task: str) -> str:
    return f"c89:inbox:{task}"


def lease(task: str) -> str:
    return f"c89:lease:{task}"


def claim(task: str) -> str:
    return f"c89:claim:{task}"


class Broker:
    """Use `redis` only inside `explained`. It never waits long, and never tries twice."""

    def __init__(self, url: str) -> None:
        self.url = url
        address = self.address = parse_address(url)
        self.redis: Any = redis.Redis(
            address.host,
            address.port,
            address.database,
            username=address.user or None,
            password=address.password or None,
            socket_timeout=_SOCKET_SECONDS,
            socket_connect_timeout=_SOCKET_SECONDS,
            retry=Retry(NoBackoff(), 0),
            **({} if address.tls is None else {"ssl": True, **address.tls}),
        )
        self._has_answered = False
        with self.explained():
            self.redis.ping()
        self._has_answered = True

    @contextlib.contextmanager
    def explained(self, *others: type[Exception]) -> Iterator[None]:
        """`others` are further exceptions that mean a lost connection."""
        losses: tuple[type[Exception], ...] = (redis.ConnectionError, redis.TimeoutError, *others)
        try:
            yield
        except redis.AuthenticationError:
            what = "refuses the password" if self.address.password else "wants a password"
            raise ToolError(f"the broker {self.address} {what}") from None
        except losses as error:
            what = "was lost" if self._has_answered else "cannot be reached"
            raise ToolError(f"the broker {self.address} {what}: {self._words(error)}") from None
        except redis.RedisError as error:
            raise ToolError(f"the broker {self.address} failed: {self._words(error)}") from None

    def push(self, key: str, *messages: bytes) -> None:
        with self.explained():
            self.redis.pipeline().rpush(key, *messages).expire(key, LEFTOVER_SECONDS).execute()

    def pop(self, key: str, seconds: float, most: int = 1000) -> list[bytes]:
        """What the list holds, after waiting so long for the first."""
        with self.explained():
            both = self.redis.pipeline(transaction=False).blpop([key], seconds).lpop(key, most)
            first, rest = both.execute()
        return [*(first[1:] if first else ()), *(rest or ())]

    def celery(self) -> Celery:
        from celery import Celery

        app = Celery("c89", backend="disabled", set_as_current=False, fixups=[])
        app.conf.update(
            broker_url=self.address.with_password(),
            broker_use_ssl=self.address.tls,
            broker_transport_options={
                "socket_timeout": _SOCKET_SECONDS,
                "socket_connect_timeout": _SOCKET_SECONDS,
                "visibility_timeout": _VISIBILITY_SECONDS,
                "unacked_restore_interval": _VISIBILITY_SECONDS // 3,
                "unacked_restore_throttle": 1,
                "priority_steps": [0],
                "max_retries": 0,
            },
            broker_connection_max_retries=None,
            accept_content=["json"],
            task_serializer="json",
            task_ignore_result=True,
            task_publish_retry=False,
            # With these two, a worker takes no more tickets than it has slots.
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            # It would let anyone on the broker stop a worker, or change its queues.
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_redirect_stdouts=False,
        )
        return app

    def close(self) -> None:
        self.redis.close()

    def _words(self, error: Exception) -> str:
        return self.address.without_password(str(error)).rstrip(".")
