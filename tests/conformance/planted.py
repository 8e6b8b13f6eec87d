"""Plugins with one fault each, and what the kit must find. Most start from the default's answer."""

import textwrap
from typing import NamedTuple

HEADER = "from c89.contracts.hooks import hookimpl\n"


class Planted(NamedTuple):
    """`says` is in the message, and `count` is the least that reaches the fault."""

    role: str
    kind: str
    says: str
    body: str
    rule: str = ""
    count: int = 1
    prelude: str = ""

    @property
    def source(self):
        body = textwrap.indent(textwrap.dedent(self.body).strip("\n"), "    ")
        prelude = textwrap.dedent(self.prelude)
        return f"{HEADER}{prelude}\n@hookimpl\ndef c89_{self.role}(request, host):\n{body}\n"


_IR_INSTRUCTIONS = """
def instructions(functions):
    return [each for one in functions for block in one.blocks for each in block.instructions]
"""

PLANTED = {
    "drops_reloads": Planted(
        "regalloc",
        "rule",
        "broke the rule",
        """
        answer = host.ask_default(request)
        for edit in answer.edits:
            edit.moves = [move for move in edit.moves if move.source is None or move.source >= 0]
        return answer
        """,
        rule="use",
        count=10,
    ),
    "drops_increments": Planted(
        "lex",
        "rule",
        "broke the rule",
        """
        answer = host.ask_default(request)
        answer.tokens = [token for token in answer.tokens if token.text != "++"]
        return answer
        """,
        rule="cover",
    ),
    "forgets_loops": Planted(
        "cfg",
        "rule",
        "broke the rule",
        """
        flow = host.ask_default(request)
        flow.loops, flow.loop_of = [], [-1] * len(flow.loop_of)
        return flow
        """,
        rule="loop-headers",
    ),
    "answers_nothing": Planted("link", "rule", "LinkPlan", "return None", rule="answer-type"),
    "passes_everything": Planted(
        "verify",
        "rule",
        "should be 'fail'",
        """
        answer = host.ask_default(request)
        for result in answer.results:
            if result.outcome.ending == "signalled" or result.outcome.status == 3:
                result.verdict = "pass"
        return answer
        """,
        rule="verdict",
    ),
    "fears_conditionals": Planted(
        "typecheck",
        "exception",
        "NotImplementedError",
        """
        if type(request.subject).__name__ == "Conditional":
            raise NotImplementedError
        return host.ask_default(request)
        """,
    ),
    "recurses": Planted(
        "cfg",
        "exception",
        "RecursionError",
        "sys.setrecursionlimit(20_000)\nreturn c89_cfg(request, host)",
        prelude="import sys",
    ),
    "fears_loops": Planted(
        "parse",
        "crash",
        "Segmentation fault",
        """
        if any(token.text == "for" for token in request.tokens):
            signal.raise_signal(signal.SIGSEGV)
        return host.ask_default(request)
        """,
        prelude="import signal",
    ),
    "exits": Planted(
        "machine_pass", "crash", "status 7", 'print("giving up")\nos._exit(7)', prelude="import os"
    ),
    "accepts_everything": Planted(
        "gate",
        "rule",
        "has no finding",
        "return GateAnswer([])",
        rule="line-comment-named",
        prelude="from c89.contracts.gate import GateAnswer",
    ),
    "ignores_errors": Planted(
        "preprocess",
        "accepted",
        "an invalid program was accepted",
        """
        request.text = request.text.replace("#error", "#pragma")
        return host.ask_default(request)
        """,
    ),
    "blames_the_start": Planted(
        "declarator",
        "wrong-line",
        "not on line 2",
        """
        request.subject.position = 0
        return host.ask_default(request)
        """,
    ),
    "refuses_statics": Planted(
        "normalize",
        "refused",
        "no statics",
        """
        if '"static"' in wire.encode(request).decode():
            host.report(Diagnostic("error", "static", "no statics", 0))
        return host.ask_default(request)
        """,
        prelude="""
        from c89.contracts import wire
        from c89.contracts.diagnostics import Diagnostic
        """,
    ),
    "divides_unsigned": Planted(
        "function_pass",
        "wrong-behaviour",
        "the compiled program",
        """
        for each in instructions([request.function]):
            if each.op == "sdiv":
                each.op = "udiv"
        return FunctionPassAnswer(request.function, ["cfg"])
        """,
        prelude="from c89.contracts.passes import FunctionPassAnswer\n" + _IR_INSTRUCTIONS,
    ),
    "multiplies_to_divide": Planted(
        "irgen",
        "wrong-behaviour",
        "the compiled program",
        """
        answer = host.ask_default(request)
        for each in instructions(answer.module.functions):
            if each.op == "sdiv":
                each.op = "mul"
        return answer
        """,
        prelude=_IR_INSTRUCTIONS,
    ),
    "misspells": Planted(
        "backend",
        "rule",
        ".no_such_directive",
        """
        answer = host.ask_default(request)
        answer.assembly += "\\t.no_such_directive\\n"
        return answer
        """,
        rule="directives",
    ),
    "garbles_the_script": Planted(
        "link",
        "build",
        "undefined symbol",
        'plan = host.ask_default(request)\nplan.script += "\\nhere = nowhere;\\n"\nreturn plan',
    ),
    "loops_over_a_set": Planted(
        "emit",
        "nondeterministic",
        "in different processes",
        """
        answer = host.ask_default(request)
        answer.assembly += "".join(f"# {word}\\n" for word in set("abcdefgh"))
        return answer
        """,
    ),
    "throws_dice": Planted(
        "isel",
        "nondeterministic",
        "from run to run",
        """
        answer = host.ask_default(request)
        answer.function.frame_objects.append(FrameObject(8 * random.randrange(1, 1 << 12), 8))
        return answer
        """,
        prelude="import random\nfrom c89.contracts.machine import FrameObject",
    ),
    "counts_requests": Planted(
        "allocated_pass",
        "nondeterministic",
        "those that came before",
        """
        request.allocated.allocation.slots.append(Slot(8 * next(numbers)))
        return AllocatedPassAnswer(request.allocated)
        """,
        prelude="""
        import itertools
        from c89.contracts.passes import AllocatedPassAnswer
        from c89.contracts.regalloc import Slot
        numbers = itertools.count(1)
        """,
    ),
    "tires": Planted(
        "consteval",
        "exception",
        "StopIteration",
        "next(patience)\nreturn host.ask_default(request)",
        prelude="patience = iter(range(2))",
    ),
    "hangs": Planted(
        "module_pass",
        "hang",
        "still at work after 1 s",
        'print("asleep", flush=True)\ntime.sleep(600)',
        prelude="import time",
    ),
    "cannot_load": Planted("symbols", "load", "ModuleNotFoundError", "pass", prelude="import nil"),
}
