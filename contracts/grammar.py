"""The vocabulary of syntax trees: the rule names on which `parse` and `normalize` agree.

It is provisional, and `VERSION` rises whenever a name or a shape changes.

`RULES` gives the shape of each rule's children, as a regular expression with `( ) | ? * +` over:

- `'text'`, a punctuator, or a keyword in any spelling that `PLAIN_SPELLINGS` maps to it;
- `IDENTIFIER`, `INTEGER`, `FLOATING`, `CHARACTER` or `STRING`, a token of that kind;
- a key of `RULES`, a branch of that rule;
- a key of `CLASSES`, any one of its members.

A class makes no branch, so `x` is a bare token wherever it is an expression or a declarator. Lists
are flat, with their separators. Precedence and associativity follow from the shapes.
"""

from __future__ import annotations

from typing import Final

VERSION: Final = 2
ROOT: Final = "translation_unit"

MOST_DEPTH: Final = 100_000
"""The most branches on a path from the root, so that every walk may be recursive."""

MOST_NESTING: Final = 4096
"""The most branches on a path from the root, not counting those that go on with a chain."""

STORAGE_CLASSES: Final = frozenset("typedef extern static auto register".split())
QUALIFIERS: Final = frozenset(("const", "volatile", "restrict"))
PLAIN_SPELLINGS: Final = {
    "__alignof": "__alignof__",
    "__attribute": "__attribute__",
    **{
        f"__{plain}{end}": plain
        for plain in ("const", "inline", "restrict", "signed", "typeof", "volatile")
        for end in ("", "__")
    },
}
"""The keyword that each other spelling stands for."""

BINARY_RULES: Final = frozenset(
    """
    multiplicative additive shift relational equality bitwise_and bitwise_xor bitwise_or
    logical_and logical_or comma
    """.split()
)
"""The rules whose children are an operand, an operator that does not assign, and an operand."""

CHAINS: Final = {
    **dict.fromkeys((*sorted(BINARY_RULES), "index", "call", "member", "postfix_increment"), 0),
    **dict.fromkeys(("assignment", "conditional", "bare_label"), -1),
    **dict.fromkeys(("labeled_statement", "case_statement", "default_statement"), -1),
    "if_statement": 6,
}
"""The index of the child that goes on with a chain, such as `a + b + c` or `else if`."""

CLASSES: Final = {
    "Primary": (
        "IDENTIFIER INTEGER FLOATING CHARACTER string_literal parenthesized statement_expression"
        " va_start va_arg va_end va_copy offsetof"
    ),
    "Postfix": "Primary index call member postfix_increment compound_literal",
    "Unary": (
        "Postfix unary prefix_increment sizeof_expression sizeof_type alignof_expression"
        " alignof_type extended_expression"
    ),
    "Cast": "Unary cast",
    "Multiplicative": "Cast multiplicative",
    "Additive": "Multiplicative additive",
    "Shift": "Additive shift",
    "Relational": "Shift relational",
    "Equality": "Relational equality",
    "BitwiseAnd": "Equality bitwise_and",
    "BitwiseXor": "BitwiseAnd bitwise_xor",
    "BitwiseOr": "BitwiseXor bitwise_or",
    "LogicalAnd": "BitwiseOr logical_and",
    "LogicalOr": "LogicalAnd logical_or",
    "Conditional": "LogicalOr conditional",
    "Assignment": "Conditional assignment",
    "Expression": "Assignment comma",
    "AssignmentOperator": "'=' '*=' '/=' '%=' '+=' '-=' '<<=' '>>=' '&=' '^=' '|='",
    "Qualifier": "'const' 'volatile' 'restrict' attribute_specifier",
    "Modifier": "Qualifier 'inline' 'typedef' 'extern' 'static' 'auto' 'register'",
    "Type": (
        "'void' 'char' 'short' 'int' 'long' 'float' 'double' 'signed' 'unsigned' '_Bool'"
        " record_specifier enum_specifier typeof_specifier"
    ),
    "Direct": (
        "IDENTIFIER nested_declarator array_declarator function_declarator old_style_declarator"
    ),
    "Declarator": "Direct pointer_declarator",
    "DirectAbstract": "abstract_nested abstract_array abstract_function",
    "Abstract": "DirectAbstract abstract_pointer",
    "WholeDeclarator": "Declarator attributed_declarator",
    "InitDeclarator": "WholeDeclarator init_declarator",
    "MemberDeclarator": "WholeDeclarator bit_field",
    "Member": "member_declaration empty_declaration extended_declaration",
    "Initializer": "Assignment initializer_list",
    "Item": "Initializer designated",
    "Statement": (
        "compound expression_statement if_statement switch_statement while_statement do_statement"
        " for_statement labeled_statement case_statement default_statement goto_statement"
        " continue_statement break_statement return_statement attribute_statement"
    ),
    "External": (
        "declaration bare_declaration empty_declaration function_definition extended_declaration"
    ),
}

