import json
import re

import pytest

from c89.core.agent.definitions import shipped_path
from tests.agents.scripted import Say
from tests.support import CORPUS

AGENT = "--plugins=preprocess_agent"
MACROS = r"""
#define x 3
#define f(a) f(x * (a))
#define g f
#define h g(~
#define CAT(a, b) a ## b
#define LOW_HIGH 7
#define STR(s) #s
#define HERE(e) at(e, __LINE__, __FILE__)
#define MINUS -
#define LOG(f, ...) log(f, ## __VA_ARGS__)
g(1) + h 5) /* two
lines */ + CAT(LOW_, HIGH), CAT(1, 2), STR(a  "b\n"), -MINUS-1;
f
(2); HERE(
  HERE(x)); "x" LOG(1) LOG(1, 2) // x
#pragma push_macro("x")
#undef x
#if defined x
 no
#elif CAT(1, 0) > 9
#pragma pack(x)
#endif
#pragma pop_macro("x")
#line x "b.c"
HERE(x)
"""


def _tokens(text):
    return re.findall(r'"(?:\\.|[^"\\])*"|\w+|--|\S', text)


def _text(text):
    return Say({"text": text, "errors": []})


def _pieces(studio):
    return [json.loads(piece) for _, _, piece in studio.server.script]


def test_taught_text_is_the_defaults(studio):
    studio.write("a.c", MACROS)
    studio.teach(AGENT, "-E", "-P", "a.c")
    expected = _tokens(studio.quick("-E", "-P", "a.c").stdout)
    assert _tokens((studio.folder / "taught.out").read_text()) == expected
    process = studio.quick(AGENT, *studio.model(), "--shadow", "-E", "-P", "a.c")
    assert _tokens(process.stdout) == expected
    assert "differs" not in process.stderr
    assert "declined" not in process.stderr


def test_the_corpus_program_runs(studio, capfd):
    flags = ["-std=c89", f"-I{CORPUS / 'include'}", "-DGIVEN=6"]
    studio.teach(AGENT, *flags, CORPUS / "preprocessing.c")
    assert "declined" not in capfd.readouterr().err
    assert studio.run("./taught.out").stdout == (CORPUS / "preprocessing.out").read_text()


@pytest.mark.slow
def test_the_librarys_headers_pass_both_agents(studio, capfd):
    studio.write(
        "a.c",
        "#include <assert.h>\n#include <math.h>\n#include <stdio.h>\n"
        'int main(void) { assert(stdout != NULL); printf("%d", EOF); return 0; }\n',
    )
    studio.teach(f"{AGENT},gate_agent", "-std=c89", "-pedantic-errors", "a.c")
    assert "declined" not in capfd.readouterr().err
    assert studio.run("./taught.out").stdout == "-1"


@pytest.mark.parametrize("task", ["expand", "judge"])
def test_the_examples_are_what_the_teacher_says(studio, task):
    for example in json.loads(shipped_path("preprocess").read_bytes())["tasks"][task]["examples"]:
        shown, output = example["input"], example["output"]
        text = shown["text"] if task == "expand" else f"#if {shown['text']}\n#endif"
        studio.write("a.c", "\n".join([*shown["macros"], f"#line {shown.get('line', 1)}", text]))
        studio.teach(AGENT, "-E", "a.c", status=int(bool(output["errors"])))
        taught = json.loads(studio.server.script["preprocess", task, json.dumps(shown)])
        assert _tokens(taught.get("text", "")) == _tokens(output.get("text", ""))
        assert taught.get("holds") == output.get("holds")
        assert [each["code"] for each in taught["errors"]] == [
            each["code"] for each in output["errors"]
        ]


def test_a_piece_holds_only_what_it_reaches(studio):
    studio.write("a.c", "#define A B\n#define B 1\n#define C 2\nint a = A;\nint b;\nint c; /* C */")
    studio.teach(AGENT, "-S", "a.c")
    assert _pieces(studio) == [
        {"macros": ["#define A B", "#define B 1"], "text": "int a = A;"},
        {"macros": [], "text": "int c; /* C */"},
    ]


def test_a_program_without_macros_still_goes_to_the_model(studio):
    studio.write("a.c", "int main(void) { return 42; }\n")
    studio.server.intercept = lambda call: _text("int main(void) { return; }")
    assert "'rest-unchanged'" in studio.quick(AGENT, *studio.model(), "a.c", status=3).stderr


