"""The constraints of ISO/IEC 9899:1990 clause 6, and the errors that show each to be broken.

An error counts for a constraint only if it cannot arise without breaking it. So some errors count
for none: those of syntax, of a "shall" outside a Constraints paragraph, and those that could stem
from several constraints. The one constraint left out is that of 6.1.7, which no program can break,
since header names are recognised only within `#include`. Nor has 6.7.1's exception, that a lone
`void` parameter has no name, an entry of its own: its error is that of any incomplete parameter.
"""

from __future__ import annotations

import re
from typing import Final, final


@final
class Constraint:
    """A rule whose breach needs a diagnostic (5.1.1.3).

    Each of `signs` is a diagnostic code, and then perhaps a space and a regular expression that the
    message must start with.
    """

    def __init__(self, summary: str, signs: tuple[str, ...]) -> None:
        self.summary = summary
        self.signs = signs


def _rule(summary: str, *signs: str) -> Constraint:
    return Constraint(summary, signs)


def _binary(operators: str) -> str:
    return f"invalid-operands invalid operands to binary ({operators}) "


def _conversions(purpose: str, occasion: str) -> list[str]:
    """The signs of a value that cannot be converted as if by assignment."""
    return [
        f"int-conversion {purpose}",
        f"discarded-qualifiers {purpose}",
        f"incompatible-types incompatible types? {occasion}",
        f"incompatible-pointer-types {purpose}",
        f"pointer-sign pointer targets in {purpose}",
        f"function-and-object-pointer ISO C forbids {purpose}",
    ]


_FORBIDDEN_OPERATOR: Final = ".*: it (changes an object|calls a function|has a comma operator)$"

_LEXICAL: Final = {
    "6.1-token-form": _rule(
        "What is left after preprocessing must be made of valid tokens.",
        "stray-character stray '[^#]",
        "invalid-number",
    ),
    "6.1.2-keyword": _rule("A keyword cannot serve as an identifier.", "keyword-as-identifier"),
    "6.1.3-constant-range": _rule("A constant must fit its type.", "integer-too-large"),
    "6.1.3.4-escape-range": _rule(
        "An octal or hexadecimal escape must fit a character, wide or not.", "escape-out-of-range"
    ),
    "6.1.5-operator-pairs": _rule(
        "Operators of two parts, such as `?` and `:`, need both.", "unpaired-conditional"
    ),
    "6.1.5-macro-operators": _rule(
        "The operators `#` and `##` belong in macro definitions.", "stray-character stray '##?'"
    ),
    "6.1.6-punctuator-pairs": _rule(
        "Punctuators that enclose, such as `{` and `}`, come in pairs.", "unpaired-brace"
    ),
    "6.1.6-directive-mark": _rule(
        "The punctuator `#` belongs in directives.", "stray-character stray '#'"
    ),
}

