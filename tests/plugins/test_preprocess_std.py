"""The default preprocessor's text, source map and diagnostics. Its checker sees every answer."""

from pathlib import Path

import pytest

from c89.contracts.base import Dialect
from c89.contracts.preprocess import IncludeDirectory, MacroOption, PathPrefix, PreprocessRequest
from c89.contracts.text.preprocess import render, render_macros
from tests.support import DEFAULT, STRICT, TARGET, new_host

C89 = Dialect("c89")
SPELL = "#define QUOTE(...) #__VA_ARGS__\n#define SPELL(...) QUOTE(__VA_ARGS__)\n"


class Run:
    """`a.c` preprocessed in the working folder, which has `quoted`, `user` and `system` in it."""

    def __init__(self, text, dialect=DEFAULT, macros=(), **fields):
        folders = [
            IncludeDirectory("quoted", False, True),
            IncludeDirectory("user", False),
            IncludeDirectory("system", True),
        ]
        options = [MacroOption(name, body) for name, body in macros]
        host = new_host()
        request = PreprocessRequest(TARGET, dialect, "a.c", text, options, folders, **fields)
        self.answer = host.call(request)
        self.listing = render(request, self.answer)
        self.words = " ".join(self.answer.text.split())
        self.paths = [inclusion.path for inclusion in self.answer.source_map.inclusions]
        self.notes = [note for found in host.diagnostics for note in found.notes]
        self.reports = [
            f"{found.place.line}:{found.place.column} {found.kind} {found.code}"
            for found in host.diagnostics
        ]

    def place(self, word):
        place = self.answer.source_map.place(self.answer.text.index(word))
        return f"{place.file}:{place.line}:{place.column}{' system' if place.is_system else ''}"


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(texts):
        for name, text in texts.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)

    return write


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        pytest.param("#define A B a\n#define B A b\nA B", "A b a B a b", id="mutual-recursion"),
        pytest.param("#define F(x) x\n#define A F(A) a\nF(A)", "A a", id="paint-lasts"),
        pytest.param("#define F(x) x\n#define A F(A\nA)", "A", id="painted-in-arguments"),
        pytest.param("#define F(x) x G\n#define G(x) F(x)\nF(1)(2)(3)", "1 2 G(3)", id="tail-name"),
        pytest.param("#define F(x) [x]\nF\n\n/**/ (1) F\n2", "[1] F 2", id="name-ends-line"),
        pytest.param("#define F(x) [x]\nF\n#undef A\n(1)", "F (1)", id="directive-ends-search"),
        pytest.param(
            "#define F(x) x\nF(\n#if 0\n)\n#else\n2\n#endif\n)", "2", id="inner-directive"
        ),
        pytest.param("#define F(x) x\nF(\n#undef F\nF(1))", "F(1)", id="undefined-meanwhile"),
        pytest.param(
            "#define P(a,b,c) [a##b##c]\nP(,,)P(1,,3)P(,,3)", "[][13][3]", id="placemarker"
        ),
        pytest.param("#define A 1\n#define P(a) a##2 a\nP(A A)", "1 A2 1 1", id="paste-operand"),
        pytest.param("#define W(a) L ## #a\nW(b)", 'L"b"', id="paste-and-stringize"),
        pytest.param("#define H # ## #\nH H", "## ##", id="pasted-paste"),
        pytest.param("#define F(a,b...) f(a,##b)\nF(1)F(1,)F(1,2)", "f(1)f(1,)f(1,2)", id="comma"),
        pytest.param(SPELL + "QUOTE( a/**/b\nc '\"'\\n )", r'''"a b c '\"'\n"''', id="stringize"),
        pytest.param(
            SPELL + "#define E\n#define B(x) [x]\nSPELL(B(E a E)B( a ))", '"[ a ][a]"', id="spaces"
        ),
        pytest.param(
            "#define I(x) x\nI(+)+ I(a)I(b) I(1e)+1 I(L)'a' I(.)5 I(/)*",
            "+ + a b 1e +1 L 'a' . 5 / *",
            id="no-gluing",
        ),
        pytest.param("#define E\n-E- .E.E.", "- - . . .", id="no-gluing-across-nothing"),
        pytest.param("#define L 1\n#define e 2\nL'a' L 1.e+e", "L'a' 1 1.e+e", id="whole-tokens"),
        pytest.param("#define A 1 /*\n*/ 2\nA/*\n*/A /*\n*/ #b", "1 2 1 2 #b", id="long-comments"),
        pytest.param("/*\n*/ #define A 1 // b \\\nc\nA", "1", id="directive-after-comment"),
        pytest.param("#define A \\\r\n1\r\nA\rA\0A", "1 1 1", id="line-ends-and-nulls"),
        pytest.param(
            "#if 0\n#if !\n#x '\n#endif\n#elif 1\na\n#elif 1/0\n#endif", "a", id="skipped"
        ),
        pytest.param("#if 0\n#elifndef A\na\n#else\nb\n#endif", "a", id="elifndef"),
        pytest.param('#line 7 "b\\\\.c" /*\n*/\n__LINE__ __FILE__', '7 "b\\\\.c"', id="line"),
        pytest.param("#define F(x) __LINE__ x\nF(\n__LINE__\n)", "2 3", id="line-in-arguments"),
        pytest.param("#define A 1\n # pragma A  b\nA", "#pragma A b 1", id="pragma"),
        pytest.param(
            '#define A 1\n#pragma push_macro("A")\n#undef A\nA\n#pragma pop_macro("A")\nA',
            "A 1",
            id="push-macro",
        ),
    ],
)
def test_expansion(text, expected):
    run = Run(text)
    assert run.words == expected
    assert [report for report in run.reports if "extension" not in report] == []


