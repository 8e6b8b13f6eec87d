"""A type builder that takes the built-in one's answer, and points out holes in structs.

It is a service, asked once for each declarator and each member list. So you can take over one kind
of `request.subject` at a time, and leave the rest to `ask_default`.
"""

from itertools import pairwise

from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest, MemberList
from c89.contracts.diagnostics import Diagnostic
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.contracts.type_rules import size_of
from c89.contracts.types import Layout, RecordView

contract_versions = {"declarator": 1}


@hookimpl
def c89_declarator(request: DeclaratorRequest, host: Host) -> DeclaratorAnswer:
    answer = host.ask_default(request)
    # After an error, which has been reported, there is no layout.
    if isinstance(request.subject, MemberList) and answer.layout is not None:
        inspect(request.subject, answer.layout, request.records, host)
    return answer


def inspect(members: MemberList, layout: Layout, records: RecordView, host: Host) -> None:
    """This is the part to change. Advice is shown under -Wall."""
    host.count("layouts")
    for field, following in pairwise(layout.fields):
        size = size_of(field.type, records)
        if size is None or field.bits is not None or following.bits is not None:
            continue
        hole = following.offset - (field.offset + size)
        if hole > 0:
            message = f"a {hole}-byte hole follows the member '{field.name}'"
            host.report(Diagnostic("advice", "padded", message, members.position))
