"""Reads the part of GNU ld's script language that cannot name a file, and refuses the rest.

To ld, any word in an output section that it cannot place is a file to link, and its words run on
through `=`, `,`, `:` and even `/*`. So outside expressions a word is taken at its longest here too,
and must then be one that is allowed. A symbol may not be all capitals, as ld's commands are.
"""

from __future__ import annotations

import re
from typing import Final, NoReturn, final

from c89.contracts.breach import Breach

SYMBOL: Final = re.compile(r"(?![A-Z][A-Z0-9_]*$)[A-Za-z_][A-Za-z0-9_]*")

_COMMENT: Final = re.compile(r"(?<![^\s;{}()])/\*.*?\*/", re.DOTALL)
_FOREIGN: Final = re.compile(r"[^ -~\t\r\n]")
_WORD: Final = re.compile(r"\s*([;{}()]|[^\s;{}()]*)")
_TERM: Final = re.compile(r"\s*([\w.]+|<<|>>|[<>=!]=|&&|\|\||\S?)")
_SECTION: Final = re.compile(r"\.[\w.-]+")
_SECTION_PATTERN: Final = re.compile(r"COMMON|[.*_a-z][\w.*?\[\]-]*")
_NUMBER: Final = re.compile(r"(0[xX][0-9a-fA-F]+|[0-9]+)[KM]?")
_OPERANDS: Final = (_NUMBER, SYMBOL, _SECTION)
_DEEPEST: Final = 40

_ASSIGNMENTS: Final = ("=", "+=", "-=")
_PROVISIONS: Final = ("PROVIDE", "PROVIDE_HIDDEN", "HIDDEN")
_DATA: Final = ("BYTE", "SHORT", "LONG", "QUAD", "SQUAD")
_SORTS: Final = ("SORT", "SORT_BY_NAME", "SORT_BY_ALIGNMENT", "SORT_BY_INIT_PRIORITY", "SORT_NONE")
_CONSTANTS: Final = (".", "SIZEOF_HEADERS", "MAXPAGESIZE", "COMMONPAGESIZE")
_OPERATORS: Final = frozenset("+ - * / % & | << >> < <= > >= == != && ||".split())
_FUNCTIONS: Final = frozenset(
    """
    ABSOLUTE ADDR ALIGN ALIGNOF CONSTANT DATA_SEGMENT_ALIGN DATA_SEGMENT_END DATA_SEGMENT_RELRO_END
    DEFINED LOADADDR MAX MIN SIZEOF
    """.split()
)


@final
class Script:
    """What an allowed script says. Making one raises Breach for any other.

    `words` are all that it has but its comments and semicolons, less any ENTRY.
    """

    def __init__(self, text: str) -> None:
        self.entry = ""
        self.is_inserted = False
        self.sections: list[str] = []
        self.symbols: list[str] = []
        self.words: list[str] = []
        self._text = _COMMENT.sub(" ", text)
        self._at = 0
        foreign = _FOREIGN.search(text)
        if foreign is not None:
            raise Breach("script-commands", f"the character {foreign[0]!a} is not allowed")
        if "/*" in self._text:
            raise Breach("script-commands", "a comment must follow a space, and must be closed")
        while self._peek():
            self._command()

    def _peek(self, pattern: re.Pattern[str] = _WORD) -> str:
        found = pattern.match(self._text, self._at)
        return "" if found is None else str(found[1])

    def _take(self, pattern: re.Pattern[str] = _WORD) -> str:
        word = self._peek(pattern)
        self._at = self._text.index(word, self._at) + len(word)
        if word != ";":
            self.words.append(word)
        return word

    def _accept(self, word: str, pattern: re.Pattern[str] = _WORD) -> bool:
        if self._peek(pattern) != word:
            return False
        self._take(pattern)
        return True

    def _expect(self, word: str, pattern: re.Pattern[str] = _WORD) -> None:
        if not self._accept(word, pattern):
            _refuse(self._peek(pattern), f"'{word}'")

    def _name(self, form: re.Pattern[str], what: str) -> str:
        word = self._take()
        if not form.fullmatch(word):
            _refuse(word, what)
        return word

    def _command(self) -> None:
        if self._accept("ENTRY"):
            self._expect("(")
            self.entry = self._name(SYMBOL, "a symbol")
            self._expect(")")
            del self.words[-4:]
        elif self._accept("INSERT"):
            if not self._accept("BEFORE"):
                self._expect("AFTER")
            self._name(_SECTION, "a section")
            self.is_inserted = True
        elif self._accept("SECTIONS"):
            self._expect("{")
            while not self._accept("}"):
                if self._peek() == "/DISCARD/" or _SECTION.fullmatch(self._peek()):
                    self._output_section()
                else:
                    self._statement("a section, an assignment or '}'")
        else:
            self._statement("ENTRY, SECTIONS, INSERT or an assignment")

    def _statement(self, what: str) -> None:
        if self._peek() in _PROVISIONS:
            self._take()
            self._expect("(")
            self._assignment("a symbol")
            self._expect(")")
        elif not self._accept(";"):
            self._assignment(what)
            self._expect(";")

    def _assignment(self, what: str) -> None:
        if not self._accept("."):
            self.symbols.append(self._name(SYMBOL, what))
        if self._peek() not in _ASSIGNMENTS:
            _refuse(self._peek(), f"'=' between spaces after '{self.words[-1]}'")
        self._take()
        self._expression(0)

    def _output_section(self) -> None:
        self.sections.append(self._take())
        if self._peek() != ":":
            self._expression(0)
        self._expect(":")
        for attribute in ("AT", "ALIGN", "SUBALIGN"):
            if self._accept(attribute):
                self._arguments(0)
        self._expect("{")
        while not self._accept("}"):
            if self._accept("KEEP"):
                self._expect("(")
                self._input_sections()
                self._expect(")")
            elif self._peek() == "*":
                self._input_sections()
            elif self._peek() in _DATA:
                self._take()
                self._arguments(0)
            else:
                self._statement("*(sections), KEEP, data, an assignment or '}'")

    def _input_sections(self) -> None:
        self._expect("*")
        self._expect("(")
        while not self._accept(")"):
            is_sorted = self._peek() in _SORTS
            if is_sorted:
                self._take()
                self._expect("(")
            self._name(_SECTION_PATTERN, "a section")
            if is_sorted:
                self._expect(")")

    def _arguments(self, depth: int) -> None:
        self._expect("(")
        self._expression(depth + 1)
        while self._accept(",", _TERM):
            self._expression(depth + 1)
        self._expect(")")

    def _expression(self, depth: int) -> None:
        if depth > _DEEPEST:
            raise Breach("script-commands", "an expression is nested too deeply")
        self._operand(depth)
        while self._peek(_TERM) in _OPERATORS:
            self._take(_TERM)
            self._operand(depth)
        if self._accept("?", _TERM):
            self._expression(depth + 1)
            self._expect(":", _TERM)
            self._expression(depth + 1)

    def _operand(self, depth: int) -> None:
        while self._peek(_TERM) in ("-", "~", "!"):
            self._take(_TERM)
        word = self._take(_TERM)
        if word == "(":
            self._expression(depth + 1)
            self._expect(")")
        elif word in _FUNCTIONS:
            self._arguments(depth)
        elif word not in _CONSTANTS and not any(form.fullmatch(word) for form in _OPERANDS):
            _refuse(word, "an operand")


def _refuse(word: str, wanted: str) -> NoReturn:
    found = f"'{word}' is not allowed" if word else "the script ends"
    raise Breach("script-commands", f"{found} where {wanted} should be")