@pytest.mark.parametrize(
    "condition",
    [
        "2 + 3 * 4 == 14 && (1 | 2 ^ 3 & 4) == 3 && 8 - 2 - 1 == 5",
        "-7 / 2 == -3 && -7 % 2 == -1 && 7 % -2 == 1",
        "-1 < 0 && -1 > 0u && 0xffffffffffffffff > 0 && 0xffffffff > -1",
        "(1 ? -1 : 0u) > 0 && (0 ? 1 : 0 ? 2 : 3) == 3",
        "-1 >> 1u < 0 && ~0u >> 63 == 1 && 1 << 40 == 1099511627776 && 4 >> -1 == 8",
        "(0u < 1) - 2 < 0 && !0u - 2 < 0",
        "!(0 && 1 / 0) && (1 || 9223372036854775807 + 1) && (1 ? 1 : 1 % 0)",
        r"'a' == 97 && '\377' == -1 && L'\377' == 255 && '\n' == 012 && '\x41' == 65",
        "defined ONE && defined(ONE) && !defined none && none == 0 && HAS_ONE",
    ],
)
def test_true_condition(condition):
    run = Run(f"#define ONE 1\n#define HAS_ONE defined(ONE)\n#if {condition}\nyes\n#endif\n")
    assert (run.words, run.reports) == ("yes", [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\nb /* c\n", "2:3 error unterminated-comment"),
        ("#if 0\n#if 1\n#else\n#else\n#endif\n#endif", "4:2 error branch-after-else"),
        ("#if 1 +\n#else\n#endif", "1:7 error malformed-condition"),
        ("#if 1 ? 2\n#endif", "1:7 error malformed-condition"),
        ("#if 1 \\\n  / 0\n#endif", "2:3 error division-by-zero"),
        ("#if 08\n#endif", "1:5 error invalid-octal-digit"),
        ("#if 1lul\n#endif", "1:5 error invalid-suffix"),
        ("#if 1LL\n#endif", "1:5 extension long-long"),
        (f"#if {'9' * 5000}\n#endif", "1:5 constraint integer-too-large"),
        ("#if -(-9223372036854775807 - 1)\n#endif", "1:5 constraint overflow-in-condition"),
        ("#if '\\400'\n#endif", "1:5 constraint escape-out-of-range"),
        ("#define F(a,) a", "1:13 error macro-parameters"),
        ("#define F(a b) a", "1:13 error macro-parameters"),
        ("#define A __VA_ARGS__", "1:11 constraint misplaced-va-args"),
        ("#define __LINE__ 1", "1:9 constraint builtin-macro-redefined"),
        ("#define A  1 /**/ + 2\n#define A 1 + 2\n#define A 1+2", "3:9 constraint macro-redefined"),
        ("#define F(a) a a\nF()", "2:1 extension empty-macro-argument"),
        ("#define F()\nF(1)", "2:1 error macro-argument-count"),
        ("#define P(a) /##a\nP(/)", "2:1 error invalid-paste"),
        ('#define F(a)\nF(\n#include "b.h"\n)', "3:2 error directive-in-arguments"),
        ("#line 0x10", "1:7 error line-number"),
        ("#line 32768", "1:7 extension line-number-range"),
        ("#pragma once", "1:9 extension pragma-once"),
        ("#if 1\n#endif A", "2:8 constraint endif-labels"),
        ("#include <>", "1:10 error header-name"),
        ("#include <none.h>\n#error", "1:10 error missing-header"),
    ],
    ids=lambda value: value[:30],
)
def test_one_fault_gives_one_report(text, expected):
    assert Run(text).reports == [expected]


