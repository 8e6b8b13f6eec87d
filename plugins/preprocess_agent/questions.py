"""The pieces: a passage to expand or a condition to judge, with the definitions that it reaches."""

from __future__ import annotations

import re
from functools import partial

from c89.contracts.base import ByteText, Dialect
from c89.contracts.breach import Breach
from c89.contracts.source_map import NO_PARENT
from c89.core.agent import AgentHost, Json, Piece, as_bytes, as_text
from c89.plugins.preprocess_agent.header_names import is_spelled
from c89.plugins.preprocess_agent.output import merged
from c89.plugins.preprocess_agent.passages import Passage
from c89.plugins.preprocess_agent.source import Token, spell, spellings
from c89.plugins.preprocess_agent.vetting import vetted

Replacements = list[list[Token]]

# What these stand for changes from build to build, and would change the key of the cache.
_STAND_INS = {"__FILE__": "the_file", "__DATE__": "the_date", "__TIME__": "the_time"}
_FAULTS_OF_CALLS = ("macro-argument-count", "unterminated-macro-call", "empty-macro-argument")


class Questions:
    def __init__(self, host: AgentHost, dialect: Dialect) -> None:
        self._host = host
        self._dialect = dialect
        self._is_c89 = dialect.standard == "c89"
        self.count = 0

    def expand(self, passages: list[Passage]) -> list[Replacements | None]:
        """None stands for a passage that is at fault."""
        self.count += len(passages)
        return self._host.solve(
            [
                Piece("expand", _subject(each), self._input(each), partial(self._read_text, each))
                for each in passages
            ]
        )

    def operands(self, passage: Passage, is_header: bool) -> list[Token] | None:
        """Those of an `#include` or a `#line`, expanded."""

        def read(output: Json) -> tuple[list[Token] | None, bool]:
            replacements = self._read_text(passage, output)
            if replacements is None:
                return None, True
            tokens = merged(passage, replacements)
            return tokens, not is_header or is_spelled(passage, spell(tokens))

        self.count += 1
        piece = Piece("expand", _subject(passage), self._input(passage, True), read)
        tokens, is_safe = self._host.solve([piece])[0]
        if not is_safe:
            self._host.decline("macros put a header's name together, and no model may pick a file")
        return tokens

    def holds(self, passage: Passage) -> bool:
        def read(output: Json) -> bool:
            return self._is_sound(passage, output["errors"]) and bool(output["holds"])

        shown = self._input(passage, True)
        if not self._dialect.char_is_signed and "'" in f"{shown['text']}{''.join(shown['macros'])}":
            shown["char_is_unsigned"] = True
        self.count += 1
        return self._host.solve([Piece("judge", _subject(passage), shown, read)])[0]

    def _input(self, passage: Passage, is_directive: bool = False) -> Json:
        stand_ins = _stand_ins(passage)
        definitions = [
            f"#define {macro.head} {spell(macro.body)}".rstrip(" ")
            if name not in stand_ins
            else f'#define {name} "{stand_ins[name]}"'
            for name, macro in passage.macros.items()
            if not (name == "__LINE__" and macro.is_computed)
        ]
        shown: Json = {"macros": [as_text(each) for each in definitions]}
        text = passage.commented or spell(passage.tokens)
        if len(definitions) < len(passage.macros):
            shown["line"] = passage.place.line if is_directive else passage.line_numbers[0]
            text = text if is_directive or passage.commented else _in_lines(passage)
        if self._is_c89 and any(macro.is_variadic for macro in passage.macros.values()):
            shown["is_c89"] = True
        return shown | {"text": as_text(text)}

    def _read_text(self, passage: Passage, output: Json) -> Replacements | None:
        for error in output["errors"]:
            code = error["code"]
            is_possible = passage.has_calls if code in _FAULTS_OF_CALLS else passage.pastes
            if not is_possible or "condition" in code or code == "division-by-zero":
                raise Breach("error-has-cause", f"nothing here can be a fault '{code}'")
        if not self._is_sound(passage, output["errors"]):
            return None
        text = as_bytes(output["text"])
        real = {
            stand_in: passage.macros[name].body[0].text[1:-1]
            for name, stand_in in _stand_ins(passage).items()
        }
        if real:
            text = re.sub("|".join(real), lambda found: real[found[0]], text)
        if passage.tokens[0].line != passage.tokens[-1].line:
            text = text.replace("\n", " ")
        return vetted(passage, text, self._is_c89)

    def _is_sound(self, passage: Passage, errors: Json) -> bool:
        """Report what the model has found, and say whether the compile can go on."""
        faults = [self._host.diagnostic(error["code"], error["message"]) for error in errors]
        # The model is not told whose macros they are, and the system's may use extensions.
        is_excused = any(macro.is_system and macro.parameters for macro in passage.macros.values())
        for fault in faults:
            fault.place = passage.place
            if not (is_excused and fault.kind == "extension"):
                self._host.report(fault)
        return all(fault.kind != "error" for fault in faults)


def _stand_ins(passage: Passage) -> dict[ByteText, ByteText]:
    """For each such macro, a word that stands nowhere else. `#` leaves it as it is."""
    stand_ins = {}
    for name in passage.macros.keys() & _STAND_INS:
        macro, word = passage.macros[name], _STAND_INS[name]
        if macro.inclusion == NO_PARENT and re.fullmatch(r'"[^"\\]*"', spell(macro.body)):
            others = [each.words for each in passage.macros.values() if each is not macro]
            written = "".join(map("".join, [spellings(passage.tokens), *others]))
            while word in written:
                word += "_"
            stand_ins[name] = word
    return stand_ins


def _in_lines(passage: Passage) -> ByteText:
    text, line = "", passage.tokens[0].line
    for token in passage.tokens:
        if token.follows_space and text:
            text += "\n" * (token.line - line) or " "
            line = token.line
        text += token.text
    return text


def _subject(passage: Passage) -> str:
    name = "".join(each if each.isprintable() else "?" for each in as_text(passage.place.file))
    return f"line {passage.place.line} of {name}"
