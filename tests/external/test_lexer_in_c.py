"""examples/lexer_in_c, as c89 compiles it, says exactly what lex_lark does."""

import contextlib
import random
import re
import shutil
import sys

import pytest

import c89
from c89.contracts import wire
from c89.contracts.base import Dialect
from c89.contracts.lex import LexRequest, keywords_of
from c89.contracts.wire.codec import to_fields
from c89.core.bench.fairness import find_footing
from c89.core.bench.plan import Side
from c89.core.driver.build import build_observed
from tests.support import DEFAULT, TARGET, TESTS, new_host, require, run_c89

EXAMPLE = TESTS.parent / "examples" / "lexer_in_c"
DUKTAPE = "/usr/share/duktape/duktape.c"
PIECES = [
    *"0011789abeEfFijlLpPuUxX..++--\"'\\\\#$@` \t\n\r\f\v\0\x01<>=&|_;%",
    *("0x", "0b", "1.", "1e", "ll", "LL", "pragma", "#pragma", "\\u00e9", "inline", "int"),
]


@pytest.fixture(scope="module")
def selector(tmp_path_factory):
    program = tmp_path_factory.mktemp("lexer") / "lexer"
    strict = ("-std=c89", "-pedantic-errors", "-Wall", "-Werror")
    run_c89(*strict, *EXAMPLE.glob("*.c"), "-o", program)
    return f"lex=exec:{program}"


@pytest.fixture
def compare(selector):
    """Checks one text. It returns the errors' codes, or None if the lexer in C declined."""
    built_in, ours = new_host(check=False), new_host(selector)

    def outcome(host, request):
        earlier = len(host.diagnostics)
        tokens = wire.encode(host.call(request))
        return tokens, [to_fields(each) for each in host.diagnostics[earlier:]]

    def compare(text, dialect=DEFAULT):
        request = LexRequest(TARGET, dialect, text)
        ours.stats.reset()
        tokens, errors = outcome(ours, request)
        assert (tokens, errors) == outcome(built_in, request), text
        return None if ours.stats.usage("lex", "lexer").hand_overs else [e["code"] for e in errors]

    with contextlib.closing(ours):
        yield compare


@pytest.mark.parametrize("standard", ["c89", "default"])
def test_keywords(compare, standard):
    assert compare(" ".join(sorted(keywords_of(DEFAULT))), Dialect(standard)) == []


def test_every_byte(compare):
    every = [chr(byte) for byte in range(256)]
    assert compare(" ".join(f'"\\{each}"' for each in every if each != "\n")) == []
    assert compare("\n".join(every[:127]))
    assert compare("") == []


def test_it_leaves_unicode_to_the_built_in(compare):
    assert compare("@ \u201chello\u201d".encode().decode("latin-1")) is None


def test_random_text(compare):
    chance, codes = random.Random(1), set()
    for _ in range(100):
        starts = chance.choices(["", "", "1", "0", "0x"], k=chance.randint(1, 80))
        lines = [each + "".join(chance.choices(PIECES, k=chance.randint(0, 6))) for each in starts]
        codes.update(compare("\n".join(lines)))
    assert codes == {
        "empty-character",
        "invalid-number",
        "stray-character",
        "unsupported-feature",
        "unterminated-literal",
    }


class LexInput(BaseException):
    """An observer that stops a compile at the request for lex."""

    def asked(self, role, request):
        if role.name == "lex":
            self.request = request
            raise self

    def answered(self, role, request, answer):
        pass


def expanded(path):
    """None if the preprocessor refuses it."""
    try:
        build_observed([path], None, c89.Options(product="messages"), [LexInput()])
    except LexInput as stop:
        return stop.request.text
    except c89.CompileError:
        return None


@pytest.mark.slow
def test_the_language_tests(compare):
    texts = [expanded(path) for path in sorted((TESTS / "language").rglob("*.c"))]
    results = [compare(text) for text in texts if text is not None]
    assert len(results) > 0.8 * len(texts) and any(results)
    assert results.count(None) < 0.02 * len(results)


@pytest.mark.slow
def test_duktape(compare):
    require(DUKTAPE)
    assert compare(expanded(DUKTAPE)) == []


@pytest.mark.slow
def test_the_readme_builds_it_with_itself(project):
    shutil.copytree(EXAMPLE, project.folder, dirs_exist_ok=True)
    commands = re.search(r"```sh\n(.*?)```", (EXAMPLE / "README.md").read_text(), re.DOTALL)[1]
    project.environment["PATH"] = f"{sys.prefix}/bin:{project.environment['PATH']}"
    process = project.run("sh", "-ec", commands)
    assert process.returncode == 0 and re.search(r"\nlex +lexer +3 ", process.stderr)
    assert "lex_lark" not in process.stderr
    assert (project.folder / "again").read_bytes() == (project.folder / "lexer").read_bytes()


@pytest.mark.slow
def test_it_conforms(project, selector):
    printed = project.c89("plugins", "check", selector, "--count=20", "--no-delegation").stdout
    assert printed.endswith("lexer conforms as lex.\n")


def test_bench_takes_it_for_compiled_and_a_script_for_interpreted(project, selector):
    def footing(*selectors):
        sides = [Side(each, (f"--plugins={each}",)) for each in selectors]
        return find_footing(sides, ["lex"])

    assert footing(selector, f"{selector} again") == "as-installed"
    assert footing(selector, f"lex=exec:sh {project.write('mine.sh', '')}") == "unequal"
