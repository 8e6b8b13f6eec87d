"""One verification: puts cases and a selection to the `verify` role."""

from __future__ import annotations

from collections.abc import Sequence

from c89.contracts.trials import Case
from c89.contracts.verify import VerifyAnswer, VerifyRequest
from c89.core.driver.build import dialect_of, selection_of, target_of
from c89.core.driver.options import Options
from c89.core.driver.streams import complain
from c89.core.errors import CompileError, Error, ToolError, UsageError
from c89.core.host.messages import Message
from c89.core.host.session import Session
from c89.core.verify.agent_builds import TRACE_NOTE, trace_in
from c89.core.verify.ledger import Ledger
from c89.core.verify.pool import Progress, TrialPool
from c89.core.verify.settings import Settings
from c89.core.verify.setups import alternatives_of, defaults_of, setup_of
from c89.core.verify.tools import LLVM, require_tools


def verify_cases(
    cases: Sequence[Case],
    options: Options,
    settings: Settings,
    pool: TrialPool,
    on_progress: Progress | None = None,
) -> tuple[VerifyRequest, VerifyAnswer]:
    """`options` say how c89 is run. Macros, folders and libraries are each case's own flags.

    The role's notes, such as that of a fallback, go to standard error.
    """
    selection = selection_of(options)
    if selection.has_remote and pool.is_local:
        raise UsageError("a remote: plugin needs a broker: add --broker URL")
    request = VerifyRequest(
        target_of(options),
        dialect_of(options),
        list(cases),
        setup_of(selection, options),
        defaults_of(selection),
        alternatives_of(selection, pool.crew.has_plugin(LLVM)),
        settings.cross_check,
        settings.static,
        settings.similarity,
        settings.blame,
        settings.most_written,
    )
    if pool.is_local:
        require_tools(request, settings)
    elif settings.cross_check and not pool.crew.has_plugin(LLVM):
        raise ToolError("--cross-check needs a worker that has the extra 'llvm'")
    session = Session(
        selection,
        target=request.target,
        dialect=request.dialect,
        check=options.check,
        fallback=options.fallback,
        trial_runner=Ledger(pool, on_progress),
    )
    try:
        answer = session.call(request)
        # An answer that comes with an error has not been checked.
        if session.reports.fatal_count:
            raise CompileError()
    except Error as error:
        session.conclude(error)
        error.messages = _messages(session, pool)
        raise
    finally:
        session.close()
    complain(map(str, _messages(session, pool)))
    return request, answer


def _messages(session: Session, pool: TrialPool) -> list[Message]:
    """The session's own trace is one among those of the trials."""
    messages = session.reports.messages()
    pool.traces += filter(None, [trace_in(messages)])
    return [message for message in messages if message.code != TRACE_NOTE]
