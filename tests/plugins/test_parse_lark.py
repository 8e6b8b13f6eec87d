"""The default parser: its table, its agreement with lark, typedef scopes and messages."""

import random
import sys

import lark
import pytest

from c89.contracts import grammar
from c89.contracts.parse import Branch
from c89.contracts.text import normalize as ast_text
from c89.contracts.text.parse import render
from c89.plugins.parse_lark import automaton, generate
from tests.support import run_ok
from tests.syntax import Reading, branches

EXAMPLES = {
    "IDENTIFIER": "x",
    "TYPEDEF_NAME": "T",
    "NAME": "n",
    "INTEGER": "1",
    "FLOATING": "1.5",
    "CHARACTER": "'c'",
    "STRING": '"s"',
}


@pytest.fixture(scope="module")
def larks_parser():
    return generate.load_grammar()


@pytest.fixture(scope="module")
def table(larks_parser):
    return generate.Table(larks_parser)


def test_committed_table_is_current(table):
    assert (generate.FOLDER / "table.py").read_text() == generate.module_text(table)
    assert table.rows == automaton.ROWS


def test_dangling_else_and_attributes_are_the_only_conflicts(table):
    assert table.conflicts() == {
        ("else", "if_statement"),
        (";", "_qualifier"),
        ("__attribute__", "_enter_function"),
        ("__attribute__", "_named_label"),
        ("__attribute__", "_open_scope"),
        ("__attribute__", "abstract_pointer"),
    }


def test_grammar_builds_exactly_the_vocabulary():
    built = {each.label for each in automaton.PRODUCTIONS if each.effect == automaton.BRANCH}
    assert built == set(grammar.RULES)


def test_plugins_do_not_import_lark():
    imports = "import sys, c89.plugins.lex_lark, c89.plugins.parse_lark"
    assert run_ok(sys.executable, "-c", f"{imports}; print('lark' in sys.modules)") == "False\n"


class Sentences:
    """Derives, for any production of the grammar, a random program that uses it."""

    def __init__(self, rules, spellings):
        self.chance = random.Random(1)
        self.spellings = {**spellings, **EXAMPLES}
        self.choices = {}
        for rule in rules:
            self.choices.setdefault(rule.origin, []).append(rule)
        self.shortest = {}
        while len(self.shortest) < len(self.choices):
            for rule in sorted(rules, key=lambda rule: len(rule.expansion)):
                if all(part.is_term or part in self.shortest for part in rule.expansion):
                    self.shortest.setdefault(rule.origin, rule)
        reached = [lark.grammar.NonTerminal(generate.START)]
        self.user = {reached[0]: None}
        for symbol in reached:
            for rule in self.choices[symbol]:
                for part in rule.expansion:
                    if not (part.is_term or part in self.user or defines_function(rule, part)):
                        self.user[part] = rule
                        reached.append(part)

    def using(self, rule):
        """Pairs of terminal and spelling."""
        made = {}
        while rule is not None:
            made = {rule.origin: self.expand(rule, 3, made)}
            rule = self.user[rule.origin]
        [words] = made.values()
        return words

    def expand(self, rule, depth, made):
        words = []
        for part in rule.expansion:
            if part in made:
                words += made.pop(part)
            elif defines_function(rule, part):
                words += [("NAME", "n"), ("LPAR", "("), ("RPAR", ")")]
            elif part.is_term:
                words.append((part.name, self.spellings[part.name]))
            else:
                inner = self.chance.choice(self.choices[part]) if depth > 0 else self.shortest[part]
                words += self.expand(inner, depth - 1, {})
        return words


def defines_function(rule, part):
    return (rule.origin.name, part.name) == ("function_definition", "_declarator")


def outline(node):
    if isinstance(node, Branch):
        return [node.rule, *map(outline, node.children)]
    if isinstance(node, lark.Tree):
        return [node.data, *map(outline, node.children)]
    return str(node) if isinstance(node, lark.Token) else node.text


def test_driver_agrees_with_lark_on_every_production(larks_parser, table):
    sentences = Sentences(larks_parser.rules, table.spellings)
    prelude = [("TYPEDEF", "typedef"), ("INT", "int"), ("NAME", "T"), ("SEMICOLON", ";")]
    for rule in larks_parser.rules:
        words = prelude + sentences.using(rule)
        # Each name differs, so that none is a typedef name by accident.
        words = [
            (kind, f"n{index}" if text == "n" else text) for index, (kind, text) in enumerate(words)
        ]
        theirs = larks_parser.parse_interactive()
        for kind, text in words:
            theirs.feed_token(lark.Token(kind, text))
        request, answer = Reading(" ".join(text for _, text in words)).normalize()
        assert outline(request.tree) == outline(theirs.feed_eof())
        printed = ast_text.render(request, answer)
        assert printed.count("(") == printed.count(")") > 0


