"""The default `declarator`: C's derived types, and the System V layout of structs and unions."""

from c89.contracts.declarator import DeclaratorAnswer, DeclaratorRequest, DeclaredType
from c89.contracts.hooks import hookimpl
from c89.contracts.host import Host
from c89.plugins.declarator_std.derivation import derive
from c89.plugins.declarator_std.layout import lay_out


@hookimpl
def c89_declarator(request: DeclaratorRequest, host: Host) -> DeclaratorAnswer:
    subject = request.subject
    if isinstance(subject, DeclaredType):
        return derive(subject, request.records, request.dialect, host)
    return lay_out(subject, request.records, host)
