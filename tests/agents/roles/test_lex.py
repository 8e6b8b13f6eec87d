import pytest

from tests.agents.scripted import Say
from tests.support import TESTS

LEX = "--plugins=lex_agent"


def test_taught_tokens_are_the_defaults(studio):
    tour = TESTS.parent / "examples" / "primes.c"
    studio.write(
        "b.c", '#pragma pack(1)\n\t char *s = "\u00e9 \\"", c = L\'x\';\ndouble d = 0x1p-3;'
    )
    for source in (tour, "b.c"):
        studio.teach(LEX, "--emit=lex", source)
        assert (studio.folder / "taught.out").read_text() == studio.quick(
            "--emit=lex", source
        ).stdout


def test_the_model_sees_each_line_once_and_no_position(studio):
    studio.write("a.c", "int main(void) {\n  int n = 40;\n  n++;\n      n++;\n  return n;\n}\n")
    studio.teach(LEX, "a.c")
    studio.quick(LEX, *studio.model(), "a.c")
    assert studio.status_of() == 42
    pieces = sorted(call.piece for call in studio.server.calls)
    assert pieces == ["int main(void) {", "int n = 40;", "n++;", "return n;", "}"]


@pytest.mark.parametrize(
    ("line", "tokens", "rule"),
    [
        ("x---y;", "x - -- y ;", "maximal-munch"),
        ("x---y;", "x -- - z ;", "spelling"),
        ("x---y;", "x -- - y", "cover"),
        ("x---y;", "x--- y ;", "kind"),
        ("x = 109;", "x = 1 09 ;", "maximal-munch"),
        ('s = "@";', 's = " @ " ;', "kind"),
    ],
)
def test_a_wrong_split_is_the_models_fault(studio, line, tokens, rule):
    studio.write("a.c", line)
    studio.server.intercept = lambda call: Say({"tokens": tokens.split()})
    process = studio.quick(LEX, *studio.model(), "-S", "a.c", status=3)
    assert f"the last broke the rule '{rule}'" in process.stderr


@pytest.mark.parametrize(
    ("line", "tokens", "message"),
    [
        ("int x = 09;", ["int", "x", "=", "09", ";"], "1:9: error: this is no valid constant: 09"),
        ("int @;", ["int", "@", ";"], "1:5: error: stray character in program: @"),
        ("int c = '';", ["int", "c", "=", "''", ";"], "1:9: error: empty character constant"),
    ],
)
def test_text_that_is_no_token_is_the_programs_fault(studio, line, tokens, message):
    studio.write("a.c", line)
    studio.server.intercept = lambda call: Say({"tokens": tokens})
    assert f"a.c:{message}" in studio.quick(LEX, *studio.model(), "-S", "a.c", status=1).stderr
    assert len(studio.server.calls) == 1