# `T*p` declares if T is a type there, and multiplies if it is not.
@pytest.mark.parametrize(
    ("source", "meanings"),
    [
        ("void f() { T*p; { int T; T*p; } T*p; }", "type value type"),
        ("void f() { T T; T*p; }", "value"),
        ("void f() { unsigned T; T*p; }", "value"),
        ("void f() { const T; T*p; }", "type"),
        ("void f() { int const T; T*p; }", "value"),
        ("void f() { int *const T; T*p; }", "value"),
        ("void f() { int (T); T*p; }", "value"),
        ("void f() { int T(); T*p; }", "value"),
        ("void f() { int T; { typedef char T; T*p; } T*p; }", "type value"),
        ("void f() { int T; { char typedef a, *T[2]; T*p; } }", "type"),
        ("void f() { typedef int a; int T; T*p; }", "value"),
        ("void f() { int T; { typedef struct { int a, b; } c(int d), T; T*p; } }", "type"),
        # The point of declaration is the end of the declarator, or of the enumerator.
        ("void f() { int T[sizeof(T*)], a = T*p; }", "value"),
        ("void f() { int T = T*p; }", "value"),
        ("void f() { int (*T)(T*p); T*p; }", "type value"),
        ("void f() { enum { T = sizeof(T*), U = T*p }; T*p; }", "value value"),
        ("void f() { (enum { T })1; T*p; } T*p;", "value type"),
        # Parameters
        ("void f(int T); T*p;", "type"),
        ("void f(T*p, T T, int a[T*p]);", "type value"),
        ("void f(int T) { T*p; } T*p;", "value type"),
        ("void f(enum { T } e) { T*p; } T*p;", "value type"),
        ("void f(void g(int T), T*p) { T*p; }", "type type"),
        ("void (*f(int T))(T*p) { T*p; }", "type value"),
        ("void (*f(int a))(int T) { T*p; }", "type"),
        ("void ((f)(int T)) { T*p; }", "value"),
        ("void f(int (T)) { T*p; }", "type"),
        ("void f(T (T)) { T*p; }", "type"),
        ("void f(int (*T)) { T*p; }", "value"),
        ("void f(p) T*p; { T*p; }", "type type"),
        ("void f(e) enum { T } e; { T*p; } T*p;", "value type"),
        ("typedef int U; f(int T) { T*p; } T*p;", "value type"),
        # Other name spaces
        ("struct T { int T; T*p; }; T*p;", "type type"),
        ("struct s { unsigned T : 1; const T : 1; }; T*p;", "type"),
        ("enum T { a }; union T *u; T*p;", "type"),
        ("void f() { T: goto T; s.T; s->T; T*p; }", "type"),
        # The token after a scope is read before the scope is closed.
        ("void f() { for (int T; T*p;) T*p; T*p; }", "value value type"),
        ("void f() { for (int T;;) if (1); T*p; }", "type"),
        ("void f() { for (int T;;) if (1); else T*p; T*p; }", "value type"),
        ("void f() { int T; { typedef int T; } T*p; }", "value"),
        # The wider dialect
        ("void f() { int a = ({ int T; T*p; }); T*p; }", "value type"),
        ("void f() { int a = ({ typedef int b; 1; }), T; T*p; }", "value"),
        ("void f() { int T; { typedef int a[({ int b; 1; })], T; T*p; } }", "type"),
        ("void f() { int T; { typedef int a, __attribute__(()) T; T*p; } }", "type"),
        ("void f() { int T; { __extension__ typedef int T __attribute__(()); T*p; } }", "type"),
        ("void f() { __attribute__(()) T*p; int (__attribute__(()) T); T*p; }", "type value"),
        ("void f(int T __attribute__((mode(T)))) { T*p; }", "value"),
        ("void f() { __typeof__(T) T; T*p; }", "value"),
        ("void f() { __extension__ T*p; _Bool T; __extension__ T*p; }", "type value"),
        ("void f() { (struct s){ .T = 1 }; T*p; }", "type"),
        ("typedef int a; __extension__ U(); void f() { U*p; T*p; }", "type"),
        # C90 gives selection and iteration statements no scope.
        ("void f() { if (sizeof(enum { T })); T*p; }", "value"),
    ],
)
def test_typedef_scopes(source, meanings):
    text = f"typedef int T; {source}"
    reading = Reading(text)
    tree = reading.parse()[1].tree
    assert reading.findings() == []
    products = {node.children[1].position for node in branches(tree, "multiplicative")}
    stars = [index + 1 for index in range(len(text)) if text.startswith("T*p", index)]
    assert ["value" if star in products else "type" for star in stars] == meanings.split()


def test_lists_are_flat():
    tree = Reading("int a[] = {" + "1," * 5000 + "};").parse()[1].tree
    [items] = branches(tree, "initializer_list")
    assert len(items.children) == 2 + 2 * 5000


def test_text_form():
    source = '#pragma other\nint main(void) { char *s = "a\\n"; return 6 * (s); }'
    assert render(*Reading(source).parse()).splitlines() == [
        "(translation_unit",
        "  (function_definition",
        "    (specifiers int)",
        '    (function_declarator main "(" (parameter (specifiers void)) ")")',
        '    (compound "{"',
        "      (declaration",
        "        (specifiers char)",
        r'        (init_declarator (pointer_declarator "*" s) "=" (string_literal "\"a\\n\""))',
        '        ";")',
        '      (return_statement return (multiplicative 6 "*" (parenthesized "(" s ")")) ";")',
        '      "}")))',
    ]
