"""Two expansions mean the same if they have the same tokens, from the same files.

Spacing, the breaks between lines and the source map are form.
"""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from itertools import chain, takewhile

from c89.contracts.base import ByteText
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.core.agent.shadow import Comparison, Difference

_SHOWN_TOKENS = 8
_TOKEN = (
    r"""(?am)^#[ \t]*pragma\b.*|L?(["'])(?:\\.|(?!\1).)*+\1?|\.?\d(?:[EXPONENT][-+]|[\w$.])*"""
    r"|[\w$\x80-\xff]+|\.\.\.|->|##|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S"
)

_Line = list[re.Match[str]]


def compare(
    request: PreprocessRequest, agents: PreprocessAnswer, defaults: PreprocessAnswer
) -> Comparison:
    exponents = "eE" if request.dialect.standard == "c89" else "eEpP"
    token = re.compile(_TOKEN.replace("EXPONENT", exponents))
    differences = _of_text(_lines(token, agents.text), _lines(token, defaults.text))
    ours, theirs = _facts(agents), _facts(defaults)
    differences += [Difference(f"only the agent {fact}") for fact in sorted(ours - theirs)]
    differences += [Difference(f"only the default {fact}") for fact in sorted(theirs - ours)]
    return Comparison(differences)


def _facts(answer: PreprocessAnswer) -> set[ByteText]:
    files = {f"reads {each.path}" for each in answer.source_map.inclusions}
    return files | {f"ends with #define {each.name} {each.body}" for each in answer.macros}


def _lines(token: re.Pattern[str], text: ByteText) -> list[_Line]:
    return [list(token.finditer(text, *line.span())) for line in re.finditer(".+", text)]


def _of_text(ours: list[_Line], theirs: list[_Line]) -> list[Difference]:
    if _words(ours) == _words(theirs):
        return []
    left, right = ([tuple(_words([line])) for line in lines] for lines in (ours, theirs))
    differences = []
    for _, start, end, their_start, their_end in SequenceMatcher(None, left, right).get_opcodes():
        found, wanted = _words(ours[start:end]), _words(theirs[their_start:their_end])
        if found == wanted:
            continue
        same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(found, wanted))))
        text = f"the agent has {_shown(found[same:])}, and the default {_shown(wanted[same:])}"
        tokens = list(chain(*ours[start:end]))
        if tokens:
            differences.append(Difference(text, tokens[min(same, len(tokens) - 1)].start()))
        else:
            differences.append(Difference(text))
    return differences


def _words(lines: list[_Line]) -> list[ByteText]:
    return [token[0] for line in lines for token in line]


def _shown(words: list[ByteText]) -> ByteText:
    more = " ..." if len(words) > _SHOWN_TOKENS else ""
    return f"`{' '.join(words[:_SHOWN_TOKENS])}{more}`" if words else "nothing"
