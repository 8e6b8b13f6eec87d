"""The positions that a syntax tree offers to each class of AST node, parents first."""

from __future__ import annotations

from collections import defaultdict, deque

from c89.contracts import ast
from c89.contracts.grammar import BINARY_RULES
from c89.contracts.lex import Token
from c89.contracts.parse import Branch

_AT_SECOND_CHILD: dict[str, type] = {
    **dict.fromkeys(BINARY_RULES, ast.Binary),
    "assignment": ast.Assign,
    "conditional": ast.Conditional,
    "index": ast.Index,
    "call": ast.Call,
    "member": ast.Member,
    "postfix_increment": ast.Increment,
    "init_declarator": ast.InitDeclarator,
    "array_declarator": ast.Derivation,
    "function_declarator": ast.Derivation,
    "old_style_declarator": ast.Derivation,
}
_AT_START: dict[type, str] = {
    ast.StringLiteral: "string_literal",
    ast.Unary: "unary",
    ast.Increment: "prefix_increment",
    ast.Cast: "cast",
    ast.SizeOf: "sizeof_expression sizeof_type",
    ast.AlignOf: "alignof_expression alignof_type",
    ast.CompoundLiteral: "compound_literal",
    ast.StatementExpression: "statement_expression",
    ast.OffsetOf: "offsetof",
    ast.VaStart: "va_start",
    ast.VaArg: "va_arg",
    ast.VaEnd: "va_end",
    ast.VaCopy: "va_copy",
    ast.InitializerList: "initializer_list",
    ast.Designator: "designator",
    ast.Designated: "designated",
    ast.Derivation: "pointer_declarator abstract_pointer",
    ast.Parameter: "parameter",
    ast.WrittenType: "type_name",
    ast.TypeOf: "typeof_specifier",
    ast.MemberDeclarator: "bit_field",
    ast.MemberDeclaration: "member_declaration",
    ast.RecordSpecifier: "record_specifier",
    ast.Enumerator: "enumerator",
    ast.EnumSpecifier: "enum_specifier",
    ast.FunctionDefinition: "function_definition",
    ast.Statement: (
        "declaration bare_declaration compound expression_statement attribute_statement"
        " if_statement while_statement do_statement for_statement switch_statement case_statement"
        " default_statement labeled_statement bare_label goto_statement break_statement"
        " continue_statement return_statement"
    ),
}
_CLASS_AT_START = {rule: kind for kind, rules in _AT_START.items() for rule in rules.split()}
_LITERALS: dict[str, type] = {
    "integer": ast.IntegerLiteral,
    "floating": ast.FloatLiteral,
    "character": ast.CharacterLiteral,
}

# What an identifier is that stands directly in a branch, if it is no expression.
_SPECIFIERS = ("specifiers", "specifier_qualifiers")
_ONLY_DECLARES = frozenset(
    """
    function_definition declaration bare_declaration member_declaration parameter
    attributed_declarator pointer_declarator nested_declarator
    """.split()
)
_SUFFIXED = ("array_declarator", "function_declarator", "old_style_declarator")
_FIRST_DECLARES = ("init_declarator", "bit_field", *_SUFFIXED)
_ONLY_NAMES_NO_NODE = ("record_specifier", "enum_specifier", "goto_statement")
_FIRST_NAMES_NO_NODE = ("enumerator", "labeled_statement", "bare_label", "attribute")

# The list of the AST that keeps the attributes which stand in each rule.
_HOMES = {
    **dict.fromkeys((*_SPECIFIERS, "record_specifier", "enum_specifier"), "type"),
    **dict.fromkeys(
        "declaration bare_declaration attributed_declarator bit_field".split(), "outer"
    ),
    **dict.fromkeys("pointer_declarator nested_declarator array_declarator".split(), "inner"),
    **dict.fromkeys("abstract_pointer abstract_nested abstract_array".split(), "inner"),
}


class Anchors:
    """Attributes change places on their way into the AST, so they are kept apart, by home."""

    def __init__(self, root: Branch) -> None:
        self.positions: defaultdict[type, deque[int]] = defaultdict(deque)
        self.closing_braces: dict[int, int] = {}
        self.attributes: defaultdict[str, list[Branch]] = defaultdict(list)
        self._add(root)

    def _add(self, branch: Branch) -> None:
        rule, children = branch.rule, branch.children
        order = list(range(len(children)))
        is_suffix = rule in _SUFFIXED
        if rule in _AT_SECOND_CHILD:
            self._offer(_AT_SECOND_CHILD[rule], children[1])
        elif rule in _CLASS_AT_START:
            self._offer(_CLASS_AT_START[rule], branch)
        elif rule in ("abstract_array", "abstract_function"):
            is_suffix = isinstance(children[0], Branch)
            self._offer(ast.Derivation, children[1 if is_suffix else 0])
        if rule == "compound":
            self.closing_braces[start_of(branch)] = start_of(children[-1])
        elif rule == "bare_label" and not _is_label(children[-1]):
            # Its null statement.
            self._offer(ast.Statement, branch)
        elif rule == "offsetof":
            self._add_child(branch, 2)
            self._add_member_chain(children[4:])
            order = order[5:]
        # The outermost step of a declarator comes first, with its parameters or its length.
        for index in order[1:] + order[:1] if is_suffix else order:
            self._add_child(branch, index)

    def _add_child(self, parent: Branch, index: int) -> None:
        child = parent.children[index]
        if isinstance(child, Token):
            is_name = child.kind == "identifier"
            kind = _class_of_name(parent, index) if is_name else _LITERALS.get(child.kind)
            if kind is not None:
                self._offer(kind, child)
        elif child.rule != "attribute_specifier":
            self._add(child)
        elif parent.rule in _HOMES:
            items = [item for item in child.children if isinstance(item, Branch)]
            self.attributes[_HOMES[parent.rule]] += items

    def _add_member_chain(self, parts: list[Branch | Token]) -> None:
        """The second operand of offsetof is flat in the tree, and nested in the AST."""
        for part in reversed(parts):
            if isinstance(part, Token) and part.text in (".", "["):
                self._offer(ast.Member if part.text == "." else ast.Index, part)
        self._offer(ast.Member, parts[0])

    def _offer(self, kind: type, node: Branch | Token) -> None:
        self.positions[kind].append(start_of(node))


def start_of(node: Branch | Token) -> int:
    while isinstance(node, Branch):
        node = node.children[0]
    return node.position


def _is_label(node: Branch | Token) -> bool:
    return isinstance(node, Branch) and node.rule == "bare_label"


def _class_of_name(parent: Branch, index: int) -> type | None:
    rule = parent.rule
    if rule in _SPECIFIERS:
        return ast.TypedefName
    if rule in _ONLY_DECLARES or (index == 0 and rule in _FIRST_DECLARES):
        return ast.Declarator
    if rule in _ONLY_NAMES_NO_NODE or (index == 0 and rule in _FIRST_NAMES_NO_NODE):
        return None
    before = parent.children[index - 1]
    is_member = index > 0 and isinstance(before, Token) and before.text in (".", "->")
    return None if is_member else ast.Name
