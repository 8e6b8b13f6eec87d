"""The steps of acceptance, from the cheapest. The first that fails is the verdict."""

from __future__ import annotations

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from c89.core.errors import ToolError
from c89.core.forge.judging import boundary, measuring, novelty
from c89.core.forge.judging.measuring import Comparison
from c89.core.forge.judging.requirements import DEFAULT, parse_requirement
from c89.core.forge.judging.tampering import signs_of_tampering
from c89.core.forge.order import Order
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.workshop import Workshop
from c89.core.host.deep_stack import run_on_deep_stack

_PRACTICE_SEED = 0
_SEEDS = 10**9
_REPORT_FILE = "report.json"


class Refusal(Exception):
    """Why the plugin does not pass, in words for the model."""


@dataclass
class Proof:
    """What an accepted plugin has passed. `requirements` say how each one holds."""

    seed: int = 0
    kit: str = ""
    tests: list[str] = field(default_factory=list)
    comparison: Comparison | None = None
    requirements: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Verification:
    """What `c89 verify` printed, and the paths of the cases that did not pass."""

    text: str
    failed: list[str]


class Judge:
    """`before` is a copy of the folder as the model was given it."""

    def __init__(self, order: Order, before: Folder, workshop: Workshop) -> None:
        self._order = order
        self._before = before
        self._plugin = Folder(order.folder)
        self._workshop = workshop

    async def practise(self) -> str:
        """The kit's report on the cases that the model may see. Raises Refusal."""
        return await self._kit(self._staged(), _PRACTICE_SEED)

    async def accept(self) -> Proof:
        """Raises Refusal."""
        proof = Proof(seed=1 + secrets.randbelow(_SEEDS), tests=self._inspect())
        selector, repair = self._staged(), self._order.repair
        await self._boundary_tests(selector, proof.tests)
        if repair is not None:
            found = await verify(self._workshop, [*repair.flags, *repair.cases], [selector])
            if found.failed:
                raise Refusal(f"The cases to repair still fail:\n{found.text}")
        proof.kit = await self._kit(selector, proof.seed)
        if self._order.role != "verify":
            await self._measure(selector, proof)
        return proof

    def _inspect(self) -> list[str]:
        """All that can be seen without running anything. It returns the tests, ready to run."""
        try:
            faults = signs_of_tampering(self._before, self._plugin, self._order.source)
            # A repair shows that it has changed something by its cases.
            if not faults and self._order.repair is None and self._is_unchanged():
                faults.append(
                    "the code is the same as you were given; comments, names and unused code "
                    "do not count"
                )
            files, shortcomings = boundary.boundary_tests(self._plugin)
        except (ToolError, OSError) as error:
            raise Refusal(str(error)) from None
        if faults or shortcomings:
            raise Refusal("\n".join(f"- {fault}" for fault in faults + shortcomings))
        self._workshop.clear(boundary.FOLDER)
        for name, content in files.items():
            self._workshop.put(name, content)
        return [name for name in files if name.endswith(".c")]

    def _is_unchanged(self) -> bool:
        source, role = self._order.source, self._order.role
        before, now = (novelty.code_of(each, source) for each in (self._before, self._plugin))
        return run_on_deep_stack(
            lambda: novelty.essence(now, role) == novelty.essence(before, role)
        )

    def _staged(self) -> str:
        try:
            return self._workshop.stage(self._order)
        except (ToolError, OSError) as error:
            raise Refusal(str(error)) from None

    async def _boundary_tests(self, selector: str, tests: list[str]) -> None:
        for selectors, complaint in (
            ([], "The default plugin does not confirm what these tests expect"),
            ([selector], "The plugin fails its boundary tests"),
        ):
            found = await verify(self._workshop, ["-O2", *tests], selectors)
            if found.failed:
                raise Refusal(f"{complaint}:\n{found.text}")

    async def _kit(self, selector: str, seed: int) -> str:
        settings = ["--seed", str(seed), "--count", str(self._order.count), "--no-delegation"]
        ran = await self._workshop.c89("plugins", "check", selector, *settings)
        if ran.has_succeeded:
            return ran.output
        if ran.cut_short or " does not conform as " in ran.output:
            # Its commands are for a shell that has c89.
            report, _, commands = ran.output.partition("To see it again")
            raise Refusal(report + commands.partition("\n\n")[2] + ran.cut_short)
        raise ToolError(f"the kit could not be run: {ran}")

    async def _measure(self, selector: str, proof: Proof) -> None:
        order = self._order
        requirements = [parse_requirement(text, order.role) for text in order.requirements]
        rivals = sorted({each.rival for each in requirements} - {"", DEFAULT})
        selectors = [selector, *(f"{order.role}={rival}" for rival in rivals)]
        ran = await self._workshop.c89(str(order.count), *selectors, module=measuring.__name__)
        if not ran.has_succeeded:
            raise ToolError(f"the A/B test could not be run: {ran}")
        document = (self._workshop.bench / measuring.RESULT_FILE).read_bytes()
        comparison = proof.comparison = msgspec.json.decode(document, type=Comparison)
        if comparison.fault:
            raise Refusal(f"The plugin fails on a larger program, {comparison.fault}")
        default, own, *others = comparison.sides
        figures = dict(zip([DEFAULT, *rivals], [default, *others]))
        verdicts = [each.judge(own, figures) for each in requirements]
        proof.requirements = [text for _, text in verdicts]
        if not all(holds for holds, _ in verdicts):
            raise Refusal("\n".join(proof.requirements))


async def verify(workshop: Workshop, words: Sequence[str], selectors: list[str]) -> Verification:
    """`c89 verify` on the cases among `words`. If it cannot judge them, they have all failed."""
    report = workshop.bench / _REPORT_FILE
    report.unlink(missing_ok=True)
    chosen = [f"--plugins={selector}" for selector in selectors]
    ran = await workshop.c89("verify", "--no-blame", "--json", _REPORT_FILE, *chosen, *words)
    if not report.exists():
        return Verification(str(ran), [word for word in words if word.endswith(".c")])
    cases = json.loads(report.read_bytes())["cases"]
    return Verification(ran.output, [case["path"] for case in cases if case["verdict"] != "pass"])
