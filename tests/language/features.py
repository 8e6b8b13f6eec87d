"""The features of C89 and c89's extensions, by the names that cases give after `feature=`."""

from typing import NamedTuple


class Feature(NamedTuple):
    """`status` is "standard" or "extension". A clause is of ISO/IEC 9899:1990 unless it says."""

    clause: str
    title: str
    status: str = "standard"


def extension(origin, title):
    return Feature(origin, title, "extension")


FEATURES = {
    "line-splices": Feature("5.1.1.2", "Line splices"),
    "optimisation": Feature("5.1.2.3", "Behaviour that optimisation must keep"),
    "register-pressure": Feature("5.1.2.3", "More live values than registers"),
    "trigraphs": Feature("5.2.1.1", "Trigraphs"),
    "tokens": Feature("6.1", "Tokens"),
    "scopes": Feature("6.1.2.1", "Scopes and name spaces"),
    "linkage": Feature("6.1.2.2", "Linkage and tentative definitions"),
    "storage-duration": Feature("6.1.2.4", "Storage duration"),
    "long-double": Feature("6.1.2.5", "`long double`"),
    "floating-constants": Feature("6.1.3.1", "Floating constants"),
    "integer-constants": Feature("6.1.3.2", "Integer constants"),
    "character-constants": Feature("6.1.3.4", "Character constants"),
    "wide-characters": Feature("6.1.3.4", "Wide characters and strings"),
    "string-literals": Feature("6.1.4", "String literals"),
    "comments": Feature("6.1.9", "Comments"),
    "integer-conversions": Feature("6.2.1.1", "Integer promotions and conversions"),
    "floating-conversions": Feature("6.2.1.3", "Floating conversions"),
    "pointers": Feature("6.2.2.3", "Pointers"),
    "calls": Feature("6.3.2.2", "Function calls"),
    "implicit-declarations": Feature("6.3.2.2", "Implicit declarations"),
    "function-pointers": Feature("6.3.2.2", "Pointers to functions"),
    "struct-values": Feature("6.3.2.2", "Structs as arguments, results and operands"),
    "increment": Feature("6.3.2.4", "`++` and `--`"),
    "sizeof": Feature("6.3.3.4", "`sizeof`"),
    "casts": Feature("6.3.4", "Casts"),
    "integer-arithmetic": Feature("6.3.5", "Integer arithmetic"),
    "floating-arithmetic": Feature("6.3.5", "Floating arithmetic"),
    "bitwise-operators": Feature("6.3.7", "Shifts and bitwise operators"),
    "comparisons": Feature("6.3.8", "Comparisons"),
    "logical-operators": Feature("6.3.13", "Logical operators"),
    "conditional-operator": Feature("6.3.15", "`?:`"),
    "assignment": Feature("6.3.16", "Assignment"),
    "comma-operator": Feature("6.3.17", "The comma operator"),
    "constant-expressions": Feature("6.4", "Constant expressions"),
    "structs": Feature("6.5.2.1", "Structs"),
    "unions": Feature("6.5.2.1", "Unions"),
    "bit-fields": Feature("6.5.2.1", "Bit-fields"),
    "enums": Feature("6.5.2.2", "Enumerations"),
    "qualifiers": Feature("6.5.3", "`const` and `volatile`"),
    "declarators": Feature("6.5.4", "Declarators"),
    "arrays": Feature("6.5.4.2", "Arrays"),
    "prototypes": Feature("6.5.4.3", "Prototypes"),
    "typedefs": Feature("6.5.6", "Typedefs"),
    "initialisers": Feature("6.5.7", "Initialisers"),
    "selection": Feature("6.6.4.1", "`if` and `else`"),
    "switch": Feature("6.6.4.2", "`switch`"),
    "loops": Feature("6.6.5", "Loops"),
    "goto": Feature("6.6.6.1", "`goto`"),
    "old-style-functions": Feature("6.7.1", "Old-style function definitions"),
    "conditional-inclusion": Feature("6.8.1", "`#if` and its kin"),
    "includes": Feature("6.8.2", "`#include`"),
    "macros": Feature("6.8.3", "Macros"),
    "stringizing": Feature("6.8.3.2", "The `#` operator"),
    "token-pasting": Feature("6.8.3.3", "The `##` operator"),
    "line-control": Feature("6.8.4", "`#line`"),
    "predefined-macros": Feature("6.8.8", "Predefined macros"),
    "library": Feature("7", "The library, through glibc's headers"),
    "setjmp": Feature("7.6", "`setjmp` and `longjmp`"),
    "varargs": Feature("7.8", "Variable arguments"),
    "long-long": extension("C99 6.2.5", "`long long`"),
    "hexadecimal-floating": extension("C99 6.4.4.2", "Hexadecimal floating constants"),
    "line-comments": extension("C99 6.4.9", "`//` comments"),
    "inline": extension("C99 6.7.4", "`inline`"),
    "mixed-declarations": extension("C99 6.8.2", "Declarations after statements and in `for`"),
    "variadic-macros": extension("C99 6.10.3", "Variadic macros and empty arguments"),
    "va-copy": extension("C99 7.15.1.2", "`va_copy`"),
    "anonymous-members": extension("C11 6.7.2.1", "Anonymous structs and unions"),
    "bare-labels": extension("C23 6.8.2", "A label before a declaration or `}`"),
    "bare-declarations": extension("GNU C", "Declarations without specifiers, and extra `;`"),
    "folded-initialisers": extension("GNU C", "Further constants in static initialisers"),
    "include-next": extension("GNU C", "`#include_next`"),
    "undeclared-library": extension("GNU C", "Library types for undeclared functions"),
    "posix-headers": extension("POSIX", "glibc's POSIX and GNU headers"),
}
