"""Puts IR text through passes, with the IR's checker after each."""

from c89.contracts.checkers.ir import check_module
from c89.contracts.text.ir import render_module
from c89.contracts.text.ir_parser import parse_module
from c89.core.host.back_end import BackEnd
from c89.core.host.selection import Selection
from c89.core.host.session import Session
from tests.support import TARGET


def parse(text):
    module = parse_module("ir 1\n" + text)
    check_module(module)
    return module


def optimise(text, passes, target=TARGET):
    session = Session(Selection([], passes=[passes]), target=target, check=True)
    return BackEnd(session).optimise(parse(text))


def assert_becomes(passes, before, after, target=TARGET):
    assert render_module(optimise(before, passes, target)) == render_module(parse(after))
