"""The terminals of `tokens.lark`, in the order of their priorities. Written by `generate`."""

# fmt: off
from typing import Final

PUNCTUATOR: Final = 0
WORD: Final = 1
INTEGER: Final = 2
FLOATING: Final = 3
STRING: Final = 4
CHARACTER: Final = 5
PRAGMA: Final = 6
BAD_NUMBER: Final = 7
BAD_LITERAL: Final = 8
STRAY: Final = 9

PATTERNS: Final = (
    '[(),;{}\\[\\]~?:]|->|\\+\\+|--|&&|\\|\\||(?:<<|>>|[-+*\\/%&|^<>=!])=?|\\.\\.\\.|\\.(?![0-9])',
    '(?!L["\'])[A-Za-z_][A-Za-z0-9_]*',
    '(?:[1-9][0-9]*|0[xX][0-9A-Fa-f]+|0[0-7]*)(?:(?:[uU](?:(?:ll?|LL?))?|(?:ll?|LL?)(?:[uU])?))?(?![A-Za-z0-9_.]|(?<=[eE])[-+])',
    '(?:0[xX](?:[0-9A-Fa-f]+(?:\\.[0-9A-Fa-f]*)?|\\.[0-9A-Fa-f]+)[pP][-+]?[0-9]+|[0-9]+[eE][-+]?[0-9]+|(?:[0-9]+\\.[0-9]*|\\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?:[fFlL])?(?![A-Za-z0-9_.]|(?<=[eE])[-+])',
    'L?"[^"\\\\\n]*(?:\\\\.[^"\\\\\n]*)*"',
    "L?'(?:[^'\\\\\n]|\\\\.)+'",
    '#[ \t]*pragma(?![A-Za-z0-9_]).*',
    '\\.?[0-9](?:[eEpP][-+]|[A-Za-z0-9_.])*',
    'L?(?:\'\'|["\'].*)',
    '[^\\0-~]+|##|\\$[A-Za-z0-9_$]*|[^ \t\n\r\x0c\\v]',
)
