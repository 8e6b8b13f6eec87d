"""Macro definitions: #define, #undef and their constraints (C90 6.8.3).

Most macros in a header are never used, so a body is kept as text until it is needed. Only `#` and
`##` can make a body wrong, and a body with either is read at once.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.diagnostics import Note
from c89.contracts.preprocess import MacroOption
from c89.contracts.source_map import NO_PARENT
from c89.core.kit.scanning import BLANK, class_at, code_at, skip
from c89.plugins.preprocess_std.attributes import GNU_KEYWORDS
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.source import Source
from c89.plugins.preprocess_std.tokens import NAME, Token, spell

NO_PARAMETER: Final = -1

_COMPUTED: Final = ("__FILE__", "__LINE__")
_STANDARD: Final = ("__FILE__", "__LINE__", "__DATE__", "__TIME__", "__STDC__")
_PLAIN_CHARACTERS: Final = "0123456789 .+-()_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


@final
class Part:
    """A token of a macro's body, or a use of a parameter, with the operators that apply to it."""

    def __init__(self, token: Token, parameter: int) -> None:
        self.kind = token.kind
        self.text = token.text
        self.follows_space = token.follows_space
        self.parameter = parameter
        self.is_stringized = False
        self.follows_paste = False
        self.precedes_paste = False

    def is_expanded(self) -> bool:
        """Whether it stands for an argument with its macros replaced (6.8.3.1)."""
        is_operand = self.is_stringized or self.follows_paste or self.precedes_paste
        return self.parameter != NO_PARAMETER and not is_operand


@final
class Macro:
    """A definition whose name stands at `line` and `column` of `inclusion`.

    The last parameter of a variadic macro takes the rest. `is_active` holds while the macro's
    expansion is being rescanned.
    """

    def __init__(self, name: str, body_text: str, inclusion: int, line: int, column: int) -> None:
        self.name = name
        self.body_text = body_text
        self.inclusion = inclusion
        self.line = line
        self.column = column
        self.parameters: dict[str, int] = {}
        self.is_function_like = False
        self.is_variadic = False
        self.is_computed = False
        self.hides_keyword = name in GNU_KEYWORDS
        self.has_operators = "#" in body_text
        self.is_active = False
        self.body: list[Part] | None = None

    def head(self) -> str:
        """The name, with any parameter list."""
        if not self.is_function_like:
            return self.name
        parameters = ",".join(self.parameters)
        if self.is_variadic:
            parameters = parameters.removesuffix("__VA_ARGS__") + "..."
        return f"{self.name}({parameters})"


