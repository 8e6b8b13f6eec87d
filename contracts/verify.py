"""Role 16, verify: cases and a plugin selection → pass rate, failures with blame, and coverage.

It stands outside the pipeline, and does the judging for `c89 verify`. The plugin runs nothing
itself. It hands `trials` to `host.run_trials`, and judges their outcomes.
"""

from __future__ import annotations

from typing import Final, Literal, final

from c89.contracts.base import ByteText, Dialect, Request, Target
from c89.contracts.trials import Case, Outcome, Player, Setup

MOST_WRITTEN: Final = 5

Verdict = Literal["pass", "fail", "skip"]
"""A case is skipped only if nothing says what it should do: the reference's build did not exit.

Even then it fails if the compiler does, or if only the reference makes a program of it.
"""


@final
class Suspect:
    """A plugin in a role, or with the role "pass" a pass."""

    def __init__(self, role: str, plugin: str) -> None:
        self.role = role
        self.plugin = plugin


@final
class Blame:
    """The smallest group that experiment could tell apart, the likeliest first.

    `summary` names the group for people, `function` may be "", and `experiments` says what was
    tried and what came of it. There are no suspects if the failure does not repeat, or if the case
    itself is at fault.
    """

    def __init__(
        self, summary: ByteText, suspects: list[Suspect], function: str, experiments: list[ByteText]
    ) -> None:
        self.summary = summary
        self.suspects = suspects
        self.function = function
        self.experiments = experiments


@final
class CaseResult:
    """A verdict, with its evidence. `reason` is "" for a pass.

    `reference` and `cross` are the outcomes of the reference compiler and of the other back end,
    where they were tried. `similarity` runs from 0 to 1, and never bears on the verdict. Nor does
    `explanation`, which is a model's account of a failure.
    """

    def __init__(
        self,
        path: ByteText,
        verdict: Verdict,
        reason: ByteText,
        outcome: Outcome,
        reference: Outcome | None = None,
        cross: Outcome | None = None,
        blame: Blame | None = None,
        similarity: float | None = None,
        explanation: ByteText = "",
    ) -> None:
        self.path = path
        self.verdict = verdict
        self.reason = reason
        self.outcome = outcome
        self.reference = reference
        self.cross = cross
        self.blame = blame
        self.similarity = similarity
        self.explanation = explanation


@final
class WrittenCase:
    """A case that a model wrote for a grammar `rule` which the given cases missed.

    `reach` is the outcome of its trial with the default plugins at -O0, which shows that it uses
    the rule.
    """

    def __init__(self, rule: str, case: Case, reach: Outcome, result: CaseResult) -> None:
        self.rule = rule
        self.case = case
        self.reach = reach
        self.result = result


@final
class Coverage:
    """What the passing cases reached, of `grammar.RULES` and of `constraints.CONSTRAINTS`."""

    def __init__(
        self,
        rules_reached: list[str],
        rules_missed: list[str],
        constraints_reached: list[str],
        constraints_missed: list[str],
    ) -> None:
        self.rules_reached = rules_reached
        self.rules_missed = rules_missed
        self.constraints_reached = constraints_reached
        self.constraints_missed = constraints_missed


@final
class VerifyAnswer:
    """The judgement.

    - results: one for each case, in order.
    - pass_rate: from 0 to 1, over the cases that were not skipped.
    - coverage: what the passing cases reached.
    - written: the cases that a model added. They count in none of the above.
    - notes: for people, what was left undone and why.
    """

    def __init__(
        self,
        results: list[CaseResult],
        pass_rate: float,
        coverage: Coverage,
        written: tuple[WrittenCase, ...] = (),
        notes: tuple[ByteText, ...] = (),
    ) -> None:
        self.results = results
        self.pass_rate = pass_rate
        self.coverage = coverage
        self.written = written
        self.notes = notes


@final
class VerifyRequest(Request[VerifyAnswer]):
    """Programs to judge.

    - cases: each with what it must do.
    - setup: how to build them.
    - defaults: the built-ins of every role at the setup's level.
    - alternatives: the other plugins that experiments may use: the other allocator, and `llvm`
      where it can run.
    - cross_check: a case must also behave alike under the other back end: `llvm`, or c89's own if
      the setup has a backend.
    - static: it asks for cppcheck's findings.
    - similarity: it asks for the likeness to the reference's code.
    - blame: it asks that each failure be traced to a plugin.
    - most_written: for how many missed rules a verifier may add a case.
    """

    def __init__(
        self,
        target: Target,
        dialect: Dialect,
        cases: list[Case],
        setup: Setup,
        defaults: list[Player],
        alternatives: list[Player],
        cross_check: bool = False,
        static: bool = False,
        similarity: bool = False,
        blame: bool = True,
        most_written: int = MOST_WRITTEN,
    ) -> None:
        super().__init__(target, dialect)
        self.cases = cases
        self.setup = setup
        self.defaults = defaults
        self.alternatives = alternatives
        self.cross_check = cross_check
        self.static = static
        self.similarity = similarity
        self.blame = blame
        self.most_written = most_written
