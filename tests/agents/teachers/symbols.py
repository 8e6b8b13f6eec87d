"""Names are looked up here: the default's unit does not say what a typedef name or a tag meant.

Whether a name is a function's, and the errors, are the default's.
"""

import json
import math
import re

from c89.contracts import ast
from c89.core.agent.definitions import shipped_path
from c89.plugins.symbols_agent.excerpts import excerpts_of

_CODES = json.loads(shipped_path("symbols").read_bytes())["error_codes"]
_SYNONYMS = {
    "empty-member-declaration": "empty-declaration",
    "empty-parameter-declaration": "empty-declaration",
    "internal-redefinition": "redefinition",
    "old-style-storage-class": "invalid-storage-class",
    "typedef-as-parameter": "redeclaration",
}
_BELONGS_TO = {"break": ("loop", "switch"), "continue": ("loop",), "case": ("switch",)}


def answer(lesson):
    if not lesson.notes:
        excerpts = excerpts_of(lesson.request.unit, None)
        symbols = lesson.default.unit.symbols.values()
        functions = {each.name for each in symbols if each.kind == "function"}
        objects = {(each.name, each.position) for each in symbols if each.kind == "object"}
        linkages = {}
        ends = [each.item.position for each in excerpts[1:]] + [math.inf]
        for number, (excerpt, end) in enumerate(zip(excerpts, ends)):
            output = _Resolver(excerpt, functions, objects, linkages).output()
            lesson.notes[number] = {**output, "errors": _errors(lesson.diagnostics, excerpt, end)}
    return lesson.notes[lesson.number]


def _errors(diagnostics, excerpt, end):
    errors = []
    for each in diagnostics:
        code = _SYNONYMS.get(each.code, each.code)
        is_here = excerpt.item.position <= each.position < end
        # `typecheck` has this code too, for what depends on types.
        is_ours = code != "invalid-initializer" or re.search("is initialized|both", each.message)
        if is_here and is_ours and _CODES.get(code, {}).get("kind") == each.kind:
            marks = [mark for mark in excerpt.own if mark.node.position == each.position]
            at = excerpt.numbers[marks[0]] if marks else 0
            errors.append({"code": code, "at": at, "message": each.message})
    return errors


class _Resolver:
    def __init__(self, excerpt, functions, objects, linkages):
        self.excerpt, self.functions, self.objects = excerpt, functions, objects
        self.linkages = linkages
        self.declared = {}
        for mark in excerpt.earlier:
            self.declared.setdefault((mark.name_space, mark.name), []).append((0, mark))

    def output(self):
        numbers, declares, uses = self.excerpt.numbers, [], []
        for count, mark in enumerate(self.excerpt.own):
            meant = self._meant(mark, count)
            if meant is not None:
                uses.append([numbers[mark], numbers[meant]])
            elif (entry := self._entry(mark, count)) is not None:
                declares.append({"at": numbers[mark], **entry})
                known = self.declared.setdefault((mark.name_space, mark.name), [])
                known.append((mark.is_whole_at, mark))
        return {"declares": declares, "uses": uses}

    def _visible(self, mark, count):
        found = [
            each
            for start, each in self.declared.get((mark.name_space, mark.name), [])
            if start <= count and mark.scope[: len(each.scope)] == each.scope
        ]
        return max(reversed(found), key=lambda each: len(each.scope), default=None)

    def _meant(self, mark, count):
        if mark.sign == "#":
            return None
        if mark.site in _BELONGS_TO:
            return _last(each for each in mark.within if each.site in _BELONGS_TO[mark.site])
        if mark.site in ("goto", "listed"):
            wanted = ("label" if mark.site == "goto" else "parameter", mark.name, mark.scope[:1])
            own = self.excerpt.own
            return _last(each for each in own if (each.site, each.name, each.scope) == wanted)
        found = self._visible(mark, count)
        is_outer = found is not None and found.scope != mark.scope
        if mark.site == "tag" and is_outer and (mark.has_contents or self._is_bare(mark.node)):
            return None
        return found

    def _is_bare(self, tag):
        pending = [self.excerpt.item]
        for node in pending:
            if isinstance(node, ast.Declaration):
                words = node.specifiers.storage + node.specifiers.qualifiers
                if node.specifiers.named == [tag] and not (node.declarators or words):
                    return isinstance(tag, ast.RecordSpecifier)
            pending += getattr(node, "items", [])
            parts = (getattr(node, name, None) for name in ("body", "then", "otherwise"))
            pending += [part for part in parts if part is not None]
        return False

    def _entry(self, mark, count):
        if mark.site in ("tag", "label", "enumerator"):
            return {"is": mark.site}
        if mark.site in ("parameter", "listed"):
            return {"is": "register parameter" if "register" in mark.storage else "parameter"}
        if mark.site == "callee":
            return self._linked(mark, count, "function", "implicit")
        if mark.site != "declarator":
            return None
        if "typedef" in mark.storage:
            return {"is": "typedef"}
        form = "definition" if mark.has_contents else "declaration"
        if self._is_function(mark):
            return self._linked(mark, count, "function", form)
        if "extern" in mark.storage:
            return self._linked(mark, count, "object", form)
        if not mark.scope:
            return self._linked(mark, count, "object", form if mark.has_contents else "tentative")
        kinds = {"static": "static local", "register": "register"}
        return {"is": kinds.get(_last(mark.storage), "automatic")}

    def _is_function(self, mark):
        steps = mark.node.derivations
        if steps or not mark.specifiers.named:
            return isinstance(_last(steps), (ast.Prototype, ast.IdentifierList))
        return mark.name in self.functions and (mark.name, mark.node.position) not in self.objects

    def _linked(self, mark, count, kind, form):
        same = self._visible(mark, count)
        linkage = "internal" if "static" in mark.storage else self.linkages.get(same, "external")
        self.linkages[mark] = linkage
        number = self.excerpt.numbers[same] if same in self.linkages else 0
        return {"is": kind, "linkage": linkage, "form": form, "same": number}


def _last(items):
    return next(reversed(list(items)), None)
