"""Finds every diagnostic code in the compiler's source.

A code is a string literal that is given to a parameter or a variable named `code`, is returned by
a function named `..._code`, or follows a kind in a tuple of mixed values. Since a code could
travel by another way, `unexplained` lists whatever else looks like one, but for a breach's `rule`.
"""

import ast
import re
from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from typing import get_args

import c89
from c89.contracts.diagnostics import Kind

ROOT = Path(c89.__file__).parent
PACKAGES = [*sorted((ROOT / "plugins").iterdir()), ROOT / "core" / "kit"]

_KEBAB_CASE = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)+")
_REPORTS = re.compile(r"\b(Diagnostic|Finding)\(|\bcode: str\b")


class Census:
    """`codes` and `unexplained` give the places where each string is written."""

    def __init__(self, packages=PACKAGES):
        self.codes = defaultdict(list)
        self.unexplained = defaultdict(list)
        for package in packages:
            texts = {path: path.read_text() for path in sorted(package.rglob("*.py"))}
            if any(_REPORTS.search(text) for text in texts.values()):
                self.read({path.relative_to(ROOT): ast.parse(text) for path, text in texts.items()})

    def read(self, trees):
        """Take in the modules of one package."""
        positions = _positions("code", trees.values(), Diagnostic={1}, Finding={1})
        rule_positions = _positions("rule", trees.values(), Breach={0})
        for path, tree in trees.items():
            carriers = [each for node in ast.walk(tree) for each in _carriers(node, positions)]
            values = {value for carrier in carriers for value in _alternatives(carrier)}
            rules = {each for node in ast.walk(tree) for each in _arguments(node, rule_positions)}
            for node in ast.walk(tree):
                if isinstance(node, ast.JoinedStr | ast.BinOp) and node in values:
                    self.unexplained[ast.unparse(node)].append(f"{path}:{node.lineno}")
                elif _is_string(node) and node.value:
                    if node in values:
                        self.codes[node.value].append(f"{path}:{node.lineno}")
                    elif _KEBAB_CASE.fullmatch(node.value) and node not in rules:
                        self.unexplained[node.value].append(f"{path}:{node.lineno}")


def _positions(parameter, trees, **known):
    """For each function or class that takes a string by this name, the places of that argument."""
    positions = defaultdict(set, known)
    for owner in (node for tree in trees for node in ast.walk(tree)):
        for function in ast.iter_child_nodes(owner):
            if isinstance(function, ast.FunctionDef):
                name = owner.name if function.name == "__init__" else function.name
                parameters = [each for each in function.args.args if each.arg != "self"]
                positions[name] |= {
                    index
                    for index, each in enumerate(parameters)
                    if ast.unparse(each) in (parameter, f"{parameter}: str")
                }
    return positions


def _arguments(node, positions):
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), arguments):
            return [each for index, each in enumerate(arguments) if index in positions[name]]
    return []


def _carriers(node, positions):
    """The expressions directly in a node whose value is a code."""
    match node:
        case ast.Call():
            return _arguments(node, positions)
        case ast.keyword("code", value):
            return [value]
        case ast.Assign([ast.Name("code")], value) | ast.AnnAssign(ast.Name("code"), value=value):
            return [] if isinstance(value, ast.BinOp) else [value]
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return [
                value for target, value in zip(targets, values) if ast.unparse(target) == "code"
            ]
        case ast.arguments(args=parameters, defaults=defaults):
            pairs = zip(reversed(parameters), reversed(defaults))
            return [default for parameter, default in pairs if parameter.arg == "code"]
        case ast.FunctionDef(name) if name.endswith("_code"):
            return [each.value for each in ast.walk(node) if isinstance(each, ast.Return)]
        case ast.Tuple(items) if not all(map(_is_string, items)):
            return [item for before, item in pairwise(items) if _is_kind(before)]
    return []


def _alternatives(node):
    if isinstance(node, ast.IfExp):
        return _alternatives(node.body) + _alternatives(node.orelse)
    return [node]


def _is_string(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_kind(node):
    return _is_string(node) and node.value in get_args(Kind)