def test_trigraphs_are_replaced_only_in_c89():
    assert Run('"??!" ??( a??/\nb', C89).words == '"|" [ ab'
    assert Run('"??!" ??(').words == '"??!" ??('


def test_two_slashes_in_c89(files):
    files({"system/b.h": "b // c\n"})
    valid = Run("#include <b.h>\n4 //**/ 2\n#if 0\n// d\n#endif\n", C89)
    assert (valid.words, valid.reports) == ("b 4 / 2", [])
    assert Run("a // b\n", C89).reports == ["1:3 error line-comment"]
    assert Run("a // b\n", STRICT).reports == [], "the gate's finding is enough"


def test_command_line_macros_apply_in_order():
    macros = [("A", "1"), ("A", None), ("F(x)", "x /**/ + B"), ("B", ""), ("1", "2")]
    run = Run("A F(2);", macros=macros)
    assert (run.words, run.reports) == ("A 2 + ;", ["0:0 error macro-name"])


def test_columns_survive_comments_splices_and_trigraphs():
    run = Run("one /* */ two ??( three \\\n  four /*\n*/ fi\\\nve six\n", C89)
    places = [run.place(word) for word in ("two", "three", "four", "five", "six")]
    assert places == ["a.c:1:11", "a.c:1:19", "a.c:2:3", "a.c:3:4", "a.c:4:4"]


def test_a_token_right_after_a_trigraph_splice_is_on_its_own_line():
    assert Run("a??/\n;", C89).place(";") == "a.c:2:1"


def test_arguments_keep_their_place_inside_a_system_macro(files):
    files({"system/b.h": "#define CALL(x) body(x)\n"})
    run = Run("#include <b.h>\n#define MINE own\n  CALL(first\n MINE) after\n")
    places = [run.place(word) for word in ("body", "first", "own", "after")]
    assert places == ["a.c:3:3 system", "a.c:3:8", "a.c:4:2", "a.c:4:8"]


def test_skipped_lines_are_recorded():
    run = Run("#if 0 /*\n*/\na\nb\n#elif 1\nc\n#else\nd\n#endif\n")
    skipped = run.answer.source_map.inclusions[0].skipped
    assert [(lines.first, lines.last) for lines in skipped] == [(3, 4), (8, 8)]


