"""Damaged source either compiles or gets a diagnostic. No plugin may fail or break a rule."""

import random
import re
from pathlib import Path

import pytest

import c89
from tests.properties.sampling import seeds

ORIGINALS = sorted((Path(__file__).parent / "originals").glob("*.c"))
TOKEN = re.compile(rb"""\s*(?:[\w.]+|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|[-+<>=&|#]+|\S)""")
WORDS = b"""
    void char int long unsigned float double struct union enum typedef static extern register const
    volatile sizeof return goto case default break else 0 1 -1 0.0 1e999 2147483648 '' "" L"w"
    0xFFFFFFFFFFFFFFFF 99999999999999999999 () [] {} (void) [0] ... * & ## #
""".split()
BYTES = b"\0\t\n\r\x1a\x7f\x80\xff\\\"'#?/*(){}[];,.0eLx@$"


def kind_of(token):
    first = token.strip()[:1]
    return first.isdigit(), first.isalpha(), first in b"(){}[];,"


def mutate_tokens(text, chance):
    tokens = TOKEN.findall(text)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        place = chance.randrange(len(tokens))
        # A token of the same kind often keeps the syntax, so that the damage gets past the parser.
        alike = chance.choice([each for each in tokens if kind_of(each) == kind_of(tokens[place])])
        word, old = b" " + chance.choice(WORDS) + b" ", tokens[place]
        tokens[place : place + 1] = chance.choice(
            [[], [old, old], [word], [word, old], *[[b" " + alike]] * 6]
        )
    return b"".join(tokens) + b"\n"


def mutate_bytes(text, chance):
    start = chance.randrange(len(text))
    end = start + chance.choice([0, 0, 1, 1, 1, 5, len(text)])
    inserted = chance.choice([b"", chance.randbytes(1), bytes([chance.choice(BYTES)])])
    return text[:start] + inserted + text[end:]


def compiles(source, **options):
    try:
        c89.build([source], source.with_suffix(".o"), c89.Options(product="object", **options))
    except c89.CompileError as error:
        assert any(message.severity == "error" for message in error.messages)
        return False
    return True


@pytest.mark.parametrize(("mutate", "count"), [(mutate_tokens, 80), (mutate_bytes, 40)])
@pytest.mark.parametrize("original", ORIGINALS, ids=lambda path: path.stem)
def test_a_mutant_compiles_or_is_diagnosed(original, mutate, count, tmp_path):
    results = set()
    for seed in seeds(count):
        chance = random.Random(seed)
        source = tmp_path / f"{seed}.c"
        source.write_bytes(mutate(original.read_bytes(), chance))
        strictness = {"standard": "c89", "pedantic_errors": True} if seed % 5 == 0 else {}
        results.add(compiles(source, level=seed % 3, check=True, **strictness))
    assert results == {True, False}
