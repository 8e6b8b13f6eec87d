"""Workers behind a broker, as the crew of a `TrialPool`."""

from __future__ import annotations

import contextlib
import hashlib
from collections import Counter, deque
from dataclasses import dataclass, field

import msgspec

from c89.contracts.trials import Outcome, Trial
from c89.core.agent.settings import home_of
from c89.core.agent.store.database import Database
from c89.core.agent.store.traces import Heading, Traces
from c89.core.cluster import messages
from c89.core.cluster.client.campaign import Campaign
from c89.core.cluster.client.dispatcher import MOST_TRIES, Dispatcher
from c89.core.cluster.client.parcels import Packer
from c89.core.cluster.messages import Lost, Parcel, Refused, Tried
from c89.core.cluster.roster import TRIALS, Need
from c89.core.errors import ToolError, UsageError
from c89.core.host.byte_text import to_native
from c89.core.verify.settings import Settings
from c89.core.verify.setups import installed_name, players_of

# So that a slot which falls free finds the next ticket waiting.
_TICKETS_PER_SLOT = 2

_Case = tuple[str, bool]
"""Its path, and whether the reference builds it."""


@dataclass
class _Job:
    """`home` is that of its agents, if it has any."""

    number: int
    case: _Case
    parcel: Parcel
    need: Need
    home: str
    losses: list[str] = field(default_factory=list)


class RemoteCrew:
    def __init__(self, url: str, settings: Settings, campaign: Campaign | None = None) -> None:
        self._url = url
        self._most_jobs = settings.jobs
        self._campaign = campaign
        self._packer = Packer(settings)
        self._connection: Dispatcher | None = None
        self._jobs: dict[str, _Job] = {}
        self._suspects: deque[_Job] = deque()
        self._finished: deque[tuple[int, Outcome]] = deque()
        self._repeats: Counter[str] = Counter()
        # Blame would try such a case again, and lose more workers.
        self._deadly: dict[_Case, str] = {}

    @property
    def _dispatcher(self) -> Dispatcher:
        if self._connection is None:
            self._connection = Dispatcher(self._url)
        return self._connection

    def slots(self) -> int:
        """Raises ToolError if there are none."""
        self._dispatcher.queue_for(Need(TRIALS))
        return self._dispatcher.roster.slots_for(Need(TRIALS))

    def has_plugin(self, name: str) -> bool:
        return self.slots() > 0 and self._dispatcher.roster.slots_for(Need.of(TRIALS, [name])) > 0

    def has_room(self) -> bool:
        slots = self._dispatcher.roster.slots_for(Need(TRIALS))
        return len(self._jobs) < min(self._most_jobs, max(_TICKETS_PER_SLOT * slots, 1))

    def start(self, number: int, trial: Trial) -> None:
        players = players_of(trial.setup)
        for player in players:
            if installed_name(player) is None:
                raise UsageError(
                    f"a worker runs only plugins that are installed on it, and not "
                    f"'{to_native(player.selector)}'; name one of its own as ROLE=remote:NAME"
                )
        homes = [each[5:] for player in players for each in player.options if each[:5] == "home="]
        need = Need.of(TRIALS, [player.name for player in players])
        case = (trial.case.path, trial.setup is None)
        job = _Job(number, case, self._packer.pack(trial), need, to_native("".join(homes[:1])))
        earlier = self._earlier_result(job.parcel)
        if job.case in self._deadly:
            self._finished.append(
                (number, Outcome("compiler-failed", detail=self._deadly[job.case]))
            )
        elif earlier is None:
            self._submit(job)
        else:
            self._finish(job, msgspec.json.decode(earlier, type=Tried))

    def finished(self) -> list[tuple[int, Outcome]]:
        while not self._finished:
            # One at a time, so that a task which kills workers does not take the same others along.
            if self._suspects and not any(job.losses for job in self._jobs.values()):
                self._submit(self._suspects.popleft())
            for notice in self._dispatcher.poll():
                if isinstance(notice, Tried):
                    self._finish(self._jobs.pop(notice.task), notice)
                elif isinstance(notice, Lost):
                    self._lose(self._jobs.pop(notice.task), notice.how)
                elif isinstance(notice, Refused):
                    raise (UsageError if notice.is_usage else ToolError)(to_native(notice.reason))
        results, self._finished = list(self._finished), deque()
        return results

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection, self._jobs = None, {}
        self._suspects.clear()
        self._finished.clear()

    def _earlier_result(self, parcel: Parcel) -> bytes | None:
        if self._campaign is None:
            return None
        digest = hashlib.sha256(messages.encode(parcel)).hexdigest()[:32]
        # Blame repeats a trial to see whether it fails again, so each repeat has its own key.
        self._repeats[digest] += 1
        parcel.campaign, parcel.key = self._campaign.name, f"{digest}-{self._repeats[digest]}"
        return self._campaign.get(parcel.key)

    def _submit(self, job: _Job) -> None:
        self._jobs[self._dispatcher.submit(job.parcel, job.need)] = job

    def _lose(self, job: _Job, how: str) -> None:
        job.losses.append(how)
        if len(job.losses) < MOST_TRIES:
            self._suspects.append(job)
            return
        detail = f"it was tried {MOST_TRIES} times, and each time a worker was lost: "
        detail = self._deadly[job.case] = detail + "; ".join(job.losses)
        self._finished.append((job.number, Outcome("compiler-failed", detail=detail)))

    def _finish(self, job: _Job, tried: Tried) -> None:
        try:
            outcome = messages.contract_in(tried.outcome, Outcome)
        except msgspec.ValidationError as error:
            raise ToolError(f"a worker sent what is no outcome: {error}") from None
        if tried.trace is not None:
            copy = tried.trace
            with contextlib.closing(Database(home_of(job.home))) as database:
                heading = Heading(copy.id, copy.started, copy.sources, copy.outcome)
                Traces(database).adopt(heading, copy.events)
        self._finished.append((job.number, outcome))
