from c89.contracts.lex import LexRequest
from c89.contracts.parse import ParseRequest
from c89.core.agent import as_bytes, syntax

_CODES = ("unknown-type-name", "unsupported-feature")


def answer(lesson):
    """The default's tree for the same text under the same typedefs, asked for alone."""
    request, shown = lesson.request, lesson.piece.input
    typedefs = "".join(f"typedef int {name}; " for name in shown["typedefs"])
    text = LexRequest(request.target, request.dialect, typedefs + as_bytes(shown["source"]))
    tokens = lesson.ask_default(text).tokens
    apart = lesson.session.with_defaults()
    tree = apart.call(ParseRequest(request.target, request.dialect, tokens)).tree
    if tree is None:
        return {"tree": "", "errors": [as_error(apart.diagnostics[0], tokens, _CODES)]}
    trees = tree.children[len(shown["typedefs"]) :]
    return {"tree": " ".join(map(syntax.write_tree, trees)), "errors": []}


def as_error(diagnostic, tokens, codes):
    rest = [token for token in tokens if token.position >= diagnostic.position] or tokens[-1:]
    at = syntax.write_tokens(rest[:4])
    code = diagnostic.code if diagnostic.code in codes else "syntax-error"
    return {"code": code, "at": at, "message": diagnostic.message}
