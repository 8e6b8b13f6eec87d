"""How words are read: spellings, precedence, the harmless and the refused."""

import dataclasses
import re
import shlex

import pytest

from c89 import Options
from c89.core.driver import flags, response_files
from c89.core.driver.flags.parsing import name_of
from c89.core.driver.flags.table import TOPICS
from tests.support import TESTS

ALL_FLAGS = [flag for topic in TOPICS.values() for flag in topic]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-O", {"level": 1}),
        ("-Og", {"level": 1}),
        ("-Os", {"level": 2}),
        ("-O3", {"level": 2}),
        ("-Ofast -O0", {"level": 0}),
        ("-ggdb3", {"debug": True}),
        ("-gdwarf-4", {"debug": True}),
        ("-g -g0", {"debug": False}),
        ("-ansi -std=c99", {"standard": "default"}),
        ("-std=gnu17 --std=c90", {"standard": "c89"}),
        ("-funsigned-char -fsigned-char", {"char_is_signed": True}),
        ("-fcommon -fno-common", {"common_symbols": False}),
        ("-fno-strict-overflow", {"signed_overflow_wraps": True}),
        ("-c -E -S", {"product": "preprocessed"}),
        ("-fsyntax-only -c", {"product": "messages"}),
        ("-static -pie", {"linkage": "static"}),
        ("-pie -shared", {"linkage": "shared"}),
        ("-r -no-pie", {"linkage": "relocatable"}),
        ("-isystema -isystem b", {"system_directories": ["a", "b"]}),
        ("-undef -umain", {"system_macros": False, "linker_arguments": ["-u", "main"]}),
        (
            "-Ttext=0x1000 -Tx.ld",
            {"linker_arguments": ["-Ttext=0x1000"], "linker_scripts": ["x.ld"]},
        ),
        ("-Wp,-DA=1,-UB -UA", {"macros": {"A": "1", "B": None}}),
        ("-Xpreprocessor -I -Xpreprocessor a,b", {"include_directories": ["a,b"]}),
        ("-Wp,-MMD,a.d", {"dependencies": "user", "dependency_file": "a.d"}),
        ("-W -Wno-such-thing -pedantic", {"warning_flags": ["-W", "-Wno-such-thing", "-pedantic"]}),
        ("-fdebug-prefix-map=/a=b=.", {"debug_prefixes": [("/a=b", ".")]}),
        ("--plugins a --plugins=b=c", {"plugins": ["a", "b=c"]}),
        ("-Xlinker --version", {}),
        ("-j2 -j 3 --registers=4", {"jobs": 3, "registers": 4}),
        ("-fbuiltin -fno-builtin-exit -fbuiltin-abs", {"knows_library": False}),
        ("-fno-builtin -fbuiltin", {"knows_library": True}),
    ],
)
def test_settings(words, expected):
    line = flags.parse(words.split())
    assert (line.settings, line.query) == (expected, None)


def test_loops_can_be_kept_scalar(cc, project):
    loop = "for (i = 0; i < 64; i++) a[i] += b[i];"
    project.write("b.c", f"int a[64], b[64]; void f(void) {{ int i; {loop} }}")
    for words, is_packed in (
        ("", True),
        ("-fno-tree-vectorize", False),
        ("-fno-tree-loop-vectorize", False),
        ("-fno-tree-vectorize -ftree-vectorize", True),
    ):
        assert ("paddd" in cc("-O2", "-S", "-o-", *words.split(), "b.c").stdout) == is_packed


def test_harmless_flags_change_nothing(cc):
    words = """
        -m64 -march=native -mtune=generic -msse4.2 -mno-avx -pipe -Wdate-time -Wwhatever=3 -flto
        -fstack-protector-strong -fstack-clash-protection -fcf-protection -fno-plt -fbuiltin-exit
        -funroll-loops -ffunction-sections -fno-tree-pre -ffast-math -fno-short-enums
        -fno-sanitize=all -fdiagnostics-show-option -gz --param ssp-buffer-size=4 -static-libgcc
    """
    process = cc("-S", "-o-", *words.split(), "a.c")
    assert (process.stdout, process.stderr) == (cc("-S", "-o-", "a.c").stdout, "")


