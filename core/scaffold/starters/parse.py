"""A parser that takes the built-in one's tree, and points out loop bodies without braces.

To write a whole parser, replace the call of `ask_default` with your own work on `request.tokens`.
`c89.contracts.grammar` gives the name and the shape of each rule.
"""

from collections.abc import Iterator

from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.lex import Token
from c89.contracts.parse import Branch, ParseAnswer, ParseRequest

contract_versions = {"parse": 1, "grammar": 2}

# Which of a loop's children is its body.
BODY_INDEX = {"while_statement": -1, "for_statement": -1, "do_statement": 1}


@hookimpl
def c89_parse(request: ParseRequest, host: Host) -> ParseAnswer:
    answer = host.ask_default(request)
    # After a syntax error, which has been reported, there is no tree.
    if answer.tree is not None:
        for branch in branches_in(answer.tree):
            inspect(branch, host)
    return answer


def inspect(branch: Branch, host: Host) -> None:
    """This is the part to change. Advice is shown under -Wall."""
    if branch.rule not in BODY_INDEX:
        return
    host.count("loops")
    keyword, body = branch.children[0], branch.children[BODY_INDEX[branch.rule]]
    if isinstance(keyword, Token) and isinstance(body, Branch) and body.rule != "compound":
        message = f"the body of this '{keyword.text}' has no braces"
        host.report(Diagnostic("advice", "unbraced-loop", message, keyword.position))


def branches_in(tree: Branch) -> Iterator[Branch]:
    """In source order."""
    pending = [tree]
    while pending:
        branch = pending.pop()
        yield branch
        pending += [child for child in reversed(branch.children) if isinstance(child, Branch)]
