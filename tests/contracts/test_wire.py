"""The JSON form: exact, flat, versioned and able to grow."""

import json
import os
import sys

import pytest

from c89.contracts import model, wire
from c89.contracts.consteval import ConstevalAnswer, IntegerValue, StringAddress
from c89.contracts.lex import LexRequest
from c89.contracts.roles import ROLES
from c89.contracts.snapshot import snapshot
from tests.support import DEFAULT, TARGET, TESTS, exchanges, run_ok


def changed(message, change):
    document = json.loads(wire.encode(message))
    change(document)
    return json.dumps(document)


def test_wide_integers_and_bytes_are_exact():
    document = wire.encode(ConstevalAnswer("integral", IntegerValue(2**64 - 1)))
    assert json.loads(document)["body"]["value"]["value"] == "18446744073709551615"
    assert wire.decode(document).value.value == 2**64 - 1
    every_byte = bytes(range(256))
    answer = ConstevalAnswer("initializer", StringAddress(every_byte, 0))
    assert wire.decode(wire.encode(answer)).value.data == every_byte
    request = LexRequest(TARGET, DEFAULT, every_byte.decode("latin-1"))
    assert wire.decode(wire.encode(request)).text == request.text


def test_unknown_fields_are_ignored_and_missing_ones_defaulted():
    def change(document):
        document["body"]["newer"] = 1
        del document["body"]["overflowed"]

    assert wire.decode(changed(ConstevalAnswer("none", None, True), change)).overflowed is False


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda document: document.update(format=2), "format 2 is not known"),
        (lambda document: document.update(version=9), "version 9 of typecheck.TypecheckAnswer"),
        (lambda document: document.update(contract="os.system"), "no contract named"),
        (lambda document: document["body"].update(expression="x"), r"\$.body.expression"),
        (lambda document: document["body"].update(expression=0), "node 0 is types.IntegerType"),
        (lambda document: document["nodes"][-1].update(type=99), "node 99 is used before"),
    ],
)
def test_a_bad_document_says_where(change, expected):
    _, answer = exchanges("int f(int a) { return a + 1; }", "typecheck")[0]
    with pytest.raises(wire.WireError, match=expected):
        wire.decode(changed(answer, change))


def test_a_service_gets_only_the_entries_that_it_can_reach():
    source = """
        struct unused { int a; } unused;
        struct inner { int b; };
        struct outer { struct inner *inner; } used;
        int f(void) { return used.inner->b; }
    """
    request, _ = exchanges(source, "typecheck")[-1]
    assert [symbol.name for symbol in request.symbols.values()] == ["used"]
    assert sorted(layout.fields[0].name for layout in request.records.values()) == ["b", "inner"]


def test_a_deep_tree_is_flat():
    ((_, answer),) = exchanges("int a = " + "-(" * 100 + "1" + ")" * 100 + ";", "normalize")

    def depth(value):
        parts = (
            value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
        )
        return 1 + max(map(depth, parts), default=0)

    assert depth(json.loads(wire.encode(answer))) < 6


@pytest.mark.parametrize("role", ROLES)
def test_no_schema_is_recursive(role):
    definitions = wire.schema(role)["$defs"]
    remaining = {name: json.dumps(definition) for name, definition in definitions.items()}
    while remaining:
        leaves = [
            name
            for name, text in remaining.items()
            if not any(f'/{other}"' in text for other in remaining)
        ]
        assert leaves, sorted(remaining)
        for name in leaves:
            del remaining[name]


@pytest.mark.parametrize("role", ["symbols", "irgen", "regalloc"])
def test_a_snapshot_is_equal_and_apart(role):
    _, answer = exchanges((TESTS / "host" / "tour.c").read_text(), role)[-1]
    document = wire.encode(answer)
    copy = snapshot(answer)
    assert wire.encode(copy) == document
    for field in model.fields_of(type(answer)):
        assert getattr(copy, field.name) is not getattr(answer, field.name)


STORES_ITS_ARGUMENTS = """
from c89.contracts import model
from c89.contracts.wire.structs import VERSIONS, classes_under

for contract in {contract for root in VERSIONS for contract in classes_under(root)}:
    arguments = {field.name: object() for field in model.fields_of(contract)}
    stored = vars(contract(**arguments))
    # Not every kind of type has qualifiers or an alignment of its own to be given.
    unset = {"qualifiers": 0, "alignment": 0}
    assert {**unset, **stored} == {**unset, **arguments}, contract
    print(model.name_of(contract))
"""


def test_a_contract_stores_each_argument_and_nothing_else():
    # As plain Python, because a compiled class has no vars() and takes no stand-in arguments.
    pure = {**os.environ, "C89_PURE": "1"}
    assert "lex.Token" in run_ok(sys.executable, "-c", STORES_ITS_ARGUMENTS, env=pure).split()
