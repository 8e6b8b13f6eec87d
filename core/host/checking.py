"""The host's side of the checkers: which to run, and what a request is about."""

from __future__ import annotations

import importlib
from typing import Any

from c89.contracts.breach import Breach
from c89.contracts.cfg import CfgRequest
from c89.contracts.diagnostics import Diagnostic, Note
from c89.contracts.emit import EmitRequest
from c89.contracts.features import FEATURE_OPERATIONS, FEATURES
from c89.contracts.gate import GateRequest
from c89.contracts.isel import IselRequest
from c89.contracts.passes import AllocatedPassRequest, FunctionPassRequest, MachinePassRequest
from c89.contracts.regalloc import RegallocRequest
from c89.contracts.roles import Role
from c89.core.host.byte_text import to_native

_SHARED_CHECKERS = {"function_pass": "ir", "module_pass": "ir", "machine_pass": "machine"}


def checker_of(role: Role) -> Any:
    """The module that checks the role's answers."""
    return importlib.import_module(
        f"c89.contracts.checkers.{_SHARED_CHECKERS.get(role.name, role.name)}"
    )


def check_answer(
    role: Role, request: object, answer: object, is_trusted: bool, is_usable: bool
) -> None:
    """An answer that came with an error is not usable, and need only be well typed."""
    if not isinstance(answer, role.answer):
        raise Breach("answer-type", f"expected {role.answer.__name__}, got {type(answer).__name__}")
    if not is_trusted:
        from c89.core.host.field_types import find_mistyped

        fault = find_mistyped(answer)
        if fault is not None:
            raise Breach("answer-type", fault)
    if is_usable:
        checker_of(role).check(request, answer)


def check_diagnostic(diagnostic: object) -> None:
    """Raises TypeError unless the host can show it. Its message may be in ordinary Unicode."""
    from c89.core.host.field_types import find_mistyped

    if not isinstance(diagnostic, Diagnostic) or not isinstance(diagnostic.message, str):
        raise TypeError("host.report takes a Diagnostic, whose message is a string")
    fault = find_mistyped(
        Diagnostic(diagnostic.kind, diagnostic.code, "", diagnostic.position, diagnostic.place)
    )
    for note in diagnostic.notes:
        if not isinstance(note, Note) or not isinstance(note.message, str):
            raise TypeError("a diagnostic's notes are Notes, whose messages are strings")
        fault = fault or find_mistyped(Note("", note.position, note.place))
    if fault is not None:
        raise TypeError(fault)


def feature_needed(request: object, features: list[str]) -> str | None:
    """The first of these features that the request uses."""
    from c89.contracts import model, wire

    document = wire.encode(request)
    for feature in features:
        # A quote inside a JSON string is escaped, so source text cannot look like these.
        signs = [f'"class":"{model.name_of(node)}"' for node in FEATURES[feature]]
        signs += [f'"op":"{op}"' for op in FEATURE_OPERATIONS.get(feature, ())]
        if any(sign.encode() in document for sign in signs):
            return feature
    return None


def subject_of(request: object) -> str:
    """What a request is about, as the end of a sentence: " on function 'main'", or ""."""
    if isinstance(request, GateRequest):
        return f" on file '{to_native(request.path)}'"
    name = function_of(request)
    return f" on function '{name}'" if name else ""


def function_of(request: object) -> str:
    """The name of the one function that a request is about, or ""."""
    if isinstance(request, CfgRequest):
        return request.name
    if isinstance(request, (IselRequest, RegallocRequest, FunctionPassRequest, MachinePassRequest)):
        return request.function.name
    if isinstance(request, AllocatedPassRequest):
        return request.allocated.function.name
    if isinstance(request, EmitRequest) and request.functions:
        return request.functions[0].function.name
    return ""
