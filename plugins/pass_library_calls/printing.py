"""Formatted output whose count is not used, and whose format is plain text, `%c` or `%s`."""

from __future__ import annotations

from c89.contracts.ir import Instruction
from c89.plugins.pass_library_calls.site import Site


def printf(site: Site, call: Instruction) -> bool:
    form, rest = _format(site, call, 1)
    if form == b"%c":
        return site.call(call, "putchar", rest, "i32")
    if form == b"%s\n":
        return site.call(call, "puts", rest, "i32")
    text = site.text(rest[0]) if form == b"%s" else form
    if not text or "puts" in site.unit.defined:
        return False
    if len(text) == 1:
        return site.call(call, "putchar", [site.pool.integer("i32", text[0])], "i32")
    if not text.endswith(b"\n"):
        return False
    line = site.pool.get("ptr", "global", 0, site.unit.new_text(text[:-1]))
    return site.call(call, "puts", [line], "i32")


def fprintf(site: Site, call: Instruction) -> bool:
    form, rest = _format(site, call, 2)
    stream = call.arguments[1]
    if form == b"%c" or form == b"%s":
        return site.call(call, "fputc" if form == b"%c" else "fputs", [rest[0], stream], "i32")
    if not form or rest:
        return False
    if len(form) == 1:
        return site.call(call, "fputc", [site.pool.integer("i32", form[0]), stream], "i32")
    return site.call(call, "fputs", [call.arguments[2], stream], "i32")


def sprintf(site: Site, call: Instruction) -> bool:
    form, rest = _format(site, call, 2)
    if not form or (rest and form != b"%s"):
        return False
    return site.call(call, "strcpy", [call.arguments[1], call.arguments[-1]], "ptr")


def _format(site: Site, call: Instruction, position: int) -> tuple[bytes, list[int]]:
    """The format and its arguments. It is empty unless it is a simple one, and they fit it."""
    form, rest = site.text(call.arguments[position]), call.arguments[position + 1 :]
    if form is None or site.is_used(call):
        return b"", []
    types = [site.types[value] for value in rest]
    if form in (b"%c", b"%s", b"%s\n"):
        return (form, rest) if types == ["i32" if form == b"%c" else "ptr"] else (b"", [])
    return (b"" if b"%" in form or rest else form), []
