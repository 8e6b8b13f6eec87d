"""What c89 does where the standard leaves a choice (annex G.3), and the case that shows each."""

from typing import NamedTuple


class Choice(NamedTuple):
    """`case` is the name of a program in programs/choices."""

    case: str
    subject: str
    choice: str


CHOICES = [
    Choice("identifiers", "identifiers", "every character is significant, and so is its case"),
    Choice(
        "characters",
        "characters",
        "8 bits; source text is UTF-8; a wide character is a Unicode code point;"
        " `'ab'` is `0x6162`",
    ),
    Choice("signedness", "plain `char`, plain `int` bit-field", "signed"),
    Choice(
        "sizes",
        "sizes, which are also the alignments",
        "`char` 1, `short` 2, `int` 4, `long` and pointers 8, `float` 4, `double` 8,"
        " `long double` 16",
    ),
    Choice("library_types", "`size_t`, `ptrdiff_t`, `wchar_t`", "`unsigned long`, `long`, `int`"),
    Choice("representation", "integers", "two's complement, with the low byte first"),
    Choice("narrowing", "conversion to a narrower signed type", "wraps round"),
    Choice("division", "`/` and `%`", "truncate toward zero"),
    Choice("right_shift", "`>>` of a negative value", "copies the sign"),
    Choice(
        "floating_point",
        "floating point",
        "IEEE single and double, each computed in its own precision; `long double` is the x87's"
        " 80 bits; constants are rounded once, to nearest, and so are conversions to these types",
    ),
    Choice(
        "pointer_casts",
        "casts between pointers and integers",
        "keep the bits; a narrower integer is extended as its own type says",
    ),
    Choice("union_members", "reading another member of a union", "reinterprets the bytes"),
    Choice(
        "bit_field_layout",
        "bit-fields",
        "placed from the low bit up, never across an aligned unit of their type",
    ),
    Choice(
        "enum_types",
        "`enum`",
        "`unsigned int`, or `int` if a value is negative; a `long` type if a value needs it",
    ),
    Choice(
        "conditions",
        "`#if`",
        "computes in `long` and `unsigned long`; a character has its run-time value",
    ),
    Choice(
        "header_search",
        '`#include "name"`',
        "the including file's folder, then `-I` folders, then the system's",
    ),
]
