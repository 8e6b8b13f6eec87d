"""The outline of a syntax tree. It treats all rules alike, but for the few tables below."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.breach import Breach
from c89.contracts.checkers.normalize.outline import (
    ANYWHERE,
    END,
    Mark,
    Outline,
    character_mark,
    floating_mark,
    integer_mark,
    pack_mark,
    string_mark,
)
from c89.contracts.checkers.normalize.packs import Packs
from c89.contracts.grammar import BINARY_RULES, PLAIN_SPELLINGS, QUALIFIERS, STORAGE_CLASSES
from c89.contracts.lex import Token
from c89.contracts.parse import Branch

# The rules that leave no node, and the index of the child that stands for each.
_GROUPING: Final = {
    "parenthesized": 1,
    "nested_declarator": -2,
    "abstract_nested": -2,
    "attributed_declarator": 0,
    "extended_declaration": 1,
    "extended_expression": 1,
}
_OPERATOR_SECOND: Final = BINARY_RULES | frozenset(
    "assignment conditional index call member postfix_increment".split()
)

# The rules that the AST does not tell apart.
_CONSTRUCTS: Final = {
    **dict.fromkeys(sorted(BINARY_RULES), "binary"),
    "bare_declaration": "declaration",
    "specifier_qualifiers": "specifiers",
    "sizeof_expression": "sizeof",
    "sizeof_type": "sizeof",
    "alignof_expression": "alignof",
    "alignof_type": "alignof",
    "attribute_statement": "expression_statement",
    "pointer_declarator": "pointer",
    "abstract_pointer": "pointer",
    "array_declarator": "array",
    "abstract_array": "array",
    "function_declarator": "function",
    "old_style_declarator": "function",
    "abstract_function": "function",
}

# Keywords and punctuators carry meaning in these constructs: all of them, or those listed.
_ALL_KEPT: Final = frozenset(
    "binary assignment unary prefix_increment postfix_increment member specifiers pointer".split()
)
_SOME_KEPT: Final = {
    "array": ["[", "static", *sorted(QUALIFIERS)],
    "function": ["(", "..."],
    "record_specifier": ["struct", "union", "{"],
    "enum_specifier": ["{"],
    "for_statement": [";"],
    "offsetof": [".", "["],
    "bit_field": [":"],
    "init_declarator": ["="],
}

# Where the AST keeps the attributes that stand in each construct.
_HOMES: Final = {
    "specifiers": "specifiers",
    **dict.fromkeys(("record_specifier", "enum_specifier"), "a type"),
    **dict.fromkeys(("declaration", "attributed_declarator", "bit_field"), "a declarator"),
    **dict.fromkeys(("pointer", "array", "nested_declarator", "abstract_nested"), "a derivation"),
}

_INTEGER: Final = re.compile(r"(0x|0|)([0-9a-f]*)([ul]*)")
_CHARACTER: Final = re.compile(r"\\x([0-9A-Fa-f]+)|\\([0-7]{1,3})|\\(.)|(.)")
_CONTROLS: Final = {"a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13, "e": 27, "E": 27}


def outline_tree(node: Branch | Token, packs: Packs) -> list[Mark]:
    """It is empty for a lone `;`."""
    writer = _Writer(packs)
    writer.add(node)
    return writer.outline.finish() if writer.outline.marks else []


@final
class _Writer:
    def __init__(self, packs: Packs) -> None:
        self.outline = Outline()
        self._packs = packs

    def add(self, node: Branch | Token) -> None:
        marks = self.outline.marks
        if isinstance(node, Token):
            marks.append(_word(node))
        elif node.rule in _GROUPING:
            self._set_attributes_aside(node)
            self.add(node.children[_GROUPING[node.rule]])
        elif node.rule == "string_literal":
            marks.append(_string([child for child in node.children if isinstance(child, Token)]))
        elif node.rule == "bare_label":
            declarations: list[Branch] = []
            self._construct(_with_null_statement(node, declarations))
            for declaration in declarations:
                self.add(declaration)
        elif node.rule not in ("empty_declaration", "attribute_specifier"):
            self._construct(node)

    def _construct(self, branch: Branch) -> None:
        marks = self.outline.marks
        construct = _CONSTRUCTS.get(branch.rule, branch.rule)
        self._set_attributes_aside(branch)
        children = branch.children
        anchor = children[1 if branch.rule in _OPERATOR_SECOND else 0]
        position = anchor.position if isinstance(anchor, Token) else ANYWHERE
        if construct == "specifiers":
            children = [child for child in children if not _is_attribute(child)]
            if not children:
                return
        marks.append(Mark("nesting", construct, position))
        if construct == "specifiers":
            if any(map(_is_inline, children)):
                marks.append(Mark("operators", "inline"))
            children = sorted([one for one in children if not _is_inline(one)], key=_specifier_rank)
        for child in children:
            if isinstance(child, Branch) or child.kind not in ("punctuator", "keyword"):
                self.add(child)
            elif construct in _ALL_KEPT or _plain(child) in _SOME_KEPT.get(construct, []):
                marks.append(Mark("operators", _plain(child)))
        last = branch.children[-1]
        if construct == "record_specifier" and isinstance(last, Token) and last.text == "}":
            marks.append(pack_mark(self._packs.at(last.position)))
        marks.append(END)

    def _set_attributes_aside(self, owner: Branch) -> None:
        usual = _HOMES.get(_CONSTRUCTS.get(owner.rule, owner.rule))
        if usual is None:
            return
        home = usual
        for child in owner.children:
            if isinstance(child, Branch) and _is_attribute(child):
                for item in child.children:
                    if isinstance(item, Branch):
                        self._attribute(item, home)
            else:
                home = "a type" if usual == "specifiers" and _closes_type(child) else usual

    def _attribute(self, item: Branch, home: str) -> None:
        name = item.children[0]
        assert isinstance(name, Token)
        bare = re.sub(r"^__(.+)__$", r"\1", _plain(name))
        start = len(self.outline.marks)
        for argument in item.children[2:-1:2]:
            self.add(argument)
        self.outline.set_aside(start, bare, home, name.position)


def _with_null_statement(label: Branch, declarations: list[Branch]) -> Branch:
    """The labels as if a `;` came after them. What did come is added to `declarations`."""
    children = [child for child in label.children if not _is_attribute(child)]
    first, last = children[0], children[-1]
    assert isinstance(first, Token)
    body = Branch("expression_statement", [Token("punctuator", ";", ANYWHERE)])
    if isinstance(last, Branch) and last.rule == "bare_label":
        body = _with_null_statement(last, declarations)
    elif isinstance(last, Branch):
        declarations.append(last)
    head = children if isinstance(last, Token) else children[:-1]
    rule = f"{first.text}_statement" if first.kind == "keyword" else "labeled_statement"
    return Branch(rule, [*head, body])


def _plain(token: Token) -> str:
    return PLAIN_SPELLINGS.get(token.text, token.text)


def _is_attribute(node: Branch | Token) -> bool:
    return isinstance(node, Branch) and node.rule == "attribute_specifier"


def _closes_type(specifier: Branch | Token) -> bool:
    last = specifier.children[-1] if isinstance(specifier, Branch) else specifier
    return isinstance(last, Token) and last.text == "}"


def _is_inline(node: Branch | Token) -> bool:
    return isinstance(node, Token) and node.kind == "keyword" and _plain(node) == "inline"


def _specifier_rank(node: Branch | Token) -> int:
    if isinstance(node, Branch) or node.kind == "identifier":
        return 3
    return 0 if node.text in STORAGE_CLASSES else 1 if _plain(node) in QUALIFIERS else 2


def _word(token: Token) -> Mark:
    text = token.text
    if token.kind == "identifier":
        return Mark("names", text, token.position)
    if token.kind == "character":
        is_wide = text.startswith("L")
        return character_mark(_codes(token, is_wide), is_wide, token.position)
    if token.kind == "floating":
        digits = text.rstrip("fFlL")
        return floating_mark(digits, text[len(digits) :].lower(), token.position)
    parts = _INTEGER.fullmatch(text.lower())
    assert parts is not None
    prefix, digits, suffix = parts.groups()
    base = 16 if prefix == "0x" else 8 if prefix else 10
    value = 0
    for digit in digits:
        value = (value * base + int(digit, 16)) % 2**64
    return integer_mark(value, base == 10, "u" in suffix, suffix.count("l"), token.position)


def _string(pieces: list[Token]) -> Mark:
    is_wide = any(piece.text.startswith("L") for piece in pieces)
    size = 4 if is_wide else 1
    units = [code.to_bytes(size, "little") for piece in pieces for code in _codes(piece, is_wide)]
    return string_mark(b"".join(units), is_wide, pieces[0].position)


def _codes(token: Token, is_wide: bool) -> list[int]:
    body = token.text.removeprefix("L")[1:-1]
    if is_wide:
        try:
            body = body.encode("latin-1").decode()
        except UnicodeError:
            detail = f"the wide literal at {token.position} is not UTF-8, and was not refused"
            raise Breach("literals", detail) from None
    modulus = 2**32 if is_wide else 2**8
    codes = []
    for hexadecimal, octal, escaped, plain in _CHARACTER.findall(body):
        if plain:
            codes.append(ord(plain))
        elif escaped:
            codes.append(_CONTROLS.get(escaped, ord(escaped)))
        else:
            codes.append((int(octal, 8) if octal else int(hexadecimal, 16)) % modulus)
    return codes
