"""A scripted server on the loopback interface, in the wire formats of Anthropic and of OpenAI.

It is no model: it looks each piece up in a script, unless a test has it do something else.
"""

import contextlib
import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_OBJECTION = "That breaks the rule"
STOP_REASONS = {
    "anthropic": {
        "whole": "end_turn",
        "cut-off": "max_tokens",
        "refusal": "refusal",
        "broken": "schema_enforcement_failed",
    },
    "openai": {"whole": "stop", "cut-off": "length", "refusal": "content_filter"},
}


@dataclass
class Call:
    """One request. `objections` are what was said of the wrong answers before it."""

    wire: str
    headers: dict
    body: dict
    system: str
    role: str
    task: str
    piece: str
    objections: list
    right: str | None
    arrived: float = field(default_factory=time.monotonic)
    tokens: int = 0

    @property
    def key(self):
        return self.headers.get("x-api-key") or self.headers["authorization"].split()[-1]

    @property
    def limit(self):
        return self.body.get("max_tokens") or self.body["max_completion_tokens"]

    @property
    def enforced_schema(self):
        if self.wire == "anthropic":
            return self.body.get("output_config", {}).get("format", {}).get("schema")
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")


@dataclass
class Say:
    """An answer. Anything but a string goes as JSON."""

    text: object
    ending: str = "whole"
    reports_usage: bool = True


@dataclass
class Fail:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)

    def response(self):
        kind = "invalid_request_error" if self.status == 400 else "api_error"
        error = {"type": "error", "error": {"type": kind, "message": self.message}}
        return self.status, self.headers, error


class ScriptedServer:
    """`intercept(call)` may return a Say or a Fail, or None to go by the script."""

    def __init__(self):
        self.script = {}
        self.calls = []
        self.intercept = lambda call: None
        self.ollama_context = None
        self.is_stopping = threading.Event()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        if not self.is_stopping.is_set():
            self.is_stopping.set()
            self._http.shutdown()
            self._http.server_close()

    def reply(self, path, headers, body):
        if path.endswith("/api/show"):
            context = self.ollama_context
            return 200, {}, {"parameters": f"num_ctx    {context}"} if context else {}
        call = self._read("anthropic" if "/messages" in path else "openai", headers, body)
        self.calls.append(call)
        said = self.intercept(call) or (
            Say(call.right) if call.right else Fail(400, f"the script lacks {call.piece}")
        )
        return said.response() if isinstance(said, Fail) else (200, {}, _completion(call, said))

    def _read(self, wire, headers, body):
        turns = [(each["role"], text_of(each["content"])) for each in body["messages"]]
        system = "\n".join(
            [text_of(body.get("system", "")), *(text for who, text in turns if who == "system")]
        )
        role, task = re.search(r"the phase '(\w+)' .* the task '(\w+)'", system).groups()
        users = [text for who, text in turns if who == "user"]
        objections = [text for text in users if text.startswith(_OBJECTION)]
        piece = users[-1 - len(objections)]
        right = self.script.get((role, task, piece))
        return Call(wire, headers, body, system, role, task, piece, objections, right)


def text_of(content):
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _completion(call, said):
    text = said.text if isinstance(said.text, str) else json.dumps(said.text)
    taken = len(json.dumps([call.system, call.body["messages"]])) // 4
    made = min(len(text) // 4 + 1, call.limit)
    call.tokens = taken + made
    reason = STOP_REASONS[call.wire][said.ending]
    if call.wire == "anthropic":
        return {
            "id": "msg_1",
            "type": "message",
            "role": "assistant",
            "model": call.body["model"],
            "content": [{"type": "text", "text": text}],
            "stop_reason": reason,
            "usage": {"input_tokens": taken, "output_tokens": made},
        }
    usage = {"prompt_tokens": taken, "completion_tokens": made, "total_tokens": taken + made}
    message = {"role": "assistant", "content": text}
    return {
        "id": "chat-1",
        "object": "chat.completion",
        "created": 1,
        "model": call.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": reason}],
        "usage": usage if said.reports_usage else None,
    }


class _Http(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        status, extra, document = self.server.owner.reply(self.path, headers, body)
        content = document if isinstance(document, bytes) else json.dumps(document).encode()
        # The client may have timed out.
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            usual = {"content-type": "application/json", "content-length": len(content)}
            for name, value in {**usual, **extra}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *parts):
        """It would only fill the tests' output."""