def test_search_order(files):
    files(
        {
            "b.h": "beside",
            "user/b.h": "user\n#include_next <b.h>\n",
            "system/b.h": 'system\n#include "sub/c.h"\n',
            "system/sub/c.h": "nested",
        }
    )
    run = Run('#include "b.h"\n#define B <b.h>\n#include B\n#include <sub//c.h>\n')
    assert run.words == "beside user system nested nested"
    assert run.place("nested") == "system/sub/c.h:1:1 system"


@pytest.mark.parametrize(
    ("header", "readings"),
    [
        ("/* a */\n#ifndef B\n#define B\n#endif /* b */\n", 1),
        ("#if !defined(B)\n#define B\n#endif\n", 1),
        ("#pragma once\n", 1),
        ("#ifndef B\n#define B\n#else\n#endif\n", 2),
        ("#ifndef B\n#define B\n#endif\nb\n", 2),
        ("b\n#ifndef B\n#define B\n#endif\n", 2),
        ("#if !defined B || 1\n#define B\n#endif\n", 2),
        ("#ifndef B\n#endif\n", 2),
    ],
)
def test_only_a_guarded_header_is_passed_over(files, header, readings):
    files({"b.h": header})
    assert Run('#include "b.h"\n#include "b.h"\n').paths.count("b.h") == readings


def test_listing_has_markers_and_reads_back(files):
    files({"system/b.h": '#include "empty.h"\ninner\n', "system/empty.h": ""})
    run = Run("first\n#include <b.h>\n\nsecond\n" + "\n" * 9 + "third\n")
    assert run.listing.split("\n") == [
        '# 1 "a.c"',
        "first",
        '# 1 "system/b.h" 1 3',
        '# 1 "system/empty.h" 1 3',
        '# 2 "system/b.h" 2 3',
        "inner",
        '# 3 "a.c" 2',
        "",
        "second",
        '# 14 "a.c"',
        "third",
        "",
    ]
    again = Run(run.listing)
    assert [again.place(word) for word in ("inner", "third")] == [
        "system/b.h:2:1 system",
        "a.c:14:1",
    ]


def test_listing_keeps_each_token_on_its_line_and_with_its_system_status(files):
    files({"system/b.h": "#define CALL(x) body(x)\n"})
    run = Run("#include <b.h>\nbefore CALL(first\n  second) after \\\n spliced\n")
    again = Run(run.listing, STRICT, form="preprocessed")
    assert again.reports == []
    for word in ("before", "body", "first", "second", "after", "spliced"):
        assert again.place(word) == run.place(word)
    use = again.answer.source_map.place(again.answer.text.index("body"), of_use=True)
    assert not use.is_system


def test_preprocessed_text_is_not_processed_again():
    text = '# 5 "b.c"\n#define B 2\nA B __LINE__ "??!" \\\n#pragma pack(A)\n #undef\n#if\n'
    run = Run(text, C89, [("A", "1")], form="preprocessed", forced_includes=("none.h",))
    assert (run.words, run.reports) == ('A B __LINE__ "??!" \\ #pragma pack(A) #undef #if', [])
    assert run.place("B") == "b.c:6:3"


def test_assembly(files):
    files({"system/b.h": "#define CALL 60\n"})
    text = (
        "#include <b.h>\n# don't\n# 1 step\n#define LOAD(n, r...) mov $n, %r #imm\n"
        "#define LABEL(x) x##: .L##x\nLABEL(a) LOAD(CALL, eax) // b\nmov $CALL, %edi\n"
    )
    run = Run(text, STRICT, form="assembly")
    assert run.reports == []
    assert [line for line in run.listing.splitlines() if line and '"' not in line] == [
        "# don't",
        "# 1 step",
        "a: .La mov $60, %eax #imm",
        "mov $60, %edi",
    ]


