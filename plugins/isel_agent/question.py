"""What the model is shown: a function's IR, and the rows of the table that few functions need."""

from __future__ import annotations

import re

from c89.contracts import x86
from c89.contracts.ir import Function
from c89.contracts.isel import IselRequest
from c89.contracts.text.ir import render_function

SYMBOL = r"[A-Za-z0-9_.$]+"

# If the IR matches the first pattern, the opcodes that match the second are listed.
_RARE_OPCODES = {
    r"\bf32\b": r"^(?!.*x87|spread|low|high|pair).*ss(\.|_|$)",
    r"\bf64\b|[0-9]\.[0-9]|[0-9]e[-+]|bits\(": r"^(?!.*x87|spread).*sd(\.|_|$)",
    r"\bf80\b": r"x87",
    r"\bva_start\b": r"^entry_variadic",
    r"\balloca\b": r"^alloca",
    r"\b[su]mulh\b": r"mul_high",
    r"_memory\b|\{size": r"^(copy|fill)_bytes|^(load|store|zero)_vector",
}


def symbols_of(function: Function) -> list[str]:
    """Those that it names, in the order of its text."""
    named = {each.symbol for each in function.constants.values() if each.kind == "global"}
    found = dict.fromkeys(re.findall(f"@({SYMBOL})", render_function(function)))
    return [symbol for symbol in found if symbol in named]


def aliases_of(function: Function) -> dict[str, str]:
    """What each symbol is called. The compiler's own are numbered anew, from this function's."""
    symbols = symbols_of(function)
    own = [symbol for symbol in symbols if symbol.startswith(".")]
    return {each: each for each in symbols} | {each: f".s{n}" for n, each in enumerate(own)}


def unspeakable_symbol(function: Function) -> str | None:
    named = [each.symbol for each in function.constants.values() if each.kind == "global"]
    return next((each for each in [function.name, *named] if not re.fullmatch(SYMBOL, each)), None)


def describe(request: IselRequest) -> str:
    aliases = aliases_of(request.function)
    text = render_function(request.function, request.target.debug_directory is not None)
    text = re.sub(f"@({SYMBOL})", lambda found: "@" + aliases.get(found[1], found[1]), text)
    # Alias tags are numbered through the unit, and serve only passes.
    lines = [re.sub(r" alias -?[0-9]+", "", line).strip() for line in text.splitlines()]
    local = [f"@{alias}" for symbol, alias in aliases.items() if symbol in request.local_symbols]
    if local:
        lines.append(f"local: {' '.join(local)}")
    wanted = [opcodes for sign, opcodes in _RARE_OPCODES.items() if re.search(sign, text)]
    rows = [
        _describe_row(name, row)
        for name, row in x86.OPCODES.items()
        if not name.startswith(("set.", "select.")) and any(re.search(p, name) for p in wanted)
    ]
    return "\n".join([*lines, "more opcodes:", *rows] if rows else lines)


def _describe_row(name: str, row: x86.Opcode) -> str:
    definitions: list[str] = []
    uses: list[str] = []
    for index, form in enumerate(row.operands):
        word = f"{'x' if form.register_class == x86.FLOATING else 'r'}{index}"
        (definitions if form.is_definition else uses).append(word)
    fields = {"{i}": "i", "{s}": "@s", "{a}": "[a]"} | {f"{{p[{n}]}}": f"[p{n}]" for n in range(3)}
    uses += [word for field, word in fields.items() if field in row.assembly]
    left = f"{', '.join(definitions)} = " if definitions else ""
    return f"{left}{name} {', '.join(uses)}".rstrip() + f"  # {row.assembly}"
