"""Finds who is at fault in one failing case, by changing one thing at a time.

1. Run every checker. A breach names its plugin.
2. Put each chosen plugin back to its default.
3. Send the same IR through the other back end. If that mends it, the fault is below the IR, and
   changing the allocator says whether allocation has a part. Bisecting the functions between the
   two back ends names one.
4. Otherwise bisect the passes' requests, which names a pass and a function.
5. What fails with no pass, under both back ends, is the front end's, unless the reference
   compiler does the same.

An inquiry is a generator that yields the setups it wants tried, or None for the reference, so that
the trials of many failures can run side by side.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Final, TypeVar

from c89.contracts.trials import Outcome, Player, RequestLimit, Setup, Step
from c89.contracts.verify import Blame, Suspect, VerifyRequest
from c89.core.kit.verifying import setups
from c89.core.kit.verifying.judging import Expectation, behave_alike, has_run

ResultT = TypeVar("ResultT")
Experiments = Generator[Setup | None, Outcome, ResultT]

_FRONT_END_ROLES: Final = tuple(
    "gate preprocess lex parse normalize symbols typecheck declarator consteval irgen".split()
)
_ROLES_ASKED_BY_FUNCTION: Final = ("cfg", *setups.BACK_END_ROLES)
_NO_LIMIT: Final = 1 << 50


class Inquiry:
    """Without an expectation, only a compiler's failure is wrong, or with `must_run` no program."""

    def __init__(
        self, request: VerifyRequest, expectation: Expectation | None, must_run: bool = False
    ) -> None:
        self._must_run = must_run
        self._request = request
        self._expectation = expectation
        self._log: list[str] = []

    def blame(self, setup: Setup) -> Experiments[Blame]:
        outcome = yield setups.checked(setup)
        step = outcome.failed_step
        chosen = setup.players + [each for each in setup.passes if not each.is_builtin]
        if self._is_right(outcome):
            # Checking can hide a fault, since it copies requests and may cause a fallback.
            self._log.append("with every checker on: right")
            outcome = yield from self._try("run again as it was", setup)
            step = outcome.failed_step
            if self._is_right(outcome):
                return Blame("nothing, since the failure does not repeat", [], "", self._log)
        elif step is not None and outcome.broken_rule:
            self._log.append(f"with every checker on: {step.plugin} broke '{outcome.broken_rule}'")
            setup = setups.checked(setup)
            if (yield from self._breaks_unaided(step, setup, chosen)):
                return self._blame_step(step)
        else:
            self._log.append("with every checker on: no rule is broken")

        if chosen:
            standard = setups.without(setup, chosen)
            retried = yield from self._try("with the default plugins", standard)
            if self._is_right(retried):
                return (yield from self._among_chosen(setup, chosen, outcome))
            setup, outcome, step = standard, retried, retried.failed_step
        if step is not None:
            return self._blame_step(step)
        if outcome.ending == "refused" or self._must_be_refused():
            return self._blame_roles("the front end", _FRONT_END_ROLES)
        return (yield from self._among_defaults(setup, outcome))

    def _breaks_unaided(self, step: Step, setup: Setup, chosen: list[Player]) -> Experiments[bool]:
        """An outsider's answer may pass its own checker, and still mislead another plugin."""
        others = [
            each
            for each in chosen
            if not each.is_builtin and (each.role, each.name) != (step.role, step.plugin)
        ]
        if not others:
            return True
        retried = yield from self._try("without the other outsiders", setups.without(setup, others))
        again = retried.failed_step
        return again is not None and (again.role, again.plugin) == (step.role, step.plugin)

    def _among_chosen(
        self, setup: Setup, chosen: list[Player], failure: Outcome
    ) -> Experiments[Blame]:
        guilty: list[Player] = []
        for player in chosen:
            if len(chosen) == 1 or (
                yield from self._mends(f"without {_name(player)}", setups.without(setup, [player]))
            ):
                guilty.append(player)
        if len(guilty) != 1:
            # Two faults hide each other, and a sound plugin may be what exposes a faulty one.
            alone = []
            for player in guilty or chosen:
                others = [each for each in chosen if each is not player]
                if not (
                    yield from self._mends(
                        f"with only {_name(player)}", setups.without(setup, others)
                    )
                ):
                    alone.append(player)
            guilty = alone or guilty or chosen
        if len(guilty) == 1:
            return (yield from self._blame_player(guilty[0], setup, failure))
        suspects = [Suspect(player.role, player.name) for player in guilty]
        return Blame(" and ".join(map(_name, guilty)), suspects, "", self._log)

    def _blame_player(self, player: Player, setup: Setup, failure: Outcome) -> Experiments[Blame]:
        """The failure goes with this plugin, which may only bring out a fault of the back end."""
        function = yield from self._function_spoiled_by(player, setup)
        if player.role == "regalloc":
            return self._blame_allocation(player, function, failure)
        step = Step(player.role, player.name, function)
        if player.role in ("pass", *_FRONT_END_ROLES) and has_run(failure):
            elsewhere = setups.other_back_end(setup, self._request.alternatives)
            if elsewhere is not None and (
                yield from self._mends("with the same IR through the other back end", elsewhere)
            ):
                return self._blame_step_or_back_end(step)
        return self._blame_step(step)

    def _function_spoiled_by(self, player: Player, setup: Setup) -> Experiments[str]:
        if player.role not in ("pass", *_ROLES_ASKED_BY_FUNCTION):
            return ""
        step = yield from self._bisect(setup, player.role, None)
        return step.function if step is not None and step.plugin == player.name else ""

    def _among_defaults(self, setup: Setup, failure: Outcome) -> Experiments[Blame]:
        elsewhere = setups.other_back_end(setup, self._request.alternatives)
        if elsewhere is None:
            self._log.append("llvm is not installed, so the back end cannot be ruled out")
        is_below_ir = elsewhere is not None and (
            yield from self._mends("with the same IR through llvm", elsewhere)
        )
        if is_below_ir or elsewhere is None:
            blame = yield from self._in_allocation(setup, failure)
            if blame is not None:
                return blame
        if is_below_ir:
            has_died = failure.ending == "compiler-failed"
            function = yield from (
                self._function_at_death(setup) if has_died else self._function_miscompiled(setup)
            )
            return self._blame_roles("the back end (isel or emit)", ("isel", "emit"), function)

        unproven = () if elsewhere is not None else ("isel", "emit")
        or_back_end = ", or else the back end" if unproven else ""
        step = yield from self._bisect(setup, "pass", None)
        if step is not None:
            return self._blame_step_or_back_end(step) if unproven else self._blame_step(step)
        if setup.level > 0 and (yield from self._mends("at -O0", setups.unoptimised(setup))):
            return self._blame_roles(
                f"the front end (irgen, when optimising){or_back_end}", ("irgen", *unproven)
            )
        if failure.ending != "compiler-failed" and behave_alike(failure, (yield None)):
            self._log.append("with the reference compiler: wrong in the same way")
            return Blame("the case itself, or what is expected of it", [], "", self._log)
        return self._blame_roles(f"the front end{or_back_end}", (*_FRONT_END_ROLES, *unproven))

    def _function_at_death(self, setup: Setup) -> Experiments[str]:
        """The last to reach `isel`, unless `emit` had gone on to the unit's data."""
        emitted = (yield setups.limited(setup, RequestLimit("emit", _NO_LIMIT))).last_step
        if emitted is not None and not emitted.function:
            return ""
        selected = (yield setups.limited(setup, RequestLimit("isel", _NO_LIMIT))).last_step
        if selected is None:
            return ""
        self._log.append(f"with requests counted: the compiler stops on '{selected.function}'")
        return selected.function

    def _function_miscompiled(self, setup: Setup) -> Experiments[str]:
        """There is none if the fault is in the unit's data."""
        backend = setups.in_role(self._request.alternatives, "backend")
        only_data = setups.limited(setup, RequestLimit("isel", 0, backend))
        if not (yield from self._mends("with only the functions through llvm", only_data)):
            return ""
        step = yield from self._bisect(setup, "isel", backend)
        return step.function if step is not None else ""

    def _in_allocation(self, setup: Setup, failure: Outcome) -> Experiments[Blame | None]:
        allocator = setups.in_role(self._request.defaults, "regalloc")
        other = setups.in_role(self._request.alternatives, "regalloc")
        if allocator is None or other is None:
            return None
        if not (yield from self._mends(f"with {other.name}", setups.with_player(setup, other))):
            return None
        step = yield from self._bisect(setup, "regalloc", other)
        return self._blame_allocation(allocator, step.function if step else "", failure)

    def _bisect(self, setup: Setup, role: str, stand_in: Player | None) -> Experiments[Step | None]:
        """The request of `role` with which the case goes wrong, if it is right with none."""
        if role == "pass" and not setup.passes:
            return None
        if role == "pass" and not (
            yield from self._mends("with no passes", setups.limited(setup, RequestLimit(role, 0)))
        ):
            return None
        wrong = yield setups.limited(setup, RequestLimit(role, _NO_LIMIT, stand_in))
        if self._is_right(wrong):
            return None
        most_right, fewest_wrong = 0, wrong.limited_requests
        while fewest_wrong - most_right > 1:
            count = (most_right + fewest_wrong) // 2
            outcome = yield setups.limited(setup, RequestLimit(role, count, stand_in))
            if self._is_right(outcome):
                most_right = count
            else:
                fewest_wrong, wrong = count, outcome
        step = wrong.last_step
        if step is not None:
            subject = f" on '{step.function}'" if step.function else ""
            self._log.append(
                f"by bisection: right until {role} request {fewest_wrong}, {step.plugin}{subject}"
            )
        return step

    def _try(self, what: str, setup: Setup) -> Experiments[Outcome]:
        outcome = yield setup
        self._log.append(f"{what}: {'right' if self._is_right(outcome) else 'still wrong'}")
        return outcome

    def _mends(self, what: str, setup: Setup) -> Experiments[bool]:
        return self._is_right((yield from self._try(what, setup)))

    def _is_right(self, outcome: Outcome) -> bool:
        if self._expectation is None:
            return has_run(outcome) if self._must_run else outcome.ending != "compiler-failed"
        return not self._expectation.shortfall(outcome)

    def _must_be_refused(self) -> bool:
        return self._expectation is not None and self._expectation.case.refused_at is not None

    def _blame_step(self, step: Step) -> Blame:
        suspect = Suspect(step.role, step.plugin)
        return Blame(_title(step.role, step.plugin), [suspect], step.function, self._log)

    def _blame_step_or_back_end(self, step: Step) -> Blame:
        summary = f"{_title(step.role, step.plugin)}, or else the back end"
        blame = self._blame_roles(summary, ("isel", "emit"), step.function)
        blame.suspects.insert(0, Suspect(step.role, step.plugin))
        return blame

    def _blame_allocation(self, allocator: Player, function: str, failure: Outcome) -> Blame:
        """If the compile ended, the checker has proved the allocation, which only shows a fault."""
        step = Step("regalloc", allocator.name, function)
        if failure.ending in ("compiler-failed", "refused"):
            return self._blame_step(step)
        if not allocator.is_builtin:
            return self._blame_step_or_back_end(step)
        blame = self._blame_roles(
            f"the back end (emit or isel, with {allocator.name})", ("emit", "isel"), function
        )
        blame.suspects.append(Suspect("regalloc", allocator.name))
        return blame

    def _blame_roles(self, summary: str, roles: tuple[str, ...], function: str = "") -> Blame:
        """The defaults of these roles, with those that the case says it exercises first."""
        named = [] if self._expectation is None else self._expectation.case.roles
        defaults = {player.role: player.name for player in self._request.defaults}
        ordered = sorted(roles, key=lambda role: role not in named)
        return Blame(
            summary, [Suspect(role, defaults[role]) for role in ordered], function, self._log
        )


def blame_for_no_answer(outcome: Outcome) -> Blame | None:
    """An agent that gave up needs no experiment, each of which would pay for its tries again."""
    step = outcome.failed_step
    if step is None or not outcome.agent_fault:
        return None
    summary = f"{_title(step.role, step.plugin)}, which had no answer"
    return Blame(summary, [Suspect(step.role, step.plugin)], step.function, [])


def _title(role: str, name: str) -> str:
    return f"pass '{name}'" if role == "pass" else f"{role} plugin '{name}'"


def _name(player: Player) -> str:
    return _title(player.role, player.name)
