"""What the user sees of a run: Markdown as it streams on a terminal, and otherwise plain lines."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.live import Live
from rich.markdown import Markdown
from rich.spinner import Spinner
from rich.text import Text

from c89.core.agent.faults import quoted
from c89.core.conformance.text_report import printable
from c89.core.driver.streams import print_bytes

_LONGEST_SUBJECT = 60
_LONGEST_ERROR = 120


class Screen:
    def __init__(self) -> None:
        is_terminal = sys.stdout is not None and sys.stdout.isatty()
        self._console = Console(highlight=False) if is_terminal else None

    def line(self, text: str, style: str = "") -> None:
        if self._console is None:
            print_bytes(f"{printable(text)}\n".encode())
        else:
            self._console.print(Text(printable(text), style), soft_wrap=True)

    def note(self, text: str, label: str = "") -> None:
        self.line(f"  {label}{': ' * bool(label)}{text}", "dim")

    def warn(self, text: str) -> None:
        self.line(f"  warning: {text}", "yellow")

    def document(self, markdown: str) -> None:
        if self._console is None:
            self.line(markdown.rstrip())
        else:
            self._console.print(_rendered(markdown))

    def reply(self, text: str, spent: str) -> None:
        if text.strip():
            self.document(text)
        self.note(f"so far: {spent}")

    def tool(self, name: str, subject: str, result: str, seconds: float, label: str) -> None:
        call = f"{quoted(name, _LONGEST_SUBJECT)} {quoted(subject, _LONGEST_SUBJECT)}".rstrip()
        has_failed = result.startswith("error: ")
        ending = f": {quoted(result, _LONGEST_ERROR)}" if has_failed else ""
        text = f"  {label}{': ' * bool(label)}{call} ({seconds:.1f} s){ending}"
        self.line(text, "red" if has_failed else "cyan")

    @contextlib.contextmanager
    def streaming(self) -> Iterator[Callable[[str], None] | None]:
        """Gives a function that takes a reply's text so far, if there is a terminal to show it."""
        if self._console is None:
            yield None
            return
        waiting = Spinner("dots")
        with Live(waiting, console=self._console, transient=True) as live:
            yield lambda text: live.update(_rendered(text) if text.strip() else waiting)

    @contextlib.contextmanager
    def busy(self, doing: str) -> Iterator[None]:
        with contextlib.nullcontext() if self._console is None else self._console.status(doing):
            yield


def _rendered(markdown: str) -> Markdown:
    return Markdown(printable(markdown), hyperlinks=False)
