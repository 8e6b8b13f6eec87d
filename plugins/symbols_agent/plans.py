"""Reads the model's answer for one excerpt, and refuses one that cannot be followed.

It chooses nothing. A use may mean any declaration of its name whose scope it is in, even one that
another hides.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import NoReturn

from c89.contracts import ast
from c89.contracts.breach import Breach
from c89.contracts.symbol_table import Linkage
from c89.core.agent import AgentHost, Json, Piece
from c89.plugins.symbols_agent.excerpts import Excerpt
from c89.plugins.symbols_agent.marks import Mark, tag_keyword

_MAY_DECLARE = {
    "declarator": ("function", "object", "typedef", "automatic", "register", "static local"),
    "parameter": ("parameter", "register parameter"),
    "listed": ("parameter",),
    "enumerator": ("enumerator",),
    "label": ("label",),
    "callee": ("function",),
    "tag": ("tag",),
}
_BELONGS_TO = {"break": ("loop", "switch"), "continue": ("loop",), "case": ("switch",)}


@dataclass(frozen=True)
class Declared:
    """What a mark declares, in the words of the definition. `label` names it to the model."""

    label: str
    kind: str
    linkage: Linkage = "none"
    form: str = ""
    same: ast.Syntax | None = None


@dataclass
class Plan:
    """For each marked node, what it declares or the node that it means."""

    excerpt: Excerpt
    declared: dict[ast.Syntax, Declared] = field(default_factory=dict)
    meant: dict[ast.Syntax, ast.Syntax] = field(default_factory=dict)


def piece_for(excerpt: Excerpt, host: AgentHost) -> Piece[Plan | None]:
    """Its value is None if the model finds an error."""
    return Piece("resolve", excerpt.subject, excerpt.text, partial(_read, excerpt, host))


def _read(excerpt: Excerpt, host: AgentHost, output: Json) -> Plan | None:
    reader = _Reader(excerpt)
    findings = [
        host.diagnostic(each["code"], each["message"], reader.position(each["at"]))
        for each in output["errors"]
    ]
    plan = None if any(each.kind == "error" for each in findings) else reader.plan(output)
    for each in findings:
        host.report(each)
    return plan


class _Reader:
    def __init__(self, excerpt: Excerpt) -> None:
        self._excerpt = excerpt
        self._marks = {number: mark for mark, number in excerpt.numbers.items()}
        self._earlier = set(excerpt.earlier)
        self._plan = Plan(excerpt)
        self._answered: set[Mark] = set()
        self._in_scope = {
            (each.scope, each.name_space, each.name): each for each in excerpt.earlier
        }

    def position(self, number: int) -> int:
        return (self._excerpt.item if number == 0 else self._own(number).node).position

    def plan(self, output: Json) -> Plan:
        for entry in sorted(output["declares"], key=lambda entry: entry["at"]):
            self._declare(self._take(entry["at"]), entry)
        for pair in output["uses"]:
            if len(pair) != 2:
                raise Breach("marks", "each of 'uses' is a pair: the use, then what it means")
            self._use(self._take(pair[0]), self._mark(pair[1]))
        for mark in self._excerpt.own:
            if mark not in self._answered and mark.site not in ("loop", "switch"):
                self._refuse("marks", mark, "is in neither 'declares' nor 'uses'")
        return self._plan

    def _mark(self, number: int) -> Mark:
        if number not in self._marks:
            raise Breach("marks", f"there is no mark {number}")
        return self._marks[number]

    def _own(self, number: int) -> Mark:
        mark = self._mark(number)
        if mark in self._earlier:
            self._refuse("marks", mark, "is an earlier declaration, and needs no answer")
        return mark

    def _take(self, number: int) -> Mark:
        mark = self._own(number)
        if mark in self._answered:
            self._refuse("marks", mark, "is answered twice")
        self._answered.add(mark)
        return mark

    def _declare(self, mark: Mark, entry: Json) -> None:
        kind = entry["is"]
        if kind not in _MAY_DECLARE.get(mark.site, ()):
            self._refuse("symbol-entry", mark, f"stands where no {kind} is declared")
        if (kind == "typedef") != ("typedef" in mark.storage):
            self._refuse("declared-names", mark, "is a typedef exactly if its declaration says so")
        same = self._mark(entry["same"]) if entry.get("same") else None
        if same is not None:
            self._require_visible(mark, same)
        declared = Declared(
            self._excerpt.label(mark),
            kind,
            entry.get("linkage", "none"),
            entry.get("form", ""),
            None if same is None else same.node,
        )
        if declared.linkage != "none":
            self._check_linked(mark, declared)
        elif mark.site == "declarator" and not mark.scope and kind != "typedef":
            self._refuse("symbol-entry", mark, "is at file scope, and so has linkage")
        elif mark.has_contents and kind not in ("automatic", "register", "static local", "tag"):
            self._refuse("definitions", mark, f"is a {kind}, which takes no initialiser or body")
        self._require_first(mark)
        key = (mark.scope, mark.name_space, mark.name)
        rival, self._in_scope[key] = self._in_scope.get(key), mark
        # Whether two typedefs may share a scope depends on their types.
        if rival and not same and not (kind == "typedef" and "typedef" in rival.storage):
            self._refuse("one-entity", mark, "declares a second thing of its name in one scope")
        self._plan.declared[mark.node] = declared

    def _require_first(self, mark: Mark) -> None:
        """A call, or an enum without braces, declares its name only where that means nothing."""
        is_bare_enum = isinstance(mark.node, ast.EnumSpecifier) and not mark.has_contents
        if mark.site == "callee" or is_bare_enum:
            for other in self._in_scope.values():
                if not self._obstacle(mark, other):
                    self._refuse("resolution", mark, "is a use, since its name has been declared")

    def _check_linked(self, mark: Mark, declared: Declared) -> None:
        form, is_object = declared.form, declared.kind == "object"
        is_tentative = is_object and not (
            mark.scope or mark.has_contents or "extern" in mark.storage
        )
        fits = {
            "implicit": mark.site == "callee",
            "definition": mark.has_contents and not mark.scope,
            "tentative": is_tentative,
            "declaration": not (mark.site == "callee" or mark.has_contents or is_tentative),
        }
        if not fits.get(form):
            self._refuse("definitions", mark, f"cannot have the form {form}")
        is_static = "static" in mark.storage
        if (is_static or declared.same is None) and is_static != (declared.linkage == "internal"):
            self._refuse("declared-names", mark, f"cannot have {declared.linkage} linkage")

    def _use(self, mark: Mark, meant: Mark) -> None:
        if mark.sign == "#":
            self._refuse("marks", mark, "is no use")
        if mark.site in _BELONGS_TO:
            around = [each for each in mark.within if each.site in _BELONGS_TO[mark.site]]
            # A typed unit can say which switch has a case, but only the innermost can be left.
            if meant not in (around if mark.site == "case" else around[-1:]):
                self._refuse("jumps", mark, f"cannot belong to {self._excerpt.label(meant)}")
        else:
            self._require_visible(mark, meant)
        if mark.site == "tag" and tag_keyword(mark.node) != tag_keyword(meant.node):
            self._refuse("resolution", mark, f"cannot mean a {tag_keyword(meant.node)}")
        self._plan.meant[mark.node] = meant.node

    def _require_visible(self, mark: Mark, meant: Mark) -> None:
        fault = self._obstacle(mark, meant)
        if fault:
            self._refuse("resolution", mark, f"cannot mean {self._excerpt.label(meant)}: {fault}")

    def _obstacle(self, mark: Mark, meant: Mark) -> str:
        if (meant.name, meant.name_space) != (mark.name, mark.name_space):
            return "that is another name, or in another name space"
        if mark.site == "listed":
            is_its_own = meant.site == "parameter" and meant.scope == mark.scope
            return "" if is_its_own else "that is no declaration of this parameter"
        if meant in self._earlier:
            return ""
        if meant.node not in self._plan.declared and meant.site not in ("tag", "listed"):
            return "that declares nothing"
        if mark.scope[: len(meant.scope)] != meant.scope:
            return "it is outside the scope of that"
        is_later = self._excerpt.numbers[mark] > len(self._earlier) + meant.is_whole_at
        return "" if is_later or mark.site == "goto" else "the scope of that has not begun"

    def _refuse(self, rule: str, mark: Mark, fault: str) -> NoReturn:
        raise Breach(rule, f"{self._excerpt.label(mark)} {fault}")
