"""The observers behind `-E`, `--emit` and `--save-requests`."""

from __future__ import annotations

import importlib
import os
from typing import Any

from c89.contracts.base import ByteText
from c89.contracts.roles import Role
from c89.core.driver.options import Options
from c89.core.errors import ToolError


def as_json_line(message: object) -> ByteText:
    from c89.contracts import wire

    return wire.encode(message).decode("latin-1") + "\n"


class AnswerPrinter:
    """Renders one role's answers as they come, before a pass can change them."""

    def __init__(self, role: str, options: Options) -> None:
        self._role = role
        self._options = options
        self._parts: list[ByteText] = []

    def asked(self, role: Role, request: Any) -> None:
        """Only answers are printed."""

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        if role.name == self._role:
            self._parts.append(self._render(request, answer))

    def printed(self) -> bytes:
        return "".join(self._parts).encode("latin-1")

    def _render(self, request: Any, answer: Any) -> Any:
        if self._options.format == "json":
            return as_json_line(answer)
        if self._role.endswith("_pass"):
            return _render_rewritten(self._role, request, answer)
        text_form = importlib.import_module(f"c89.contracts.text.{self._role}")
        if self._role == "preprocess" and self._options.lists_macros:
            return text_form.render_macros(answer)
        if self._role == "preprocess" and not self._options.line_markers:
            return text_form.render_plain(answer)
        return text_form.render(request, answer)


def _render_rewritten(kind: str, request: Any, answer: Any) -> str:
    """The code that a pass made."""
    from c89.contracts.text import ir, machine

    if kind == "module_pass":
        return ir.render_unit(answer.module, request.target, request.dialect)
    if kind == "function_pass":
        return ir.render_function(answer.function, request.target.debug_directory is not None)
    if kind == "machine_pass":
        return machine.render_function(answer.function, request.registers)
    allocated = answer.allocated
    return machine.render_function(allocated.function, request.registers, allocated.allocation)


def printer_for(options: Options) -> AnswerPrinter | None:
    role = options.emit or ("preprocess" if options.product == "preprocessed" else None)
    return None if role is None else AnswerPrinter(role, options)


class RequestSaver:
    """Writes requests as `ROLE-NUMBER.json`. A file that is there already is never replaced."""

    def __init__(self, folder: str, only_role: str | None) -> None:
        self._folder = folder
        self._only_role = only_role
        self._last_number: dict[str, int] = {}

    def asked(self, role: Role, request: Any) -> None:
        if self._only_role not in (None, role.name):
            return
        try:
            os.makedirs(self._folder, exist_ok=True)
            self._save(role.name, as_json_line(request).encode("latin-1"))
        except OSError as error:
            raise ToolError(f"cannot save requests in '{self._folder}': {error.strerror}") from None

    def answered(self, role: Role, request: Any, answer: Any) -> None:
        """Only requests are saved."""

    def _save(self, role: str, document: bytes) -> None:
        while True:
            number = self._last_number[role] = self._last_number.get(role, 0) + 1
            try:
                with open(os.path.join(self._folder, f"{role}-{number:06}.json"), "xb") as file:
                    file.write(document)
                return
            except FileExistsError:
                continue
