"""What repair did for each case that failed, as text and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from c89.contracts.base import ByteText
from c89.core.host.byte_text import to_byte_text, to_native

Ending = Literal["helped", "needs-a-person", "not-an-agent", "unfinished"]

_HEADINGS: dict[Ending, str] = {
    "helped": "MENDED",
    "needs-a-person": "NEEDS A PERSON",
    "not-an-agent": "NO AGENT'S FAULT",
    "unfinished": "UNFINISHED",
}


@dataclass(frozen=True)
class Retry:
    """The `subjects` of the pieces that went back, as "ROLE: SUBJECT", and the failure they had."""

    subjects: list[str]
    evidence: str


@dataclass
class Account:
    path: ByteText
    ending: Ending = "unfinished"
    why: str = ""
    retries: list[Retry] = field(default_factory=list)


def as_text(accounts: Sequence[Account]) -> ByteText:
    lines = []
    for account in accounts:
        why = f": {account.why}" if account.why else ""
        lines.append(f"{_HEADINGS[account.ending]} {to_native(account.path)}{why}")
        lines += [
            f"  asked again for {_some_of(retry.subjects)}, since {retry.evidence}"
            for retry in account.retries
        ]
    endings = Counter(account.ending for account in accounts)
    retries = sum(len(account.retries) for account in accounts)
    unfinished = f", unfinished {endings['unfinished']}" if endings["unfinished"] else ""
    lines.append(
        f"repair: {retries} {'retry' if retries == 1 else 'retries'}; "
        f"cases helped {endings['helped']}, needing a person {endings['needs-a-person']}, "
        f"no agent's fault {endings['not-an-agent']}{unfinished}"
    )
    return to_byte_text("\n".join(lines) + "\n")


def as_json(accounts: Sequence[Account]) -> dict[str, object]:
    endings = Counter(account.ending for account in accounts)
    return {
        "retries": sum(len(account.retries) for account in accounts),
        "counts": {ending: endings[ending] for ending in _HEADINGS},
        "cases": [
            {
                "path": account.path.encode("latin-1").decode(errors="backslashreplace"),
                "ending": account.ending,
                "why": account.why,
                "retries": [
                    {"pieces": retry.subjects, "evidence": retry.evidence}
                    for retry in account.retries
                ],
            }
            for account in accounts
        ],
    }


def _some_of(subjects: list[str]) -> str:
    return subjects[0] + (f" and {len(subjects) - 1} more" if len(subjects) > 1 else "")
