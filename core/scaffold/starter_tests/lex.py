from pathlib import Path

import c89
from c89.contracts import wire
from c89.contracts.lex import LexAnswer

PLUGIN = "starter"


def tokens_of(text: str, folder: Path) -> list[tuple[str, str]]:
    source = folder / "a.c"
    source.write_text(text)
    options = c89.Options(plugins=[PLUGIN], emit="lex", format="json")
    answer = wire.decode(c89.build([source], options=options).printed)
    assert isinstance(answer, LexAnswer)
    return [(token.kind, token.text) for token in answer.tokens]


def test_each_token_is_as_long_as_it_can_be(tmp_path: Path) -> None:
    texts = [text for _, text in tokens_of("a+++b>>=1", tmp_path)]
    assert texts == ["a", "++", "+", "b", ">>=", "1"]


def test_tokens_have_their_kinds(tmp_path: Path) -> None:
    kinds = [kind for kind, _ in tokens_of("int L 0x1Fu .5e-3 L'x' \"s\"", tmp_path)]
    assert kinds == ["keyword", "identifier", "integer", "floating", "character", "string"]


def test_a_bad_number_is_reported(tmp_path: Path) -> None:
    try:
        outcome = str(tokens_of("int n = 089;", tmp_path))
    except c89.CompileError as error:
        outcome = str(error)
    assert "a.c:1:9: error: '089' is not a number" in outcome
