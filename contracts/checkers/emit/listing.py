"""What a part of the assembly defines: its labels, with the code or the bytes after each."""

from __future__ import annotations

import re
from typing import Final, final

from c89.contracts.checkers.emit.arguments import check_arguments
from c89.contracts.checkers.emit.statements import (
    NAME,
    Statement,
    parse_integer,
    parse_string,
    split_statements,
)

_PAGE: Final = 4096
_LONGEST_FILL: Final = 1 << 27
_NUMBER_SIZES: Final = {
    ".byte": 1,
    ".short": 2,
    ".value": 2,
    ".word": 2,
    ".2byte": 2,
    ".long": 4,
    ".int": 4,
    ".4byte": 4,
    ".quad": 8,
    ".8byte": 8,
}
_HARMLESS: Final = (".type", ".ident", ".cfi_sections")
_ABOUT_CODE: Final = frozenset(
    ".loc .cfi_startproc .cfi_endproc .cfi_def_cfa .cfi_def_cfa_offset .cfi_def_cfa_register "
    ".cfi_adjust_cfa_offset .cfi_offset .cfi_rel_offset .cfi_restore .cfi_remember_state "
    ".cfi_restore_state".split()
)
_DEBUG: Final = ".debug_"
_STRINGS: Final = (".ascii", ".asciz", ".string")
_IN_DEBUG_SECTIONS: Final = frozenset(
    [*_NUMBER_SIZES, *_STRINGS, ".uleb128", ".sleb128", ".subsection"]
)
_SECTION: Final = re.compile(
    r"(\.text|\.data\.rel\.ro|\.data|\.bss|\.rodata|\.note\.GNU-stack|\.debug_\w+)(\.[\w.]+)?"
)
# Some other types tell a linker to read more files.
_SECTION_TYPES: Final = ("@progbits", "%progbits", "@nobits", "%nobits")
_ADDRESS: Final = re.compile(rf"({NAME})\s*(?:([+-])\s*(-?\w+))?", re.ASCII)


@final
class Image:
    """The content of an object. Only pages that have a byte set take any room."""

    def __init__(self) -> None:
        self.size = 0
        self.pages: dict[int, bytearray] = {}
        self.addresses: dict[int, tuple[str, int]] = {}
        self.is_known = True

    def append(self, content: bytes) -> None:
        done = 0
        while done < len(content):
            page, start = divmod(self.size + done, _PAGE)
            chunk = content[done : done + _PAGE - start]
            if chunk.count(0) < len(chunk):
                if page not in self.pages:
                    self.pages[page] = bytearray(_PAGE)
                self.pages[page][start : start + len(chunk)] = chunk
            done += len(chunk)
        self.size += done


@final
class Label:
    """`position` indexes the listing's code, and `image` runs up to the next label."""

    def __init__(self, section: str, alignment: int, position: int) -> None:
        self.section = section
        self.alignment = alignment
        self.position = position
        self.image = Image()


