"""The tools. Each method's docstring is what the model is told of it, so they are short."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Callable
from typing import Literal

from c89.core.errors import ToolError, UsageError
from c89.core.forge.guidance import Guidance
from c89.core.forge.judging.boundary import objection_to
from c89.core.forge.memory import Recalled
from c89.core.forge.order import Order
from c89.core.forge.tools import reference
from c89.core.forge.tools.folder import Folder
from c89.core.forge.tools.outputs import Outputs, copy_of
from c89.core.forge.tools.workshop import Workshop
from c89.core.host.byte_text import to_native
from c89.core.host.selection import DEFAULTS
from c89.core.verify.cases import find_cases

Tools = dict[str, Callable[..., Awaitable[str]]]

_PROGRAM_SECONDS = 10


class Toolbox:
    """Those that are `reading` change nothing, and may run side by side."""

    def __init__(
        self, order: Order, workshop: Workshop, outputs: Outputs, guidance: Guidance
    ) -> None:
        self._order = order
        self._folder = Folder(order.folder)
        self._workshop = workshop
        self._outputs = outputs
        self._guidance = guidance
        self.reading: Tools = {
            "list": self._list,
            "read": self._read,
            "search": self._search,
            "contract": self._contract,
            "skill": self._skill,
            "recall": self._recall,
        }
        self.changing: Tools = {
            "write": self._write,
            "edit": self._edit,
            "shell": self._shell,
            "compile": self._compile,
            "remember": self._remember,
        }

    async def _list(self, path: str = "") -> str:
        """List the files in the plugin's folder."""
        return "\n".join(self._holder(path).files(path)) or "There is no file there."

    async def _read(self, path: str, line: int = 1) -> str:
        """Read a file, from a line on."""
        content = await asyncio.to_thread(self._holder(path).read, path)
        return self._outputs.page(content, line)

    async def _search(self, pattern: str, path: str = "") -> str:
        """Find the lines that match an extended regular expression."""
        holder = self._holder(path)
        inner = os.path.relpath(holder.resolve(path), holder.root)
        place = inner if holder is self._folder else path
        # In a process of its own, a pattern that takes for ever can be stopped.
        grep = ["grep", "-rnHIE", "-D", "skip", "--exclude-dir=.?*", "-e", pattern, "--", place]
        ran = await self._workshop.in_folder(grep, self._folder, self._outputs.folder, False)
        if ran.status == 1 and not ran.output:
            return "No line matches."
        return ran.output if ran.has_succeeded else str(ran)

    async def _contract(self, module: str = "") -> str:
        """Show the role's contract and rules, or another module of c89, such as ir or kit.loops."""
        return reference.describe(module, self._order.role)

    async def _skill(self, role: str = "") -> str:
        """Load advice on writing this role, or another."""
        return self._guidance.skill(role or self._order.role)

    async def _recall(self, query: str) -> str:
        """Search the notes from earlier runs."""
        return "\n".join(self._guidance.memory.recall(query)) or "No note matches."

    async def _write(self, path: str, content: str) -> str:
        """Create or replace a file."""
        self._folder.write(path, content.encode(errors="replace"))
        return f"Wrote {path}."

    async def _edit(self, path: str, old: str, new: str) -> str:
        """Replace the one place where a file has the text `old`."""
        content, wanted = self._folder.read(path), old.encode(errors="replace")
        count = content.count(wanted)
        if count != 1 or not wanted:
            raise ToolError(f"{path} has that text {count} times, and must have it exactly once")
        self._folder.write(path, content.replace(wanted, new.encode(errors="replace")))
        return f"Edited {path}."

    async def _shell(self, command: str) -> str:
        """Run a shell command in the folder. There is python, but no network and no c89 command."""
        words = ["/bin/sh", "-c", command]
        return str(await self._workshop.in_folder(words, self._folder, self._outputs.folder, True))

    async def _compile(
        self, path: str, level: Literal[0, 1, 2] = 2, emit: str = "", default: bool = False
    ) -> str:
        """Compile a C file with the plugin, or with the default one, and run it. With a role for
        `emit`, print that role's answers instead."""
        if emit and emit not in (*DEFAULTS, "ir"):
            raise UsageError(f"`emit` is ir, or one of: {', '.join(DEFAULTS)}")
        workshop = self._workshop
        words = [f"-O{level}", *self._inputs(path)]
        words += [] if default else [f"--plugins={workshop.stage(self._order)}"]
        if emit:
            return str(await workshop.c89(*words, f"--emit={emit}"))
        built = await workshop.c89(*words, "-lm", "-o", "trial.d/a.out")
        if not built.has_succeeded:
            return str(built)
        ran = await workshop.program(workshop.bench / "trial.d/a.out", _PROGRAM_SECONDS)
        return f"{built.output}It compiled. The program's output:\n{ran}"

    async def _remember(self, kind: Recalled, text: str) -> str:
        """Keep a note for later runs."""
        self._guidance.memory.add(kind, text)
        return "Noted."

    def _inputs(self, path: str) -> list[str]:
        """The compiler's words for a C file of the model's, or for a case to repair."""
        self._workshop.clear("trial.d")
        (self._workshop.bench / "trial.d").mkdir()
        repair, holder = self._order.repair, self._holder(path)
        copies = {
            copy_of(number): each for number, each in enumerate(repair.cases if repair else [])
        }
        if repair is not None and path in copies:
            [case] = find_cases([copies[path]], [f for f in repair.flags if f[:2] != "-O"])
            return [to_native(word) for word in (case.path, *case.flags)]
        source = holder.read(path)
        objection = objection_to(source)
        if objection:
            raise ToolError(f"{path}: {objection}")
        self._workshop.put("trial.d/program.c", source)
        return ["trial.d/program.c"]

    def _holder(self, path: str) -> Folder:
        kept = self._outputs.folder
        return kept if kept.has_mounted(path) else self._folder
