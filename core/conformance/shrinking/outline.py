"""The rough shape of C text, from its brackets and semicolons. The text need not be valid."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from c89.contracts.lex import KEYWORDS

_COMMENT = r"/\*.*?\*/"
_LITERAL = r"""L?"(?:\\.|[^\\"\n])*"|L?'(?:\\.|[^\\'\n])*'"""
_PIECE = re.compile(
    rf"""(?P<comment>{_COMMENT}|//[^\n]*)
    |(?P<directive>(?:\#|\?\?=)(?:\\\r?\n|{_COMMENT}|{_LITERAL}|[^\n])*)
    |{_LITERAL}|\.?\d(?:[eE][-+]|[\w.])*|\w(?:\w|\\\n)*
    |<<=|>>=|\.\.\.|->|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=|\S""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_NAME = re.compile(r"\b[A-Za-z_]\w*", re.ASCII)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST = 60


@dataclass
class Atom:
    """A token, a whole directive, or a pair of brackets, whose `text` is the opening one."""

    text: str
    start: int
    end: int
    inside: list[Atom] = field(default_factory=list)

    @property
    def is_group(self) -> bool:
        return self.text in _CLOSERS and self.end > self.start + 1

    @property
    def is_directive(self) -> bool:
        return self.text.startswith(("#", "??="))

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier() and self.text not in KEYWORDS


@dataclass(eq=False)
class Unit:
    """A declaration, statement, label or directive.

    `users` are the units that mention a name which is first seen in this one.
    """

    atoms: list[Atom]
    depth: int
    children: list[Unit] = field(default_factory=list)
    users: list[Unit] = field(default_factory=list)

    @property
    def start(self) -> int:
        return self.atoms[0].start

    @property
    def end(self) -> int:
        return self.atoms[-1].end

    @property
    def is_function(self) -> bool:
        return self.depth == 0 and self.atoms[-1].text == "{"


class Outline:
    """`units` has those of every depth, in source order."""

    def __init__(self, text: str) -> None:
        self.comments: list[Atom] = []
        self.directives: list[Atom] = []
        self.atoms = self._read(text)
        self.units: list[Unit] = []
        known: dict[str, Unit] = {}
        for unit in self._split(self.atoms, 0):
            if unit.is_function:
                name = next((atom for atom in _leaves(unit.atoms) if _is_new(atom, known)), None)
                _link(unit, dict(known))
                if name is not None:
                    known[name.text] = unit
            else:
                _link(unit, known)

    def _read(self, text: str) -> list[Atom]:
        top = Atom("", 0, 0)
        open_groups = [top]
        for match in _PIECE.finditer(text):
            atom = Atom(match.group(), match.start(), match.end())
            if match.lastgroup == "comment":
                self.comments.append(atom)
            elif atom.text == _CLOSERS.get(open_groups[-1].text):
                open_groups.pop().end = atom.end
            else:
                open_groups[-1].inside.append(atom)
                if atom.is_directive:
                    self.directives.append(atom)
                elif atom.text in _CLOSERS and len(open_groups) < _DEEPEST:
                    open_groups.append(atom)
        for unclosed in open_groups[1:]:
            top.inside += unclosed.inside
            unclosed.inside = []
        return top.inside

    def _split(self, atoms: list[Atom], depth: int) -> list[Unit]:
        units = [Unit(run, depth) for run in _runs(atoms, depth)]
        for unit in units:
            self.units.append(unit)
            for atom in unit.atoms:
                if _holds_units(atom):
                    unit.children += self._split(atom.inside, depth + 1)
        return units


def groups_in(atoms: list[Atom]) -> Iterator[Atom]:
    for atom in atoms:
        if atom.is_group:
            yield atom
            yield from groups_in(atom.inside)


def _holds_units(atom: Atom) -> bool:
    """Whether these are the braces of a block or a struct, rather than of a list."""
    return atom.text == "{" and any(each.text == ";" or _holds_units(each) for each in atom.inside)


def _runs(atoms: list[Atom], depth: int) -> list[list[Atom]]:
    runs: list[list[Atom]] = []
    run: list[Atom] = []
    for index, atom in enumerate(atoms):
        if atom.text == "{" and not run and depth == 0:
            run = _take_old_style_head(runs)
        run.append(atom)
        following = atoms[index + 1].text if index + 1 < len(atoms) else ""
        if not following or (following != "else" and _is_whole(run, depth)):
            runs.append(run)
            run = []
    return runs


def _is_whole(run: list[Atom], depth: int) -> bool:
    first, last = run[0], run[-1]
    if last.text == "{":
        return len(run) == 1 or run[-2].text in ("(", "else", ";")
    if last.text == ":" and depth > 0:
        return first.text in ("case", "default") or (len(run) == 2 and first.is_name)
    return last.text == ";" or first.is_directive


def _take_old_style_head(runs: list[list[Atom]]) -> list[Atom]:
    """A body after a semicolon belongs with the parameters' declarations before it."""
    head: list[Atom] = []
    while runs and runs[-1][-1].text == ";":
        run = runs.pop()
        head = run + head
        if any(one.text == "(" and two.text.isidentifier() for one, two in pairwise(run)):
            break
    return head


def _leaves(atoms: list[Atom]) -> Iterator[Atom]:
    for atom in atoms:
        if not _holds_units(atom):
            yield atom
            yield from _leaves(atom.inside)


def _is_new(atom: Atom, known: dict[str, Unit]) -> bool:
    return atom.is_name and atom.text not in known


def _link(unit: Unit, known: dict[str, Unit]) -> None:
    if unit.atoms[0].is_directive:
        words = _NAME.findall(unit.atoms[0].text)
        names = [word for word in words[1:] if word in known]
        names += words[1:2] if words[:1] == ["define"] else []
    else:
        names = [atom.text for atom in _leaves(unit.atoms) if atom.is_name]
    for name in names:
        known.setdefault(name, unit).users.append(unit)
    for child in unit.children:
        _link(child, known)
