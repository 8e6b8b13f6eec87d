"""The preprocessor's checker refuses wrong texts and wrong source maps."""

from c89.contracts.checkers.preprocess import check
from c89.contracts.preprocess import MacroOption, PreprocessAnswer, PreprocessRequest
from c89.contracts.source_map import (
    NO_PARENT,
    Inclusion,
    LineDirective,
    LineRange,
    SourceMap,
    Span,
)
from tests.support import DEFAULT, TARGET, Faults, exchanges

faults = Faults("preprocess")

SOURCE = """\
#include <stddef.h>
#define MINUS -
#if 0
int never;
#endif
int a = -MINUS 1;
int last;
"""


def expanded():
    [(request, answer)] = exchanges(SOURCE, "preprocess")
    return request, answer, answer.source_map


def rewritten(old, new):
    """The answer with one piece of its text changed, and the spans after it moved to suit."""
    request, answer, source_map = expanded()
    start = answer.text.index(old)
    answer.text = answer.text.replace(old, new)
    for span in source_map.spans:
        if span.offset > start:
            span.offset += len(new) - len(old)
    return request, answer


@faults.breaks("inclusion-tree")
def another_main_file():
    request, answer, source_map = expanded()
    source_map.inclusions[0].path = "other.c"
    return request, answer


@faults.breaks("inclusion-tree")
def header_is_its_own_parent():
    request, answer, source_map = expanded()
    source_map.inclusions[1].parent = 1
    return request, answer


@faults.breaks("lines-in-order")
def overlapping_skipped_ranges():
    request, answer, source_map = expanded()
    source_map.inclusions[0].skipped.append(LineRange(4, 4))
    return request, answer


@faults.breaks("lines-in-order")
def renumbered_backwards():
    request, answer, source_map = expanded()
    source_map.inclusions[0].renumbered = [LineDirective(5, "b", 1), LineDirective(2, "a", 1)]
    return request, answer


@faults.breaks("expansion-tree")
def expansion_is_its_own_parent():
    request, answer, source_map = expanded()
    source_map.expansions[0].parent = 0
    return request, answer


@faults.breaks("spans-in-order")
def no_spans():
    request, answer, source_map = expanded()
    source_map.spans.clear()
    return request, answer


@faults.breaks("spans-in-order")
def span_past_the_text():
    request, answer, source_map = expanded()
    source_map.spans[-1].offset = len(answer.text) + 1
    return request, answer


@faults.breaks("span-target")
def missing_inclusion():
    request, answer, source_map = expanded()
    source_map.spans[0].inclusion = 9
    return request, answer


@faults.breaks("span-target")
def line_past_the_main_file():
    request, answer, source_map = expanded()
    source_map.spans[-1].line = 99
    return request, answer


@faults.breaks("phases-done")
def comment_left():
    return rewritten("int last;", "int last; /* */")


@faults.breaks("phases-done")
def directive_left():
    return rewritten("int last;", "#define B")


@faults.breaks("phases-done")
def splice_left():
    return rewritten("int last;", "int la\\\nst;")


@faults.breaks("tokens-apart")
def two_signs_become_a_decrement():
    return rewritten("- -", "--")


@faults.breaks("skipped-is-absent")
def skipped_group_kept():
    request, answer, source_map = expanded()
    source_map.spans.append(Span(len(answer.text), 0, 4, 1))
    answer.text += "int never;\n"
    return request, answer


@faults.breaks("skipped-is-conditional")
def plain_line_called_skipped():
    request, answer, source_map = expanded()
    source_map.inclusions[0].skipped.insert(0, LineRange(2, 2))
    return request, answer


@faults.breaks("included-by-directive")
def included_from_a_definition():
    request, answer, source_map = expanded()
    source_map.inclusions[1].parent_line = 2
    return request, answer


@faults.breaks("copied-exactly")
def name_changed():
    return rewritten("last", "lost")


@faults.breaks("copied-exactly")
def column_off_by_one():
    request, answer, source_map = expanded()
    source_map.spans[-1].column += 1
    return request, answer


@faults.breaks("expanded-at-name")
def expansion_placed_at_a_sign():
    request, answer, source_map = expanded()
    [span] = [span for span in source_map.spans if span.expansion >= 0]
    span.column -= 1
    return request, answer


@faults.breaks("text-kept")
def last_line_dropped():
    request, answer, source_map = expanded()
    answer.text = answer.text[: source_map.spans.pop().offset]
    return request, answer


@faults.breaks("included-by-directive")
def forced_without_a_request():
    request, answer, source_map = expanded()
    source_map.inclusions[1].parent_line = 0
    return request, answer


@faults.breaks("macros-listed")
def listed_without_a_request():
    request, answer, _ = expanded()
    answer.macros = (MacroOption("MINUS", "-"),)
    return request, answer


@faults.breaks("macros-listed")
def listed_twice():
    request, answer, _ = expanded()
    request.lists_macros = True
    answer.macros = (MacroOption("MINUS", "-"), MacroOption("MINUS(a)", "-a"))
    return request, answer


test_fault_is_refused = faults.test()


def test_another_layout_is_accepted():
    request = PreprocessRequest(TARGET, DEFAULT, "a.c", "int /* c */ a\\\nb;\n", [], [])
    spans = [Span(0, 0, 1, 1), Span(5, 0, 1, 13), Span(8, 0, 2, 2)]
    source_map = SourceMap([Inclusion("a.c", False, NO_PARENT, 0, [], [])], [], spans)
    assert check(request, PreprocessAnswer("int\n\nab ;", source_map)) is None
