from c89.core.agent import Notation
from tests.agents.teachers.parse import as_error

_CODES = """
    bare-label compound-literal declaration-after-statement declaration-in-for
    designated-initializer empty-hex-escape empty-initializer empty-record escape-out-of-range
    extra-semicolon hexadecimal-floating integer-too-large invalid-multibyte long-long
    missing-specifiers statement-expression trailing-enum-comma unknown-escape
    unsupported-attribute unsupported-feature
""".split()


def answer(lesson):
    """The default's AST for the request that the piece would make alone."""
    alone, _, tokens = lesson.piece.read.args
    apart = lesson.session.with_defaults()
    items = apart.call(alone).unit.items
    errors = [as_error(each, tokens, _CODES) for each in apart.diagnostics if each.code in _CODES]
    return {"ast": "".join(map(Notation(alone.dialect, None).write, items)), "errors": errors}
