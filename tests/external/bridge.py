"""Runs c89's built-in plugins in a process of their own, so every call to the host is a message.

With no argument it plays every role, as the defaults at -O2 do. With one, it is that plugin.
"""

import json
import sys

import msgspec

import c89
from c89.contracts import wire
from c89.contracts.roles import ROLES
from c89.contracts.trials import Outcome
from c89.contracts.wire import codec, structs
from c89.core.host.deep_stack import run_on_deep_stack
from c89.core.host.selection import DEFAULTS_AT_O2
from c89.core.host.unwinding import Declined


def send(kind, **fields):
    sys.stdout.buffer.write(msgspec.json.encode({"type": kind, **fields}) + b"\n")
    sys.stdout.flush()


def call(kind, **fields):
    send(kind, **fields)
    return json.loads(sys.stdin.buffer.readline())


def document_of(contract):
    return msgspec.Raw(wire.encode(contract))


def contract_in(message):
    return wire.decode(json.dumps(message["document"]))


class DistantHost:
    def ask(self, request):
        return contract_in(call("ask", document=document_of(request)))

    def ask_default(self, request):
        return contract_in(call("ask_default", document=document_of(request)))

    def read_source(self, path):
        return call("read_source", path=path)["text"]

    def option(self, key):
        return call("option", key=key)["value"]

    def run_trials(self, trials):
        reply = call("run_trials", trials=[codec.to_fields(trial) for trial in trials])
        outcomes = msgspec.convert(reply["outcomes"], list[structs.struct_of(Outcome)])
        return [codec.from_struct(outcome) for outcome in outcomes]

    def report(self, diagnostic):
        send("report", diagnostic=codec.to_fields(diagnostic))

    def count(self, counter, amount=1):
        send("count", counter=counter, amount=amount)

    def decline(self, reason):
        raise Declined(reason)


def load(name):
    (plugin,) = (each for each in c89.installed_plugins() if each.name == name)
    return __import__(plugin.target, fromlist=["*"])


def serve():
    if sys.argv[1:]:
        module = load(sys.argv[1])
        modules = {role: module for role in ROLES if hasattr(module, f"c89_{role}")}
    else:
        modules = {role: load(name) for role, name in DEFAULTS_AT_O2.items()}
    options = {}
    for module in modules.values():
        options.update(getattr(module, "options", {}))
    versions = json.loads(sys.stdin.buffer.readline())["contract_versions"]
    send("ready", protocol=1, roles=list(modules), contract_versions=versions, options=options)
    for line in sys.stdin.buffer:
        message = json.loads(line)
        hook = getattr(modules[message["role"]], f"c89_{message['role']}")
        try:
            send("answer", document=document_of(hook(contract_in(message), DistantHost())))
        except Declined as declined:
            send("decline", reason=str(declined))


run_on_deep_stack(serve)
