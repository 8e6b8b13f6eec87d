"""Checks a part of the assembly, by reading it as the assembler would."""

from __future__ import annotations

from typing import Final

from c89.contracts.breach import Breach
from c89.contracts.checkers.emit.code import check_code
from c89.contracts.checkers.emit.listing import Listing
from c89.contracts.checkers.emit.objects import check_data, check_linkage, check_references
from c89.contracts.emit import EmitAnswer, EmitRequest

RULES: Final = {
    "syntax": "The text is whole lines of labels, directives, instructions and `#` comments, with "
    "only the arguments that each directive takes.",
    "directives": "Every directive is on a list, where none reads a file or makes a macro.",
    "sections": "The part sets its own sections, and each thing is in one that suits it.",
    "labels": "No label is defined twice, and each name used is defined here or in the request.",
    "definitions": "Every function and object of the request is defined.",
    "linkage": "Exactly the external definitions are global, the hidden ones hidden and the "
    "common ones common.",
    "code-alignment": "Each function has its alignment.",
    "data-layout": "Each object has its size and its alignment, and there is no vast padding.",
    "data-content": "Each object has its bytes and its addresses.",
    "calls": "Each function still names all that it calls, and can return if it should.",
    "saved-registers": "A callee-saved register is saved before it is used, and restored.",
    "stack": "The stack is aligned at calls, and balanced at returns and where paths meet.",
    "unwinding": "Call-frame information, if given, is right at every instruction.",
    "line-table": "Under `-g`, each function has lines, which are its own, in files that the part "
    "declares.",
    "stack-note": "The last part says that the stack need not be executable.",
}
LIMITS: Final = (
    "It does not prove that the instructions are the function's, that they assemble, or that two "
    "parts share no label. It follows the stack pointer only through pushes, pops, constant "
    "steps and %rbp. An object whose name starts with a dot is checked only if its label is that "
    "name, with or without `.L` in front or in place of the dot. Data must be written as plain "
    "numbers and strings. What the `.debug_` sections hold is not read."
)


def check(request: EmitRequest, answer: EmitAnswer) -> None:
    listing = Listing(answer.assembly)
    functions = [allocated.function for allocated in request.functions]
    objects = request.data + [data for function in functions for data in function.data]
    check_linkage(listing, functions, objects)
    for data in objects:
        check_data(listing, data)
    room = sum([data.size + data.alignment for data in objects])
    if listing.padding > room + sum([function.alignment for function in functions]):
        raise Breach("data-layout", f"nothing needs {listing.padding} bytes of padding")
    check_references(listing, functions, objects)
    check_code(listing, request)
    if request.is_last and not listing.has_stack_note:
        raise Breach("stack-note", "there is no section .note.GNU-stack without the flag x")
