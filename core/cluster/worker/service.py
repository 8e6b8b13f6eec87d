"""The worker's main process: Celery's consumer and its pool of slots."""

from __future__ import annotations

import contextlib
import logging
import os
import sys
from typing import Any

from celery import bootsteps, signals
from celery.worker import state

from c89.contracts.wire import structs
from c89.core.cluster import roster
from c89.core.cluster.broker import SECONDS_PER_BEAT, TASK, Broker
from c89.core.cluster.worker.offer import Offer
from c89.core.cluster.worker.slot import Slot, log
from c89.core.errors import ToolError
from c89.core.verify.warming import warm_up_for, warm_up_plugin


def serve(broker: Broker, offer: Offer) -> int:
    """Until a signal ends it. The first lets the tasks under way finish."""
    _set_up_logging(broker, offer)
    # These would outrank c89's settings.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    # The slots are forks of this process, and each task is a fork of a slot.
    warm_up_for([])
    for plugin in offer.plugins:
        warm_up_plugin(plugin)
    structs.tagged_classes()
    app, slot = broker.celery(), Slot(broker, offer)

    @app.task(name=TASK, shared=False)
    def take(ticket: object) -> None:
        slot.take(ticket)

    app.steps["consumer"].add(_heartbeat(broker, offer))
    worker: Any = app.Worker(
        hostname=f"c89@{offer.name}",
        queues=roster.queues_of(offer.presence()),
        concurrency=offer.slots,
        pool_cls="prefork",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


def _heartbeat(broker: Broker, offer: Offer) -> type[bootsteps.StartStopStep]:
    class Heartbeat(bootsteps.StartStopStep):
        """It runs while the consumer is connected, so all in the roster can take tickets."""

        requires = ("celery.worker.consumer.tasks:Tasks",)
        _timer: Any = None

        def start(self, parent: Any) -> None:
            self._beat()
            self._timer = parent.timer.call_repeatedly(SECONDS_PER_BEAT, self._beat)
            log.info("ready on %s, with %d slot(s)", broker.address, offer.slots)

        def stop(self, parent: Any) -> None:
            if self._timer is not None:
                self._timer.cancel()
                self._timer = None
                with contextlib.suppress(ToolError):
                    roster.withdraw(broker, offer.name)

        shutdown = stop

        def _beat(self) -> None:
            # The consumer reports a lost broker itself, and connects again.
            with contextlib.suppress(ToolError):
                roster.announce(broker, offer.presence(len(state.active_requests)))

    return Heartbeat


def _set_up_logging(broker: Broker, offer: Offer) -> None:
    class OneLine(logging.Formatter):
        def format(self, record: logging.LogRecord) -> str:
            cause = record.exc_info[1] if record.exc_info else None
            parts = (
                str(part).strip().partition("\n")[0] for part in (record.getMessage(), cause or "")
            )
            text = " ".join(parts).rstrip()
            shown = "".join(each if each.isprintable() else " " for each in text)
            return f"c89 worker {offer.name}: {broker.address.without_password(shown)}"

    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(OneLine())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    log.setLevel(logging.INFO)
    # With a receiver for this signal, Celery leaves the logging alone.
    signals.setup_logging.connect(lambda **arguments: None, weak=False)
    # Celery's warnings are about settings that are c89's to choose, and not the user's.
    logging.captureWarnings(True)
    logging.getLogger("py.warnings").disabled = True
