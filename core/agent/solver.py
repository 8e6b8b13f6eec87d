"""Gets the pieces of one request their answers: from the cache, or from the model in a few tries.

An answer is read, checked and stored as soon as it comes. After a failure no new call is made, but
those under way are seen to their end, so nothing that was paid for is lost.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any

from c89.contracts.breach import Breach
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.roles import ROLES
from c89.core.agent import keys, prompts, schemas
from c89.core.agent.agent import Agent
from c89.core.agent.caller import Question, Result
from c89.core.agent.faults import Code, Fault, quoted
from c89.core.agent.pieces import Json, Piece
from c89.core.agent.store.cache import Entry, Rejection, key_of
from c89.core.agent.store.events import Ended, Tried, Troubled
from c89.core.errors import Error
from c89.core.host.checking import checker_of
from c89.core.host.registry import describe_exception
from c89.core.host.reports import Reports
from c89.core.host.stats import Usage

_CUT_OFF = "cut-off"
_CODE_OF_RULE: dict[str, Code] = {_CUT_OFF: "agent-cut-off", "refusal": "agent-refusal"}
_LONGEST_DETAIL = 1500
_SHOWN_OF_A_CUT_ANSWER = 200


@dataclass(eq=False)
class _Job:
    """The pieces that are one question. `readings` has the value and the diagnostics of each."""

    key: str
    pieces: list[Piece[Any]]
    entry: Entry
    readings: list[tuple[Any, list[Diagnostic]]] = field(default_factory=list)

    @property
    def piece(self) -> Piece[Any]:
        return self.pieces[0]


class Solver:
    def __init__(self, agent: Agent, request: int, reports: Reports, usage: Usage) -> None:
        self._agent = agent
        self._request = request
        self._reports = reports
        self._counters = usage.counters
        self._solved: list[_Job] = []
        self.failures: list[Fault] = []
        """Why optional pieces went without an answer."""

    def solve(self, pieces: Sequence[Piece[Any]], is_optional: bool) -> list[Any]:
        jobs: dict[str, _Job] = {}
        places = []
        for piece in pieces:
            key = self._key(piece)
            if key not in jobs:
                jobs[key] = _Job(key, [], self._agent.cache.entry(key))
            places.append((jobs[key], len(jobs[key].pieces)))
            jobs[key].pieces.append(piece)
        self._ask([job for job in jobs.values() if not self._take_cached(job)], is_optional)
        self._solved += [job for job in jobs.values() if job.readings]
        values = []
        for job, index in places:
            value, diagnostics = job.readings[index] if job.readings else (None, [])
            self._reports.add_all(diagnostics)
            values.append(value)
        return values

    def doubt(self, breach: Breach) -> bool:
        """Send back the pieces that may be to blame for a wrong whole. False if there are none."""
        solved, self._solved = self._solved, []
        named = [
            job for job in solved if any(names(breach.detail, each.subject) for each in job.pieces)
        ]
        role, rule, detail = self._agent.role, breach.rule, _detail(breach)
        for job in named or solved:
            self._agent.cache.doubt(job.key, role, rule, detail)
        self._agent.tracer.record(
            Ended(role=role, request=self._request, verdict="refused", code=rule, detail=detail)
        )
        return bool(solved)

    def _key(self, piece: Piece[Any]) -> str:
        settings, text = self._agent.settings, prompts.as_turn(piece.input)
        if keys.without_key(text, settings) != text:
            where = settings.key_variable
            raise Fault("agent-key", f"the program holds the key in {where}, so it is not sent")
        return key_of(settings.model, self._agent.prompt(piece.task).digest, text)

    def _take_cached(self, job: _Job) -> bool:
        text = job.entry.output
        if text is None:
            return False
        try:
            is_checked = self._read(job, prompts.parse_reply(text))
        except Breach as breach:
            self._record(job, text, None, breach)
            job.entry = self._agent.cache.doubt(
                job.key, self._agent.role, breach.rule, _detail(breach)
            )
            return False
        self._count("cached")
        self._record(job, text, None, None, is_checked)
        return True

    def _ask(self, jobs: list[_Job], is_optional: bool) -> None:
        waiting = deque(jobs)
        flying: dict[Future[Result], _Job] = {}
        stop: BaseException | None = None
        while flying or (waiting and stop is None):
            has_room = len(flying) < self._agent.settings.concurrency
            arrived = None if waiting and has_room and stop is None else self._next_of(flying)
            job = waiting.popleft() if arrived is None else flying.pop(arrived)
            try:
                if arrived is not None:
                    if not self._take_reply(job, arrived.result()):
                        waiting.appendleft(job)
                elif not (is_optional and self._agent.purse.is_low()):
                    flying[self._send(job)] = job
            except Fault as fault:
                self._record_trouble(job, fault)
                if is_optional:
                    self.failures.append(fault.about(job.piece.subject))
                else:
                    stop = stop or fault.about(job.piece.subject)
            except KeyboardInterrupt:
                raise
            except BaseException as failure:
                stop = stop or failure
        if stop is not None:
            raise stop

    def _next_of(self, flying: dict[Future[Result], _Job]) -> Future[Result]:
        with self._agent.turns.giving_way():
            done, _ = wait(flying, return_when=FIRST_COMPLETED)
        return next(each for each in flying if each in done)

    def _send(self, job: _Job) -> Future[Result]:
        agent, piece, rejected = self._agent, job.piece, job.entry.rejected
        if len(rejected) >= agent.most_tries:
            agent.cache.start_afresh(job.key)
            raise _given_up(rejected)
        agent.require_described(piece.task, piece.input)
        turns = self._turns(job)
        usual = prompts.output_limit(agent.definition, piece.task, turns[0])
        # A model that thinks before it answers needs far more than the answer takes.
        limit = agent.settings.max_output or usual * 4 ** _count_of(_CUT_OFF, rejected)
        question = Question(
            agent.prompt(piece.task), turns, limit, lambda fault: self._record_trouble(job, fault)
        )
        return agent.background.submit(agent.caller.call(question))

    def _turns(self, job: _Job) -> list[str]:
        rules = checker_of(ROLES[self._agent.role]).RULES
        turns = [prompts.as_turn(job.piece.input)]
        for each in job.entry.rejected:
            turns += [each.answer, prompts.objection(Breach(each.rule, each.detail), rules)]
        return turns

    def _take_reply(self, job: _Job, result: Result) -> bool:
        """Whether the job is done."""
        agent, text = self._agent, result.reply.text
        self._count("calls")
        self._count("tokens", result.charge.input_tokens + result.charge.output_tokens)
        try:
            output = self._output(job, result)
            is_checked = self._read(job, output)
        except Breach as breach:
            self._record(job, text, result, breach)
            shown = f"{text[:_SHOWN_OF_A_CUT_ANSWER]}..." if breach.rule == _CUT_OFF else text
            rejection = Rejection(shown.strip() or "(nothing)", breach.rule, _detail(breach))
            job.entry = agent.cache.keep(
                job.key, agent.role, Entry(None, (*job.entry.rejected, rejection))
            )
            return self._take_cached(job)
        self._record(job, text, result, None, is_checked)
        if not is_checked:
            agent.cache.start_afresh(job.key)
            return True
        ours = Entry(prompts.as_turn(output), job.entry.rejected)
        job.entry = agent.cache.keep(job.key, agent.role, ours)
        return job.entry.output == ours.output or self._take_cached(job)

    def _output(self, job: _Job, result: Result) -> Json:
        reply = result.reply
        if reply.ending == "refusal":
            raise Breach(
                "refusal", f"the model refused: {quoted(reply.text) or 'it gave no reason'}"
            )
        if reply.ending == "cut-off":
            why = "the context was full" if result.had_all_room else "the option max_output"
            raise Breach(
                _CUT_OFF, f"the answer was cut off at {reply.output_tokens} tokens ({why})"
            )
        if reply.ending == "broken":
            raise Breach("schema", "the server says that it could not make the answer fit")
        output = prompts.parse_reply(reply.text)
        misfit = schemas.misfit(output, self._agent.prompt(job.piece.task).schema)
        if misfit:
            raise Breach("schema", misfit)
        return output

    def _read(self, job: _Job, output: Json) -> bool:
        """Fill in the readings, and say whether they are free of errors, and so were checked."""
        reports, job.readings = self._reports, []
        count, readings = len(reports.diagnostics), []
        try:
            for piece in job.pieces:
                readings.append((piece.read(output), reports.take_from(count)))
        except (Breach, Error):
            raise
        except Exception as error:
            raise Breach("well-formed", describe_exception(error)) from None
        finally:
            reports.withdraw(count)
        job.readings = readings
        return all(each.kind != "error" for _, reported in readings for each in reported)

    def _record(
        self,
        job: _Job,
        answer: str,
        result: Result | None,
        breach: Breach | None,
        is_checked: bool = True,
    ) -> None:
        event = Tried(
            role=self._agent.role,
            request=self._request,
            task=job.piece.task,
            subject=job.piece.subject,
            key=job.key,
            number=len(job.entry.rejected) + 1,
            turns=self._turns(job),
            answer=answer,
            verdict="refused" if breach else "accepted" if is_checked else "unchecked",
            is_cached=result is None,
        )
        if breach is not None:
            event.rule, event.detail = breach.rule, _detail(breach)
        if result is not None:
            charge = result.charge
            event.input_tokens, event.output_tokens = charge.input_tokens, charge.output_tokens
            event.cost, event.seconds = charge.cost, result.seconds
            event.schema_mode = "strict" if result.reply.is_strict else "prompted"
        self._agent.tracer.record(event)

    def _record_trouble(self, job: _Job, fault: Fault) -> None:
        self._agent.tracer.record(
            Troubled(
                role=self._agent.role,
                request=self._request,
                subject=job.piece.subject,
                code=fault.code,
                detail=fault.text,
            )
        )

    def _count(self, counter: str, amount: int = 1) -> None:
        self._counters[counter] = self._counters.get(counter, 0) + amount


def names(detail: str, subject: str) -> bool:
    """Whether the detail has the subject, or the name that it quotes, and not a longer one."""
    name = subject[subject.find("'") :] if subject.endswith("'") else subject
    return any(not rest[:1].isalnum() for rest in detail.split(name)[1:])


def _detail(breach: Breach) -> str:
    """It may quote the model, and is shown to the user."""
    lines = [quoted(line, _LONGEST_DETAIL) for line in breach.detail.splitlines()]
    return "\n".join(lines)[:_LONGEST_DETAIL]


def _count_of(rule: str, rejected: Sequence[Rejection]) -> int:
    return sum(each.rule == rule for each in rejected)


def _given_up(rejected: Sequence[Rejection]) -> Fault:
    last = rejected[-1]
    tries = "1 try" if len(rejected) == 1 else f"{len(rejected)} tries"
    code = _CODE_OF_RULE.get(last.rule)
    if code is not None:
        return Fault(code, f"no answer in {tries}; in the last, {last.detail}")
    text = f"no right answer in {tries}; the last broke the rule '{last.rule}': {last.detail}"
    return Fault("agent-gave-up", text, last.rule)
