"""What the tests of typecheck, declarator and consteval share."""

import json

from c89.core.agent.definitions import load_definition
from tests.agents.scripted import Say


def require_same_code(studio, role, source, *flags):
    studio.teach(f"--plugins={role}_agent", "-S", "-w", *flags, source)
    default = studio.quick("-S", "-w", *flags, source, "-o", "-").stdout
    assert (studio.folder / "taught.out").read_text() == default


def taught(studio, role, text, *flags, status=0):
    """The input of each piece of this program, and the teacher's answer."""
    studio.write("a.c", text)
    studio.teach(f"--plugins={role}_agent", "-S", "-w", *flags, "a.c", status=status)
    script = studio.server.script
    return [(json.loads(key[2]), json.loads(output)) for key, output in script.items()]


def require_examples_taught(studio, role, text):
    """The program has each example's input among its pieces. An error counts by its code alone."""

    def gist(output):
        return [each["code"] for each in output.get("errors", [])] or output

    pieces = taught(studio, role, text, status=1)
    for task in load_definition(role).content.tasks.values():
        for example in task.examples:
            found = [gist(output) for shown, output in pieces if shown == example.input]
            assert found == [gist(example.output)], example.input


def answering_once(studio, role, text, marker, changes, *flags, status=0):
    """Compile, with changes to the first answer to the piece that has `marker`."""
    taught(studio, role, text)

    def intercept(call):
        if marker in call.piece and not call.objections:
            return Say(json.loads(call.right) | changes)
        return None

    studio.server.intercept = intercept
    words = [f"--plugins={role}_agent", *studio.model(), "-S", *flags, "a.c"]
    return studio.quick(*words, status=status)


def objection(studio):
    (only,) = [each for call in studio.server.calls for each in call.objections]
    return only
