"""Exporting, editing and loading role definitions, and the two ways to give a schema."""

import hashlib
import json

import pytest

from c89.core.agent import schemas
from c89.core.agent.definitions import AGENT_ROLES, load_definition, require_sound, shipped_path
from tests.agents.studio import WIRES
from tools.definitions import laid_out

LEX = "--plugins=lex_agent"
KNOWN_MODELS = {"anthropic": "anthropic:claude-haiku-4-5", "openai": "openai:gpt-4o"}


@pytest.mark.parametrize("role", AGENT_ROLES)
def test_a_shipped_definition_is_sound_and_tidy(role):
    definition = load_definition(role)
    require_sound(definition, definition)
    assert all(task.examples and task.clauses for task in definition.content.tasks.values())
    text = shipped_path(role).read_text()
    assert text == laid_out(json.loads(text)) + "\n", "run make generate"


def test_an_exported_definition_can_be_edited_and_loaded(studio, server):
    studio.teach(LEX, "a.c")
    assert studio.c89("agents", "export", "lex").stdout == "agents/lex.json\n"
    path = studio.folder / "agents" / "lex.json"
    path.write_text(path.read_text().replace("Split one line", "Cut one line"))
    process = studio.c89(LEX, *studio.model(), "--agent-definition", "agents", "a.c")
    assert "Cut one line" in server.calls[0].system
    loaded = studio.events(process)[0]
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    assert (loaded.path, loaded.digest, loaded.is_shipped) == (str(path), digest, False)
    assert "is there already" in studio.quick("agents", "export", status=1).stderr
    assert "Cut one line" in path.read_text()


def test_a_definition_is_never_loaded_for_lying_in_the_working_directory(studio):
    studio.teach(LEX, "a.c")
    studio.edit_definition("lex", task={"prompt": ["Mine."]})
    assert studio.events(studio.quick(LEX, *studio.model(), "a.c"))[0].is_shipped


def test_the_number_of_tries_is_the_definitions(studio, server):
    studio.edit_definition("lex", retries={"tries": 1})
    server.script[("lex", "split", "int a;")] = '{"tokens": []}'
    studio.write("a.c", "int a;")
    process = studio.quick(LEX, *studio.model(), "--agent-definition=lex.json", "a.c", status=3)
    assert "no right answer in 1 try" in process.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_may_be_saved_as_windows_editors_do(studio, encoding):
    studio.teach(LEX, "a.c")
    text = shipped_path("lex").read_text().replace("\n", "\r\n")
    (studio.folder / "lex.json").write_bytes(text.encode(encoding))
    process = studio.quick(LEX, *studio.model(), "--agent-definition=lex.json", "a.c")
    assert not studio.events(process)[0].is_shipped


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2 is not known: this c89 reads 1"),
        ({"role": "lexer"}, "unknown role 'lexer'"),
        ({"budget_shares": 1}, "unknown field `budget_shares`"),
        ({"retries": {"tries": 0}}, "Expected `int` >= 1 - at `$.retries.tries`"),
        ({"tasks": {}}, "its tasks must be: split"),
        ({"task": {"output_schema": {"type": "thing"}}}, "output_schema is no JSON Schema"),
        ({"task": {"output_schema": {"$ref": "other.json"}}}, "refers to 'other.json'"),
        ({"task": {"examples": [{"input": "", "output": {}}]}}, "examples[0].output does not fit"),
        ({"task": {"examples": [], "input_schema": {"type": "object"}}}, "what the plugin sends"),
    ],
)
def test_a_faulty_definition_is_refused_before_any_call(studio, server, change, message):
    studio.edit_definition("lex", **change)
    process = studio.quick(LEX, *studio.model(), "--agent-definition=lex.json", "a.c", status=2)
    assert message in process.stderr
    assert server.calls == []


def test_a_definition_that_no_agent_would_use_is_refused(studio):
    studio.edit_definition("lex", role="parse")
    process = studio.quick(LEX, *studio.model(), "--agent-definition=lex.json", "a.c", status=2)
    assert "it defines parse" in process.stderr


@pytest.mark.parametrize("wire", WIRES)
def test_a_schema_is_enforced_where_it_fits_and_prompted_where_not(studio, server, wire):
    studio.teach(LEX, "a.c")
    words = [LEX, *studio.model(), f"--model={KNOWN_MODELS[wire]}", "a.c"]
    studio.quick(*words)
    assert server.calls[-1].enforced_schema["required"] == ["tokens"]
    assert '"required"' not in server.calls[-1].system
    assert "temperature" not in server.calls[-1].body
    open_ended = {"type": "object", "properties": {"tokens": {"type": "array", "maxItems": 99}}}
    studio.edit_definition("lex", task={"output_schema": open_ended})
    studio.quick(*words, "--agent-definition=lex.json")
    assert server.calls[-1].enforced_schema is None
    assert '"maxItems": 99' in server.calls[-1].system


def closed(**properties):
    required = list(properties)
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


@pytest.mark.parametrize(
    ("schema", "fits"),
    [
        (closed(a={"type": "array", "items": closed(b={"type": ["string", "null"]})}), True),
        ({"type": "array", "items": {"type": "string"}}, False),
        (closed(a={"type": "integer", "minimum": 0}), False),
        (closed(a={"$ref": "#"}), False),
        (closed(a={"oneOf": [{"type": "string"}]}), False),
        (closed(a={"type": "object"}), False),
        (closed(a={}), False),
        ({**closed(a={"type": "string"}), "required": []}, False),
        (closed(**{f"a{n}": {"type": ["string", "null"]} for n in range(17)}), False),
    ],
)
def test_what_fits_strict_mode(schema, fits):
    assert schemas.fits_strict_mode(schema) == fits