def test_forced_includes_come_first_and_from_the_working_folder_first(files):
    files({"b.h": "#pragma once\nhere\n", "user/b.h": "user", "user/c.h": "#define A other\n"})
    run = Run('A\n#include "b.h"\n', forced_includes=("b.h", "c.h", "b.h"))
    assert (run.words, run.paths) == ("here other", ["a.c", "b.h", "user/c.h"])
    assert Run(run.listing, form="preprocessed").place("other") == "a.c:1:1"
    assert Run("", forced_includes=("none.h",)).reports == ["0:0 error missing-header"]


def test_a_folder_for_quotes_is_not_searched_for_angles(files):
    files({"quoted/b.h": "quoted\n#include_next <b.h>\n", "user/b.h": "user"})
    assert Run('#include <b.h>\n#include "b.h"\n').words == "user quoted user"


def test_macros_are_listed_as_gcc_spells_them():
    text = "#define E\n#define F( a , ... ) a  /**/ + #a\n#define G(r...) r\n#undef U\n"
    run = Run(text, macros=[("U", "1"), ("__DATE__", '"today"')], lists_macros=True)
    assert render_macros(run.answer) == "#define E \n#define F(a,...) a + #a\n#define G(r...) r\n"


def test_the_last_prefix_that_fits_renames_the_file_macro_alone():
    prefixes = (PathPrefix("a", "first"), PathPrefix("a.", "last."), PathPrefix("b", "none"))
    run = Run("__FILE__", file_prefixes=prefixes)
    assert (run.words, run.place("last")) == ('"last.c"', "a.c:1:1")


def test_a_system_header_cannot_define_a_keyword_away(files):
    files({"system/b.h": "#define __attribute__(x)\n#define __restrict\n"})
    assert (
        Run("#include <b.h>\n__attribute__((a)) __restrict").words
        == "__attribute__((a)) __restrict"
    )


def test_the_program_cannot_define_a_keyword_away_in_system_text(files):
    files({"system/b.h": "#define PACKED __attribute__((packed))\n__attribute__((a))\n"})
    text = "#include <b.h>\nPACKED __attribute__((b, aligned(8)))"
    run = Run(text, macros=[("__attribute__(x)", "")])
    assert run.words == "__attribute__((a)) __attribute__((packed))"
    assert run.reports == ["2:26 warning attributes"]


def test_the_map_and_the_notes_lead_to_a_definition():
    run = Run("\n#  define INNER x\n#define OUTER INNER\nOUTER\n#define INNER y\n")
    source_map = run.answer.source_map
    inner = source_map.expansions[source_map.span_at(0).expansion]
    assert (inner.macro, inner.line, inner.column) == ("INNER", 2, 11)
    assert source_map.expansions[inner.parent].macro == "OUTER"
    assert [(note.place.line, note.place.column) for note in run.notes] == [(2, 11)]


@pytest.mark.parametrize(
    ("name", "hints"),
    [
        ("stdio.h", ["the C library's headers come in the package libc6-dev"]),
        ("linux/errno.h", ["the kernel's headers come in the package linux-libc-dev"]),
        ("stdatomic.h", ["this header needs _Atomic, which c89 does not support"]),
        ("stido.h", ["did you mean <stdio.h>?"]),
        ("sys/sysctl.h", []),
        ("config.h", []),
        ("zlib.h", []),
    ],
)
def test_the_hint_for_a_missing_header(name, hints):
    assert [note.message for note in Run(f"#include <{name}>").notes] == hints


def test_stdbool_is_an_extension_unless_it_is_the_programs_own(files):
    files({"stdbool.h": "", "system/stdbool.h": ""})
    assert Run('#include "stdbool.h"\n#include <stdbool.h>\n').reports == ["2:10 extension stdbool"]


def test_a_predefined_macro_is_system_text_inside_a_system_macro(files):
    files({"system/b.h": "#define HERE __FILE__\n"})
    assert Run("#include <b.h>\nHERE").place('"a.c"') == "a.c:2:1 system"
