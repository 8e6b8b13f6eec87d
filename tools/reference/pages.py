"""A page for each role, one for each module that roles share, and their index."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from c89.contracts import grammar
from c89.contracts.hooks import Hooks
from c89.contracts.ir_ops import OPERATIONS
from c89.contracts.roles import ROLES, Role
from c89.core.host.checking import checker_of
from c89.core.host.selection import BACKEND, DEFAULTS, DEFAULTS_AT_O2, PASS
from tools.reference.sections import SHARED_MODULES, Sections, table
from tools.reference.source import module_of, read_module

_NOTICE = "<!-- Written by `make generate` from contracts/. -->"
_MESSAGES = {each.__name__ for role in ROLES.values() for each in (role.request, role.answer)}
_GUIDES = {
    "irgen": "[the IR](../ir.md)",
    "regalloc": "[the tutorial](../tutorial.md), [register allocation](../register-allocation.md)",
    "isel": "[the IR](../ir.md), [register allocation](../register-allocation.md)",
    "emit": "[debugging](../debugging.md)",
    "verify": "[c89 verify](../verify.md)",
    "backend": "[the IR](../ir.md), [the llvm back end](../llvm.md)",
    "function_pass": "[passes](../passes.md), [the IR](../ir.md)",
    "module_pass": "[passes](../passes.md), [the IR](../ir.md)",
}

_INTRODUCTION = """\
Each page has what one role is asked, what it must answer, and what its checker proves.
[Writing a plugin](../plugins.md) has what all the roles share, and
[the architecture](../architecture.md#the-roles) their order."""

_READING = """\
Fields are in the order of the constructor's arguments. Types are Python's, and must be exact: a
tuple is no list. [JSON](../plugins.md#json) has the same fields, and calls the class `Name` of
`c89.contracts.ast` `"ast.Name"`. A number such as 6.4 is a clause of ISO/IEC 9899:1990."""


def reference_pages() -> dict[str, str]:
    """The text of each page, by its path in docs/roles."""
    pages = {"README.md": _index()}
    pages |= {f"{role.name}.md": _role_page(role) for role in ROLES.values()}
    pages |= {f"data/{module}.md": _data_page(module) for module in SHARED_MODULES}
    return {path: "\n\n".join(filter(None, parts)) + "\n" for path, parts in pages.items()}


def _index() -> Iterator[str]:
    yield from ("# The roles", _NOTICE, _INTRODUCTION)
    yield table(
        ("role", "kind", "does", "default"),
        (
            (f"[`{role.name}`]({role.name}.md)", role.kind, _purpose(role), _default(role))
            for role in ROLES.values()
        ),
    )
    yield "## Shared data"
    yield table(
        ("module", "holds"),
        (
            (f"[`{module}`](data/{module}.md)", read_module(module).text.partition("\n")[0])
            for module in SHARED_MODULES
        ),
    )
    yield from ("## Reading the tables", _READING)


def _role_page(role: Role) -> Iterator[str]:
    module = read_module(module_of(role.request))
    sections = Sections(f"{role.name}.md", module)
    yield from (f"# `{role.name}`", _NOTICE)
    yield _purpose(role) if role.kind == PASS else ""
    yield sections.prose(module.text.partition("\n\n")[2] if role.kind == PASS else module.text)
    yield _hook(role)
    yield table(("kind", role.kind), _facts(role, sections))
    yield from ("## Trying one", *_commands(role))
    yield from ("## Request and answer", *sections.message(role.request))
    yield from sections.message(role.answer)
    yield from _titled("## Their parts", sections.types(left_out=_MESSAGES))
    yield from (*sections.constants(), *sections.helpers())
    yield from _rules(role)


def _titled(title: str, parts: Iterable[str]) -> list[str]:
    body = list(parts)
    return [title, *body] if body else []


def _purpose(role: Role) -> str:
    return str(getattr(Hooks, f"c89_{role.name}").__doc__)


def _default(role: Role) -> str:
    if role.name not in DEFAULTS:
        return "`isel`, `regalloc` and `emit`" if role.name == BACKEND else "none"
    usual, at_o2 = DEFAULTS[role.name], DEFAULTS_AT_O2[role.name]
    return f"`{usual}`" if usual == at_o2 else f"`{usual}`; `{at_o2}` at -O2"


def _hook(role: Role) -> str:
    types = getattr(Hooks, f"c89_{role.name}").__annotations__
    imports = {"hooks": ["hookimpl"], "host": [types["host"]]}
    for contract in (role.answer, role.request):
        imports.setdefault(module_of(contract), []).append(contract.__name__)
    lines = [
        f"from c89.contracts.{module} import {', '.join(sorted(names))}"
        for module, names in sorted(imports.items())
    ]
    body = (
        'host.decline("nothing to do")' if role.kind == PASS else "return host.ask_default(request)"
    )
    signature = f"(request: {types['request']}, host: {types['host']}) -> {types['return']}"
    lines += ["", f'contract_versions = {{"{role.name}": {role.version}}}', "", ""]
    lines += ["@hookimpl", f"def c89_{role.name}{signature}:", f"    {body}"]
    return "\n".join(["```python", *lines, "```"])


def _facts(role: Role, sections: Sections) -> Iterator[tuple[str, str]]:
    services = [each for each in ROLES.values() if each.kind == "service" and each is not role]
    schema = f"contracts/schemas/{role.name}.json"
    yield "contract", f"[version](../plugins.md#versions) {role.version}"
    yield "entry point group", f"`c89.{PASS if role.kind == PASS else role.name}`"
    yield "default", _default(role)
    yield (
        "its [host](../plugins.md#the-host) can `ask`",
        ", ".join(f"[`{each.name}`]({each.name}.md)" for each in services),
    )
    yield "JSON Schema", f"[`{schema}`](../../{schema}), or `c89 schema {role.name}`"
    yield "source", sections.source_link(module_of(role.request))
    if role.name in _GUIDES:
        yield "see also", _GUIDES[role.name]


def _commands(role: Role) -> Iterator[str]:
    name = f"my_{role.name}"
    if role.kind == PASS:
        start = f"{PASS} {name} --kind {role.name.removesuffix('_pass')}"
        alone, among = f"--passes={name}", f"--passes=default,{name}"
        as_file = "--passes=default,./mine.py"
    else:
        start = f"{role.name} {name}"
        alone = among = f"--plugins={name}"
        as_file = f"--plugins={role.name}=./mine.py"
    lines = [f"c89 plugins new {start}", f"pip install -e ./{name}", f"c89 plugins check {name}"]
    if role.kind == "tool":
        lines.append(f"c89 {role.name} {among} {name}/example.c")
    else:
        lines.append(f"c89 -O1 {among} --save-requests saved {name}/example.c")
        lines.append(f"c89 replay saved/{role.name}-000001.json {alone}")
    yield "\n".join(["```sh", *lines, "```"])
    yield (
        f"The hook above needs no package: save it as `mine.py`, and give `{as_file}`.\n"
        "See also [the check](../checking-plugins.md), "
        "[replaying](../usage.md#replaying-a-request) and [other languages](../exec.md)."
    )


def _rules(role: Role) -> Iterator[str]:
    checker = checker_of(role)
    yield "## Rules"
    yield "The [checker](../checkers.md) refuses an answer that breaks one, and names the rule."
    rows = ((f"`{rule}`", meaning) for rule, meaning in checker.RULES.items())
    yield table(("rule", "what it proves"), rows)
    yield checker.LIMITS


def _data_page(name: str) -> Iterator[str]:
    module = read_module(name)
    sections = Sections(f"data/{name}.md", module)
    yield from (f"# `c89.contracts.{name}`", _NOTICE, sections.prose(module.text))
    yield f"Part of [the roles' reference](../README.md), from {sections.source_link(name)}."
    if name == "grammar":
        yield from _grammar()
    if name == "ir_ops":
        yield from _operations(sections)
    yield from _titled("## Types", sections.types())
    yield from (*sections.constants(), *sections.helpers())


def _grammar() -> Iterator[str]:
    for title, headings, entries in (
        ("Rules", ("rule", "its children"), grammar.RULES),
        ("Classes", ("class", "its members"), grammar.CLASSES),
        ("Plain spellings", ("keyword", "stands for"), grammar.PLAIN_SPELLINGS),
    ):
        yield f"## {title}"
        yield table(headings, ((f"`{key}`", f"`{value}`") for key, value in entries.items()))


def _operations(sections: Sections) -> Iterator[str]:
    yield "## Operations"
    yield f"{sections.type_link('ir_ops', 'Operation')} explains the letters in a shape."
    yield table(
        ("op", "shape", "effect", "meaning"),
        (
            (f"`{op}`", f"`{each.shape}`", each.effect, each.meaning)
            for op, each in OPERATIONS.items()
        ),
    )
