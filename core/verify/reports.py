"""A verification for other tools to read: as JSON, and as JUnit XML."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from xml.etree import ElementTree

from c89.contracts.base import ByteText
from c89.contracts.constraints import CONSTRAINTS, constraints_broken
from c89.contracts.text.verify import describe, describe_written
from c89.contracts.trials import Case, Outcome, Player
from c89.contracts.verify import Blame, CaseResult, VerifyAnswer, VerifyRequest, WrittenCase
from c89.core.urls import without_secrets

JSON_VERSION = 1

_SHOWN_OUTPUT_BYTES = 1 << 14
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_json(
    request: VerifyRequest, answer: VerifyAnswer, more: Mapping[str, object] | None = None
) -> bytes:
    verdicts = Counter(result.verdict for result in answer.results)
    setup, coverage = request.setup, answer.coverage
    document = {
        "version": JSON_VERSION,
        "setup": {
            "level": setup.level,
            "plugins": [_player(player) for player in setup.players],
            "passes": [_text(player.name) for player in setup.passes],
        },
        "counts": {
            "total": len(answer.results),
            "passed": verdicts["pass"],
            "failed": verdicts["fail"],
            "skipped": verdicts["skip"],
        },
        "pass_rate": answer.pass_rate,
        "cases": [_case(case, result) for case, result in zip(request.cases, answer.results)],
        "coverage": {
            "rules": {"reached": coverage.rules_reached, "missed": coverage.rules_missed},
            "constraints": {
                "reached": coverage.constraints_reached,
                "missed": coverage.constraints_missed,
            },
        },
        "model_written": [_written(written) for written in answer.written],
        "notes": [_text(note) for note in answer.notes],
        **(more or {}),
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def as_junit(request: VerifyRequest, answer: VerifyAnswer) -> bytes:
    added = [written.result for written in answer.written]
    root = ElementTree.Element("testsuites", _junit_counts(answer.results + added))
    classname = f"c89.O{request.setup.level}"
    suite = ElementTree.SubElement(
        root, "testsuite", _junit_counts(answer.results), name="c89 verify"
    )
    for result in answer.results:
        _add_testcase(suite, classname, result, describe(result))
    if added:
        suite = ElementTree.SubElement(
            root, "testsuite", _junit_counts(added), name="c89 verify, model-written"
        )
    for written in answer.written:
        element = _add_testcase(
            suite, f"{classname}.model-written", written.result, describe_written(written)
        )
        ElementTree.SubElement(element, "system-err").text = _xml(written.case.source)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _junit_counts(results: Sequence[CaseResult]) -> dict[str, str]:
    verdicts = Counter(result.verdict for result in results)
    return {
        "tests": str(len(results)),
        "failures": str(verdicts["fail"]),
        "errors": "0",
        "skipped": str(verdicts["skip"]),
    }


def _add_testcase(
    suite: ElementTree.Element, classname: str, result: CaseResult, lines: list[str]
) -> ElementTree.Element:
    element = ElementTree.SubElement(suite, "testcase", classname=classname, name=_xml(result.path))
    if result.verdict != "pass":
        tag = "failure" if result.verdict == "fail" else "skipped"
        account = ElementTree.SubElement(element, tag, message=_xml(result.reason))
        account.text = _xml("\n".join(lines))
        ElementTree.SubElement(element, "system-out").text = _xml(_output(result.outcome))
    return element


def _player(player: Player) -> dict[str, object]:
    options = [_text(without_secrets(each)) for each in player.options]
    return {"role": player.role, "plugin": _text(player.name), "options": options}


def _written(written: WrittenCase) -> dict[str, object]:
    source = _text(written.case.source)
    return {"rule": written.rule, "source": source, **_case(written.case, written.result)}


def _case(case: Case, result: CaseResult) -> dict[str, object]:
    return {
        "path": _text(result.path),
        "roles": case.roles,
        "features": [_text(feature) for feature in case.features],
        "refused_at": case.refused_at,
        "constraints": _constraints(result.outcome),
        "verdict": result.verdict,
        "reason": _text(result.reason),
        "blame": None if result.blame is None else _blame(result.blame),
        "model_explanation": _text(result.explanation) or None,
        "findings": [_text(finding) for finding in result.outcome.findings],
        "similarity": result.similarity,
        "outcome": _outcome(result.outcome),
        "reference": None if result.reference is None else _outcome(result.reference),
        "cross": None if result.cross is None else _outcome(result.cross),
    }


def _constraints(outcome: Outcome) -> list[str]:
    """Those that the case's errors show it to break."""
    broken = {
        constraint
        for complaint in outcome.complaints
        for constraint in constraints_broken(complaint.code, complaint.message)
    }
    return [constraint for constraint in CONSTRAINTS if constraint in broken]


def _blame(blame: Blame) -> dict[str, object]:
    return {
        "summary": _text(blame.summary),
        "suspects": [{"role": each.role, "plugin": _text(each.plugin)} for each in blame.suspects],
        "function": _text(blame.function),
        "experiments": [_text(experiment) for experiment in blame.experiments],
    }


def _outcome(outcome: Outcome) -> dict[str, object]:
    return {
        "ending": outcome.ending,
        "status": outcome.status,
        "output": _text(_output(outcome)),
        "output_bytes": len(outcome.output),
        "detail": _text(outcome.detail),
        "trace": outcome.trace or None,
        "agent_notes": [_text(note) for note in outcome.agent_notes],
    }


def _output(outcome: Outcome) -> ByteText:
    return outcome.output[:_SHOWN_OUTPUT_BYTES].decode("latin-1")


def _text(text: ByteText) -> str:
    """Read as UTF-8, with any other byte as an escape."""
    return text.encode("latin-1", "backslashreplace").decode("utf-8", "backslashreplace")


def _xml(text: ByteText) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], _text(text))