@pytest.mark.parametrize(
    "word",
    """
    -m32 -mno-red-zone -mno-sse -mcmodel=large -fshort-enums -fshort-wchar -fpack-struct=2 -fopenmp
    -fno-signed-bitfields -fsanitize=address -ftrapv --coverage -pg -fgnu89-inline -frounding-math
    -fexec-charset=IBM1047 -trigraphs -C -dD -I- -imacros --sysroot=/opt -gsplit-dwarf -emit-llvm
    """.split(),
)
def test_flags_that_would_change_meaning_are_refused(word, cc):
    assert cc(word, "a.c", status=2).stderr.startswith(f"c89: error: '{word}' is not supported: ")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("-fnonsense", "unknown flag '-fnonsense'"),
        ("-mnonsense", "unknown flag '-mnonsense'"),
        ("-gnonsense", "unknown flag '-gnonsense'"),
        ("-qversion", "unknown flag '-qversion'"),
        ("-shadow", "did you mean '--shadow'?"),
        ("-fsyntax-onyl", "did you mean '-fsyntax-only'?"),
        ("-Ox", "-O takes a number"),
        ("-std=c++17", "unknown standard 'c++17'"),
        ("-fvisibility=protected", "unknown visibility 'protected'"),
        ("-fdiagnostics-format=xml", "unknown format 'xml'"),
        ("-ffile-prefix-map=a", "takes OLD=NEW"),
        ("-x c++", "unknown language 'c++'"),
        ("-shared -static", "cannot be used together"),
        ("-Wp,-MD", "-Wp,-MD needs a value"),
        ("-Xlinker", "-Xlinker needs a value"),
        ("-MP", "need one of -M, -MM, -MD and -MMD"),
        ("-MD -MG", "-MG may only be used with -M or -MM"),
        ("b.cpp", "b.cpp: C++ is not supported"),
        ("saved.json", "a saved request is run with: c89 replay saved.json"),
        ("mine.py", "--plugins=ROLE=mine.py"),
        ("-c c89.toml", "--config c89.toml"),
        ("-xc - -", "standard input can be read only once"),
    ],
)
def test_mistakes(words, expected, cc, project):
    assert expected in cc("a.c", *words.split(), status=2).stderr
    assert project.files() == ["a.c"]


@pytest.mark.parametrize(("word", "meant"), [("plugin", "plugins"), ("check", "plugins check")])
def test_a_mistaken_command(word, meant, cc):
    assert f"did you mean 'c89 {meant}'?" in cc(word, "mine", status=1).stderr


def test_response_files(cc, project):
    project.write("my source.c", "A B C\n")
    project.write("outer", """-E -P\n\t'-DA="a b"' @inner my\\ source.c""")
    project.write("inner", r"""-DB=\'b\' "-DC=\"\\n\"" """)
    assert cc("@outer").stdout.strip() == r'''"a b" 'b' "\n"'''
    project.write("loop", "@loop")
    assert "does 'loop' name itself?" in cc("@loop", status=2).stderr
    assert "@absent: no such file" in cc("@absent", status=1).stderr


def test_response_files_hold_any_word():
    words = ["", "a b", "it's", 'say "x"', "back\\slash\\", "new\nline", "caf\xe9\xa0\udcff"]
    assert response_files.split(response_files.join(words)) == words


def test_a_run_programs_arguments_are_its_own(project):
    file = project.write("words", "-O2")
    line = flags.parse(["-x", "c", "script", "word", f"@{file}", "--help"], for_running=True)
    assert (line.inputs, line.program_arguments) == (
        ["-xc", "script"],
        ["word", f"@{file}", "--help"],
    )


def test_the_flags_and_the_python_options_are_in_step():
    samples = {"-std=": "c89", "--std": "c89", "-O": "1", "-g": "1", "-fmax-errors=": "1"}
    samples |= {"-fvisibility=": "hidden", "-fuse-ld=": "bfd", "-Wp,": "-P", "-Xpreprocessor": "-P"}
    samples |= {"-fdiagnostics-format=": "json", "-fdiagnostics-color=": "auto"}
    samples |= {"-j": "2", "--registers": "4", "--plugin-timeout": "2.5"}
    reached = set()
    for flag in ALL_FLAGS:
        name = name_of(flag)
        value = "" if name == flag.usage else samples.get(name, "a=b")
        reached |= set(
            flags.parse(shlex.split(f"{name}{' ' * (' ' in flag.usage)}{value}")).settings
        )
    assert reached == {field.name for field in dataclasses.fields(Options)}


def test_help_and_the_docs_list_the_flags(cc):
    listing = cc("--help").stdout
    page = "".join((TESTS.parent / "docs" / name).read_text() for name in ("usage.md", "agents.md"))
    for flag in filter(lambda flag: flag.help, ALL_FLAGS):
        assert f" {flag.usage} " in listing
        assert re.search(f"[` ]{re.escape(name_of(flag))}", page), flag.usage
