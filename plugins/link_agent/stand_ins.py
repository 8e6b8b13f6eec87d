"""Names that stand for a link's paths and options. Objects lie in a new folder on every run."""

from __future__ import annotations

from collections import Counter

from c89.contracts.base import ByteText
from c89.contracts.link import LinkInput, LinkRequest, Runtime

_PATTERNS = {"file": "input{}.o", "option": "--option{}"}


class StandIns:
    """`request` is the real one under those names. Libraries keep theirs."""

    def __init__(self, real: LinkRequest) -> None:
        self._counts: Counter[str] = Counter()
        self._meanings = {"loader.so": real.runtime.loader}
        inputs = [
            item
            if item.kind == "library"
            else LinkInput(item.kind, self._name(_PATTERNS[item.kind], item.name))
            for item in real.inputs
        ]
        folders = [self._name("dir{}", path) for path in real.directories]
        runtime = Runtime(
            "loader.so",
            [self._name("start{}.o", path) for path in real.runtime.start_files],
            [self._name("end{}.o", path) for path in real.runtime.end_files],
            real.runtime.libraries,
            [self._name("dir{}", path) for path in real.runtime.directories],
            real.runtime.optional_libraries,
        )
        self.request = LinkRequest(
            real.target, real.dialect, inputs, folders, runtime, real.linkage, real.wants_script
        )

    def real(self, argument: ByteText) -> ByteText:
        if argument.startswith("-L") and argument[2:] in self._meanings:
            return f"-L{self._meanings[argument[2:]]}"
        return self._meanings.get(argument, argument)

    def _name(self, pattern: str, meaning: ByteText) -> str:
        self._counts[pattern] += 1
        name = pattern.format(self._counts[pattern])
        self._meanings[name] = meaning
        return name
