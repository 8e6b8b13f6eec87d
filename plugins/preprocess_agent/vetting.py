"""What an expansion cannot be, whatever the macros mean. The role's checker does not know them.

Each token has a source, the text round the uses is kept, and no plain use is left.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.core.agent import as_text
from c89.plugins.preprocess_agent.macros import is_made_of, reach
from c89.plugins.preprocess_agent.passages import Passage
from c89.plugins.preprocess_agent.source import STRING, Token, scan, spell, spellings

_NESTING = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}


def vetted(passage: Passage, text: ByteText, is_c89: bool) -> list[list[Token]]:
    """What each of the passage's uses has become in `text`."""
    if "\r" in text or "\n" in text:
        raise Breach("one-line", "the text must be one line")
    tokens = list(scan(text, is_c89))
    _require_sources(passage, spellings(tokens))
    _require_replaced(passage, spellings(tokens))
    return _replacements(passage, tokens)


def _require_sources(passage: Passage, words: list[ByteText]) -> None:
    known = set(spellings(passage.tokens))
    for macro in passage.macros.values():
        known.update(set(macro.words) - {"##", "#" if macro.parameters else ""})
    if "__LINE__" in passage.macros:
        known.update(map(str, passage.line_numbers))
    parts = {_bare(word) for word in known} | {'"'}
    for word in words:
        if word.startswith("/*"):
            raise Breach("phases-done", f"the comment `{as_text(word)}` is left")
        is_string = STRING.fullmatch(word) is not None
        may_be_new = passage.pastes or (passage.stringizes and is_string)
        if word not in known and not (may_be_new and is_made_of(_bare(word), parts)):
            detail = f"`{as_text(word)}` comes neither from the text nor from a macro"
            raise Breach("token-has-source", detail)


def _bare(word: ByteText) -> ByteText:
    """The same before and after `#` has spaced and escaped it."""
    return re.sub(r"\\+", r"\\", re.sub(r'\\+(?=")| ', "", word))


def _require_replaced(passage: Passage, words: list[ByteText]) -> None:
    """A macro's name can stay only if it leads back to itself, or may have had no `(` after it."""
    if passage.pastes:
        return
    written = [*spellings(passage.tokens), ""]
    for name, macro in passage.macros.items():
        if name not in words or name in reach(macro.words, passage.macros):
            continue
        is_always_called = all(
            following == "(" for word, following in pairwise(written) if word == name
        ) and not any(name in other.words for other in passage.macros.values())
        if macro.parameters is None or (is_always_called and written.count(name) == 1):
            raise Breach("macro-replaced", f"the macro `{as_text(name)}` is not replaced")


def _replacements(passage: Passage, tokens: list[Token]) -> list[list[Token]]:
    bounds = [0, *(bound for use in passage.uses for bound in (use.start, use.end))]
    bounds.append(len(passage.tokens))
    kept = [passage.tokens[start:end] for start, end in zip(bounds[::2], bounds[1::2])]
    words = spellings(tokens)
    if not passage.uses and words != spellings(kept[0]):
        raise _lost(kept[0], "be just")
    if words[: len(kept[0])] != spellings(kept[0]):
        raise _lost(kept[0], "start with")
    if not passage.uses:
        return []
    start, end = len(kept[0]), len(words) - len(kept[-1])
    if end < start or words[end:] != spellings(kept[-1]):
        raise _lost(kept[-1], "end with")
    try:
        return _cut(tokens[start:end], kept[1:-1], is_nested=True)
    except Breach:
        return _cut(tokens[start:end], kept[1:-1], is_nested=False)


def _cut(tokens: list[Token], kept: list[Sequence[Token]], is_nested: bool) -> list[list[Token]]:
    """Cut at each run of `kept`. Brackets nest in most macros, which tells their `,` from ours."""
    words, parts, start = spellings(tokens), [], 0
    for run in kept:
        wanted, end, depth = spellings(run), start, 0
        while (is_nested and (depth or end == start)) or words[end : end + len(run)] != wanted:
            if end >= len(words):
                raise _lost(run, "keep, between two macros,")
            depth += _NESTING.get(words[end], 0)
            end += 1
        parts.append(tokens[start:end])
        start = end + len(run)
    return [*parts, tokens[start:]]


def _lost(tokens: Sequence[Token], duty: str) -> Breach:
    return Breach("rest-unchanged", f"the text must {duty} `{as_text(spell(tokens))}`")