@final
class Listing:
    """`code` has the labels and instructions of the text sections, in order.

    `padding` counts the bytes of the fills and alignments that are larger than a page.
    """

    def __init__(self, assembly: str) -> None:
        self.labels: dict[str, Label] = {}
        self.code: list[Statement] = []
        self.symbolic_data: list[Statement] = []
        self.globals: set[str] = set()
        self.hidden: set[str] = set()
        self.commons: set[str] = set()
        self.files: dict[str, str] = {}
        self.sizes: dict[str, int] = {}
        self.has_stack_note = False
        self.padding = 0
        self._locals: set[str] = set()
        self._section = ""
        self._image = Image()
        # The last alignment asked for, and the bytes since then that `_image` does not count.
        self._alignment = 1
        self._distance = 0
        preamble: list[Statement] = []
        for statement in split_statements(assembly):
            if statement.word == ":":
                self._label(statement)
            elif statement.word[0] != ".":
                if self._section != ".text":
                    raise statement.breach("sections", "an instruction is outside .text")
                self.code.append(statement)
                statement.preamble = tuple(preamble)
                preamble.clear()
                self._alignment = 1
            elif statement.word in _ABOUT_CODE:
                preamble.append(statement)
            elif statement.word == ".file":
                self._file(statement)
            elif self._section.startswith(_DEBUG) and statement.word in _IN_DEBUG_SECTIONS:
                pass
            elif statement.word not in _HARMLESS:
                self._directive(statement, statement.arguments())
            check_arguments(statement)

    def _label(self, statement: Statement) -> None:
        if not self._section:
            raise statement.breach("sections", "a label comes before any section")
        self._distance += self._image.size
        known = self._alignment | self._distance
        label = Label(self._section, known & -known, len(self.code))
        self._image = label.image
        if self._section == ".text":
            self.code.append(statement)
        if not statement.rest.isdigit():
            self._define(statement, statement.rest, label)

    def _file(self, statement: Statement) -> None:
        number, _, path = statement.rest.replace("\t", " ", 1).partition(" ")
        name = parse_string(path.strip())
        if number.isdigit() and name is not None:
            self.files[number] = name.decode("latin-1")

    def _define(self, statement: Statement, name: str, label: Label) -> None:
        if name in self.labels:
            raise statement.breach("labels", f"{name} is defined twice")
        self.labels[name] = label

    def _directive(self, statement: Statement, arguments: list[str]) -> None:
        word = statement.word
        names = [argument.strip('"') for argument in arguments]
        if word in _NUMBER_SIZES or word in _STRINGS:
            for argument in arguments:
                self._datum(statement, argument)
        elif word in (".zero", ".skip", ".space"):
            self._fill(statement, arguments)
        elif word in (".align", ".balign", ".p2align"):
            count = _count(statement, arguments, 0)
            is_capped = statement.rest.count(",") > 1
            alignment = 1 << min(count, 32) if word == ".p2align" else count
            self._pad(alignment)
            self._restart(1 if is_capped else alignment)
        elif word in (".text", ".data", ".bss"):
            self._enter(statement, [word])
        elif word == ".section":
            self._enter(statement, names)
        elif word in (".globl", ".global"):
            self.globals.update(names)
        elif word == ".hidden":
            self.hidden.update(names)
        elif word == ".local":
            self._locals.update(names)
        elif word in (".comm", ".lcomm"):
            self._common(statement, names)
        elif word == ".size":
            size = parse_integer(names[1]) if len(names) == 2 else None
            if size is not None:
                self.sizes[names[0]] = size
        else:
            raise statement.breach("directives", f"{word} is not allowed")

    def _pad(self, count: int) -> None:
        if count > _PAGE:
            self.padding += count

    def _restart(self, alignment: int) -> None:
        self._alignment = max(alignment, 1)
        self._distance = 0
        self._image = Image()

    def _enter(self, statement: Statement, arguments: list[str]) -> None:
        found = _SECTION.fullmatch(arguments[0]) if arguments else None
        if found is None or (len(arguments) > 2 and arguments[2] not in _SECTION_TYPES):
            raise statement.breach("sections", f"the section {statement.rest} is not allowed")
        self._section = found.group(1)
        self._restart(1)
        if self._section == ".note.GNU-stack":
            if len(arguments) > 1 and arguments[1]:
                raise statement.breach("stack-note", "the note may have no flags")
            self.has_stack_note = True

    def _common(self, statement: Statement, arguments: list[str]) -> None:
        size = _count(statement, arguments, 1)
        alignment = _count(statement, arguments, 2) if len(arguments) > 2 else min(size & -size, 8)
        label = Label(".bss", max(alignment, 1), 0)
        label.image.size = size
        self._define(statement, arguments[0], label)
        if statement.word == ".comm" and arguments[0] not in self._locals:
            self.globals.add(arguments[0])
            self.commons.add(arguments[0])

    def _fill(self, statement: Statement, arguments: list[str]) -> None:
        self._require_data_section(statement)
        count = _count(statement, arguments, 0)
        self._pad(count)
        byte = parse_integer(arguments[1]) if len(arguments) > 1 else 0
        if byte is None or (byte != 0 and count > _LONGEST_FILL):
            self._image.is_known = False
        elif byte != 0:
            self._image.append(bytes([byte & 0xFF]) * count)
            return
        self._image.size += count

    def _require_data_section(self, statement: Statement) -> None:
        if self._section in ("", ".text", ".note.GNU-stack"):
            raise statement.breach("sections", "data is outside the sections for it")

    def _datum(self, statement: Statement, argument: str) -> None:
        self._require_data_section(statement)
        image = self._image
        size = _NUMBER_SIZES.get(statement.word)
        if size is None:
            text = parse_string(argument)
            if text is None:
                raise statement.breach("syntax", f"{statement.word} takes strings")
            image.append(text if statement.word == ".ascii" else text + b"\0")
            return
        number = parse_integer(argument)
        if number is not None:
            image.append((number % (1 << 8 * size)).to_bytes(size, "little"))
            return
        self.symbolic_data.append(Statement(statement.line, statement.word, argument))
        found = _ADDRESS.fullmatch(argument)
        addend = None if found is None else parse_integer(found.group(3) or "0")
        if found is None or addend is None or size != 8:
            image.is_known = False
        else:
            sign = -1 if found.group(2) == "-" else 1
            image.addresses[image.size] = (found.group(1).strip('"'), sign * addend)
        image.size += size


def _count(statement: Statement, arguments: list[str], index: int) -> int:
    number = parse_integer(arguments[index]) if index < len(arguments) else None
    if number is None or number < 0:
        raise statement.breach("syntax", f"{statement.word} needs a plain count")
    return number