def test_another_time_and_path_cost_no_call(studio):
    source = "#define S(x) #x\n#define X(x) S(x)\n__DATE__ X(__TIME__) __FILE__ the_time\n"
    studio.write("a.c", source)
    studio.write("b.c", f"\n{source}")
    studio.teach(AGENT, "-E", "a.c")
    studio.quick(AGENT, *studio.model(), "-E", "a.c")
    studio.environment["SOURCE_DATE_EPOCH"] = "3723"
    text = studio.quick(AGENT, *studio.model(), "-E", "-P", "b.c").stdout
    assert _tokens(text) == ['"Jan  1 1970"', r'"\"01:02:03\""', '"b.c"', "the_time"]
    assert len(studio.server.calls) == 1


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("int n = 43;", "token-has-source"),
        ("int n = N;", "macro-replaced"),
        ("int n = 42", "rest-unchanged"),
        ("int n = 42; /* # pragma pack(1) */", "phases-done"),
        ("#pragma pack(1)", "token-has-source"),
        ("int n =\n#pragma pack(1)\n42;", "one-line"),
    ],
)
def test_a_wrong_expansion_goes_back(studio, text, rule):
    studio.write(
        "a.c", "#define N 42\nint n = N; /* # pragma pack(1) */\nint main(void) { return n; }"
    )
    studio.teach(AGENT, "a.c")
    studio.server.intercept = lambda call: None if call.objections else _text(text)
    studio.quick(AGENT, *studio.model(), "a.c")
    assert studio.status_of() == 42
    assert f"'{rule}'" in studio.server.calls[1].objections[0]


def test_tokens_of_the_source_cannot_be_made_a_pragma(studio):
    studio.write("a.c", "#define A x # pragma pack\nA\n")
    studio.server.intercept = lambda call: _text("# pragma pack")
    process = studio.quick(AGENT, *studio.model(), "-E", "-P", "a.c")
    assert "declined: a macro leaves '#'" in process.stderr
    assert process.stdout.split() == ["x", "#", "pragma", "pack"]


@pytest.mark.parametrize(
    ("source", "name", "status", "words"),
    [
        ('#define H "a/b.h"\n#include H', '"b.h"', 3, "'token-has-source'"),
        ("#define H <a/b.h>\n#include H", "<b.h>", 3, "'header-spelled'"),
        ("#define H(x) <a/x.h>\n#include H(b)", "<b.h>", 0, "no model may pick a file"),
        ("#define H(x) #x\n#include H(a/b.h)", '"b.h"', 0, "no model may pick a file"),
    ],
)
def test_the_model_cannot_choose_a_file(studio, source, name, status, words):
    studio.write("a/b.h", "int meant;\n")
    studio.write("b.h", "int private;\n")
    studio.write("a.c", source)
    studio.server.intercept = lambda call: _text(name)
    process = studio.quick(AGENT, *studio.model(), "-I.", "-E", "a.c", status=status)
    assert words in process.stderr
    assert "private" not in process.stdout


def test_assembly_is_declined(studio):
    studio.write("a.S", "#define N 1\n.long N\n")
    process = studio.quick(AGENT, *studio.model(), "-c", "a.S")
    assert "would go to the assembler unchecked" in process.stderr
    assert not studio.server.calls


@pytest.mark.parametrize(
    ("source", "place", "code"),
    [
        ("#define F(a) a\nint n = F(1, 2);", "2:9", "macro-argument-count"),
        ("#define F(a) a\nint n = F(1,\n2;", "2:9", "unterminated-macro-call"),
        ("#if 1 / 0\n#endif", "1:5", "division-by-zero"),
        ("#if 1\n#else\n#else\n#endif", "3:2", "branch-after-else"),
        ("#ifdef A", "1:2", "unterminated-conditional"),
        ("#define F(a, a)", "1:9", "duplicate-macro-parameter"),
        ("#define F(a b)", "1:10", "macro-parameters"),
        ('#include "none.h"', "1:10", "missing-header"),
        ('#include "a.c"', "1:10", "include-depth"),
        ("int n; /* open", "1:8", "unterminated-comment"),
        ("#define F(a) (a + 1)\nint n =\n F(\n  none);", "4:3", "undeclared"),
    ],
)
def test_a_fault_of_the_program_is_placed(studio, capfd, source, place, code):
    studio.write("a.c", source)
    studio.teach(AGENT, "-S", "a.c", status=1)
    assert re.search(rf"a\.c:{place}: error: .*\[{code}", capfd.readouterr().err)


@pytest.mark.parametrize(
    ("source", "said", "difference"),
    [
        (
            "#define SUB(a, b) a - b\nint n = SUB(1, 2);",
            {"text": "int n = 2 - 1;"},
            "the agent has `2 - 1 ;`, and the default `1 - 2 ;`",
        ),
        ("#if 1 > 0\nint n;\n#endif", {"holds": False}, "has nothing, and the default `int n ;`"),
    ],
)
def test_the_shadow_finds_a_wrong_meaning(studio, source, said, difference):
    studio.write("a.c", source)
    studio.server.intercept = lambda call: Say({**said, "errors": []})
    assert difference in studio.quick(AGENT, *studio.model(), "--shadow", "-S", "a.c").stderr
