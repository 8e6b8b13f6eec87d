"""Wrong answers for the lex checker."""

from functools import partial

from c89.contracts.lex import LexAnswer, LexRequest, Token
from tests.support import DEFAULT, TARGET, Faults

faults = Faults("lex")


def exchange(text, tokens):
    return LexRequest(TARGET, DEFAULT, text), LexAnswer([Token(*token) for token in tokens])


def plant(rule, name, text, *tokens):
    faults.plant(rule, name, partial(exchange, text, tokens))


plant("spelling", "other_text", "a", ("identifier", "b", 0))
plant("spelling", "past_the_end", "a", ("identifier", "a", 7))
plant("spelling", "negative_position", "a", ("identifier", "a", -1))
plant("order", "repeated", "a", ("identifier", "a", 0), ("identifier", "a", 0))
plant("cover", "dropped_first", "; a", ("identifier", "a", 2))
plant("cover", "dropped_last", "a ;", ("identifier", "a", 0))
plant("kind", "keyword_as_identifier", "int", ("identifier", "int", 0))
plant("kind", "identifier_as_keyword", "main", ("keyword", "main", 0))
plant("kind", "second_use_differs", "1 1", ("integer", "1", 0), ("floating", "1", 2))
plant("kind", "negative_constant", "-1", ("integer", "-1", 0))
plant("kind", "octal_eight", "08", ("integer", "08", 0))
plant("kind", "two_strings_as_one", '"a" "b"', ("string", '"a" "b"', 0))
plant("kind", "empty", "", ("punctuator", "", 0))
plant("kind", "pragma_mid_line", "; #pragma", ("punctuator", ";", 0), ("pragma", "#pragma", 2))
plant("maximal-munch", "decrement", "--", ("punctuator", "-", 0), ("punctuator", "-", 1))
plant("maximal-munch", "ellipsis", "...", *[("punctuator", ".", index) for index in range(3)])
plant("maximal-munch", "fraction", ".5", ("punctuator", ".", 0), ("integer", "5", 1))
plant("maximal-munch", "word", "intx", ("keyword", "int", 0), ("identifier", "x", 3))
plant("maximal-munch", "wide", "L'a'", ("identifier", "L", 0), ("character", "'a'", 1))
plant("maximal-munch", "number", "0xe+", ("integer", "0xe", 0), ("punctuator", "+", 3))
plant("maximal-munch", "pragma", "#pragma a", ("pragma", "#pragma", 0), ("identifier", "a", 8))

test_fault_is_refused = faults.test()