_EXPRESSIONS: Final = {
    "6.3.2.1-subscript": _rule(
        "A subscript takes a pointer to an object and an integer.",
        "invalid-subscript",
        "unsized-subscript",
    ),
    "6.3.2.2-callee": _rule(
        "A call takes a pointer to a function that returns void or a complete type.",
        "not-a-function called object",
        "incomplete-result",
    ),
    "6.3.2.2-argument-count": _rule(
        "A call has as many arguments as its prototype asks for.",
        "too-few-arguments",
        "too-many-arguments",
    ),
    "6.3.2.2-argument-type": _rule(
        "Each argument can be assigned to its parameter.", *_conversions("passing argument", "for")
    ),
    "6.3.2.3-dot": _rule(
        "`.` takes a struct or union and one of its members.", "record-required", "no-such-member"
    ),
    "6.3.2.3-arrow": _rule(
        "`->` takes a pointer to a struct or union and one of its members.",
        "pointer-required invalid type argument of '->'",
        "record-pointer-required",
        "no-such-target-member",
    ),
    "6.3.2.4-postfix-operand": _rule(
        "Postfix `++` and `--` take a modifiable scalar lvalue.", "invalid-postfix-operand"
    ),
    "6.3.3.1-prefix-operand": _rule(
        "Prefix `++` and `--` take a modifiable scalar lvalue.", "invalid-prefix-operand"
    ),
    "6.3.3.2-address": _rule(
        "`&` takes a function, or an lvalue that is neither a bit-field nor `register`.",
        "lvalue-required lvalue required as unary '&'",
        "address-of-bit-field cannot take address",
        "address-of-register",
        "address-of-void",
    ),
    "6.3.3.2-indirection": _rule(
        "Unary `*` takes a pointer.", "pointer-required invalid type argument of unary"
    ),
    "6.3.3.3-unary-operand": _rule(
        "Unary `+` and `-` take a number, `~` an integer, and `!` a scalar.",
        "invalid-operand wrong type argument to unary",
    ),
    "6.3.3.4-sizeof": _rule(
        "`sizeof` takes no function, incomplete type or bit-field.",
        "sizeof-non-object",
        "sizeof-bit-field",
        "incomplete-type invalid application of 'sizeof'",
    ),
    "6.3.4-cast": _rule(
        "A cast is to void, or from a scalar to a scalar.",
        "non-scalar-cast",
        "invalid-cast cast specifies|casts to union|conversion to non-scalar",
        "invalid-cast cannot convert a value of type '(struct|union) ",
    ),
    "6.3.5-multiplicative": _rule("`*` and `/` take numbers.", _binary("[*/]")),
    "6.3.5-remainder": _rule("`%` takes integers.", _binary("%")),
    "6.3.6-addition": _rule(
        "`+` takes two numbers, or a pointer to an object and an integer.",
        _binary("[+]"),
        "unsized-addition",
    ),
    "6.3.6-subtraction": _rule(
        "`-` takes two numbers, two pointers to like objects, or such a pointer and an integer.",
        _binary("-"),
        "unsized-subtraction",
    ),
    "6.3.7-shift": _rule("`<<` and `>>` take integers.", _binary("<<|>>")),
    "6.3.8-relational": _rule(
        "`<` and its kin take two numbers, or pointers to like objects or like incomplete types.",
        _binary("[<>]=?"),
        "ordered-integer-comparison",
        "ordered-distinct-comparison",
        "ordered-null-comparison",
        "ordered-function-comparison",
        "incomplete-pointer-comparison",
    ),
    "6.3.9-equality": _rule(
        "`==` and `!=` take two numbers, like pointers, or a pointer and `void *` or null.",
        _binary("[=!]="),
        "pointer-integer-comparison",
        "distinct-pointer-comparison",
        "function-and-object-pointer ISO C forbids comparison",
    ),
    "6.3.10-bitwise-and": _rule("Binary `&` takes integers.", _binary("&")),
    "6.3.11-bitwise-xor": _rule("`^` takes integers.", _binary(r"\^")),
    "6.3.12-bitwise-or": _rule("`|` takes integers.", _binary("[|]")),
    "6.3.13-logical-and": _rule("`&&` takes scalars.", "non-scalar-and"),
    "6.3.14-logical-or": _rule("`||` takes scalars.", "non-scalar-or"),
    "6.3.15-condition": _rule("The first operand of `?:` is a scalar.", "non-scalar-conditional"),
    "6.3.15-arms": _rule(
        "The other operands of `?:` have types that can be merged.",
        "conditional-mismatch",
        "conditional-pointer-mismatch",
        "one-void-arm",
        "function-and-object-pointer ISO C forbids conditional",
    ),
    "6.3.16-modifiable": _rule(
        "The left operand of an assignment is a modifiable lvalue.", "invalid-assignment-target"
    ),
    "6.3.16.1-simple-assignment": _rule(
        "`=` takes numbers, like structs or unions, or pointers that agree and lose no qualifier.",
        *_conversions("assignment", "when assigning"),
    ),
    "6.3.16.2-additive-assignment": _rule(
        "`+=` and `-=` take two numbers, or a pointer to an object and an integer.",
        _binary("[-+]="),
        "invalid-operands '[-+]=' on",
        "unsized-update",
        *_conversions("compound assignment", "in compound"),
    ),
    "6.3.16.2-other-assignment": _rule(
        "The other compound assignments take the numbers that their operators take.",
        _binary("[*/%&^|]=|<<=|>>="),
    ),
    "6.4-operators": _rule(
        "Outside `sizeof`, a constant expression has no assignment, increment, call or comma.",
        f"integer-constant-required {_FORBIDDEN_OPERATOR}",
        f"non-constant-initializer {_FORBIDDEN_OPERATOR}",
        f"folded-constant {_FORBIDDEN_OPERATOR}",
        "comma-in-condition",
    ),
    "6.4-range": _rule(
        "The value of a constant expression fits its type.",
        "overflow overflow in constant expression",
        "overflow-in-condition",
    ),
}

