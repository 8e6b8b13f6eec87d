"""Decides what a syntax error is, and how to go on from it.

Guesses are tried in turn: a brace too few or too many, a construct from another dialect, a
misspelt name, and a missing token. Failing those, the rest of the construct is skipped.
"""

from __future__ import annotations

from typing import Final, final

from c89.contracts.diagnostics import Diagnostic, Note
from c89.contracts.lex import Token
from c89.plugins.parse_lark import errors, foreign
from c89.plugins.parse_lark.names import Names
from c89.plugins.parse_lark.stop import CLOSERS, Stop
from c89.plugins.parse_lark.trials import WINDOW, Edit, Trials, made_token

_INSERTIONS: Final = (";", ")", "]", ",", ":", "=", "}", ".", "(", "[")
_LONGEST_LIST: Final = 200


@final
class Repair:
    """No `complaint` means an error that was reported before, and no `edit` no way to go on.

    An edit `is_certain` if it surely gives the program that was meant.
    """

    def __init__(
        self, complaint: Diagnostic | None, edit: Edit | None, is_certain: bool = False
    ) -> None:
        self.complaint = complaint
        self.edit = edit
        self.is_certain = is_certain


def end_prototype(stop: Stop, trials: Trials, index: int) -> Repair:
    """Before `index` stands a prototype with neither a `;` nor a `{`."""
    spelling = ";" if _stray_brace(stop, index, trials) is None else "{"
    complaint = errors.missing(stop, f"'{spelling}'", index)
    return Repair(complaint, trials.insertion(index, [spelling]), spelling == ";")


def find_repair(stop: Stop, trials: Trials, names: Names) -> Repair:
    repair = _mend_braces(stop, trials)
    if repair is not None:
        return repair
    refusal = foreign.refusal(stop)
    if refusal is not None:
        return Repair(refusal, trials.resynchronization())
    suspect = None if stop.is_at_end else names.suspect(stop, trials)
    if suspect is None or not suspect.is_new:
        repair = _insert(stop, trials, names, 0 if suspect is None else suspect.progress + 1)
    if repair is None and suspect is not None:
        is_known = suspect.name.text in names.blamed
        names.blamed.add(suspect.name.text)
        repair = Repair(None if is_known else names.complaint(suspect, stop), suspect.edit)
    return repair or Repair(errors.explain(stop), trials.resynchronization())


def _mend_braces(stop: Stop, trials: Trials) -> Repair | None:
    braces = stop.open_braces()
    if not braces:
        stray = None if stop.found.text == "}" else _stray_brace(stop, stop.index, trials)
        if stray is None:
            return None
        # These are statements, of a function that has no `{` or that ended too soon.
        if stop.previous.text == ")" and stop.takes("{"):
            complaint = errors.missing(stop, "'{'", stop.index)
            return Repair(complaint, trials.insertion(stop.index, ["{"]))
        complaint = errors.explain(stop)
        message = "this '}' has no '{' to match, so a function may have ended too soon"
        notes = (Note(message, stop.tokens[stray].position),)
        unpaired = Diagnostic(
            "error", "unpaired-brace", complaint.message, complaint.position, notes=notes
        )
        return Repair(unpaired, Edit(stop.start, stray + 1, []))
    if stop.is_at_inner_function() and _lacks_brace(stop, trials):
        complaint = errors.missing(stop, "'}'", stop.start, (errors.match_note(braces[-1]),))
        return Repair(complaint, trials.insertion(stop.start, ["}", ";"] * len(braces)))
    return None


def _lacks_brace(stop: Stop, trials: Trials) -> bool:
    """Whether the rest of the unit has too few `}`."""
    trials.budget -= len(stop.tokens) // 20
    rest = [token.text for token in stop.tokens[stop.index :]]
    return len(stop.open_braces()) + rest.count("{") > rest.count("}")


def _stray_brace(stop: Stop, index: int, trials: Trials) -> int | None:
    """The index of a `}` that closes nothing, if one comes before the next function's body."""
    tokens = stop.tokens
    stray: int | None = None
    while index < len(tokens) and stray is None and trials.budget > 0:
        trials.budget -= 1
        token = tokens[index]
        if token.text == "}":
            stray = index
        following = trials.past_group(index) if token.text in ("(", "{") else index + 1
        is_call = token.text == "(" and tokens[index - 1].kind == "identifier"
        if is_call and tokens[following].text == "{":
            break
        index = following
    return stray


