from c89.contracts.trials import Case, Complaint, Outcome, Player, Setup
from c89.contracts.verify import CaseResult, Suspect, VerifyRequest, WrittenCase
from c89.core.host.selection import DEFAULTS
from c89.plugins.verify_std import c89_verify
from tests.support import DEFAULT, TARGET, Faults

faults = Faults("verify")

# Each case's expected output, its line of refusal, and c89's and the reference's outcomes.
SCRIPT = {
    "right.c": (b"1", None, Outcome("exited", 0, b"1", rules=("call",)), None),
    "wrong.c": (None, None, Outcome("exited", 0, b"1"), Outcome("exited", 0, b"2")),
    "endless.c": (None, None, Outcome("timed-out"), Outcome("timed-out")),
    "invalid.c": (
        None,
        3,
        Outcome(
            "refused",
            complaints=(Complaint("invalid.c", 3, "undefined-label", "label 'a' is not defined"),),
        ),
        None,
    ),
}


class ScriptedHost:
    def run_trials(self, trials):
        return [SCRIPT[trial.case.path][2 if trial.setup else 3] for trial in trials]


def verified():
    cases = [
        Case(path, "", [], output, None if output is None else 0, line, [], [])
        for path, (output, line, _, _) in SCRIPT.items()
    ]
    defaults = [Player(role, name, name, [], True) for role, name in DEFAULTS.items()]
    request = VerifyRequest(TARGET, DEFAULT, cases, Setup(0, [], []), defaults, [])
    return request, c89_verify(request, ScriptedHost())


def test_the_right_answer_is_accepted():
    request, answer = verified()
    faults.checker.check(request, answer)
    assert [result.verdict for result in answer.results] == ["pass", "fail", "skip", "pass"]
    assert answer.pass_rate == 2 / 3
    assert answer.coverage.rules_reached == ["call"]
    assert len(answer.coverage.constraints_reached) == 1


def with_result(index, **fields):
    request, answer = verified()
    for name, value in fields.items():
        setattr(answer.results[index], name, value)
    return request, answer


@faults.breaks("every-case")
def failure_left_out():
    request, answer = verified()
    del answer.results[1]
    return request, answer


@faults.breaks("evidence")
def reference_left_out():
    return with_result(1, reference=None)


@faults.breaks("verdict")
def failure_called_a_pass():
    return with_result(1, verdict="pass", blame=None)


@faults.breaks("verdict")
def failure_called_a_skip():
    return with_result(1, verdict="skip", blame=None)


@faults.breaks("verdict")
def refusal_at_another_line():
    return with_result(
        3, outcome=Outcome("refused", complaints=(Complaint("invalid.c", 4, "", ""),))
    )


@faults.breaks("reason")
def silent_skip():
    return with_result(2, reason="")


@faults.breaks("blame")
def failure_not_blamed():
    return with_result(1, blame=None)


@faults.breaks("blame")
def stranger_blamed():
    request, answer = verified()
    answer.results[1].blame.suspects.append(Suspect("lex", "stranger"))
    return request, answer


@faults.breaks("similarity")
def more_than_alike():
    return with_result(0, similarity=1.5)


@faults.breaks("pass-rate")
def skip_counted_as_a_pass():
    request, answer = verified()
    answer.pass_rate = 3 / 4
    return request, answer


@faults.breaks("coverage")
def rule_claimed():
    request, answer = verified()
    answer.coverage.rules_reached.append(answer.coverage.rules_missed.pop())
    return request, answer


def with_written(rule="cast", uses="cast", flags=(), status=0):
    request, answer = verified()
    case = Case("w.c", "", list(flags), None, None, None, [], [], is_written=True)
    result = CaseResult("w.c", "pass", "", Outcome("exited", status), Outcome("exited"))
    answer.written = (WrittenCase(rule, case, Outcome("exited", rules=(uses,)), result),)
    return request, answer


def test_a_written_case_is_accepted():
    faults.checker.check(*with_written())


@faults.breaks("written")
def written_case_with_flags():
    return with_written(flags=["-Iprivate"])


@faults.breaks("written")
def written_case_that_misses_its_rule():
    return with_written(uses="call")


@faults.breaks("written")
def written_case_for_a_rule_already_reached():
    return with_written("call", "call")


@faults.breaks("written")
def more_written_than_allowed():
    request, answer = with_written()
    request.most_written = 0
    return request, answer


@faults.breaks("verdict")
def written_failure_called_a_pass():
    return with_written(status=1)


test_fault_is_refused = faults.test()
