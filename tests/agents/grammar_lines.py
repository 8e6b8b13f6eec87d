"""The grammar as the prompts of parse_agent give it. A test holds them to this."""

import re

from c89.contracts.grammar import CLASSES, ROOT, RULES

_SYMBOL = re.compile(r"'[^']+'|\w+")
_EXTENSION_KEYWORD = re.compile(r"'(_\w+|inline|restrict|typeof)'")


def grammar_lines(is_extended):
    """All classes of expression are one, E: the prompt leaves precedence to words."""
    absent = set() if is_extended else _needing_extension_keywords()
    expressions = {name for name in CLASSES if {*_members(name)} <= {*_members("Expression")}}
    classes = {"E": " ".join(_members("Expression")), **CLASSES}
    lines = [
        f"{name} = {' '.join(each for each in members.split() if each not in absent)}"
        for name, members in classes.items()
        if name not in expressions
    ]
    for name, shape in RULES.items():
        if name != ROOT and name not in absent:
            if not is_extended:
                shape = re.sub(r" attribute_specifier\*| \| extended_declaration", "", shape)
            shape = _SYMBOL.sub(lambda found: "E" if found[0] in expressions else found[0], shape)
            lines.append(f"{name}: {shape.replace(' | ', '|')}")
    return [re.sub(r"'(\w+|[^'()|?*+ ]+)'(?=[ )|?*+]|$)", r"\1", line) for line in lines]


def _members(name):
    if name not in CLASSES:
        return [name]
    return [member for part in CLASSES[name].split() for member in _members(part)]


def _needing_extension_keywords():
    keywords = {found[0] for found in _EXTENSION_KEYWORD.finditer(" ".join(CLASSES.values()))}
    rules = {name for name, shape in RULES.items() if _EXTENSION_KEYWORD.match(shape)}
    return keywords | rules | {name for name in RULES if name.startswith("attribute")}
