"""A plugin for every role that asks the default, with request and answer sent through JSON."""

from c89.contracts import wire
from c89.contracts.hooks import hookimpl
from c89.contracts.roles import ROLES


def make_hook():
    @hookimpl
    def through_json(request, host):
        answer = host.ask_default(wire.decode(wire.encode(request)))
        return wire.decode(wire.encode(answer))

    return through_json


for role in ROLES.values():
    if role.kind in ("stage", "service"):
        globals()[f"c89_{role.name}"] = make_hook()
