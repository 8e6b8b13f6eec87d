"""A verification for other tools to read: as JSON, and as JUnit XML."""

from __future__ import annotations

import json
import re
from collections import Counter
from xml.etree import ElementTree

from c89.contracts.base import ByteText
from c89.contracts.constraints import CONSTRAINTS, constraints_broken
from c89.contracts.text.verify import describe
from c89.contracts.trials import Case, Outcome, Player
from c89.contracts.verify import Blame, CaseResult, VerifyAnswer, VerifyRequest

JSON_VERSION = 1

_SHOWN_OUTPUT_BYTES = 1 << 14
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_json(request: VerifyRequest, answer: VerifyAnswer) -> bytes:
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
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def as_junit(request: VerifyRequest, answer: VerifyAnswer) -> bytes:
    verdicts = Counter(result.verdict for result in answer.results)
    counts = {
        "tests": str(len(answer.results)),
        "failures": str(verdicts["fail"]),
        "errors": "0",
        "skipped": str(verdicts["skip"]),
    }
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="c89 verify")
    for result in answer.results:
        element = ElementTree.SubElement(
            suite, "testcase", classname=f"c89.O{request.setup.level}", name=_xml(result.path)
        )
        if result.verdict != "pass":
            tag = "failure" if result.verdict == "fail" else "skipped"
            account = ElementTree.SubElement(element, tag, message=_xml(result.reason))
            account.text = _xml("\n".join(describe(result)))
            ElementTree.SubElement(element, "system-out").text = _xml(_output(result.outcome))
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _player(player: Player) -> dict[str, object]:
    options = [_text(option) for option in player.options]
    return {"role": player.role, "plugin": _text(player.name), "options": options}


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
    }


def _output(outcome: Outcome) -> ByteText:
    return outcome.output[:_SHOWN_OUTPUT_BYTES].decode("latin-1")


def _text(text: ByteText) -> str:
    """Read as UTF-8, with any other byte as an escape."""
    return text.encode("latin-1", "backslashreplace").decode("utf-8", "backslashreplace")


def _xml(text: ByteText) -> str:
    return _NOT_IN_XML.sub(lambda match: ascii(match[0])[1:-1], _text(text))
