"""`declarator` by a model. It gives a declarator's type, or the place of each member."""

from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest, DeclaredType
from c89.contracts.hooks import hookimpl
from c89.core.agent import AgentHost
from c89.plugins.declarator_agent.declared_type import type_piece
from c89.plugins.declarator_agent.member_list import layout_piece


@hookimpl
def c89_declarator(request: DeclaratorRequest, host: AgentHost) -> DeclaratorAnswer:
    subject = request.subject
    if isinstance(subject, DeclaredType):
        return host.solve([type_piece(request, subject, host)])[0]
    return host.solve([layout_piece(request, subject, host)])[0]
