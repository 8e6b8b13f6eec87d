"""Syntax errors: their words and places, recovery, and the limits on depth."""

import random
import re

import pytest

from c89.contracts.grammar import MOST_DEPTH, MOST_NESTING
from c89.contracts.normalize import NormalizeRequest
from c89.contracts.parse import Branch
from tests.support import DEFAULT, TARGET, run_c89
from tests.syntax import Reading


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("void f() { a = 1 }", "expected ';' before '}' token"),
        ("void f() { return 1 2; }", "expected ';' before numeric constant"),
        ("void f() { g(1; }", "expected ')' before ';' token"),
        ("void f() { g(1,); }", "expected expression before ')' token"),
        ("void f() { a[1; }", "expected ']' before ';' token"),
        ("void f() { a ? b; }", "expected ':' before ';' token"),
        ("void f() { a->; }", "expected identifier before ';' token"),
        ("void f() { if a; }", "expected '(' before 'a'"),
        ("void f() { do ; until (1); }", "expected 'while' before 'until'"),
        ("void f() { else; }", "'else' without a previous 'if'"),
        ("void f() { if (1) a: }", "label at end of compound statement"),
        ("void f() { if (1) a: int b; }", "a label can only be part of a statement"),
        ("void f() {", "expected declaration or statement at end of input"),
        ("int a", "expected ';' at end of input"),
        ("int a int b;", "expected ';' before 'int'"),
        ("int (*f)() {}", "expected ';' before '{' token"),
        ("int f(void) int g(void);", "expected ';' before 'int'"),
        ("int a[] = {1 2};", "expected '}' before numeric constant"),
        ("int while;", "expected identifier or '(' before 'while'"),
        ("int a; }", "expected identifier or '(' before '}' token"),
        ('int f(int a, "b");', "expected declaration specifiers or '...' before string constant"),
        ("int f(...);", "ISO C requires a named argument before '...'"),
        ("struct s { int a };", "expected ';' before '}' token"),
        ("struct s { static a; };", "expected member declaration or '}' before 'static'"),
        ("struct;", "expected '{' before ';' token"),
        ("enum e {};", "expected identifier before '}' token"),
        ("typedef int T; int a = T;", "expected expression before 'T'"),
        ("typedef int T; int f(a, T) {}", "expected identifier before 'T'"),
        ("foo a;", "unknown type name 'foo'"),
        ("static foo *a;", "unknown type name 'foo'"),
        ("void f(foo a);", "unknown type name 'foo'"),
        ("void f(int a, foo *b);", "unknown type name 'foo'"),
        ("void f(const foo b);", "unknown type name 'foo'"),
        ("void f() { foo a; }", "unknown type name 'foo'"),
        ("void f() { for (foo a;;); }", "unknown type name 'foo'"),
        ("void f() { a = (foo *)b; }", "unknown type name 'foo'"),
        ("int f(void) NORETURN;", "expected ',' or ';' before 'NORETURN'"),
        ("void f(int a[const *]);", "variable length arrays are not supported"),
        ("__int128_t a;", "'__int128_t' is not supported"),
        ("void f(int a[*]);", "variable length arrays are not supported"),
        ("struct s { foo a; };", "unknown type name 'foo'"),
        ("void f() { g(a b); }", "expected ')' before 'b'"),
        ("int a[] = { a b };", "expected '}' before 'b'"),
        ("int *const a b;", "expected ',' or ';' before 'b'"),
        ("struct s a = { b: 2 };", "designators of the form 'member:' are not supported"),
        ("void f() { void g() {} }", "nested functions are not supported"),
        ("void f() { case 1 ... 2:; }", "case ranges are not supported"),
        ("void f() { goto *a; }", "computed gotos are not supported"),
        ("void *a = &&b;", "addresses of labels are not supported"),
        ("int a = 1 ?: 2;", "conditionals with no middle operand are not supported"),
        ("static _Noreturn int f() {}", "'_Noreturn' is not supported"),
        ('void f() { asm volatile("nop"); }', "'asm' is not supported"),
        ('void f() { asm("" : : "r"(1)); }', "'asm' is not supported"),
        ("int a[] = { [1 ... 2] = 3 };", "ranges of designators are not supported"),
        ("int a[] = { [1] 2 };", "designators without '=' are not supported"),
        ('char *a = u8"b";', "Unicode literals are not supported"),
        ("[[noreturn]] void f(void);", "attributes of the form '[[name]]' are not supported"),
        ('int a __asm__("b");', "'__asm__' is not supported"),
        ("int a = _Generic(1, int: 2);", "'_Generic' is not supported"),
        ("#pragma scalar_storage_order big-endian\nint a;", "'#pragma scalar_storage_order' is"),
        # Names
        (
            "typedef int size_t; sizet f(sizet a);",
            "unknown type name 'sizet'; did you mean 'size_t'?",
        ),
        (
            "typedef int size_t; void f() { sizet n = 3; }",
            "unknown type name 'sizet'; did you mean 'size_t'?",
        ),
        ("unsinged int a;", "unknown type name 'unsinged'; did you mean 'unsigned'?"),
        (
            "tpyedef struct { int a; } T; T b;",
            "unknown type name 'tpyedef'; did you mean 'typedef'?",
        ),
        ("struct s { s *a; }; s b;", "unknown type name 's'; use 'struct' keyword to refer to"),
        ("void f() { a = (foo **)b; }", "unknown type name 'foo'"),
        ("void f() { a = (foo)b; }", "unknown type name 'foo'"),
        ("int f() { retrun 0; }", "unknown keyword 'retrun'; did you mean 'return'?"),
        ("int f(a) { retrun a; }", "unknown keyword 'retrun'; did you mean 'return'?"),
        ("void f() { fro (a; b; c) d; }", "unknown keyword 'fro'; did you mean 'for'?"),
        (
            "void f() { if (a) {} elif (b) {} else; }",
            "unknown keyword 'elif'; did you mean 'else if'",
        ),
        ("void f(int fo) { fo(1) g(); }", "expected ';' before 'g'"),
        # Each of these is one mistake, however much it upsets.
        ("struct s { int a; } int f() {}", "expected ';', identifier or '(' before 'int'"),
        ("enum e { A } static int f() {}", "expected ';' before 'static'"),
        ("typedef struct { int a; } T  T b; T c;", "expected ';' before 'T'"),
        ("enum e { A; B; };", "expected ',' or '}' before ';' token"),
        ("int f(int a; int b) { return a; }", "expected ')' before ';' token"),
        ("int f(int a); { return a; }", "expected identifier or '(' before '{' token"),
        ("int f(int a) int b; return a; }", "expected '{' before 'int'"),
        ("int f(int a) return a; }", "expected '{' before 'return'"),
        ("void f() { if (a) { b; } int g() { c; }", "expected '}' before 'int'"),
        (
            "void f() { if (a) b; } return; if (a) {} }",
            "expected identifier or '(' before 'return'",
        ),
        ("void f() { if a > 0 { b; } else { c; } }", "expected '(' before 'a'"),
        ("void f() { if (a) || (b) { c; } }", "expected expression before '||' token"),
        ("void f() { for (a, b, c) { d; } }", "expected ';' before ')' token"),
        ("void f() { do a; b; } while (c); d; } int e;", "expected 'while' before 'b'"),
        ("void f() { do { a; while (b); c; d; } e; } int g() {}", "expected 'while' before 'e'"),
        ("void f() { a = g b, c); }", "expected '(' before 'b'"),
        ("class A { public: int a; };", "unknown type name 'class'"),
        ("void f() { g(a)); }", "expected ';' before ')' token"),
        ("void f() { int a[2] { 1, 2 }; }", "expected '=' before '{' token"),
        ("for (a = 0; a < 3; a++) { b; } int c;", "expected identifier or '(' before 'for'"),
    ],
)
def test_syntax_error(source, message):
    reading = Reading(source)
    reading.parse()
    [(kind, reported)] = reading.findings()
    assert (kind, reported[: len(message)]) == ("error", message)


