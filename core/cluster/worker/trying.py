"""A trial on a worker: unpack its files, hold it to the offer, and run it as `-j` would."""

from __future__ import annotations

import contextlib
import os
import re
import tempfile
import zlib
from collections.abc import Callable

from c89.contracts.base import ByteText
from c89.contracts.trials import Complaint, Outcome, Player, Trial
from c89.core.agent.faults import quoted
from c89.core.agent.store.database import Database
from c89.core.agent.store.traces import Traces
from c89.core.cluster import messages
from c89.core.cluster.messages import Parcel, TraceCopy, Tried
from c89.core.cluster.worker.offer import Offer
from c89.core.driver import flags
from c89.core.errors import ToolError, UsageError
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.selection import BROKER_VARIABLE, PASS
from c89.core.verify.agent_builds import halt_of
from c89.core.verify.case_flags import PATH_FLAGS, program_flags
from c89.core.verify.reference_build import reference_command
from c89.core.verify.settings import Settings
from c89.core.verify.setups import installed_name, players_of
from c89.core.verify.tools import find_program
from c89.core.verify.trial import run_trial

_LARGEST_FILE_BYTES = 256 << 20
_LIBRARY = re.compile(r"-l:?[\w+-][\w.+-]*")
# gcc reads @FILE as more flags, even where it is another flag's value, and -Wp, passes any flag on.
_SMUGGLING = re.compile(r"-?[A-Za-z]*@|.*/@|-W[a-z],")


class Trying:
    """Raises an Error unless the worker may run the parcel. Its files go under `root`."""

    def __init__(self, task: str, parcel: Parcel, offer: Offer, url: str, scratch: str) -> None:
        if not offer.runs_programs:
            raise UsageError("it was not started with --run-programs")
        self._task = task
        self._parcel = parcel
        self._offer = offer
        self._url = url
        self._scratch = scratch
        self._root = os.path.join(scratch, "root")
        self._home = os.path.join(scratch, "agents")
        self._settings = Settings(**{key: parcel.settings[key] for key in messages.SENT_SETTINGS})
        trial = self._trial = messages.contract_in(parcel.trial, Trial)
        for player in players_of(trial.setup):
            self._admit(player)
        for word in map(to_native, trial.case.flags):
            _require_harmless(word)
        _require_harmless(f"./{to_native(trial.case.path)}")
        self._require_tools(trial)
        who = "the reference" if trial.setup is None else f"c89 -O{trial.setup.level}"
        self.title = f"{quoted(to_native(trial.case.path))}, by {who}"
        is_kept = parcel.campaign.startswith("c89:campaign:")
        self.memo = (parcel.campaign, parcel.key) if is_kept else None
        self.is_lasting = True

    def run(self, cancel: int) -> Tried:
        os.environ["TMPDIR"] = tempfile.tempdir = self._scratch
        os.environ[BROKER_VARIABLE] = self._url
        case = self._trial.case
        if not case.is_written:
            self._unpack()
            case.path, case.flags = self._moved(case.path), [*map(self._with_moved, case.flags)]
        outcome = run_trial(self._trial, self._settings, cancel)
        _rewrite(outcome, lambda text: text.replace(to_byte_text(self._root), ""))
        # A resumed campaign may have a larger budget, or a server that is back.
        self.is_lasting = halt_of(outcome) is None
        return Tried(self._task, messages.fields_of(outcome), self._trace(outcome.trace))

    def _admit(self, player: Player) -> None:
        name = installed_name(player)
        if name is None:
            raise UsageError(f"it runs only installed plugins, and not {player.selector!r}")
        plugin = self._offer.plugin(player.role, name)
        given = dict(to_native(option).split("=", 1) for option in player.options)
        options = self._offer.options_of(plugin, given, self._home)
        player.selector = name if player.role == PASS else f"{player.role}={name}"
        player.options = [to_byte_text(f"{key}={value}") for key, value in options.items()]
        player.is_builtin, player.is_agent = plugin.is_trusted, plugin.is_agent

    def _require_tools(self, trial: Trial) -> None:
        reference = self._settings.reference
        if trial.setup is None:
            if reference not in self._offer.references:
                raise UsageError(f"it was not started with --reference {reference!r}")
            find_program(reference_command(self._settings)[0], "it is the reference compiler")
        if "findings" in trial.extras:
            find_program("cppcheck", "--static needs it")
        if "disassembly" in trial.extras:
            find_program("objdump", "--similarity needs it")

    def _unpack(self) -> None:
        """The client's tree, as far as it was sent, so that relative paths mean what they did."""
        try:
            folder = self._inside(self._root + to_native(self._parcel.folder))
            os.makedirs(folder)
            os.chdir(folder)
            for name, packed in self._parcel.files.items():
                path = to_native(self._moved(name))
                content = zlib.decompressobj().decompress(packed, _LARGEST_FILE_BYTES)
                # In `a/../b.h`, the folder `a` must be there too.
                parts = path.split("/")
                for end in range(1, len(parts)):
                    step = "/".join(parts[:end]) or "/"
                    if not os.path.isdir(step):
                        os.mkdir(self._inside(step))
                with open(path, "wb") as file:
                    file.write(content)
        except (OSError, ValueError, zlib.error) as error:
            raise ToolError(f"cannot unpack the trial's files: {error}") from None

    def _moved(self, path: ByteText) -> ByteText:
        moved = to_byte_text(self._root) + path if path.startswith("/") else path
        self._inside(to_native(moved))
        return moved

    def _with_moved(self, word: ByteText) -> ByteText:
        """A folder that nothing was sent from may be one of the system's, and stays as it is."""
        if not word.startswith("-"):
            return self._moved(word)
        for flag in PATH_FLAGS.values():
            path = word.removeprefix(flag)
            if path != word and os.path.exists(to_native(self._moved(path))):
                return flag + self._moved(path)
        return word

    def _inside(self, path: str) -> str:
        if not f"{os.path.abspath(path)}/".startswith(f"{self._root}/"):
            raise UsageError(f"the path {path!r} leads out of the trial's folder")
        return path

    def _trace(self, trace: str) -> TraceCopy | None:
        if not trace:
            return None
        with contextlib.closing(Database(self._home)) as database:
            traces = Traces(database)
            [heading] = traces.headings(trace)
            sources = [source.removeprefix(self._root) for source in heading.sources]
            return TraceCopy(trace, heading.started, sources, heading.outcome, traces.texts(trace))


def _require_harmless(word: str) -> None:
    """A file, a library, or one of the flags that a case may have, spelt as c89 spells it."""
    is_harmless = not _SMUGGLING.match(word) and (
        not word.startswith("-")
        or _LIBRARY.fullmatch(word)
        or program_flags(flags.parse([word])) == [word]
    )
    if not is_harmless:
        raise UsageError(f"it does not take {word!r}")


def _rewrite(outcome: Outcome, change: Callable[[str], str]) -> None:
    outcome.output = change(outcome.output.decode("latin-1")).encode("latin-1")
    outcome.detail = change(outcome.detail)
    outcome.findings = tuple(map(change, outcome.findings))
    outcome.agent_notes = tuple(map(change, outcome.agent_notes))
    outcome.complaints = tuple(
        Complaint(change(each.file), each.line, each.code, change(each.message))
        for each in outcome.complaints
    )
