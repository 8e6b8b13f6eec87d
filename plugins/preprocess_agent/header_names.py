"""Holds a computed `#include` to the names that the source spells, so no model chooses a file."""

from __future__ import annotations

import re

from c89.contracts.base import ByteText
from c89.contracts.breach import Breach
from c89.core.agent import as_text
from c89.plugins.preprocess_agent.passages import Passage
from c89.plugins.preprocess_agent.source import STRING, spell

HEADER_NAME = re.compile(r'"[^"]*"|<[^>]*>')


def is_spelled(passage: Passage, text: ByteText) -> bool:
    """Whether the header name that `text` starts with, if any, is written somewhere in one piece.

    If not, it is a breach, unless the macros may really have put it together.
    """
    found = HEADER_NAME.match(text)
    names = _names_in(passage)
    if found is None or found[0] in names:
        return True
    is_in_parts = not names or any(word in name for name in names for word in passage.macros)
    if passage.has_calls or passage.pastes or is_in_parts:
        return False
    raise Breach("header-spelled", f"no macro spells the header `{as_text(found[0])}`")


def _names_in(passage: Passage) -> set[ByteText]:
    texts = [passage.tokens, *(macro.body for macro in passage.macros.values())]
    names = {token.text for tokens in texts for token in tokens if STRING.fullmatch(token.text)}
    for text in (STRING.sub('""', spell(tokens)) for tokens in texts):
        names.update(re.findall(r"<[^<>]*>", text))
    if passage.stringizes:
        arguments = re.findall(r"(?<=[(,])[^(),]*(?=[,)])", STRING.sub("()", spell(passage.tokens)))
        bodies = [spell(each.body) for each in passage.macros.values() if each.parameters is None]
        names.update(f'"{text.strip()}"' for text in arguments + bodies)
    return names
