"""The task "type". The declared name is not shown, so declarators of one shape are one piece."""

from __future__ import annotations

from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest, DeclaredType
from c89.contracts.type_rules import alignment_of
from c89.contracts.types import Type
from c89.core.agent import AgentHost, Json, Notation, Piece
from c89.plugins.declarator_agent.measures import with_measures


def type_piece(
    request: DeclaratorRequest, subject: DeclaredType, host: AgentHost
) -> Piece[DeclaratorAnswer]:
    notation = Notation(request.dialect)
    shown = {
        "specifiers": " ".join(subject.qualifiers + subject.keywords),
        "named": subject.named and notation.write(subject.named),
        "steps": [notation.write(step) for step in subject.steps],
        "is_parameter": subject.is_parameter,
    }
    about = f"the declarator of '{subject.name}'" if subject.name else "a type name"

    def read(output: Json) -> DeclaratorAnswer:
        is_refused = False
        for each in output["errors"]:
            finding = host.diagnostic(each["code"], each["message"], subject.position)
            finding.message += f" (in {about})"
            is_refused |= finding.kind == "error"
            host.report(finding)
        if is_refused:
            return DeclaratorAnswer(None, None, None, 1)
        type = notation.read(output["type"], Type)
        size = None if output["size"] is None else int(output["size"])
        # What has no size has no alignment worth asking for, and the checker takes any.
        alignment = alignment_of(type, request.records) if size is None else output["alignment"]
        answer = DeclaratorAnswer(type, None, size, int(alignment))
        host.check(request, answer)
        return answer

    return Piece("type", about, with_measures(shown, notation, request.records), read)
