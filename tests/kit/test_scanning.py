"""The steps through C source that the gate, the preprocessor and the lexer share."""

import random
import re

from c89.core.kit.scanning import BLANK, DIGIT, LETTER, closing_quote, find_comment, skip

COMMENT_OR_LITERAL = re.compile(r"""(/[*/])|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""")


def test_skip_stops_at_another_class_or_the_end():
    text = " \tname_1$"
    assert [skip(text, 0, BLANK), skip(text, 2, LETTER), skip(text, 2, LETTER | DIGIT)] == [2, 7, 8]
    assert skip(text, len(text), BLANK) == len(text)


def test_a_literal_ends_at_its_quote_or_its_line():
    literals = ['"a\\"b" c', "'\"' c", '"a\nb"', '"a\\\nb"', '"a\\']
    assert [closing_quote(text, 0) for text in literals] == [5, 2, 2, 3, 3]


def test_comments_are_found_as_a_regular_expression_finds_them():
    chance = random.Random(1)
    for _ in range(3000):
        text = "".join(chance.choices("//*\"'\\\nx", k=10))
        starts = [match.start() for match in COMMENT_OR_LITERAL.finditer(text) if match[1]]
        assert find_comment(text, 0) == (starts[0] if starts else -1), text
