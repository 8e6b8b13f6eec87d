"""Macro replacement and rescanning (C90 6.8.3).

Tokens still to be read lie on a stack, the next one on top. Replacing a macro pushes an end mark
and then the macro's body. The macro is active until that mark is popped, and its name, if read
meanwhile, is painted. Where the standard leaves a choice, as when an invocation's `(` lies past the
end of an expansion, this gives gcc's result.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.preprocess import PathPrefix
from c89.contracts.source_map import NO_EXPANSION, Expansion
from c89.plugins.preprocess_std.attributes import warn_of_dropped_layout
from c89.plugins.preprocess_std.context import Context
from c89.plugins.preprocess_std.limits import (
    MAX_ARGUMENT_NESTING,
    MAX_NESTING,
    MAX_PASTED_BYTES,
    Budget,
)
from c89.plugins.preprocess_std.macros import NO_PARAMETER, Macro, MacroTable, Part
from c89.plugins.preprocess_std.tokens import (
    CHARACTER,
    END_OF_MACRO,
    NAME,
    NUMBER,
    PAINTED,
    PUNCTUATOR,
    STRING,
    UNTERMINATED,
    Token,
    escape,
    spell,
)

_END_MARK: Final = Token(END_OF_MACRO, "", False, 0, 0, NO_EXPANSION)


class Continuation:
    """The text after the tokens being expanded, into which an invocation may run. Here, none."""

    def starts_with_parenthesis(self) -> bool:
        return False

    def next_line(self) -> list[Token]:
        """The tokens of the next line of text, or none at the end."""
        return []


NO_CONTINUATION: Final = Continuation()


@final
class Invocation:
    """One use of a macro. `omits_rest` holds if a variadic macro was given no variable part."""

    def __init__(self, macro: Macro, name: Token, arguments: list[list[Token]]) -> None:
        self.macro = macro
        self.name = name
        self.arguments = arguments
        self.expanded: list[list[Token] | None] = [None] * len(macro.parameters)
        self.ends_in_space = [False] * len(macro.parameters)
        self.omits_rest = False


@final
class Expander:
    def __init__(
        self,
        context: Context,
        table: MacroTable,
        budget: Budget,
        file_prefixes: tuple[PathPrefix, ...],
    ) -> None:
        self.context = context
        self.table = table
        self.budget = budget
        self.file_prefixes = file_prefixes
        self.macros = table.by_name
        self.active: list[Macro] = []
        self.argument_depth = 0
        # Whether the argument being expanded ends in white space, which `#` may yet see.
        self.ends_in_space = False

    def expand(
        self, tokens: list[Token], rest: Continuation = NO_CONTINUATION, is_condition: bool = False
    ) -> list[Token]:
        """Replace all macros. In a condition, the operand of `defined` is left as it is."""
        spent = self.budget.tokens
        result = self._rescan(tokens, rest, is_condition)
        if self.budget.tokens > spent:
            self.budget.spend_bytes_of(result)
        return result

    def _rescan(self, tokens: list[Token], rest: Continuation, is_condition: bool) -> list[Token]:
        macros = self.macros
        pending = tokens[::-1]
        result: list[Token] = []
        while pending:
            token = pending.pop()
            if token.kind == NAME:
                macro = macros.get(token.text)
                if macro is not None:
                    if (
                        macro.is_active
                        or (is_condition and _ends_in_defined(result))
                        or (macro.hides_keyword and self.context.place_of(token).is_system)
                    ):
                        token = token.replaced(PAINTED, token.text)
                    elif self._replace(macro, token, pending, rest):
                        continue
            elif token.kind == END_OF_MACRO:
                self.active.pop().is_active = False
                continue
            result.append(token)
        return result

    def _replace(self, macro: Macro, name: Token, pending: list[Token], rest: Continuation) -> bool:
        """Push the macro's replacement, unless `name` turns out not to invoke it."""
        budget = self.budget
        if not self.active and self.argument_depth == 0:
            budget.start_use(name)
        elif len(self.active) == MAX_NESTING:
            raise budget.exceeded(f"{MAX_NESTING} nested macros")
        elif budget.tokens > budget.forecast_at:
            budget.forecast(self.active)
        if macro.is_function_like:
            if not self._take_parenthesis(pending, rest):
                return False
            invocation = self._read_invocation(macro, name, pending, rest)
            if invocation is None:
                return False
            replacement = self._substitute(invocation, pending)
        elif macro.has_operators:
            replacement = self._substitute(Invocation(macro, name, []), pending)
        elif macro.is_computed:
            replacement = [self._compute(macro, name)]
        else:
            replacement = self._copy_body(macro, name, pending)
        macro.is_active = True
        self.active.append(macro)
        pending.append(_END_MARK)
        replacement.reverse()
        pending.extend(replacement)
        return True

    def _record(self, macro: Macro, name: Token) -> int:
        self.budget.spend_tokens(1 + len(self.table.body_of(macro)))
        expansions = self.context.expansions
        expansions.append(
            Expansion(macro.name, macro.inclusion, macro.line, name.expansion, macro.column)
        )
        return len(expansions) - 1

    def _compute(self, macro: Macro, name: Token) -> Token:
        place = self.context.place(name.line, name.column)
        if macro.name == "__LINE__":
            token = name.replaced(NUMBER, str(place.line))
        else:
            token = name.replaced(STRING, f'"{escape(self._renamed(place.file))}"')
        token.expansion = self._record(macro, name)
        return token

    def _renamed(self, path: str) -> str:
        for prefix in reversed(self.file_prefixes):
            if path.startswith(prefix.old):
                return prefix.new + path[len(prefix.old) :]
        return path

    def _copy_body(self, macro: Macro, name: Token, pending: list[Token]) -> list[Token]:
        expansion = self._record(macro, name)
        line = name.line
        column = name.column
        tokens = [
            Token(part.kind, part.text, part.follows_space, line, column, expansion)
            for part in self.table.body_of(macro)
        ]
        if tokens:
            tokens[0].follows_space = name.follows_space
        elif name.follows_space:
            self._put_space_before(pending)
        return tokens

    def _take_parenthesis(self, pending: list[Token], rest: Continuation) -> bool:
        while pending and pending[-1].kind == END_OF_MACRO:
            pending.pop()
            self.active.pop().is_active = False
        if not pending and rest.starts_with_parenthesis():
            pending.extend(rest.next_line()[::-1])
        if pending and pending[-1].text == "(":
            pending.pop()
            return True
        return False

    def _read_invocation(
        self, macro: Macro, name: Token, pending: list[Token], rest: Continuation
    ) -> Invocation | None:
        """Read the arguments, up to and including the `)`."""
        last = len(macro.parameters) if macro.is_variadic else 0
        argument: list[Token] = []
        arguments = [argument]
        depth = 0
        while True:
            if not pending:
                pending.extend(rest.next_line()[::-1])
                if not pending:
                    message = f'unterminated argument list invoking macro "{macro.name}"'
                    self._refuse_call("unterminated-macro-call", message, name, arguments)
                    return None
            token = pending.pop()
            if token.kind == PUNCTUATOR:
                text = token.text
                if text == "(":
                    depth += 1
                elif text == ")":
                    if depth == 0:
                        return self._match_parameters(Invocation(macro, name, arguments))
                    depth -= 1
                elif text == "," and depth == 0 and len(arguments) != last:
                    argument = []
                    arguments.append(argument)
                    continue
            elif token.kind == NAME:
                named = self.macros.get(token.text)
                if named is not None and named.is_active:
                    token = token.replaced(PAINTED, token.text)
            elif token.kind == END_OF_MACRO:
                self.active.pop().is_active = False
                continue
            argument.append(token)

    def _match_parameters(self, invocation: Invocation) -> Invocation | None:
        macro = invocation.macro
        self.budget.spend_tokens(sum([len(argument) for argument in invocation.arguments]))
        wanted = len(macro.parameters)
        given = len(invocation.arguments)
        if given == 1 and not invocation.arguments[0]:
            if wanted == 0:
                return invocation
            is_gnu = not self.context.form.is_c89
            invocation.omits_rest = macro.is_variadic and wanted == 1 and is_gnu
        if macro.is_variadic and given == wanted - 1:
            invocation.arguments.append([])
            invocation.omits_rest = True
        elif given != wanted:
            if given < wanted:
                fault = f"requires {wanted} arguments, but only {given} given"
            else:
                fault = f"passed {given} arguments, but takes just {wanted}"
            message = f'macro "{macro.name}" {fault}'
            self._refuse_call(
                "macro-argument-count", message, invocation.name, invocation.arguments
            )
            return None
        if macro.hides_keyword and macro.name.startswith("__attribute") and wanted == 1:
            self._check_attributes(macro, invocation.arguments[0])
        return invocation

    def _refuse_call(
        self, code: str, message: str, name: Token, arguments: list[list[Token]]
    ) -> None:
        for argument in arguments:
            self.context.refuse_lookalikes(argument)
        macro = self.macros.get(name.text)
        notes = (
            () if macro is None else self.table.note_on(macro, f'macro "{name.text}" defined here')
        )
        self.context.report_at("error", code, message, self.context.place_of(name), notes)

    def _check_attributes(self, macro: Macro, argument: list[Token]) -> None:
        if all(part.parameter == NO_PARAMETER for part in self.table.body_of(macro)):
            notes = self.table.note_on(macro, "c89 has the keyword, so this definition can go")
            warn_of_dropped_layout(self.context, argument, notes)

    def _substitute(self, invocation: Invocation, pending: list[Token]) -> list[Token]:
        """The body, with its parameters replaced and its `#` and `##` applied."""
        name = invocation.name
        line = name.line
        column = name.column
        expansion = self._record(invocation.macro, name)
        result: list[Token] = []
        # An empty operand hands its leading space on, and is a placemarker to a `##` after it.
        owes_space = name.follows_space
        follows_placemarker = False
        is_first = True
        for part in self.table.body_of(invocation.macro):
            if part.follows_space and not is_first and not part.follows_paste:
                owes_space = True
            if part.parameter == NO_PARAMETER and not part.follows_paste:
                result.append(Token(part.kind, part.text, owes_space, line, column, expansion))
                owes_space = follows_placemarker = False
            else:
                operand = self._operand(invocation, part, expansion)
                self.budget.spend_tokens(len(operand))
                is_pasted = part.follows_paste and not follows_placemarker
                if is_pasted and _is_comma_paste(invocation.macro, result[-1], part):
                    if invocation.omits_rest:
                        result.pop()
                    result.extend(operand)
                    follows_placemarker = not operand
                elif is_pasted:
                    if operand:
                        self._paste(result, operand[0], name, expansion)
                        result.extend(operand[1:])
                elif operand:
                    result.extend(operand)
                    keeps_space = part.is_expanded() and operand[0].follows_space
                    result[-len(operand)] = operand[0].spaced(owes_space or keeps_space)
                    owes_space = follows_placemarker = False
                else:
                    follows_placemarker = True
                if part.is_expanded() and invocation.ends_in_space[part.parameter]:
                    owes_space = True
            is_first = False
        if owes_space:
            self._put_space_before(pending)
        return result

    def _operand(self, invocation: Invocation, part: Part, expansion: int) -> list[Token]:
        name = invocation.name
        if part.parameter == NO_PARAMETER:
            return [Token(part.kind, part.text, False, name.line, name.column, expansion)]
        argument = invocation.arguments[part.parameter]
        if part.is_stringized:
            text = self._stringize(argument, name)
            return [Token(STRING, text, False, name.line, name.column, expansion)]
        if not argument:
            self._note_empty_argument(invocation, part.parameter)
            return argument
        if not part.is_expanded():
            return argument
        expanded = invocation.expanded[part.parameter]
        if expanded is None:
            if self.argument_depth == MAX_ARGUMENT_NESTING:
                raise self.budget.exceeded(f"{MAX_ARGUMENT_NESTING} calls nested in arguments")
            outer_ends_in_space = self.ends_in_space
            self.ends_in_space = False
            self.argument_depth += 1
            tokens = [argument[0].spaced(False), *argument[1:]]
            expanded = self._rescan(tokens, NO_CONTINUATION, False)
            self.argument_depth -= 1
            invocation.expanded[part.parameter] = expanded
            invocation.ends_in_space[part.parameter] = self.ends_in_space
            self.ends_in_space = outer_ends_in_space
        return expanded

    def _put_space_before(self, pending: list[Token]) -> None:
        index = len(pending) - 1
        while index >= 0 and pending[index].kind == END_OF_MACRO:
            index -= 1
        self.budget.spend_tokens(len(pending) - 1 - index)
        if index >= 0:
            pending[index] = pending[index].spaced(True)
        else:
            self.ends_in_space = True

    def _note_empty_argument(self, invocation: Invocation, parameter: int) -> None:
        macro = invocation.macro
        if invocation.expanded[parameter] is None and not self.context.is_system(macro.inclusion):
            message = (
                f"invoking macro {macro.name} argument {parameter + 1}: "
                "empty macro arguments are undefined in ISO C90"
            )
            self.context.report("extension", "empty-macro-argument", message, invocation.name)
        invocation.expanded[parameter] = []

    def _stringize(self, argument: list[Token], name: Token) -> str:
        self.budget.spend_tokens(len(argument))
        self.budget.spend_bytes_of(argument)
        text = spell(
            [
                token.replaced(token.kind, escape(token.text))
                if token.kind in (STRING, CHARACTER)
                else token
                for token in argument
            ]
        )
        if (len(text) - len(text.rstrip("\\"))) % 2 == 1:
            message = "invalid string literal, ignoring final '\\'"
            self.context.report("warning", "stringized-backslash", message, name)
            text = text[:-1]
        return f'"{text}"'

    def _paste(self, result: list[Token], right: Token, name: Token, expansion: int) -> None:
        left = result[-1]
        if len(left.text) + len(right.text) > MAX_PASTED_BYTES:
            raise self.budget.exceeded(f"{MAX_PASTED_BYTES} bytes in a pasted token")
        self.budget.spend_bytes_of([left, right])
        tokens = self.context.scanner.scan(left.text + right.text, name.line, name.column)
        if len(tokens) == 1 and tokens[0].kind != UNTERMINATED:
            tokens[0].follows_space = left.follows_space
            tokens[0].expansion = expansion
            result[-1] = tokens[0]
        elif self.context.form.is_assembly:
            result.append(right.spaced(False))
        else:
            message = (
                f'pasting "{left.text}" and "{right.text}" '
                "does not give a valid preprocessing token"
            )
            self.context.report("error", "invalid-paste", message, name)
            result.append(right)


def _is_comma_paste(macro: Macro, left: Token, part: Part) -> bool:
    """Whether this is gcc's `, ## __VA_ARGS__`, which pastes nothing but may drop the comma."""
    return (
        macro.is_variadic
        and left.text == ","
        and part.parameter == len(macro.parameters) - 1
        and not part.is_stringized
    )


def _ends_in_defined(tokens: list[Token]) -> bool:
    """Whether the last tokens are `defined` or `defined (`."""
    index = len(tokens) - 1
    if index > 0 and tokens[index].text == "(":
        index -= 1
    return index >= 0 and tokens[index].text == "defined"
