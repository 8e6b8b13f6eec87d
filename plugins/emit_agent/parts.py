"""One piece for each function, and one for the data, or several if there is much of it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.contracts.emit import AllocatedFunction, EmitAnswer, EmitRequest
from c89.contracts.ir import Data
from c89.core.agent import AgentHost, Json, Piece, as_bytes
from c89.plugins.emit_agent.assembling import require_assembles
from c89.plugins.emit_agent.names import Names, quote
from c89.plugins.emit_agent.question import describe_data, describe_function

_MOST_CHARACTERS_OF_DATA = 1200
_LARGE_FRAME = 1 << 30
_LABEL = re.compile(r'^[ \t]*("?[A-Za-z_.$][\w.$]*"?)[ \t]*:', re.ASCII | re.MULTILINE)
_STACK_NOTE = '\t.section .note.GNU-stack,"",@progbits\n'


@dataclass(frozen=True)
class Part:
    """`request` is the one that it would make alone, and `text` what the model is shown."""

    task: str
    subject: str
    request: EmitRequest
    names: Names
    text: str


def emit(request: EmitRequest, host: AgentHost) -> EmitAnswer:
    if request.is_last and _has_lines(request):
        host.decline("under -g the last part has DWARF's compile unit, which the model is not told")
    pieces = [
        Piece(part.task, part.subject, part.text, partial(_read, host, part))
        for part in split(request)
    ]
    texts = host.solve(pieces)
    if request.is_last:
        texts += [f"\t.file {quote(path.rpartition('/')[2])}\n" for path in request.files[:1]]
        texts.append(_STACK_NOTE)
    return EmitAnswer("".join(texts))


def split(request: EmitRequest) -> Iterator[Part]:
    def alone(functions: list[AllocatedFunction], data: list[Data]) -> EmitRequest:
        return EmitRequest(request.target, request.dialect, functions, data, False, request.files)

    for allocated in request.functions:
        name = allocated.function.name
        names = Names(name)
        text = "\n".join(describe_function(allocated, names, _has_lines(request)))
        yield Part("function", f"function '{name}'", alone([allocated], []), names, text)
    for objects in _groups(request.data):
        first = objects[0].name
        names = Names(first)
        text = "\n".join(line for data in objects for line in describe_data(data, names))
        yield Part("data", f"the data from '{first}'", alone([], objects), names, text)


def _groups(objects: list[Data]) -> list[list[Data]]:
    groups: list[list[Data]] = []
    room = 0
    for data in objects:
        length = sum(map(len, describe_data(data, Names(""))))
        if length > room:
            groups.append([])
            room = _MOST_CHARACTERS_OF_DATA
        groups[-1].append(data)
        room -= length
    return groups


def _has_lines(request: EmitRequest) -> bool:
    return request.target.debug_directory is not None and bool(request.files)


def _read(host: AgentHost, part: Part, output: Json) -> ByteText:
    request = part.request
    for error in output.get("errors", [])[:1]:
        _require_large_frame(request)
        host.report(host.diagnostic(error["code"], error["message"]))
        return ""
    written = as_bytes("".join(f"{line}\n" for line in output["assembly"]))
    _check_labels(part, written)
    assembly = part.names.for_assembler(written)
    if _has_lines(request):
        # On the first line, so that a complaint has the number of the model's line.
        paths = [quote(path or "<unknown>") for path in request.files]
        assembly = "".join(f".file {n} {path}; " for n, path in enumerate(paths, 1)) + assembly
    try:
        host.check(request, EmitAnswer(assembly))
        require_assembles(assembly)
    except Breach as breach:
        raise Breach(breach.rule, part.names.for_model(breach.detail)) from None
    return assembly


def _require_large_frame(request: EmitRequest) -> None:
    for allocated in request.functions:
        function = allocated.function
        size = function.outgoing_size + sum(each.size for each in function.frame_objects)
        if size < _LARGE_FRAME:
            raise Breach("definitions", f"{function.name} is not at fault: it needs {size} bytes")


def _check_labels(part: Part, written: str) -> None:
    """Other parts count on its symbols, and must not meet any other name of its own."""
    functions = [each.function for each in part.request.functions]
    objects = part.request.data + [data for function in functions for data in function.data]
    symbols = [each.name for each in functions] + [each.name for each in objects]
    wanted = {part.names.shown(symbol) for symbol in symbols}
    labels = set(_LABEL.findall(written))
    for label in sorted(labels - wanted):
        if not label.startswith(".L"):
            raise Breach("labels", f"{label} is a label of your own, so it must start with .L")
    for label in sorted(wanted - labels):
        if label.startswith(".L"):
            raise Breach("definitions", f"no line starts with the label {label}")
