"""One piece for a link."""

from __future__ import annotations

from functools import partial

from c89.contracts.breach import Breach
from c89.contracts.link import LinkPlan, LinkRequest
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text
from c89.plugins.link_agent.stand_ins import StandIns


def plan(request: LinkRequest, host: AgentHost) -> LinkPlan:
    stand_ins = StandIns(request)
    read = partial(_read, stand_ins.request, host)
    [found] = host.solve([Piece("plan", "the link", _shown(stand_ins.request), read)])
    return LinkPlan([stand_ins.real(argument) for argument in found.arguments], found.script)


def _shown(request: LinkRequest) -> Json:
    runtime = request.runtime
    return {
        "linkage": request.linkage,
        "loader": runtime.loader,
        "folders": request.directories + runtime.directories,
        "start_files": runtime.start_files,
        "inputs": [as_text(item.argument()) for item in request.inputs],
        "libraries": runtime.libraries,
        "optional_libraries": list(runtime.optional_libraries),
        "end_files": runtime.end_files,
        "wants_script": request.wants_script,
    }


def _read(request: LinkRequest, host: AgentHost, output: Json) -> LinkPlan:
    """It is checked under the stand-ins, so that an objection holds no path either."""
    found = LinkPlan([as_bytes(each) for each in output["arguments"]], as_bytes(output["script"]))
    host.check(request, found)
    if request.wants_script and "__dso_handle" not in found.script:
        raise Breach("script-layout", "it does not provide __dso_handle")
    return found