@final
class MacroTable:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.by_name: dict[str, Macro] = {}
        self.pushed: dict[str, list[Macro | None]] = {}
        for name in [] if context.form.is_preprocessed else list(_COMPUTED):
            macro = Macro(name, name, NO_PARENT, 1, 1)
            macro.is_computed = True
            self.by_name[name] = macro

    def name_in(self, directive: Token, operands: list[Token]) -> Token:
        """The macro name that is a directive's first operand."""
        if not operands:
            message = f"no macro name given in #{directive.text} directive"
            raise self.context.refuse("macro-name", message, directive)
        self.context.refuse_lookalikes(operands)
        name = operands[0]
        if name.kind != NAME:
            raise self.context.refuse("macro-name", "macro names must be identifiers", name)
        if name.text == "defined" and directive.text in ("define", "undef"):
            raise self.context.refuse(
                "macro-name", '"defined" cannot be used as a macro name', name
            )
        return name

    def define(self, directive: Token, source: Source, index: int, offset: int) -> None:
        """Obey the #define whose operands start at `offset` in the logical line at `index`."""
        context = self.context
        text = source.lines[index]
        start = skip(text, offset, BLANK)
        end = context.scanner.name_end(text, start)
        if end == start:
            end = len(text)
        is_function_like = code_at(text, end) == ord("(")
        if is_function_like:
            end = text.find(")", end) + 1 or len(text)
        head = source.tokens(context.scanner, index, offset, end)
        name = self.name_in(directive, head)
        if name.text in GNU_KEYWORDS and context.is_system(context.inclusion):
            return
        macro = Macro(name.text, text[end:], context.inclusion, name.line, name.column)
        if is_function_like:
            self._read_parameters(macro, head)
        elif end < len(text) and class_at(text, end) != BLANK:
            message = "missing whitespace after the macro name"
            context.report("warning", "macro-name-spacing", message, name)
        if macro.has_operators or "__VA_" in macro.body_text:
            macro.body = self._read_body(macro, source.tokens(context.scanner, index, end))
        previous = self.by_name.get(macro.name)
        if previous is not None and not self._are_identical(previous, macro):
            is_standard = macro.name in _STANDARD
            code = "builtin-macro-redefined" if is_standard else "macro-redefined"
            notes = self.note_on(previous, "this is the location of the previous definition")
            message = f'"{macro.name}" redefined'
            context.report_at("constraint", code, message, context.place_of(name), notes)
        self.by_name[macro.name] = macro

    def is_named_in(self, text: str) -> bool:
        """Whether a macro's name stands in the text, be it only in a literal or a number."""
        scanner = self.context.scanner
        start = 0
        while start < len(text):
            end = scanner.name_end(text, start)
            if end > start and text[start:end] in self.by_name:
                return True
            start = skip(text, end + 1, BLANK)
        return False

    def define_plainly(self, name: str, body: str) -> bool:
        """Define a new object-like macro without scanning it, if nothing in it could be wrong.

        Most predefined macros are such, and every compile starts with two hundred of them.
        """
        is_name = name.isascii() and 0 < self.context.scanner.name_end(name, 0) == len(name)
        if name in self.by_name or name == "defined" or not is_name:
            return False
        if body.strip(_PLAIN_CHARACTERS) or "__VA_" in body:
            return False
        self.by_name[name] = Macro(name, body, self.context.inclusion, 1, 1)
        return True

    def undefine(self, directive: Token, operands: list[Token]) -> None:
        name = self.name_in(directive, operands)
        self.context.expect_end(directive, operands, 1)
        if self.by_name.pop(name.text, None) is not None and name.text in _STANDARD:
            message = f'undefining "{name.text}"'
            self.context.report("warning", "builtin-macro-redefined", message, name)

    def push(self, name: str) -> None:
        self.pushed.setdefault(name, []).append(self.by_name.get(name))

    def pop(self, name: str) -> None:
        saved = self.pushed.get(name)
        if saved:
            macro = saved.pop()
            if macro is None:
                self.by_name.pop(name, None)
            else:
                self.by_name[name] = macro

    def note_on(self, macro: Macro, message: str) -> tuple[Note, ...]:
        """A note at the macro's definition, if that is in a file."""
        if macro.inclusion == NO_PARENT:
            return ()
        place = self.context.place_in(macro.inclusion, macro.line, macro.column)
        return (Note(message, place=place),)

    def listing(self) -> tuple[MacroOption, ...]:
        """Each definition, spelled as gcc's `-dM` has it."""
        options: list[MacroOption] = []
        for macro in self.by_name.values():
            if not macro.is_computed:
                body = spell(self.context.scanner.scan(macro.body_text, 1, 1))
                options.append(MacroOption(macro.head(), body))
        return tuple(options)

    def body_of(self, macro: Macro) -> list[Part]:
        body = macro.body
        if body is None:
            tokens = self.context.scanner.scan(macro.body_text, macro.line, 1)
            body = macro.body = self._read_body(macro, tokens)
        return body

    def _read_parameters(self, macro: Macro, head: list[Token]) -> None:
        """`head` runs from the macro's name to the first `)`, if there is one."""
        context = self.context
        macro.is_function_like = True
        if head[-1].text != ")":
            raise context.refuse(
                "macro-parameters", "missing ')' in macro parameter list", head[-1]
            )
        if len(head) == 3:
            return
        position = 2
        while True:
            token = head[position]
            name = token.text
            if name == "...":
                name = "__VA_ARGS__"
            elif token.kind == NAME:
                position += 1
            else:
                message = f'expected parameter name, found "{name}"'
                raise context.refuse("macro-parameters", message, token)
            if name in macro.parameters:
                message = f'duplicate macro parameter "{name}"'
                raise context.refuse("duplicate-macro-parameter", message, token)
            macro.parameters[name] = len(macro.parameters)
            if head[position].text == "...":
                message = "ISO C90 does not support variadic macros"
                context.report("extension", "variadic-macros", message, head[position])
                macro.is_variadic = True
                position += 1
            separator = head[position]
            if separator.text == ")":
                return
            if separator.text != "," or macro.is_variadic:
                expected = "')'" if macro.is_variadic else "',' or ')'"
                message = f'expected {expected}, found "{separator.text}"'
                raise context.refuse("macro-parameters", message, separator)
            position += 1

    def _read_body(self, macro: Macro, tokens: list[Token]) -> list[Part]:
        body: list[Part] = []
        position = 0
        while position < len(tokens):
            token = tokens[position]
            position += 1
            if token.text == "##":
                if not body or position == len(tokens):
                    message = "'##' cannot appear at either end of a macro expansion"
                    raise self.context.refuse("misplaced-paste", message, token)
                body[-1].precedes_paste = True
                continue
            part = Part(token, macro.parameters.get(token.text, NO_PARAMETER))
            precedes_parameter = (
                position < len(tokens) and tokens[position].text in macro.parameters
            )
            is_operator = precedes_parameter or not self.context.form.is_assembly
            if token.text == "#" and macro.is_function_like and is_operator:
                if not precedes_parameter:
                    message = "'#' is not followed by a macro parameter"
                    raise self.context.refuse("misplaced-stringize", message, token)
                part.parameter = macro.parameters[tokens[position].text]
                part.is_stringized = True
                position += 1
            elif part.parameter == NO_PARAMETER and token.text.startswith("__VA_"):
                self._check_reserved_name(macro, token)
            part.follows_paste = len(body) > 0 and body[-1].precedes_paste
            body.append(part)
        return body

    def _check_reserved_name(self, macro: Macro, token: Token) -> None:
        if token.text == "__VA_ARGS__":
            message = "__VA_ARGS__ can only appear in the expansion of a C99 variadic macro"
            self.context.report("constraint", "misplaced-va-args", message, token)
        elif token.text == "__VA_OPT__" and macro.is_variadic:
            raise self.context.refuse("unsupported-va-opt", "__VA_OPT__ is not supported", token)

    def _are_identical(self, first: Macro, second: Macro) -> bool:
        scanner = self.context.scanner
        return (
            not first.is_computed
            and first.is_function_like == second.is_function_like
            and first.is_variadic == second.is_variadic
            and first.parameters == second.parameters
            and (
                first.body_text == second.body_text
                or spell(scanner.scan(first.body_text, 1, 1))
                == spell(scanner.scan(second.body_text, 1, 1))
            )
        )
