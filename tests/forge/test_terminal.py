"""What the user sees, on a terminal and off one."""

import os
import pty
import re
import select
import signal
import subprocess

import pytest

from tests.forge.scripted import Step, use
from tests.support import C89

_ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Terminal:
    def __init__(self, forge, *words):
        self._near, far = pty.openpty()
        environment = {**forge.environment, "TERM": "xterm", "COLUMNS": "200"}
        environment.pop("NO_COLOR", None)
        self.process = subprocess.Popen(
            [C89, *words], cwd=forge.folder, env=environment, stdin=far, stdout=far, stderr=far
        )
        os.close(far)
        self.raw = ""

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.process.wait()
        os.close(self._near)

    def read(self, until="forge> "):
        """What is shown next, without its styles."""
        data = b""
        while until not in (text := _ESCAPE.sub("", data.decode(errors="replace"))):
            assert select.select([self._near], [], [], 300)[0], text
            data += os.read(self._near, 1 << 16)
        self.raw = data.decode(errors="replace")
        return text

    def type(self, line, until="forge> "):
        os.write(self._near, f"{line}\n".encode())
        return self.read(until)


def test_off_a_terminal_there_are_plain_lines(forge):
    step = Step("I will **look**.\x1b[2J", use("read", path="example.c").calls)
    lines = forge.forge(step, words=["--model-price=1,2"]).stdout.splitlines()
    assert re.fullmatch(
        r"forge \w{12}: regalloc 'mine', by openai:scripted, in bubblewrap; rules: /.*/rules.md",
        lines[0],
    )
    assert lines[1] == r"I will **look**.\x1b[2J"
    assert re.fullmatch(r"  so far: 1 call, [\d,]+ tokens, \$0\.00\d\d", lines[2])
    assert re.fullmatch(r"  read example.c \(\d+\.\d s\)", lines[3])


@pytest.mark.parametrize("wire", ["openai", pytest.param("anthropic", marks=pytest.mark.slow)])
def test_a_conversation(forge, server, wire):
    earlier = forge.run_id(forge.forge(use("shell", command="echo earlier")))
    with Terminal(forge, *forge.words("lex", "talk", wire=wire)) as terminal:
        assert "rules: " in terminal.read()
        assert "talk" not in forge.files()
        assert "/remember" in terminal.type("/help")
        assert "there is no command /fly" in terminal.type("/fly")

        server.play(use("list"), Step("It has a **starter**.\n\n- one\n- two\n"))
        shown = terminal.type("What is there?")
        assert server.last.body["stream"] and server.last.prompts[-1] == "What is there?"
        assert "It has a starter." in shown and "• two" in shown
        assert "\x1b[1mstarter" in terminal.raw
        assert re.search(r"list \(\d+\.\d s\)", shown) and "so far: 2 calls" in shown

        terminal.type("/remember preference: Short names.")
        terminal.type("/remember The sky: blue.")

        def hang(request):
            terminal.process.send_signal(signal.SIGINT)
            return server.is_stopping.wait() and Step()

        server.play(hang)
        assert "interrupted" in terminal.type("Think hard.")
        assert "- Short names." in server.last.system and "- The sky: blue." in server.last.system
        assert "3 calls" in terminal.type("/cost")
        assert "the same as you were given" in terminal.type("/accept")

        assert re.search(rf"{earlier} .* stopped +regalloc", terminal.type("/runs"))
        assert f"forge {earlier}: regalloc" in terminal.type(f"/runs {earlier[:6]}")
        terminal.type("Where were we?")
        assert server.last.results[0].startswith("earlier")
        terminal.type("/quit", until="/quit")
        assert terminal.process.wait() == 0


@pytest.mark.slow
def test_a_turn_is_judged_only_if_the_kit_passed_in_it(forge, server):
    server.play(use("list"), Step("Looked."), use("kit"), Step("It passes."))
    with Terminal(forge, *forge.words("cfg", "mine")) as terminal:
        terminal.read()
        assert "not accepted" not in terminal.type("Look.")
        assert "not accepted (1 of 10)" in terminal.type("Run the kit.")
        assert "10 kit runs had failed" in terminal.type("/go", until="POSTMORTEM.md")
        assert terminal.process.wait() == 1
