"""Packs a trial with the files that it needs, since a worker has no shared disk.

The reference compiler may take other branches than c89, so every `#include` counts, whatever
condition it is under. System headers and libraries are the worker's own.
"""

from __future__ import annotations

import contextlib
import dataclasses
import os
import re
import zlib
from collections.abc import Iterable, Iterator

from c89.contracts.base import ByteText, Target
from c89.contracts.gate import GateRequest
from c89.contracts.roles import Role
from c89.contracts.trials import Case, Trial
from c89.core.cluster import messages
from c89.core.cluster.messages import Parcel
from c89.core.driver import toolchain
from c89.core.driver.build import build_observed
from c89.core.driver.flags import CommandLine
from c89.core.driver.operands import is_flag, is_source
from c89.core.driver.options import Options, Path
from c89.core.errors import Error, UsageError
from c89.core.host.byte_text import to_byte_text, to_native
from c89.core.host.files import read_file
from c89.core.host.selection import DEFAULTS
from c89.core.verify.case_flags import command_line
from c89.core.verify.settings import Settings

_INCLUDE = re.compile(rb'include(?:_next)?[\s(]*(?:"([^"\n]+)"|<([^>\n]+)>)|\.inc\w+\s+"([^"\n]+)"')
# Its name comes from a macro, or is hidden by a comment or a splice.
_OBSCURE_INCLUDE = re.compile(
    rb'(?m)^[ \t]*#[ \t]*(?:include\b(?![ \t]*["<][^\\\n]*$)|\w*\\$)|\?\?/'
)
_MOST_SPELLINGS = 8


class Packer:
    """Cases share headers, so each of those is compressed once."""

    def __init__(self, settings: Settings) -> None:
        self._settings = {name: getattr(settings, name) for name in messages.SENT_SETTINGS}
        self._folder = to_byte_text(os.getcwd())
        standard = toolchain.include_directories(Target(), Options())
        folders = [to_native(each.path) for each in standard if each.is_system]
        self._standard = {*map(os.path.realpath, folders + toolchain.library_directories(Target()))}
        self._headers: dict[bytes, bytes] = {}

    def pack(self, trial: Trial) -> Parcel:
        case = trial.case
        source = case.source if case.is_written else ""
        # The judging stays here.
        bare = Case(
            case.path, source, case.flags, None, None, case.refused_at, [], [], case.is_written
        )
        sent = Trial(bare, trial.setup, trial.extras, trial.listing_level)
        files = {} if case.is_written else self._files_of(case)
        return Parcel(messages.fields_of(sent), self._settings, self._folder, files)

    def _files_of(self, case: Case) -> dict[ByteText, bytes]:
        line = command_line(case)
        options = line.options()
        for word in line.inputs:
            if is_flag(word) and not word.startswith("-l"):
                raise UsageError(f"{to_native(case.path)}: a worker does not take '{word}'")
        folders = [
            *options.quote_directories,
            *options.include_directories,
            *options.system_directories,
            *options.last_directories,
        ]
        searched = self._the_users(folders)
        forced = [os.fspath(name) for name in options.forced_includes]
        paths = [word for word in line.inputs if not is_flag(word)]
        paths += [*self._libraries(line), *_found(forced, ["", *searched])]
        contents: dict[str, bytes] = {}
        spellings: dict[str, int] = {}
        for path in paths:
            # Headers that include each other through `..` have spellings without end.
            real = os.path.realpath(path)
            if path not in contents and spellings.setdefault(real, 0) < _MOST_SPELLINGS:
                spellings[real] += 1
                content = contents[path] = read_file(path)
                names = [os.fsdecode(b"".join(each)) for each in _INCLUDE.findall(content)]
                paths += _found(names, [os.path.dirname(path), *searched])
        if any(_OBSCURE_INCLUDE.search(content) for content in contents.values()):
            places = tuple(os.path.join(each, "") for each in searched)
            contents.update(
                (path, read_file(path))
                for path in _headers_read(line)
                if path.startswith(places) or not path.startswith(tuple(self._standard))
            )
        return {to_byte_text(path): self._compressed(path, contents[path]) for path in contents}

    def _compressed(self, path: str, content: bytes) -> bytes:
        if not path.endswith(".h"):
            return zlib.compress(content, 1)
        if content not in self._headers:
            self._headers[content] = zlib.compress(content)
        return self._headers[content]

    def _libraries(self, line: CommandLine) -> Iterator[str]:
        folders = self._the_users(line.options().library_directories)
        names = [word.removeprefix("-l") for word in line.inputs if word.startswith("-l")]
        files = [f"lib{name}{suffix}" for name in names for suffix in (".a", ".so")]
        return _found(files + [name[1:] for name in names if name[:1] == ":"], folders)

    def _the_users(self, folders: Iterable[Path]) -> list[str]:
        return [os.fspath(each) for each in folders if os.path.realpath(each) not in self._standard]


def _found(names: list[str], folders: list[str]) -> Iterator[str]:
    paths = (os.path.join(folder, name) for name in names for folder in folders)
    return filter(os.path.isfile, paths)


def _headers_read(line: CommandLine) -> list[str]:
    """By c89's own preprocessor, as far as it gets."""
    own = [f"{role}={DEFAULTS[role]}" for role in ("gate", "preprocess")]
    options = dataclasses.replace(line.options(), product="preprocessed", plugins=own)
    observer = _Reads()
    with contextlib.suppress(Error):
        build_observed([*filter(is_source, line.inputs)], None, options, [observer])
    return observer.paths


class _Reads:
    """The gate sees each file that is read, even in a unit that is then refused."""

    def __init__(self) -> None:
        self.paths: list[str] = []

    def asked(self, role: Role, request: object) -> None:
        if isinstance(request, GateRequest):
            self.paths.append(to_native(request.path))

    def answered(self, role: Role, request: object, answer: object) -> None:
        """Only requests matter."""
