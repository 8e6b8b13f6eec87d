"""The gate's checker refuses wrong verdicts, and accepts right ones that differ from ours."""

from c89.contracts.checkers.gate import check
from c89.contracts.gate import Finding, GateAnswer, GateRequest
from tests.support import DEFAULT, STRICT, TARGET, Faults

faults = Faults("gate")


def verdict(text, *findings, dialect=DEFAULT):
    return GateRequest(TARGET, dialect, "a.c", text), GateAnswer(list(findings))


def finding(line, column=1, kind="error", code="odd", message="odd"):
    return Finding(kind, code, message, line, column)


@faults.breaks("in-file")
def line_past_the_end():
    return verdict("int a;\n", finding(3))


@faults.breaks("in-file")
def column_past_the_end():
    return verdict("int a;\n", finding(1, 9))


@faults.breaks("in-order")
def later_line_first():
    return verdict("#foo\n#bar\n", finding(2), finding(1))


@faults.breaks("well-worded")
def code_in_capitals():
    return verdict("#foo\n", finding(1, code="Odd Directive"))


@faults.breaks("well-worded")
def empty_message():
    return verdict("#foo\n", finding(1, message=""))


@faults.breaks("error-has-cause")
def directive_inside_a_comment():
    return verdict("/*\n#foo\n*/\n", finding(2))


@faults.breaks("directives-named")
def directive_after_a_comment_missed():
    return verdict("/* a\nb */ #fo\\\no\n")


@faults.breaks("directives-named")
def directive_only_warned_of():
    return verdict("#foo\n", finding(1, kind="warning"))


@faults.breaks("encoding-named")
def utf16_missed():
    return verdict("int a;\n".encode("utf-16").decode("latin-1"))


@faults.breaks("line-comment-named")
def line_comment_missed():
    return verdict("int a; // b\n", dialect=STRICT)


test_fault_is_refused = faults.test()


def test_a_finding_may_stand_anywhere_in_its_directive():
    for line in (1, 2):
        assert check(*verdict("#\\\nfoo\n", finding(line))) is None


def test_valid_slashes_and_signs_need_no_finding():
    text = '#\n#define A //\nchar *s = "//"; int a = 4 //**/ 2; /*\n*/ # b\n'
    assert check(*verdict(text, dialect=STRICT)) is None
