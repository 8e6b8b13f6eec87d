"""Requests for `verify`: small cases, some of which expect what their programs do not do."""

from __future__ import annotations

from random import Random

from c89.contracts.base import Dialect, Target
from c89.contracts.trials import Case, Setup
from c89.contracts.verify import VerifyRequest
from c89.core.conformance.corpus import FOLDER
from c89.core.host.byte_text import to_byte_text
from c89.core.host.selection import Selection
from c89.core.verify.setups import defaults_of

# A file, and the output, status and line of refusal that are expected of it.
_Expectation = tuple[str, bytes | None, int | None, int | None]
_MET: list[_Expectation] = [("greets.c", b"hello\n", 3, None), ("invalid.c", None, None, 3)]
_UNMET: list[list[_Expectation]] = [
    [("greets.c", b"hello", 3, None), ("greets.c", b"goodbye\n", 3, None)],
    [("greets.c", b"hello\n", 0, None)],
    [("greets.c", None, None, 2), ("invalid.c", None, None, 1)],
    [("invalid.c", b"", 0, None), ("traps.c", b"", 8, None)],
]


def verify_request(chance: Random) -> VerifyRequest:
    """Blame is never asked for, since its experiments may need another compiler."""
    expectations = [*_MET, *(chance.choice(kind) for kind in _UNMET)]
    chance.shuffle(expectations)
    cases = [_case(*each) for each in expectations]
    defaults = defaults_of(Selection())
    return VerifyRequest(Target(), Dialect(), cases, Setup(0, [], []), defaults, [], blame=False)


def _case(name: str, output: bytes | None, status: int | None, refused_at: int | None) -> Case:
    path = FOLDER / "trials" / name
    source = path.read_text("latin-1")
    return Case(to_byte_text(str(path)), source, [], output, status, refused_at, [], [])
