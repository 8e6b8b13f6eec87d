"""Two link plans. The checker has settled what is linked; this compares how.

The order of options, the kind of hash table and the build id are matters of form. Two scripts that
are written differently are compared only by their entry and their symbols.
"""

from __future__ import annotations

from itertools import pairwise

from c89.contracts.checkers.link import own_arguments
from c89.contracts.checkers.link_script import Script
from c89.contracts.link import LinkPlan, LinkRequest
from c89.core.agent.shadow import Comparison, Difference

_SETTINGS = {
    "-s": ("the symbol table", "stripped"),
    "-S": ("debugging information", "stripped"),
    "-x": ("local symbols", "stripped"),
    "-E": ("the executable's symbols", "exported"),
    "--export-dynamic": ("the executable's symbols", "exported"),
    "--gc-sections": ("unused sections", "dropped"),
    "--no-undefined": ("undefined symbols", "refused"),
    "defs": ("undefined symbols", "refused"),
    "--eh-frame-hdr": ("the index of call frames", "made"),
    # ld protects relocated data unless it is told not to.
    "norelro": ("relocated data", "writable"),
    "relro": ("relocated data", None),
    "now": ("functions", "bound at the start"),
    "lazy": ("functions", None),
}
_PLAIN = "left as ld has it"


def compare(request: LinkRequest, agents: LinkPlan, defaults: LinkPlan) -> Comparison:
    scripts = Script(agents.script), Script(defaults.script)
    ours, theirs = _meaning(request, agents, scripts[0]), _meaning(request, defaults, scripts[1])
    differences = [
        Difference(
            f"{topic}: {ours.get(topic, _PLAIN)} in the agent's plan, "
            f"and {theirs.get(topic, _PLAIN)} in the default's"
        )
        for topic in {**theirs, **ours}
        if ours.get(topic) != theirs.get(topic)
    ]
    differences += [
        Difference(f"the default's script provides {symbol}, and the agent's does not")
        for symbol in scripts[1].symbols
        if symbol not in scripts[0].symbols
    ]
    return Comparison(differences, scripts[0].words == scripts[1].words)


def _meaning(request: LinkRequest, plan: LinkPlan, script: Script) -> dict[str, str]:
    arguments = own_arguments(request, plan.arguments)
    settings = dict(_SETTINGS[word] for word in arguments if word in _SETTINGS)
    meaning = {topic: value for topic, value in settings.items() if value is not None}
    entries = [word for option, word in pairwise(arguments) if option == "-e"]
    meaning["the entry"] = entries[-1] if entries else script.entry or "_start"
    return meaning | _searches(request, arguments)


def _searches(request: LinkRequest, arguments: list[str]) -> dict[str, str]:
    """How each library is searched, which depends on the options before it."""
    is_static = request.linkage in ("static", "static-pie")
    needs_group = is_static and len(request.runtime.libraries) > 1
    searches: dict[str, str] = {}
    modes: list[set[str]] = [set()]
    for word, following in zip(arguments, [*arguments[1:], ""]):
        if word in ("-static", "--as-needed", "--start-group"):
            modes[-1].add(word)
        elif word in ("--no-as-needed", "--end-group"):
            modes[-1].discard("--as-needed" if word == "--no-as-needed" else "--start-group")
        elif word == "--push-state":
            modes.append(set(modes[-1]))
        elif word == "--pop-state" and len(modes) > 1:
            modes.pop()
        elif word.startswith("-l"):
            name = word[2:] or following
            telling = {"-static" if is_static else "--as-needed"}
            if needs_group and name in request.runtime.libraries:
                telling.add("--start-group")
            after = " and ".join(sorted(modes[-1] & telling))
            searches[f"the library {name}"] = f"after {after}" if after else "linked plainly"
    return searches