_BRACKETS: Final = "'[' Qualifier* (Conditional | 'static' Qualifier* Conditional)? ']'"

RULES: Final = {
    # External definitions
    "translation_unit": "External*",
    "function_definition": "specifiers? Declarator declaration* compound",
    "bare_declaration": "InitDeclarator (',' attribute_specifier* InitDeclarator)* ';'",
    "empty_declaration": "';'",
    # What follows `__extension__` could have stood in its place.
    "extended_declaration": "'__extension__' (External | member_declaration)",
    # Declarations. Among specifiers, an identifier is a typedef name.
    "declaration": "specifiers (InitDeclarator (',' attribute_specifier* InitDeclarator)*)? ';'",
    "init_declarator": "WholeDeclarator '=' Initializer",
    "initializer_list": "'{' (Item (',' Item)* ','?)? '}'",
    "designated": "designator+ '=' Initializer",
    "designator": "'.' IDENTIFIER | '[' Conditional ']'",
    "specifiers": "(Modifier* IDENTIFIER | Modifier | Type) (Modifier | Type)*",
    "specifier_qualifiers": "(Qualifier* IDENTIFIER | Qualifier | Type) (Qualifier | Type)*",
    "typeof_specifier": "'typeof' '(' (Expression | type_name) ')'",
    "record_specifier": (
        "('struct' | 'union') attribute_specifier* (IDENTIFIER | IDENTIFIER? '{' Member* '}')"
    ),
    "member_declaration": "specifier_qualifiers (MemberDeclarator (',' MemberDeclarator)*)? ';'",
    "bit_field": "Declarator? ':' Conditional attribute_specifier*",
    "enum_specifier": (
        "'enum' attribute_specifier*"
        " (IDENTIFIER | IDENTIFIER? '{' enumerator (',' enumerator)* ','? '}')"
    ),
    "enumerator": "IDENTIFIER attribute_specifier* ('=' Conditional)?",
    # Attributes that follow the closing brace of a struct, union or enum are the next specifiers.
    "attribute_specifier": "'__attribute__' '(' '(' attribute? (',' attribute?)* ')' ')'",
    "attribute": (
        "(IDENTIFIER | 'const' | 'volatile' | 'inline') ('(' (Assignment (',' Assignment)*)? ')')?"
    ),
    # Declarators
    "attributed_declarator": "(Declarator | Abstract) attribute_specifier+",
    "pointer_declarator": "'*' Qualifier* Declarator",
    "nested_declarator": "'(' attribute_specifier* Declarator ')'",
    "array_declarator": f"Direct {_BRACKETS}",
    "function_declarator": "Direct '(' parameter (',' parameter)* (',' '...')? ')'",
    "old_style_declarator": "Direct '(' (IDENTIFIER (',' IDENTIFIER)*)? ')'",
    "parameter": "specifiers (WholeDeclarator | Abstract)?",
    "type_name": "specifier_qualifiers Abstract?",
    "abstract_pointer": "'*' Qualifier* Abstract?",
    "abstract_nested": "'(' attribute_specifier* Abstract ')'",
    "abstract_array": f"DirectAbstract? {_BRACKETS}",
    "abstract_function": "DirectAbstract? '(' (parameter (',' parameter)* (',' '...')?)? ')'",
    # Statements
    "compound": "'{' (declaration | extended_declaration | Statement | bare_label)* '}'",
    "bare_label": (
        "(IDENTIFIER ':' attribute_specifier* | 'case' Conditional ':' | 'default' ':')"
        " (bare_label | declaration | extended_declaration)?"
    ),
    "attribute_statement": "attribute_specifier ';'",
    "expression_statement": "Expression? ';'",
    "if_statement": "'if' '(' Expression ')' Statement ('else' Statement)?",
    "switch_statement": "'switch' '(' Expression ')' Statement",
    "while_statement": "'while' '(' Expression ')' Statement",
    "do_statement": "'do' Statement 'while' '(' Expression ')' ';'",
    "for_statement": (
        "'for' '(' (declaration | expression_statement) Expression? ';' Expression? ')' Statement"
    ),
    "labeled_statement": "IDENTIFIER ':' attribute_specifier* Statement",
    "case_statement": "'case' Conditional ':' Statement",
    "default_statement": "'default' ':' Statement",
    "goto_statement": "'goto' IDENTIFIER ';'",
    "continue_statement": "'continue' ';'",
    "break_statement": "'break' ';'",
    "return_statement": "'return' Expression? ';'",
    # Expressions. Whether an operand is an lvalue is left to `typecheck`.
    "comma": "Expression ',' Assignment",
    "assignment": "Conditional AssignmentOperator Assignment",
    "conditional": "LogicalOr '?' Expression ':' Conditional",
    "logical_or": "LogicalOr '||' LogicalAnd",
    "logical_and": "LogicalAnd '&&' BitwiseOr",
    "bitwise_or": "BitwiseOr '|' BitwiseXor",
    "bitwise_xor": "BitwiseXor '^' BitwiseAnd",
    "bitwise_and": "BitwiseAnd '&' Equality",
    "equality": "Equality ('==' | '!=') Relational",
    "relational": "Relational ('<' | '>' | '<=' | '>=') Shift",
    "shift": "Shift ('<<' | '>>') Additive",
    "additive": "Additive ('+' | '-') Multiplicative",
    "multiplicative": "Multiplicative ('*' | '/' | '%') Cast",
    "cast": "'(' type_name ')' Cast",
    "unary": "('&' | '*' | '+' | '-' | '~' | '!') Cast",
    "prefix_increment": "('++' | '--') Cast",
    "sizeof_expression": "'sizeof' Unary",
    "sizeof_type": "'sizeof' '(' type_name ')'",
    "alignof_expression": "'__alignof__' Unary",
    "alignof_type": "'__alignof__' '(' type_name ')'",
    "extended_expression": "'__extension__' Cast",
    "compound_literal": "'(' type_name ')' initializer_list",
    "statement_expression": "'(' compound ')'",
    "index": "Postfix '[' Expression ']'",
    "call": "Postfix '(' (Assignment (',' Assignment)*)? ')'",
    "member": "Postfix ('.' | '->') IDENTIFIER",
    "postfix_increment": "Postfix ('++' | '--')",
    "parenthesized": "'(' Expression ')'",
    "string_literal": "STRING+",
    "va_start": "'__builtin_va_start' '(' Assignment ',' Assignment ')'",
    "va_arg": "'__builtin_va_arg' '(' Assignment ',' type_name ')'",
    "va_end": "'__builtin_va_end' '(' Assignment ')'",
    "va_copy": "'__builtin_va_copy' '(' Assignment ',' Assignment ')'",
    "offsetof": (
        "'__builtin_offsetof' '(' type_name ',' IDENTIFIER"
        " ('.' IDENTIFIER | '[' Expression ']')* ')'"
    ),
}
