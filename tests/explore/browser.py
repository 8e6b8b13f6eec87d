"""Headless Chromium, driven over the DevTools protocol on a pair of pipes."""

import base64
import json
import os
import select
import subprocess

_PATIENCE_SECONDS = 120
_SETTLED = """new Promise(function wait(done) {
    const isReady = document.body?.getAttribute("aria-busy") === "false";
    requestAnimationFrame(() => (isReady ? done() : wait(done)));
})"""
# Chromium reads descriptor 3 and writes descriptor 4.
_LAUNCH = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
_FLAGS = """--headless --no-sandbox --disable-gpu --disable-dev-shm-usage --no-first-run
    --disable-background-networking --disable-component-update --remote-debugging-pipe""".split()


class Browser:
    """One tab. Any script error, and any request but for the page itself, fails the test."""

    def __init__(self, profile):
        flags = [*_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={profile}"]
        self._process = subprocess.Popen(
            ["sh", "-c", _LAUNCH, "sh", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._unread, self._count, self._session = b"", 0, {}
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def close(self):
        """Chromium leaves when its pipe is closed."""
        self._process.communicate(timeout=_PATIENCE_SECONDS)

    def send(self, method, **params):
        self._count += 1
        message = {"id": self._count, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        reply = self._receive(lambda each: each.get("id") == self._count)
        assert "error" not in reply, reply
        return reply["result"]

    def open(self, path, state="", size=(1600, 1000), scheme="light", scale=1):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": scale}
        self.send("Emulation.setDeviceMetricsOverride", **metrics, mobile=False)
        preference = {"name": "prefers-color-scheme", "value": scheme}
        self.send("Emulation.setEmulatedMedia", features=[preference])
        self.send("Page.navigate", url="about:blank")
        self.send("Page.navigate", url=f"{path.as_uri()}#{state}")
        self.evaluate(_SETTLED)

    def evaluate(self, expression):
        reply = self.send(
            "Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression):
        """The expression's value for each `node` that matches."""
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.evaluate(f"{nodes}.map((node) => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.textContent.trim()")

    def click(self, selector, text=None):
        """With the mouse, near the left end of the first match that has this text."""
        x, y = self.evaluate(f"""{{
            const text = {json.dumps(text)};
            const node = [...document.querySelectorAll({json.dumps(selector)})]
                .find((each) => text === null || each.textContent.trim() === text);
            node.scrollIntoView({{ block: "center", inline: "nearest" }});
            new Promise(requestAnimationFrame).then(() => {{
                const box = node.getBoundingClientRect();
                return [box.left + 5, box.top + box.height / 2];
            }});
        }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.evaluate(_SETTLED)

    def press(self, *keys):
        for key in keys:
            for kind in ("keyDown", "keyUp"):
                self.send("Input.dispatchKeyEvent", type=kind, key=key)
            self.evaluate(_SETTLED)

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def _receive(self, is_wanted):
        while True:
            while b"\0" not in self._unread:
                ready, _, _ = select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)
                more = os.read(ready[0].fileno(), 1 << 20) if ready else b""
                assert more, "Chromium does not answer"
                self._unread += more
            text, _, self._unread = self._unread.partition(b"\0")
            message = json.loads(text)
            _require_no_trouble(message.get("method"), message.get("params"))
            if is_wanted(message):
                return message


def _require_no_trouble(event, details):
    assert event not in ("Runtime.exceptionThrown", "Page.javascriptDialogOpening"), details
    if event == "Log.entryAdded":
        assert details["entry"]["level"] != "error", details
    if event == "Network.requestWillBeSent":
        assert details["type"] == "Document", details
