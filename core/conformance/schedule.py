"""Which programs a plan builds, with which flags, and how many requests it generates."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from c89.core.conformance.corpus import STRICT, Program, invalid_programs, valid_programs
from c89.core.conformance.generated import GENERATED_ROLES, generated_program
from c89.core.conformance.isolation.jobs import Build
from c89.core.conformance.plan import USUAL_COUNT, Plan
from c89.core.conformance.sampling import spread

_FRONT_END = "gate preprocess lex parse normalize symbols typecheck declarator consteval".split()
_SERVICES_OF_SYMBOLS = ("typecheck", "declarator", "consteval")

# At the usual count. Three generated programs have all their topics between them.
_GENERATED_PROGRAMS = 3
_GENERATED_REQUESTS = {"gate": 200, "lex": 200, "cfg": 200, "regalloc": 100, "verify": 4}
_GENERATED_FROM_IR = 25


@dataclass(frozen=True)
class Variant:
    """A way to build. It is tried on one program in `stride`."""

    level: int
    flags: tuple[str, ...] = ()
    stride: int = 1

    @property
    def words(self) -> list[str]:
        return [f"-O{self.level}", *self.flags]


_FEW_REGISTERS = Variant(2, ("--registers", "5"), 2)
_SHARED_CODE = Variant(1, ("-fPIC", "-g"), 4)
_FOR_FRONT_END = (Variant(0), Variant(2, stride=6))
_USUAL = (Variant(0), Variant(2))
_VARIANTS = {
    "regalloc": (Variant(0, stride=2), Variant(2), _FEW_REGISTERS),
    "allocated_pass": (Variant(0, stride=2), Variant(2), _FEW_REGISTERS),
    "isel": (*_USUAL, _SHARED_CODE),
    "emit": (*_USUAL, _SHARED_CODE),
    "backend": (*_USUAL, _SHARED_CODE),
    "link": (*_FOR_FRONT_END, Variant(0, ("-no-pie",), 2)),
    **dict.fromkeys(_FRONT_END, _FOR_FRONT_END),
}


@dataclass(frozen=True)
class Exercise:
    """A program, built in one way."""

    program: Program
    variant: Variant

    @property
    def title(self) -> str:
        if self.program.refused_at is not None:
            return self.program.title
        return f"{self.program.title}, at {' '.join(self.variant.words)}"

    def flags(self, plan: Plan | None) -> list[str]:
        """Without a plan, the built-ins do all the work."""
        chosen = [] if plan is None else plan.flags(self.variant.level)
        if self.program.refused_at is not None:
            return ["-fsyntax-only", *chosen, *self.program.flags]
        return [*self.variant.words, *chosen, *self.program.flags]

    def build(self, plan: Plan | None) -> Build:
        program = self.program
        return Build(program.name, program.source, self.flags(plan), program.refused_at is None)


def request_count(plan: Plan) -> int:
    if plan.role not in GENERATED_ROLES:
        return 0
    return plan.scaled(_GENERATED_REQUESTS.get(plan.role, _GENERATED_FROM_IR))


def valid_exercises(plan: Plan, missing_features: Sequence[str]) -> list[Exercise]:
    if plan.role == "verify":
        return []
    shipped = [each for each in valid_programs() if not set(each.features) & set(missing_features)]
    programs = shipped[: plan.scaled(len(shipped))]
    # A low count has none, since each costs as much as several of the others.
    count = _GENERATED_PROGRAMS * plan.count // USUAL_COUNT
    for seed in range(plan.seed * count, (plan.seed + 1) * count):
        title = f"generated program {seed}"
        programs.append(Program("generated.c", title, generated_program(seed), STRICT))
    return [
        Exercise(program, variant)
        for number, program in enumerate(programs)
        for variant in _VARIANTS.get(plan.role, _USUAL)
        if number % variant.stride == 0
    ]


def invalid_exercises(plan: Plan) -> list[Exercise]:
    by_role = invalid_programs()
    programs = by_role.get(plan.role, [])
    if plan.role == "symbols":
        # It must carry on when a service has no answer.
        programs += [each for role in _SERVICES_OF_SYMBOLS for each in by_role[role][::4]]
    return [Exercise(each, Variant(0)) for each in spread(programs, plan.scaled(len(programs)))]
