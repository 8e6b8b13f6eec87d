"""Checks expanded text and its source map, and holds both to the text of the main file."""

from __future__ import annotations

import re
from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.source_text import DIRECTIVE, LITERAL, SourceText
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import NO_EXPANSION, NO_PARENT, Inclusion, SourceMap, Span

RULES: Final = {
    "inclusion-tree": "Inclusion 0 is the main file, and each other is read by an open one.",
    "lines-in-order": "An inclusion's skipped ranges, and its `#line` directives, are in order.",
    "expansion-tree": "Each expansion names a macro, an inclusion and an earlier parent.",
    "spans-in-order": "The spans start at offset 0, never go back, and stay inside the text.",
    "span-target": "Each span names an inclusion, a line, a column and perhaps an expansion.",
    "phases-done": "The text holds no `/*`; that of C no splice, and no directive but `#pragma`.",
    "tokens-apart": "A macro's text does not run into the token before or after it.",
    "skipped-is-absent": "No text comes from a skipped line.",
    "skipped-is-conditional": "What the main file skips lies inside its conditionals.",
    "included-by-directive": "What the main file includes is forced or stands at an `#include`.",
    "copied-exactly": "Text copied from the main file stands there, at the line and column given.",
    "expanded-at-name": "A macro's text in the main file stands where a name is written.",
    "macros-listed": "Macros are listed only on request, each once, by name and with a body.",
    "text-kept": "Outside parentheses and skipped groups, no line with `;`, `{` or `}` is lost.",
}

LIMITS: Final = (
    "It cannot read headers, so it does not know the macros: it cannot prove that one was replaced "
    "rightly or at all, that a condition chose the right group, or that a header's text is its own."
)

_BLANKS: Final = " \t\f\v\0\n"
_WORD: Final = r"[0-9A-Za-z_$\x80-\xff]"
_RUN_TOGETHER: Final = rf"{_WORD}{{2}}|\+\+|--|->|<<|>>|&&|\|\||##|[-+*/%&|^<>=!]=|\.[0-9]"


def check(request: PreprocessRequest, answer: PreprocessAnswer) -> None:
    source_map = answer.source_map
    _check_inclusions(request.path, source_map.inclusions)
    check_expansions(source_map)
    _check_spans(source_map, len(answer.text))
    _check_phases(answer.text, request.form == "c")
    source = SourceText(request.text, request.dialect, request.form)
    _check_directives(source, source_map.inclusions, len(request.forced_includes))
    copied_lines = _check_pieces(source, answer, request.form == "assembly")
    _check_kept(source, source_map.inclusions[0], copied_lines)
    _check_macros(request, answer)


def _check_macros(request: PreprocessRequest, answer: PreprocessAnswer) -> None:
    if answer.macros and not request.lists_macros:
        raise Breach("macros-listed", "the request asked for none")
    names: set[str] = set()
    for macro in answer.macros:
        head = re.fullmatch(rf"(?![0-9])({_WORD}+)(?:\([^()\n]*\))?", macro.name)
        if head is None or head.group(1) in names or macro.body is None or "\n" in macro.body:
            raise Breach("macros-listed", f"{macro.name!r} is malformed or listed twice")
        names.add(head.group(1))


def _check_inclusions(path: str, inclusions: list[Inclusion]) -> None:
    if not inclusions or inclusions[0].path != path or inclusions[0].parent != NO_PARENT:
        raise Breach("inclusion-tree", f"inclusion 0 is not the main file, {path}")
    being_read = [0]
    for index, inclusion in enumerate(inclusions):
        if index > 0:
            while being_read and being_read[-1] != inclusion.parent:
                being_read.pop()
            if not being_read or inclusion.parent_line < int(inclusion.parent > 0):
                raise Breach("inclusion-tree", f"no open file includes {inclusion.path}")
            being_read.append(index)
        last = 0
        for lines in inclusion.skipped:
            if not last < lines.first <= lines.last:
                detail = f"{inclusion.path} skips lines {lines.first} to {lines.last} out of order"
                raise Breach("lines-in-order", detail)
            last = lines.last
        last = 0
        for directive in inclusion.renumbered:
            if directive.start <= last:
                detail = f"{inclusion.path} is renumbered at line {directive.start} out of order"
                raise Breach("lines-in-order", detail)
            last = directive.start


def check_expansions(source_map: SourceMap) -> None:
    for index, expansion in enumerate(source_map.expansions):
        if not (
            expansion.macro
            and NO_EXPANSION <= expansion.parent < index
            and NO_PARENT <= expansion.inclusion < len(source_map.inclusions)
        ):
            raise Breach("expansion-tree", f"expansion {index}, of {expansion.macro!r}, is astray")


def _check_spans(source_map: SourceMap, length: int) -> None:
    if not source_map.spans or source_map.spans[0].offset != 0:
        raise Breach("spans-in-order", "no span starts at offset 0")
    previous = 0
    for span in source_map.spans:
        if not previous <= span.offset <= length:
            raise Breach("spans-in-order", f"a span at {span.offset} follows one at {previous}")
        previous = span.offset
        if not (
            0 <= span.inclusion < len(source_map.inclusions)
            and NO_EXPANSION <= span.expansion < len(source_map.expansions)
            and span.line >= 1
            and span.column >= 1
        ):
            raise Breach("span-target", f"the span at {span.offset} leads nowhere")


