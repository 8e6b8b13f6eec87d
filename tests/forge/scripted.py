"""The scripted server, playing a coding agent: it takes its steps in turn, whatever it is told."""

import json
from dataclasses import dataclass, field

from tests.agents.scripted import STOP_REASONS, Fail, ScriptedServer, text_of

SUMMARY = "Goal: a plugin. Work done: some. Next steps: more."

_AGENTS = {"You write": "smith", "You answer": "helper", "You summarise": "scribe"}


@dataclass
class Step:
    """A reply. `calls` pair a tool with its arguments. `tokens` overrides the input's count."""

    text: str = ""
    calls: list = field(default_factory=list)
    ending: str = "whole"
    tokens: int | None = None
    thought: str = ""


def use(tool, **arguments):
    return Step(calls=[(tool, arguments)])


def together(*steps):
    return Step(calls=[call for step in steps for call in step.calls])


@dataclass
class Request:
    """`results` are those of the history's tool calls, and `prompts` what else was said."""

    wire: str
    body: dict
    system: str = ""
    prompts: list = field(default_factory=list)
    results: list = field(default_factory=list)

    def __post_init__(self):
        self.system = text_of(self.body.get("system", ""))
        for message in self.body["messages"]:
            content = message.get("content") or ""
            if message["role"] in ("system", "developer"):
                self.system += text_of(content)
            elif message["role"] == "tool":
                self.results.append(content)
            elif message["role"] == "user":
                for part in [{"text": content}] if isinstance(content, str) else content:
                    if "text" in part:
                        self.prompts.append(part["text"])
                    else:
                        self.results.append(text_of(part["content"]))

    @property
    def agent(self):
        return next(name for start, name in _AGENTS.items() if self.system.startswith(start))

    @property
    def tools(self):
        return {each.get("function", each)["name"] for each in self.body.get("tools", [])}


class ScriptedSmith(ScriptedServer):
    """A step may also be a Fail, or a function of the request that gives a step.

    Once an agent's steps are used up, it says that it has finished.
    """

    def __init__(self):
        super().__init__()
        self.steps = {"smith": [], "helper": [], "scribe": []}

    def play(self, *steps, agent="smith"):
        self.steps[agent] += steps

    def requests(self, agent="smith"):
        return [request for request in self.calls if request.agent == agent]

    @property
    def last(self):
        return self.requests()[-1]

    def reply(self, path, headers, body):
        if path.endswith("/api/show"):
            return super().reply(path, headers, body)
        request = Request("anthropic" if "/messages" in path else "openai", body)
        self.calls.append(request)
        steps = self.steps[request.agent]
        step = (
            steps.pop(0) if steps else Step(SUMMARY if request.agent == "scribe" else "Finished.")
        )
        step = step(request) if callable(step) else step
        if isinstance(step, Fail):
            return step.response()
        calls = [(f"call_{len(self.calls)}_{n}", *call) for n, call in enumerate(step.calls)]
        usage = step.tokens or len(json.dumps(body)) // 4, len(json.dumps(calls) + step.text) // 4
        whole, in_parts = _WIRES[request.wire]
        if body.get("stream"):
            stream = "".join(in_parts(whole(step, calls, *usage)))
            return 200, {"content-type": "text/event-stream"}, stream.encode()
        return 200, {}, whole(step, calls, *usage)


def _anthropic(step, calls, taken, made):
    content = [{"type": "thinking", "thinking": step.thought, "signature": "s"}] * bool(
        step.thought
    )
    content += [{"type": "text", "text": step.text}] * bool(step.text)
    content += [
        {"type": "tool_use", "id": i, "name": name, "input": given} for i, name, given in calls
    ]
    is_call = calls and step.ending == "whole"
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "scripted",
        "content": content,
        "stop_reason": "tool_use" if is_call else STOP_REASONS["anthropic"][step.ending],
        "usage": {"input_tokens": taken, "output_tokens": made},
    }


def _openai(step, calls, taken, made):
    tool_calls = [
        {
            "index": number,
            "id": i,
            "type": "function",
            "function": {
                "name": name,
                "arguments": given if isinstance(given, str) else json.dumps(given),
            },
        }
        for number, (i, name, given) in enumerate(calls)
    ]
    is_call = calls and step.ending == "whole"
    choice = {
        "index": 0,
        "message": {"role": "assistant", "content": step.text, "tool_calls": tool_calls or None},
        "finish_reason": "tool_calls" if is_call else STOP_REASONS["openai"][step.ending],
    }
    return {
        "id": "chat-1",
        "object": "chat.completion",
        "created": 1,
        "model": "scripted",
        "choices": [choice],
        "usage": {"prompt_tokens": taken, "completion_tokens": made, "total_tokens": taken + made},
    }


def _openai_stream(completion):
    [choice] = completion["choices"]
    message = choice["message"]
    deltas = [
        {"role": "assistant", "content": part} for part in message["content"].splitlines(True)
    ]
    choices = [{"index": 0, "delta": delta} for delta in deltas]
    last = {"tool_calls": message["tool_calls"]}
    choices.append({"index": 0, "delta": last, "finish_reason": choice["finish_reason"]})
    chunk = {**completion, "object": "chat.completion.chunk", "usage": None}
    chunks = [{**chunk, "choices": [each]} for each in choices]
    chunks.append({**chunk, "choices": [], "usage": completion["usage"]})
    return [f"data: {each}\n\n" for each in [*map(json.dumps, chunks), "[DONE]"]]


def _anthropic_stream(message):
    events = [("message_start", {"message": {**message, "content": [], "stop_reason": None}})]
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            empty, delta = {"text": ""}, {"type": "text_delta", "text": block["text"]}
        else:
            given = json.dumps(block["input"])
            empty, delta = {"input": {}}, {"type": "input_json_delta", "partial_json": given}
        events += [
            ("content_block_start", {"index": index, "content_block": {**block, **empty}}),
            ("content_block_delta", {"index": index, "delta": delta}),
            ("content_block_stop", {"index": index}),
        ]
    ending = {"delta": {"stop_reason": message["stop_reason"]}, "usage": message["usage"]}
    events += [("message_delta", ending), ("message_stop", {})]
    return [f"event: {kind}\ndata: {json.dumps({'type': kind, **e})}\n\n" for kind, e in events]


_WIRES = {"anthropic": (_anthropic, _anthropic_stream), "openai": (_openai, _openai_stream)}
