"""A gate: it finds the faults in one file that the preprocessor would pass over.

The rules look at the *code*: the text with its lines joined, and its comments and literals blanked.
A finding has a kind and not a severity. The host decides by the flags what is shown, and drops what
lies in a skipped `#if` group.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from c89.contracts.diagnostics import Kind
from c89.contracts.gate import Finding, GateAnswer, GateRequest
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.saved_text import plain_text, wide_encoding

contract_versions = {"gate": 1}

MACRO_DIRECTIVES = ["define", "undef", "if", "ifdef", "ifndef", "elif"]
C89_DIRECTIVES = [*MACRO_DIRECTIVES, "else", "endif", "include", "line", "error", "pragma"]
GCC_DIRECTIVES = ["include_next", "warning", "ident", "sccs"]
LATER_DIRECTIVES = ["elifdef", "elifndef"]

TRIGRAPHS = {f"??{last}": meaning for last, meaning in zip("=(/)'<!>-", "#[\\]^{|}~")}
DIRECTIVE = r"(?m)^[ \t\f\v\0]*(?P<sign>#)[ \t\f\v\0]*(?P<name>\w+|.?).*"


class Fault(NamedTuple):
    offset: int
    kind: Kind
    code: str
    message: str


@hookimpl
def c89_gate(request: GateRequest, host: Host) -> GateAnswer:
    if wide_encoding(request.text) is not None:
        return GateAnswer([Finding("error", "wide-encoding", "save the file as UTF-8", 1, 1)])
    if request.form != "c":
        return GateAnswer([])
    is_c89 = request.dialect.standard == "c89"
    text = plain_text(request.text)
    joined, origins = join_lines(text, has_trigraphs=is_c89)
    code = blank_out(joined, has_line_comments=not is_c89)
    faults = [fault._replace(offset=origins[fault.offset]) for fault in faults_in(code, is_c89)]
    if text.endswith("\\\n"):
        faults.append(Fault(len(text) - 2, "constraint", "splice-at-end", "the last line goes on"))
    return GateAnswer([locate(fault, text) for fault in sorted(faults)])


def faults_in(code: str, is_c89: bool) -> Iterator[Fault]:
    """The rules. Add yours here."""
    for directive in re.finditer(DIRECTIVE, code):
        yield from faults_in_directive(directive, is_c89)
    # Two slashes can be valid C89 in a directive, as in `#include <sys//types.h>`.
    for match in re.finditer(f"{DIRECTIVE}|//.*", code):
        if match["sign"] is None:
            yield Fault(match.start(), "extension", "line-comment", "C89 has no // comments")


def faults_in_directive(directive: re.Match[str], is_c89: bool) -> Iterator[Fault]:
    name, start = directive["name"], directive.start("name")
    line = directive.string[directive.start("sign") : directive.end()]
    if name[:1].isdigit() or name in GCC_DIRECTIVES or (name in LATER_DIRECTIVES and not is_c89):
        yield Fault(start, "extension", "extended-directive", f"C89 has no #{name}")
    elif name and name not in C89_DIRECTIVES:
        yield Fault(start, "error", "unknown-directive", f"there is no directive #{name}")
    if re.search(r"[\f\v]", line):
        yield Fault(start, "extension", "directive-white-space", "use only spaces and tabs here")
    if name in MACRO_DIRECTIVES and re.search(r"[$\x80-\xff]", line):
        yield Fault(start, "extension", "extended-identifier", "a name has a foreign character")


def join_lines(text: str, has_trigraphs: bool) -> tuple[str, list[int]]:
    """Translation phases 1 and 2, and the offset in `text` of each character that is left."""
    pattern = r"\\[ \t\f\v]*\n"
    if has_trigraphs:
        pattern += r"|\?\?/[ \t\f\v]*\n|\?\?[=(/)'<!>-]"
    pieces: list[str] = []
    origins: list[int] = []
    copied = 0
    for match in re.finditer(pattern, text):
        piece = text[copied : match.start()] + TRIGRAPHS.get(match.group(), "")
        pieces.append(piece)
        origins += range(copied, copied + len(piece))
        copied = match.end()
    origins += range(copied, len(text) + 1)
    return "".join(pieces) + text[copied:], origins


def blank_out(text: str, has_line_comments: bool) -> str:
    """Each comment becomes as many spaces, and each literal as many quotes."""
    literal = r"""(?P<quote>["'])(?:\\.|.)*?(?:(?P=quote)|$)"""
    comment = r"/\*(?s:.*?)(?:\*/|\Z)" + ("|//.*" if has_line_comments else "")
    return re.sub(
        f"(?m){literal}|{comment}", lambda match: (match["quote"] or " ") * len(match.group()), text
    )


def locate(fault: Fault, text: str) -> Finding:
    line = text.count("\n", 0, fault.offset) + 1
    column = fault.offset - text.rfind("\n", 0, fault.offset)
    return Finding(fault.kind, fault.code, fault.message, line, column)