def _insert(stop: Stop, trials: Trials, names: Names, least: int) -> Repair | None:
    """The missing tokens that get the parser farthest, and at least `least` tokens on."""
    edits = _insertions(stop, trials)
    scores = [_score(edit, stop, trials) for edit in edits]
    progress = max(scores) if scores else 0
    if progress < least or not trials.is_enough(progress):
        return None
    equals = {
        edit.words[0].text: edit
        for edit, score in reversed(list(zip(edits, scores)))
        if score == progress
    }
    edit = edits[scores.index(progress)]
    spelling, found = edit.words[0].text, stop.found
    if edit.start < stop.index:
        return Repair(errors.missing(stop, "';'", edit.start), edit, progress == WINDOW)
    is_new_name = found.kind == "identifier" and names.is_new(found)
    if "," in equals and stop.takes(";") and stop.takes(",") and (spelling == "," or is_new_name):
        return Repair(errors.missing(stop, "',' or ';'", stop.index), equals[","])
    is_value = found.kind != "identifier" and found.kind != "keyword"
    if "=" in equals and stop.takes("=") and (spelling == "=" or is_value):
        return Repair(errors.missing(stop, "'='", stop.index), equals["="])
    if spelling == "(" or spelling == "[":
        return Repair(errors.missing(stop, f"'{spelling}'", stop.index), edit)
    complaint = errors.explain(stop)
    if spelling == "," and edit.start == edit.stop and stop.takes(","):
        complaint.notes = (Note("a ',' may be missing here", edit.words[0].position + 1),)
    return Repair(
        complaint, edit, spelling == ";" and len(edit.words) == 1 and _is_apart(stop, is_new_name)
    )


def _score(edit: Edit, stop: Stop, trials: Trials) -> int:
    """An opening bracket lets almost anything go on for a while, so it must prove itself."""
    progress = trials.progress(edit)
    spelling = edit.words[0].text
    if spelling in CLOSERS and not stop.takes(spelling):
        return progress if progress == WINDOW and stop.found.text != ")" else 0
    return progress


def _is_apart(stop: Stop, is_new_name: bool) -> bool:
    """Whether the token found starts something new, and has not merely lost its operator."""
    found, previous = stop.found, stop.previous
    if found.kind == "keyword" or found.text == "}" or found.text in stop.parser.scopes.typedefs:
        return True
    if not stop.open_braces():
        return True
    if is_new_name and stop.token(1).text != "(":
        return False
    # Tokens do not know their lines, but more than one blank is most often a new line's indent.
    return found.position > previous.position + len(previous.text) + 1


def _insertions(stop: Stop, trials: Trials) -> list[Edit]:
    """The likeliest come first."""
    edits = []
    # In `struct s { ... } T x;`, what follows the brace was taken for part of the declaration.
    first = stop.tokens[stop.start]
    is_specifier = first.kind == "keyword" or first.text in stop.parser.scopes.typedefs
    if stop.start < stop.index and stop.tokens[stop.start - 1].text == "}" and is_specifier:
        edits.append(trials.insertion(stop.start, [";"]))
    if stop.takes("INTEGER"):
        return edits
    edits += [trials.insertion(stop.index, [text]) for text in _INSERTIONS]
    way_out = trials.way_out()
    for count in range(2, len(way_out) + 1):
        if not all(text in (";", ")", "]", "}") for text in way_out[:count]):
            break
        edits.append(trials.insertion(stop.index, way_out[:count]))
    plain = [edit for edit in edits if all(word.text != "}" for word in edit.words)]
    if len(plain) < len(edits) and not _lacks_brace(stop, trials):
        edits = plain
    return edits + _with_commas(stop)


def _with_commas(stop: Stop) -> list[Edit]:
    """For a list whose items are parted by `;`, the edit that mends the rest of it."""
    if stop.found.text != ";" or not stop.open_brackets or not stop.takes(","):
        return []
    closer = CLOSERS[stop.open_brackets[-1].text]
    words: list[Token] = []
    for token in stop.tokens[stop.index : stop.index + _LONGEST_LIST]:
        if token.text == closer:
            return [Edit(stop.index, stop.index + len(words), words)]
        words.append(made_token(",", token.position) if token.text == ";" else token)
    return []