def test_missing_semicolon_is_placed_after_the_last_token():
    reading = Reading("int a = 12\n\nint b;")
    reading.parse()
    assert [found.position for found in reading.host.diagnostics] == [len("int a = 12")]


def test_any_damage_gives_a_tree_or_errors():
    source = (
        "typedef struct s { int a : 1 , * b [ 2 ] ; } T ; enum { A = 1 } ; f ( a ) T a ; { "
        "for ( T T = { 1 } ; a ? 1 : 2 ; ) l : if ( ( int ( * ) ( T , ... ) ) a ) ; "
        "else g ( 1 ) ; }"
    )
    words = source.split()
    chance = random.Random(1)
    for index in range(len(words)):
        for tail in ([], words[index + 1 :], [chance.choice(words), *words[index:]]):
            reading = Reading(" ".join(words[:index] + tail))
            answer = reading.parse()[1]
            assert bool(reading.findings()) == (answer.tree is None)
            if answer.salvage is not None:
                reading.host.call(NormalizeRequest(TARGET, DEFAULT, answer.salvage))


@pytest.mark.parametrize(
    ("source", "note"),
    [
        ("int a = @(1 + (2);", "to match this '('"),
        ("int a@[1;", "to match this '['"),
        ("void f() @{ if (a) { b; }", "to match this '{'"),
        ("void f() { g(1@ 2); }", "a ',' may be missing here"),
        ("int f()@; {}", "a function definition has no ';' before its body"),
        ("int a; @while (a) {}", "a statement can only stand inside a function"),
        ("int @case;", "'case' is a keyword, and cannot be used as a name"),
        ("void f() {} return; @}", "this '}' has no '{' to match"),
        ("@bool a;", "'bool' is defined in header '<stdbool.h>'"),
    ],
)
def test_note(source, note):
    reading = Reading(source.replace("@", ""))
    reading.parse()
    [[given]] = [found.notes for found in reading.host.diagnostics]
    assert (given.position, given.message[: len(note)]) == (source.index("@"), note)


