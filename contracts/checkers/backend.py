"""The checker of a backend: the rules of `emit` that hold whatever code is chosen."""

from __future__ import annotations

from typing import Final

from c89.contracts.backend import BackendRequest
from c89.contracts.breach import Breach
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.objects import check_data, check_linkage, check_start
from c89.contracts.emit import EmitAnswer

RULES: Final = {
    "syntax": "The text is whole lines of labels, directives, instructions and `#` comments.",
    "directives": "Every directive is on a list, where none reads a file or makes a macro.",
    "sections": "Code and data are in sections that suit them.",
    "labels": "No label is defined twice.",
    "definitions": "Every external function and object of the module is defined.",
    "linkage": "Exactly the external definitions are global, the hidden ones hidden and the "
    "common ones common.",
    "code-alignment": "Each external function has its alignment.",
    "data-layout": "Each external object has its size and its alignment.",
    "data-content": "Each external object has its bytes and its addresses.",
    "stack-note": "The text says that the stack need not be executable.",
}

LIMITS: Final = (
    "It does not read the instructions, nor look for internal definitions, which a backend may "
    "merge or drop."
)


def check(request: BackendRequest, answer: EmitAnswer) -> None:
    listing = Listing(answer.assembly)
    functions = [each for each in request.module.functions if each.linkage == "external"]
    objects = [each for each in request.module.data if each.linkage == "external"]
    check_linkage(listing, functions, objects)
    for function in functions:
        check_start(listing.labels[function.name], function)
    names = [each.name for each in request.module.functions if each.linkage == "internal"]
    names += [each.name for each in request.module.data if each.linkage == "internal"]
    internal = frozenset(names)
    for data in objects:
        check_data(listing, data, internal)
    if not listing.has_stack_note:
        raise Breach("stack-note", "there is no section .note.GNU-stack without the flag x")