_DECLARATIONS: Final = {
    "6.5-declares-something": _rule(
        "A declaration has a declarator, a tag or enumerators.", "empty-declaration"
    ),
    "6.5-declared-once": _rule(
        "A name without linkage is declared once in its scope and name space.",
        "redeclaration",
        "repeated-typedef",
        "duplicate-member",
        "tag-redefinition",
    ),
    "6.5-compatible-types": _rule(
        "Declarations of one object or function in one scope have compatible types.",
        "conflicting-types",
    ),
    "6.5.1-one-storage-class": _rule(
        "A declaration has one storage class at most.", "multiple-storage-classes"
    ),
    "6.5.2-type-specifiers": _rule(
        "Type specifiers combine only in the listed ways.", "invalid-specifiers", "long-long ISO"
    ),
    "6.5.2.1-member-type": _rule(
        "No member has an incomplete or function type.",
        "incomplete-member",
        "function-member",
        "flexible-array-member",
    ),
    "6.5.2.1-bit-field-width": _rule(
        "A bit-field's width is an integral constant, from 0 to the width of its type.",
        "bit-field-width negative|width of",
        "integer-constant-required width of",
        "folded-constant width of",
    ),
    "6.5.2.1-zero-width": _rule("A bit-field of width 0 has no name.", "bit-field-width zero"),
    "6.5.2.2-enumerator-value": _rule(
        "An enumerator's value is an integral constant that fits `int`.",
        "enumerator-range ISO C restricts",
        "integer-constant-required enumerator value",
        "folded-constant enumerator value",
    ),
    "6.5.3-repeated-qualifier": _rule(
        "No qualifier is given twice, even through a typedef.", "duplicate-qualifier"
    ),
    "6.5.4.2-array-size": _rule(
        "An array's size is an integral constant above 0.",
        "negative-array-size",
        "zero-size-array",
        "variable-length-array",
        "integer-constant-required size of",
        "folded-constant size of",
    ),
    "6.5.4.3-result-type": _rule(
        "No function returns a function or an array.",
        "invalid-result-type .* declared as function returning",
    ),
    "6.5.4.3-parameter-storage": _rule(
        "A parameter's only storage class is `register`.",
        "invalid-storage-class storage class specified for (unnamed )?parameter",
    ),
    "6.5.4.3-identifier-list": _rule(
        "Only a definition lists parameters by name alone.", "identifier-list"
    ),
    "6.5.7-initialiser-count": _rule(
        "There are no more initialisers than objects to take them.",
        "excess-initializer",
        "string-too-long",
    ),
    "6.5.7-initialised-type": _rule(
        "What is initialised is a complete object, or an array of unknown size.",
        "invalid-initializer function '",
        "incomplete-initialized",
    ),
    "6.5.7-constant-initialiser": _rule(
        "Initialisers of static objects, and those in an aggregate's braces, are constant.",
        "non-constant-initializer",
        "non-constant-aggregate",
        "folded-constant initializer element",
    ),
    "6.5.7-linked-in-block": _rule(
        "In a block, a name with linkage has no initialiser.",
        "invalid-initializer .* has both 'extern' and initializer",
    ),
}

_STATEMENTS: Final = {
    "6.6.1-case-in-switch": _rule("`case` and `default` belong in a `switch`.", "misplaced-case"),
    "6.6.4.1-if-condition": _rule("`if` tests a scalar.", "non-scalar-if"),
    "6.6.4.2-switch-value": _rule("`switch` tests an integer.", "integer-required"),
    "6.6.4.2-case-constant": _rule(
        "A `case` label is an integral constant.",
        "integer-constant-required case label",
        "folded-constant case label",
    ),
    "6.6.4.2-distinct-cases": _rule(
        "The cases of a `switch` differ, once converted.", "duplicate-case duplicate case"
    ),
    "6.6.4.2-one-default": _rule(
        "A `switch` has one `default` at most.", "duplicate-case multiple default"
    ),
    "6.6.5-loop-condition": _rule("A loop tests a scalar.", "non-scalar-loop"),
    "6.6.6.1-goto-label": _rule("`goto` names a label of its own function.", "undefined-label"),
    "6.6.6.2-continue": _rule("`continue` belongs in a loop.", "misplaced-continue"),
    "6.6.6.3-break": _rule("`break` belongs in a loop or a `switch`.", "misplaced-break"),
    "6.6.6.4-return-value": _rule(
        "A void function's `return` has no expression.",
        "return-with-value",
        "return-type 'return' with a value",
    ),
}