def test_independent_errors_come_in_one_run():
    lines = [
        "typedef int T;",
        "struct s { int a@ int b; };",
        "int f(int T) { T = @; if (T@ { T = 1; } else return T * @; }",
        "T g(void) { T a = 1@ return a; }",
        "void m(int a) { a = 1@  a = 2@  a += 3@ }",
        "int h[] = { 1, @, 2 };",
        "@foo i; foo j; @bar k;",
        "T l@",
    ]
    source = "\n".join(lines)
    reading = Reading(source.replace("@", ""))
    reading.parse()
    marks = [index for index, letter in enumerate(source) if letter == "@"]
    expected = [index - count for count, index in enumerate(marks)]
    assert [found.position for found in reading.host.diagnostics] == expected


def text_of(node):
    return " ".join(map(text_of, node.children)) if isinstance(node, Branch) else node.text


@pytest.mark.parametrize(
    ("source", "salvage"),
    [
        ("int a int b ;", "int a ; int b ;"),
        ("f ( ) { int a b ; b ; } int c ;", "f ( ) { } int c ;"),
        ("f ( ) { foo a ; } g ( ) { foo * b ; } h ( ) { ; }", "f ( ) { } g ( ) { } h ( ) { ; }"),
        ("f ( a ) { a = a a ; } g ( a ) { a = a  a ; }", "f ( a ) { } g ( a ) { a = a ; a ; }"),
        ("int a b ; f ( ) { b ; }", None),
        ("foo a ; f ( ) { a . b ; }", None),
    ],
)
def test_salvage_holds_no_guess(source, salvage):
    answer = Reading(source).parse()[1]
    assert (answer.salvage and text_of(answer.salvage)) == salvage


def test_later_roles_add_their_errors_but_no_false_ones(tmp_path):
    (tmp_path / "a.c").write_text(
        "static int used(void) { return 1; }\n"
        "int f(int a) { int b c; return used() + a + b + c; }\n"
        "int g(void) { return undeclared; }\n"
        "int h(void) { return 1 }\n"
    )
    lines = run_c89("-Wall", "-c", "a.c", status=1, cwd=tmp_path).stderr.splitlines()
    found = [line.split(":")[1] for line in lines if "error:" in line or "warning:" in line]
    assert found == ["2", "3", "4"]


@pytest.mark.parametrize("rubbish", ["a = ; ", "{ ( ", "a b c ", ") "])
def test_endless_errors_end(rubbish):
    reading = Reading("f() { + ; " + rubbish * 5000)
    assert reading.parse()[1].tree is None
    assert 1 <= len(reading.findings()) <= 100


# The text before, each opening, the middle, each closing, and the text after.
NESTINGS = {
    "parentheses": ("int a = ", "(", "1", ")", ";"),
    "unary": ("int a = ", "!", "1", "", ";"),
    "casts": ("int a = ", "(int)", "1", "", ";"),
    "calls": ("int f(int a) { return ", "f(", "1", ")", "; }"),
    "blocks": ("void f(void) ", "{", "", "}", ""),
    "statements": ("void f(int a) { ", "if (a) ", ";", "", "}"),
    "pointers": ("int ", "*", "a", "", ";"),
    "arrays": ("int a", "", "", "[1]", ";"),
    "declarators": ("int ", "(", "a", ")", ";"),
    "braces": ("int a = ", "{", "1", "}", ";"),
}


def nested(name, depth):
    before, opening, middle, closing, after = NESTINGS[name]
    return before + opening * depth + middle + closing * depth + after


def codes_of(source):
    reading = Reading(source)
    reading.parse()
    return [found.code for found in reading.host.diagnostics]


@pytest.mark.parametrize("name", NESTINGS)
def test_nesting_past_the_limit_is_refused(name):
    assert codes_of(nested(name, MOST_NESTING)) == ["nesting-too-deep"]


def test_nesting_below_the_limit_compiles(tmp_path):
    # A type has a lower limit of its own.
    names = [name for name in NESTINGS if name not in ("pointers", "arrays")]
    texts = [nested(name, MOST_NESTING - 8) for name in names]
    renamed = [re.sub(r"\b[af]\b", rf"\g<0>{index}", text) for index, text in enumerate(texts)]
    (tmp_path / "a.c").write_text("\n".join(renamed))
    assert run_c89("-w", "-fsyntax-only", "a.c", cwd=tmp_path).stderr == ""


def test_chain_past_the_limit_is_refused():
    assert codes_of("int a = 1" + "+1" * MOST_DEPTH + ";") == ["chain-too-long"]


@pytest.mark.parametrize(
    "link", ["a +", "a ,", "a =", "a ? a :", "if (a) ; else", "a :", "case 1 :", "a -> a ."]
)
def test_a_chain_is_no_nesting(link):
    assert codes_of("f() { " + f"{link} " * (MOST_NESTING + 1) + "a; }") == []
