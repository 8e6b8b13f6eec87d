"""The terminals of `tokens.lark`, in the order of their priorities. Written by `generate`."""

# fmt: off
from typing import Final

PUNCTUATOR: Final = 1
WORD: Final = 2
INTEGER: Final = 3
FLOATING: Final = 4
STRING: Final = 5
CHARACTER: Final = 6
PRAGMA: Final = 7
BAD_NUMBER: Final = 8
BAD_LITERAL: Final = 9
STRAY: Final = 10

PATTERN: Final = (
    '(?:[ \t\n\r\x0c\\v]+|)(?:'
    '([(),;{}\\[\\]~?:]|->|\\+\\+|--|&&|\\|\\||(?:<<|>>|[-+*\\/%&|^<>=!])=?|\\.\\.\\.|\\.(?![0-9]))|'
    '((?!L["\'])[A-Za-z_][A-Za-z0-9_]*)|'
    '((?:[1-9][0-9]*|0[xX][0-9A-Fa-f]+|0[0-7]*)(?:(?:[uU](?:(?:ll?|LL?))?|(?:ll?|LL?)(?:[uU])?))?(?![A-Za-z0-9_.]|(?<=[eE])[-+]))|'
    '((?:0[xX](?:[0-9A-Fa-f]+(?:\\.[0-9A-Fa-f]*)?|\\.[0-9A-Fa-f]+)[pP][-+]?[0-9]+|[0-9]+[eE][-+]?[0-9]+|(?:[0-9]+\\.[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?:[fFlL])?(?![A-Za-z0-9_.]|(?<=[eE])[-+]))|'
    '(L?"[^"\\\\\n]*(?:\\\\.[^"\\\\\n]*)*")|'
    "(L?'(?:[^'\\\\\n]|\\\\.)+')|"
    '(#[ \t]*pragma(?![A-Za-z0-9_]).*)|'
    '(\\.?[0-9](?:[eEpP][-+]|[A-Za-z0-9_.])*)|'
    '(L?(?:\'\'|["\'].*))|'
    '([^\\0-~]+|##|\\$[A-Za-z0-9_$]*|[^ \t\n\r\x0c\\v])|'
    '\\Z)'
)