def _check_phases(text: str, is_c: bool) -> None:
    if "\\\n" in text and is_c:
        raise Breach("phases-done", "a line ends in a backslash")
    directive = re.search(r"\n(#(?![ \t]*pragma\b).*)", "\n" + text)
    if directive is not None and is_c:
        raise Breach("phases-done", f"the directive {directive.group(1)!r} is left")
    if "/*" in text:
        for match in re.finditer(rf"{LITERAL}|/\*", text):
            if match.group() == "/*":
                raise Breach("phases-done", f"a comment starts at {match.start()}")


def _check_directives(source: SourceText, inclusions: list[Inclusion], forced_count: int) -> None:
    """Hold the main file's skipped ranges and inclusions to its directives."""
    is_conditional = bytearray(len(source.lines) + 1)
    include_lines: set[int] = set()
    depth = 0
    opened = 0
    for match in re.finditer(DIRECTIVE, source.code):
        name = match.group(1)
        if name in ("if", "ifdef", "ifndef"):
            if depth == 0:
                opened = source.line_of(match.start())
            depth += 1
        elif name == "endif" and depth > 0:
            depth -= 1
            if depth == 0:
                for line in range(opened, source.line_of(match.end()) + 1):
                    is_conditional[line] = 1
        elif name in ("include", "include_next", "import"):
            last = source.line_of(match.end())
            include_lines.update(range(source.line_of(match.start()), last + 1))
    for lines in inclusions[0].skipped:
        if lines.last >= len(is_conditional) or 0 in is_conditional[lines.first : lines.last + 1]:
            detail = f"lines {lines.first} to {lines.last} are not in a conditional"
            raise Breach("skipped-is-conditional", detail)
    for inclusion in inclusions:
        if inclusion.parent == 0 and inclusion.parent_line == 0 and forced_count > 0:
            forced_count -= 1
        elif inclusion.parent == 0 and inclusion.parent_line not in include_lines:
            detail = f"{inclusion.path} is included at line {inclusion.parent_line}"
            raise Breach("included-by-directive", detail)


def _check_pieces(source: SourceText, answer: PreprocessAnswer, is_assembly: bool) -> set[int]:
    """Check each span's text. Return the lines of the main file from which some was copied."""
    text = answer.text
    spans = answer.source_map.spans
    run_together = re.compile(_RUN_TOGETHER.replace("$", "") if is_assembly else _RUN_TOGETHER)
    name_start = re.compile(_WORD)
    copied_lines: set[int] = set()
    for index, span in enumerate(spans):
        end = spans[index + 1].offset if index + 1 < len(spans) else len(text)
        piece = text[span.offset : end].rstrip(_BLANKS)
        if not piece:
            continue
        if _is_skipped(answer.source_map.inclusions[span.inclusion], span.line):
            raise Breach("skipped-is-absent", f"{piece!r} comes from the skipped line {span.line}")
        if span.offset > 0 and span.expansion != spans[index - 1].expansion:
            pair = text[span.offset - 1 : span.offset + 1]
            if run_together.fullmatch(pair) is not None:
                raise Breach("tokens-apart", f"{pair!r} runs together at {span.offset}")
        if span.inclusion != 0:
            continue
        if not source.has_point(span.line, span.column):
            raise Breach("span-target", f"the main file has no {span.line}:{span.column}")
        if span.expansion == NO_EXPANSION:
            _check_copy(source, span, piece)
            copied_lines.add(span.line)
        elif name_start.match(source.code, source.offset_of(span.line, span.column)) is None:
            raise Breach("expanded-at-name", f"no name stands at {span.line}:{span.column}")
    return copied_lines


def _check_copy(source: SourceText, span: Span, piece: str) -> None:
    if source.code.startswith(piece, source.offset_of(span.line, span.column)):
        return
    # A pragma is one token, whose spacing is free.
    if re.match(r"[ \t]*#[ \t]*pragma\b.*\Z", piece) is not None:
        return
    for match in re.finditer(f"{LITERAL}|[^{_BLANKS}\"']+", piece):
        column = span.column + match.start()
        if not source.has_point(span.line, column) or not source.code.startswith(
            match.group(), source.offset_of(span.line, column)
        ):
            raise Breach("copied-exactly", f"{match.group()!r} is not at {span.line}:{column}")


def _is_skipped(inclusion: Inclusion, line: int) -> bool:
    skipped = inclusion.skipped
    low = 0
    high = len(skipped)
    while low < high:
        middle = (low + high) // 2
        if skipped[middle].last < line:
            low = middle + 1
        else:
            high = middle
    return low < len(skipped) and skipped[low].first <= line


def _check_kept(source: SourceText, main: Inclusion, copied_lines: set[int]) -> None:
    """Only a macro's argument can vanish, and that lies before a `)` of the same file."""
    lost: list[int] = []
    lost_before: list[int] = []
    for match in re.finditer(f"{DIRECTIVE}|{LITERAL}|//.*|[(){{}};]", source.code):
        mark = match.group()
        if mark not in ("(", ")", "{", "}", ";"):
            continue
        line = source.line_of(match.start())
        if _is_skipped(main, line):
            continue
        if mark == "(":
            lost_before.append(len(lost))
        elif mark == ")":
            # With no `(` of its own, it may close one that a macro opened anywhere before.
            del lost[lost_before.pop() if lost_before else 0 :]
        elif line not in copied_lines:
            lost.append(line)
    if lost:
        raise Breach("text-kept", f"nothing of line {lost[0]} is in the text")
