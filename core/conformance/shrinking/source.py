"""Shrinks C text from the top down: declarations, statements, expressions, lines and tokens.

An attempt costs a compile, so the first reductions are those likely to leave valid C: a unit goes
together with all that use its names. Blinder ones run only when those have nothing left to take.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, pairwise
from typing import NamedTuple

from c89.core.conformance.shrinking.outline import Atom, Outline, Unit, groups_in
from c89.core.conformance.shrinking.search import Reduction, Search, once

_CONDITIONAL = re.compile(r"#\s*(if|el|endif)")
_OPERATORS = frozenset("+ - * / % & | ^ << >> < > <= >= == != && ||".split())
_ASSIGNMENTS = frozenset("= += -= *= /= %= &= |= ^= <<= >>=".split())
# Old C can often do without these words, but would be harder to read.
_NEEDED_WORDS = frozenset(
    "void char short int long float double signed unsigned const return".split()
)
_DEEPEST_UNIT = 8

_outline = lru_cache(maxsize=1)(Outline)


class _Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


def shrink_source(text: str, still_fails: Callable[[str], bool], attempts: int) -> str:
    """`still_fails` is asked `attempts` times at most, and must refuse text that is unsuitable."""
    search = Search(text, still_fails, attempts, str)
    tidy = Reduction(once, lambda text, _: _tidied(text))
    careful = [
        Reduction(partial(_units, depth), _without_units_and_users)
        for depth in range(_DEEPEST_UNIT)
    ]
    search.run([_together(_comments), *careful[:2], _rivals(_branches), *careful[2:]])
    finer = [
        _rivals(_bodies),
        _rivals(_list_items),
        _rivals(_operands),
        *careful,
        Reduction(lambda text: list(_parameters(text)), _edited_together, are_rivals=True),
        _rivals(_groups),
        tidy,
    ]
    blind = [_rivals(_any_unit), _rivals(_lines), _rivals(_tokens), _rivals(_macro_words)]
    search.run(finer)
    while search.go_round(blind):
        search.run(finer)
    return search.best


def _together(edits: Callable[[str], Iterable[_Edit]]) -> Reduction[str]:
    return Reduction(lambda text: list(edits(text)), _edited)


def _rivals(edits: Callable[[str], Iterable[_Edit]]) -> Reduction[str]:
    """The edit that saves most is tried first."""

    def saving(edit: _Edit) -> int:
        return edit.end - edit.start - len(edit.text)

    def sites(text: str) -> list[_Edit]:
        return sorted((edit for edit in edits(text) if saving(edit) > 0), key=saving)

    return Reduction(sites, _edited, are_rivals=True)


def _edited(text: str, edits: Sequence[_Edit]) -> str:
    """An edit inside another has no effect. A line that an edit leaves blank goes too."""
    done, position = "", 0
    for start, end, replacement in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if start < position:
            continue
        done += text[position:start] + replacement
        position = end
        kept = done.rstrip(" \t")
        if text[end : end + 1] == "\n" and kept[-1:] in ("", "\n"):
            done, position = kept, end + 1
        elif not replacement and text[end : end + 1] in (" ", ";", ",", ")", "]", "\n"):
            if kept[-1:] in ("", "\n", "(", "["):
                position += text[end : end + 1] == " "
            else:
                done = kept
    return done + text[position:]


def _edited_together(text: str, sites: Sequence[list[_Edit]]) -> str:
    return _edited(text, [edit for site in sites for edit in site])


def _tidied(text: str) -> str:
    """Without runs of blank lines, and indented afresh."""
    blocks = [group for group in groups_in(_outline(text).atoms) if group.text == "{"]
    lines, position = [], 0
    for line in text.split("\n"):
        start = position + len(line) - len(line.lstrip())
        position += len(line) + 1
        depth = sum(block.start < start < block.end - 1 for block in blocks)
        is_flush = line.lstrip().startswith("#") or not line.strip()
        is_spliced = text.endswith("\\\n", 0, position - len(line) - 1)
        lines.append(line if is_spliced else "    " * (0 if is_flush else depth) + line.strip())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"


def _comments(text: str) -> list[_Edit]:
    return [
        _Edit(each.start, each.end, "" if text[each.end : each.end + 1].isspace() else " ")
        for each in _outline(text).comments
    ]


def _is_frame(unit: Unit) -> bool:
    """Whether the text is likely to be no program without it."""
    if unit.is_function:
        return any(atom.text == "main" for atom in unit.atoms)
    first = unit.atoms[0].text
    return first == "return" or _CONDITIONAL.match(first) is not None


def _units(depth: int, text: str) -> list[Unit]:
    return [unit for unit in _outline(text).units if unit.depth == depth and not _is_frame(unit)]


def _without_units_and_users(text: str, units: Sequence[Unit]) -> str:
    doomed, pending = set(units), list(units)
    while pending:
        unit = pending.pop()
        # A label may be first seen in a goto, but does not need it.
        users = [] if any(atom.text == "goto" for atom in unit.atoms) else unit.users
        for other in unit.children + users:
            if other not in doomed:
                doomed.add(other)
                pending.append(other)
    return _edited(text, [_removal(unit) for unit in doomed])


def _removal(unit: Unit) -> _Edit:
    first = unit.atoms[0].text
    if first == "return":
        return _Edit(unit.start, unit.end, "return 0;")
    conditional = _CONDITIONAL.match(first)
    if conditional:
        return _Edit(unit.start, unit.end, "#if 0" if conditional[1] == "if" else "#elif 0")
    return _Edit(unit.start, unit.end)


def _branches(text: str) -> Iterator[_Edit]:
    """A conditional gives way to one of its groups, or to nothing."""
    open_conditionals: list[list[Atom]] = []
    for directive in _outline(text).directives:
        match = _CONDITIONAL.match(directive.text)
        if match and match[1] == "if":
            open_conditionals.append([])
        if not match or not open_conditionals:
            continue
        open_conditionals[-1].append(directive)
        if match[1] == "endif":
            lines = open_conditionals.pop()
            yield _Edit(lines[0].start, directive.end)
            for before, after in pairwise(lines):
                yield _Edit(lines[0].start, directive.end, text[before.end : after.start].strip())


def _bodies(text: str) -> Iterator[_Edit]:
    """A statement gives way to what is in its braces, or loses its `else`."""
    for unit in _outline(text).units:
        for atom in unit.atoms if unit.depth else []:
            if atom.text == "{":
                yield _Edit(unit.start, unit.end, _inside(text, atom))
            elif atom.text == "else":
                yield _Edit(atom.start, unit.end)
        if unit.atoms[0].text in ("if", "while", "for") and len(unit.atoms) > 3:
            yield _Edit(unit.start, unit.atoms[2].start)


def _inside(text: str, group: Atom) -> str:
    return text[group.start + 1 : group.end - 1].strip()


def _sequences(text: str) -> list[list[Atom]]:
    """The atoms of each unit, and of each pair of brackets that holds no units."""
    outline = _outline(text)
    sequences = [unit.atoms for unit in outline.units]
    firsts = {unit.start for unit in outline.units}
    for group in groups_in(outline.atoms):
        if group.inside and group.inside[0].start not in firsts:
            sequences.append(group.inside)
    return sequences


def _argument_lists(text: str) -> list[list[Atom]]:
    """Those of calls, and of declarators that look like them."""
    pairs = [pair for atoms in _sequences(text) for pair in pairwise(atoms)]
    return [two.inside for one, two in pairs if two.text == "(" and (one.is_name or one.is_group)]


def _split(atoms: list[Atom], separator: str) -> list[list[Atom]]:
    runs = groupby(atoms, lambda atom: atom.text == separator)
    return [list(run) for is_separator, run in runs if not is_separator]


def _list_items(text: str) -> Iterator[_Edit]:
    """An item goes, but an argument becomes 1: a call with too few may compile, and misbehave."""
    calls = {id(atoms) for atoms in _argument_lists(text)}
    for atoms in _sequences(text):
        items = _split([atom for atom in atoms if atom.text != ";"], ",")
        if id(atoms) in calls:
            yield from (_Edit(item[0].start, item[-1].end, "1") for item in items if len(item) > 1)
        elif len(items) > 1:
            yield _Edit(items[0][0].start, items[1][0].start)
            yield from (_Edit(one[-1].end, two[-1].end) for one, two in pairwise(items))


def _parameters(text: str) -> Iterator[list[_Edit]]:
    """A function loses a parameter, and each call of it the argument."""
    lists: dict[str, list[list[list[Atom]]]] = {}
    for atoms in _sequences(text):
        for name, group in pairwise(atoms):
            if name.is_name and group.text == "(":
                lists.setdefault(name.text, []).append(_split(group.inside, ","))
    for uses in lists.values():
        is_variadic = any(item[0].text == "..." for items in uses for item in items)
        if is_variadic or len(uses) == 1 or len({len(items) for items in uses}) > 1:
            continue
        for index in range(len(uses[0])):
            yield [_item_removal(items, index) for items in uses]


def _item_removal(items: list[list[Atom]], index: int) -> _Edit:
    if index:
        return _Edit(items[index - 1][-1].end, items[index][-1].end)
    return _Edit(items[0][0].start, items[1][0].start if len(items) > 1 else items[0][-1].end)


def _operands(text: str) -> Iterator[_Edit]:
    """Takes what lies on one side of an operator. A variable keeps some initial value."""
    parts = [part for atoms in _sequences(text) for part in _split(atoms, ",")]
    for atoms in parts:
        if any(atom.text == ";" for atom in atoms[:-1]):
            continue
        atoms = [atom for atom in atoms if atom.text not in ("return", ";")]
        assigned = [i for i, atom in enumerate(atoms[:-1]) if atom.text in _ASSIGNMENTS]
        if assigned:
            atoms = atoms[assigned[0] + 1 :]
            yield _Edit(atoms[0].start, atoms[-1].end, "{1}" if atoms[0].text == "{" else "1")
        cuts = [i for i, atom in enumerate(atoms[:-1]) if i and atom.text in _OPERATORS]
        for index, following in pairwise([*cuts, len(atoms)]):
            yield _Edit(atoms[index - 1].end, atoms[following - 1].end)
            yield _Edit(atoms[0].start, atoms[index + 1].start)
        marks = [i for i, atom in enumerate(atoms[:-1]) if atom.text in ("?", ":")]
        if len(marks) > 1:
            yield _Edit(atoms[marks[0]].start, atoms[-1].end)
            yield _Edit(atoms[0].start, atoms[marks[-1] + 1].start)


def _groups(text: str) -> Iterator[_Edit]:
    """Brackets are left with a 1, or give way to their contents, as does a call."""
    for atoms in _sequences(text):
        for before, atom in zip([None, *atoms], atoms):
            if atom.text not in ("(", "[") or not atom.inside:
                continue
            if atom.inside[0].text in _NEEDED_WORDS:
                yield _Edit(atom.start, atom.end)
                continue
            if any(each.text == "," for each in atom.inside):
                continue
            if len(atom.inside) > 1 or atom.inside[0].is_name:
                yield _Edit(atom.start + 1, atom.end - 1, "1")
            if before is not None and before.is_name:
                yield _Edit(before.start, atom.end, _inside(text, atom))
            elif before is None or not before.text.isidentifier():
                yield _Edit(atom.start, atom.end, _inside(text, atom))


def _any_unit(text: str) -> list[_Edit]:
    return _sparing_prototypes(text, [(unit.start, unit.end) for unit in _outline(text).units])


def _lines(text: str) -> list[_Edit]:
    return _sparing_prototypes(text, [line.span() for line in re.finditer(r".+\n?", text)])


def _sparing_prototypes(text: str, spans: list[tuple[int, int]]) -> list[_Edit]:
    """A call of a variadic function compiles without one, but is undefined (6.3.2.2)."""
    return [_Edit(start, end) for start, end in spans if "..." not in text[start:end]]


def _tokens(text: str) -> Iterator[_Edit]:
    for atoms in _sequences(text):
        for index, atom in enumerate(atoms):
            if atom.text in _NEEDED_WORDS or atom.text == ";" or atom.is_group:
                continue
            yield _Edit(atom.start, atom.end)
            if index and (atom.is_name or atom.text[0].isdigit()):
                yield _Edit(atom.start, atom.end, "1")


def _macro_words(text: str) -> Iterator[_Edit]:
    """A directive loses its last words, or one of them."""
    for directive in _outline(text).directives:
        for word in list(re.finditer(r"\s+\S+", directive.text))[1:]:
            yield _Edit(directive.start + word.start(), directive.end)
            yield _Edit(directive.start + word.start(), directive.start + word.end())
