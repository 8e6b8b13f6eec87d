from c89.contracts.declarator import DeclaredType
from c89.core.agent import Notation
from tests.agents.teachers.typecheck import code_for


def answer(lesson):
    subject = lesson.request.subject
    found = [
        (code, each)
        for each in lesson.diagnostics
        if (code := code_for(each, "declarator", {}, {"error": "invalid-specifiers"}))
    ]
    teach = _type if isinstance(subject, DeclaredType) else _layout
    return teach(lesson.request, lesson.default, found)


def _type(request, default, found):
    notation, subject = Notation(request.dialect), request.subject
    for part in filter(None, [subject.named, *subject.steps]):
        notation.write(part)
    return {
        # The piece does not have the name that the default's messages quote.
        "errors": [{"code": code, "message": ""} for code, _ in found],
        "type": "" if default.type is None else notation.write(default.type),
        "size": default.size,
        "alignment": default.alignment,
    }


def _layout(request, default, found):
    names = {member.position: member.name for member in request.subject.members}
    return {
        "errors": [
            {"code": code, "member": names.get(each.position, ""), "message": each.message}
            for code, each in found
        ],
        "places": [_place(field) for field in default.layout.fields] if default.layout else [],
        "size": default.size or 0,
        "alignment": default.alignment,
    }


def _place(field):
    text, bits = f"{field.name or '(unnamed)'} at {field.offset}", field.bits
    if bits is None:
        return text + f" aligned {field.alignment}" * bool(field.alignment)
    return f"{text} bit {bits.offset}" + f" in {bits.packed_bytes} bytes" * bool(bits.packed_bytes)
