"""The vocabulary of syntax trees: the rule names on which `parse` and `normalize` agree.

It is provisional, and `VERSION` rises whenever a name or a shape changes.

`RULES` gives the shape of each rule's children, as a regular expression with `( ) | ? * +` over:

- `'text'`, a keyword or punctuator;
- `IDENTIFIER`, `INTEGER`, `FLOATING`, `CHARACTER` or `STRING`, a token of that kind;
- a key of `RULES`, a branch of that rule;
- a key of `CLASSES`, any one of its members.

A class makes no branch, so `x` is a bare token wherever it is an expression or a declarator. Lists
are flat, with their separators. Precedence and associativity follow from the shapes.
"""

from __future__ import annotations

from typing import Final

VERSION: Final = 1
ROOT: Final = "translation_unit"

STORAGE_CLASSES: Final = frozenset("typedef extern static auto register".split())
QUALIFIERS: Final = frozenset(("const", "volatile"))
FUNCTION_SPECIFIERS: Final = frozenset(("inline", "__inline", "__inline__"))
BINARY_RULES: Final = frozenset(
    """
    multiplicative additive shift relational equality bitwise_and bitwise_xor bitwise_or
    logical_and logical_or comma
    """.split()
)
"""The rules whose children are an operand, an operator that does not assign, and an operand."""

CLASSES: Final = {
    "Primary": (
        "IDENTIFIER INTEGER FLOATING CHARACTER string_literal parenthesized"
        " va_start va_arg va_end va_copy offsetof"
    ),
    "Postfix": "Primary index call member postfix_increment",
    "Unary": "Postfix unary prefix_increment sizeof_expression sizeof_type",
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
    "Qualifier": "'const' 'volatile'",
    "FunctionSpecifier": "'inline' '__inline' '__inline__'",
    "Modifier": "Qualifier FunctionSpecifier 'typedef' 'extern' 'static' 'auto' 'register'",
    "Type": (
        "'void' 'char' 'short' 'int' 'long' 'float' 'double' 'signed' 'unsigned'"
        " record_specifier enum_specifier"
    ),
    "Direct": (
        "IDENTIFIER nested_declarator array_declarator function_declarator old_style_declarator"
    ),
    "Declarator": "Direct pointer_declarator",
    "DirectAbstract": "abstract_nested abstract_array abstract_function",
    "Abstract": "DirectAbstract abstract_pointer",
    "InitDeclarator": "Declarator init_declarator",
    "MemberDeclarator": "Declarator bit_field",
    "Initializer": "Assignment initializer_list",
    "Statement": (
        "compound expression_statement if_statement switch_statement while_statement do_statement"
        " for_statement labeled_statement case_statement default_statement goto_statement"
        " continue_statement break_statement return_statement"
    ),
    "External": "declaration bare_declaration empty_declaration function_definition",
}

RULES: Final = {
    # External definitions
    "translation_unit": "External*",
    "function_definition": "specifiers? Declarator declaration* compound",
    "bare_declaration": "InitDeclarator (',' InitDeclarator)* ';'",
    "empty_declaration": "';'",
    # Declarations. Among specifiers, an identifier is a typedef name.
    "declaration": "specifiers (InitDeclarator (',' InitDeclarator)*)? ';'",
    "init_declarator": "Declarator '=' Initializer",
    "initializer_list": "'{' (Initializer (',' Initializer)* ','?)? '}'",
    "specifiers": "(Modifier* IDENTIFIER | Modifier | Type) (Modifier | Type)*",
    "specifier_qualifiers": "(Qualifier* IDENTIFIER | Qualifier | Type) (Qualifier | Type)*",
    "record_specifier": (
        "('struct' | 'union')"
        " (IDENTIFIER | IDENTIFIER? '{' (member_declaration | empty_declaration)* '}')"
    ),
    "member_declaration": "specifier_qualifiers (MemberDeclarator (',' MemberDeclarator)*)? ';'",
    "bit_field": "Declarator? ':' Conditional",
    "enum_specifier": "'enum' (IDENTIFIER | IDENTIFIER? '{' enumerator (',' enumerator)* ','? '}')",
    "enumerator": "IDENTIFIER ('=' Conditional)?",
    # Declarators
    "pointer_declarator": "'*' Qualifier* Declarator",
    "nested_declarator": "'(' Declarator ')'",
    "array_declarator": "Direct '[' Conditional? ']'",
    "function_declarator": "Direct '(' parameter (',' parameter)* (',' '...')? ')'",
    "old_style_declarator": "Direct '(' (IDENTIFIER (',' IDENTIFIER)*)? ')'",
    "parameter": "specifiers (Declarator | Abstract)?",
    "type_name": "specifier_qualifiers Abstract?",
    "abstract_pointer": "'*' Qualifier* Abstract?",
    "abstract_nested": "'(' Abstract ')'",
    "abstract_array": "DirectAbstract? '[' Conditional? ']'",
    "abstract_function": "DirectAbstract? '(' (parameter (',' parameter)* (',' '...')?)? ')'",
    # Statements
    "compound": "'{' (declaration | Statement | bare_label)* '}'",
    "bare_label": "(IDENTIFIER | 'case' Conditional | 'default') ':' (bare_label | declaration)?",
    "expression_statement": "Expression? ';'",
    "if_statement": "'if' '(' Expression ')' Statement ('else' Statement)?",
    "switch_statement": "'switch' '(' Expression ')' Statement",
    "while_statement": "'while' '(' Expression ')' Statement",
    "do_statement": "'do' Statement 'while' '(' Expression ')' ';'",
    "for_statement": (
        "'for' '(' (declaration | expression_statement) Expression? ';' Expression? ')' Statement"
    ),
    "labeled_statement": "IDENTIFIER ':' Statement",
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
