from c89.contracts.lex import LexRequest
from c89.contracts.parse import Branch, ParseRequest

# Between them they use every rule of the grammar.
PROGRAMS = (
    "; n = 2;\n__extension__ long m;\nint main(void) { m = __extension__ 5; return n + m; }",
    """struct s { int a : 4, b[2]; };
enum e { A, B = 3 };
int main(void) {
  struct s v = {1, {[1] = 2}}, (*p) = &v;
  __typeof__(v.b[0]) n = sizeof v + sizeof(int (*)[2]) + sizeof(int (*)(void));
  n += __alignof__ n + __alignof__(long) + __builtin_offsetof(struct s, b);
  return (char)(n + p->b[1] + B + (int){1} + ({ "ab"[0]; }));
}""",
    """int old(a) int a; { return a++, --a; }
int main(void) {
  int i, n __attribute__((unused)) = 0;
  for (i = 0; i < 4; i++) {
    if (i == 1 || (i && !n)) continue;
    switch (i) { case 0: n |= 1; __attribute__((fallthrough)); default: break; }
  }
  while (n < 3) n = (n << 1 ^ 4 | 1) & 7;
  do n *= 1; while (0);
  goto on;
on: n = n ? old(n) * 2 : 0;
  { last: }
  return n;
}""",
    """#include <stdarg.h>
int second(int n, ...) {
  va_list a, b;
  __builtin_va_start(a, n);
  __builtin_va_copy(b, a);
  n = __builtin_va_arg(b, int);
  __builtin_va_end(b);
  __builtin_va_end(a);
  return n;
}
int main(void) { return second(1, 2); }""",
)


def answer(lesson):
    piece = lesson.piece
    if piece.task == "explain":
        return {"explanation": f"Scripted: {piece.input['failure']}."}
    program = next(each for each in PROGRAMS if piece.input["rule"] in _rules(lesson, each))
    return {"lines": program.splitlines()}


def _rules(lesson, program):
    target, dialect = lesson.request.target, lesson.request.dialect
    text = program.replace("#include <stdarg.h>", "typedef int va_list;")
    tokens = lesson.ask_default(LexRequest(target, dialect, text)).tokens
    pending = [lesson.ask_default(ParseRequest(target, dialect, tokens)).tree]
    while pending:
        node = pending.pop()
        if isinstance(node, Branch):
            yield node.rule
            pending += node.children