_DEFINITIONS: Final = {
    "6.7-file-scope-storage": _rule(
        "Nothing at file scope is `auto` or `register`.",
        "invalid-storage-class file-scope declaration|'(auto|register)' in file-scope",
        "invalid-storage-class function definition declared '(auto|register)'",
    ),
    "6.7-one-definition": _rule(
        "A name with internal linkage is defined once at most.", "internal-redefinition"
    ),
    "6.7-used-is-defined": _rule(
        "A name with internal linkage is defined if it is used.", "undefined-internal"
    ),
    "6.7.1-function-declarator": _rule(
        "A function definition's own declarator gives it a function type.",
        "not-a-function .* has a body",
        "body-without-function",
    ),
    "6.7.1-result-type": _rule(
        "A defined function returns void or a complete type.",
        "invalid-result-type return type is|function definition has",
    ),
    "6.7.1-storage-class": _rule(
        "A function definition's only storage classes are `extern` and `static`.",
        "invalid-storage-class function definition declared",
    ),
    "6.7.1-named-parameters": _rule(
        "A definition with a prototype names each parameter.", "unnamed-parameter"
    ),
    "6.7.1-no-declaration-list": _rule(
        "A definition with a prototype has no declarations before its body.",
        "not-a-parameter old-style",
    ),
    "6.7.1-declares-parameters": _rule(
        "Each declaration before an old-style body declares listed parameters, and only those.",
        "not-a-parameter declaration for",
        "empty-parameter-declaration",
    ),
    "6.7.1-typedef-parameter": _rule(
        "An old-style parameter does not take the name of a typedef.", "typedef-as-parameter"
    ),
    "6.7.1-parameter-storage": _rule(
        "An old-style parameter's only storage class is `register`.", "old-style-storage-class"
    ),
    "6.7.1-parameter-initialiser": _rule(
        "An old-style parameter has no initialiser.", "invalid-initializer parameter '"
    ),
}

_DIRECTIVES: Final = {
    "6.8-white-space": _rule(
        "Only spaces and tabs separate the tokens of a directive.", "directive-white-space"
    ),
    "6.8.1-condition": _rule(
        "`#if` tests an integral constant expression without casts.",
        "malformed-condition",
        "floating-in-condition",
        "comma-in-condition",
        "division-by-zero",
    ),
    "6.8.1-token-form": _rule(
        "What `#if` tests is made of valid tokens.", "invalid-suffix", "invalid-octal-digit"
    ),
    "6.8.2-header-exists": _rule("`#include` names a file that can be read.", "missing-header"),
    "6.8.3-redefinition": _rule(
        "A macro of either kind is defined again only as it was.", "macro-redefined"
    ),
    "6.8.3-argument-count": _rule(
        "A macro gets as many arguments as it has parameters.", "macro-argument-count"
    ),
    "6.8.3-closed-call": _rule("A macro's arguments end with `)`.", "unterminated-macro-call"),
    "6.8.3-distinct-parameters": _rule(
        "A macro's parameters have different names.", "duplicate-macro-parameter"
    ),
    "6.8.3.2-stringize": _rule(
        "In a function-like macro, a parameter follows each `#`.", "misplaced-stringize"
    ),
    "6.8.3.3-paste": _rule("`##` neither starts nor ends a macro's body.", "misplaced-paste"),
    "6.8.4-line-file": _rule("The file name of `#line` is not a wide string.", 'line-file "L"[^ ]'),
}

CONSTRAINTS: Final[dict[str, Constraint]] = {
    **_LEXICAL,
    **_EXPRESSIONS,
    **_DECLARATIONS,
    **_STATEMENTS,
    **_DEFINITIONS,
    **_DIRECTIVES,
}
"""In the standard's order. Each id is a clause, a hyphen and a name."""


def constraints_broken(code: str, message: str) -> list[str]:
    """The ids of the constraints that an error with this code and text shows to be broken."""
    broken: list[str] = []
    for name, constraint in CONSTRAINTS.items():
        for sign in constraint.signs:
            wanted, _, pattern = sign.partition(" ")
            if wanted == code and re.match(pattern, message):
                broken.append(name)
                break
    return broken
