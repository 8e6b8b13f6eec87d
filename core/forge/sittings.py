"""The ways to spend one command on a run. Each says whether it ended as the user would wish."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Coroutine
from typing import Any

import msgspec

from c89.core.agent.settings import budget_of
from c89.core.driver.interrupts import signals_as_exceptions
from c89.core.driver.streams import complain
from c89.core.forge.conversation import Conversation
from c89.core.forge.forging import Forging
from c89.core.forge.judging.requirements import parse_requirement
from c89.core.forge.order import Order, Terms
from c89.core.forge.runs import StoredRun
from c89.core.forge.smithy import Smithy, settings_for
from c89.core.forge.whole import forge_all
from c89.core.host.files import read_file


def completed(order: Order, brief: str, requirements: list[str], count: int) -> Order:
    texts = [parse_requirement(text, order.role).text for text in requirements]
    return msgspec.structs.replace(order, brief=brief, requirements=texts, count=count)


def work(smithy: Smithy, order: Order, single_file: str | None) -> bool:
    """`single_file` is a plugin to repair, round which a package is made."""
    terms = smithy.wishes.over(Terms())
    if order.batch is not None:
        return _interruptible(forge_all(smithy, order, terms))
    code = read_file(single_file).decode(errors="replace") if single_file else None
    return _interruptible(_to_the_end(smithy.begin(order, terms, code), ""))


def resume(smithy: Smithy, run: StoredRun, advice: str, may_talk: bool) -> bool:
    """It is a conversation again only if it began as one."""
    order = run.order
    if order.batch is not None:
        order = msgspec.structs.replace(order, brief=advice or order.brief)
        return _interruptible(forge_all(smithy, order, smithy.wishes.over(run.terms), run.id))
    if may_talk and not order.brief and order.repair is None:
        return Conversation(smithy, None).hold(run)
    return _interruptible(_to_the_end(smithy.resume(run), advice))


def talk(smithy: Smithy, order: Order | None) -> bool:
    if order is not None:
        # A slip in the flags should not wait for the first message.
        settings_for(order.role, smithy.wishes.over(Terms()))
        budget_of(smithy.wishes.options.get("budget", ""))
    return Conversation(smithy, order).hold(None)


async def _to_the_end(run: contextlib.AbstractAsyncContextManager[Forging], advice: str) -> bool:
    async with run as forging:
        if advice:
            forging.say(advice)
        await forging.work()
        return forging.outcome == "accepted"


def _interruptible(work: Coroutine[Any, Any, bool]) -> bool:
    """The loop cancels what is under way as it closes, which ends the kit and the shell."""
    try:
        with signals_as_exceptions():
            return asyncio.run(work)
    except KeyboardInterrupt:
        complain(["c89: note: interrupted; c89 forge --resume carries on"])
        raise
