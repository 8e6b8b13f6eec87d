"""Finds who is at fault in one failing case, by changing one thing at a time.

1. Run every checker. A breach names its plugin.
2. Put each chosen plugin back to its default.
3. Send the same IR through the other back end. If that mends it, the fault is below the IR, and
   changing the allocator says whether allocation has a part.
4. Otherwise bisect the passes' requests, which names a pass and a function.
5. What fails with no pass, under both back ends, is the front end's.

An inquiry is a generator that yields the setups it wants tried, so that the trials of many failures
can run side by side.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Final, TypeVar

from c89.contracts.trials import Outcome, Player, RequestLimit, Setup, Step
from c89.contracts.verify import Blame, Suspect, VerifyRequest
from c89.plugins.verify_std import setups
from c89.plugins.verify_std.judging import Expectation

ResultT = TypeVar("ResultT")
Experiments = Generator[Setup, Outcome, ResultT]

_FRONT_END_ROLES: Final = tuple(
    "gate preprocess lex parse normalize symbols typecheck declarator consteval irgen".split()
)
_ROLES_ASKED_BY_FUNCTION: Final = ("cfg", *setups.BACK_END_ROLES)
_NO_LIMIT: Final = 1 << 50


class Inquiry:
    """Without an expectation, only a failure of the compiler itself counts as wrong."""

    def __init__(self, request: VerifyRequest, expectation: Expectation | None) -> None:
        self._request = request
        self._expectation = expectation
        self._log: list[str] = []

    def blame(self, setup: Setup) -> Experiments[Blame]:
        outcome = yield setups.checked(setup)
        step = outcome.failed_step
        if self._is_right(outcome):
            self._log.append("run again, with every checker on: right")
            return Blame("nothing, since the failure does not repeat", [], "", self._log)
        chosen = setup.players + [each for each in setup.passes if not each.is_builtin]
        if step is not None and outcome.broken_rule:
            self._log.append(f"with every checker on: {step.plugin} broke '{outcome.broken_rule}'")
            outsiders = [each.name for each in chosen if not each.is_builtin]
            if not outsiders or step.plugin in outsiders:
                return self._blame_step(step)
            # An outsider's answer may pass its own checker, and still mislead a built-in.
            setup = setups.checked(setup)
        else:
            self._log.append("with every checker on: no rule is broken")

        if chosen:
            standard = setups.without(setup, chosen)
            retried = yield from self._try("with the default plugins", standard)
            if self._is_right(retried):
                return (yield from self._among_chosen(setup, chosen))
            setup, outcome, step = standard, retried, retried.failed_step
        if step is not None:
            return self._blame_step(step)
        if outcome.ending == "refused" or self._must_be_refused():
            return self._blame_roles("the front end", _FRONT_END_ROLES)
        return (yield from self._among_defaults(setup))

    def _among_chosen(self, setup: Setup, chosen: list[Player]) -> Experiments[Blame]:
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
        function = (
            (yield from self._function_spoiled_by(guilty[0], setup)) if len(guilty) == 1 else ""
        )
        suspects = [Suspect(player.role, player.name) for player in guilty]
        if len(guilty) == 1 and guilty[0].role == "regalloc" and guilty[0].is_builtin:
            return self._blame_allocation(guilty[0], function)
        return Blame(" and ".join(map(_name, guilty)), suspects, function, self._log)

    def _function_spoiled_by(self, player: Player, setup: Setup) -> Experiments[str]:
        if player.role not in ("pass", *_ROLES_ASKED_BY_FUNCTION):
            return ""
        step = yield from self._bisect(setup, player.role, None)
        return step.function if step is not None and step.plugin == player.name else ""

    def _among_defaults(self, setup: Setup) -> Experiments[Blame]:
        elsewhere = setups.other_back_end(setup, self._request.alternatives)
        if elsewhere is None:
            self._log.append("llvm is not installed, so the back end cannot be ruled out")
        is_below_ir = elsewhere is not None and (
            yield from self._mends("with the same IR through llvm", elsewhere)
        )
        if is_below_ir or elsewhere is None:
            blame = yield from self._in_allocation(setup)
            if blame is not None:
                return blame
        if is_below_ir:
            step = yield from self._bisect(setup, "pass", None)
            # The function whose optimised form brings the fault out is the one to read.
            return self._blame_roles(
                "the back end (isel or emit)", ("isel", "emit"), step.function if step else ""
            )

        unproven = () if elsewhere is not None else ("isel", "emit")
        or_back_end = ", or else the back end" if unproven else ""
        step = yield from self._bisect(setup, "pass", None)
        if step is not None:
            blame = self._blame_roles(f"pass '{step.plugin}'{or_back_end}", unproven, step.function)
            blame.suspects.insert(0, Suspect("pass", step.plugin))
            return blame
        if setup.level > 0 and (yield from self._mends("at -O0", setups.unoptimised(setup))):
            return self._blame_roles(
                f"the front end (irgen, when optimising){or_back_end}", ("irgen", *unproven)
            )
        return self._blame_roles(f"the front end{or_back_end}", (*_FRONT_END_ROLES, *unproven))

    def _in_allocation(self, setup: Setup) -> Experiments[Blame | None]:
        allocator = setups.in_role(self._request.defaults, "regalloc")
        other = setups.in_role(self._request.alternatives, "regalloc")
        if allocator is None or other is None:
            return None
        if not (yield from self._mends(f"with {other.name}", setups.with_player(setup, other))):
            return None
        step = yield from self._bisect(setup, "regalloc", other)
        return self._blame_allocation(allocator, step.function if step else "")

    def _bisect(self, setup: Setup, role: str, stand_in: Player | None) -> Experiments[Step | None]:
        """The request of `role` with which the case goes wrong, if it is right with none."""
        if role == "pass" and not setup.passes:
            return None
        if role == "pass" and not (
            yield from self._mends("with no passes", setups.limited(setup, RequestLimit(role, 0)))
        ):
            return None
        wrong = yield setups.limited(setup, RequestLimit(role, _NO_LIMIT, stand_in))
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
            return outcome.ending != "compiler-failed"
        return not self._expectation.shortfall(outcome)

    def _must_be_refused(self) -> bool:
        return self._expectation is not None and self._expectation.case.refused_at is not None

    def _blame_step(self, step: Step) -> Blame:
        suspect = Suspect(step.role, step.plugin)
        return Blame(_title(step.role, step.plugin), [suspect], step.function, self._log)

    def _blame_allocation(self, allocator: Player, function: str) -> Blame:
        """The checker has proved the allocation, so a built-in only brings the fault out."""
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


def _title(role: str, name: str) -> str:
    return f"pass '{name}'" if role == "pass" else f"{role} plugin '{name}'"


def _name(player: Player) -> str:
    return _title(player.role, player.name)
