"""The cheap data classes behave as the real ones that users will take them for."""

import dataclasses
import inspect
import pickle

import pytest

from c89 import Message, Options, Usage


def test_the_tools_for_data_classes_work():
    options = dataclasses.replace(Options(debug=True), level=2)
    assert options == Options(level=2, debug=True) != Options()
    assert dataclasses.asdict(options)["level"] == 2
    assert inspect.signature(Options).parameters["level"].default == 0
    assert pickle.loads(pickle.dumps(options)) == options


def test_a_hidden_field_is_neither_compared_nor_printed():
    plain, placed = Message("note", "code", "text"), Message("note", "code", "text", setting=[])
    assert {plain} == {placed}
    assert repr(placed).startswith("Message(severity='note', code='code', text='text', file=''")
    assert "setting" not in repr(placed)


def test_defaults_from_a_factory_are_not_shared():
    Usage("lex", "first").counters["tokens"] = 1
    assert Usage("lex", "second").counters == {}


def test_slips_are_refused():
    with pytest.raises(TypeError, match="'levle'"):
        Options(levle=2)
    with pytest.raises(TypeError, match="positional"):
        Options("object")
    with pytest.raises(TypeError, match="missing the argument 'text'"):
        Message("note", "code")
    with pytest.raises(AttributeError, match="cannot change 'level'"):
        Options().level = 2
