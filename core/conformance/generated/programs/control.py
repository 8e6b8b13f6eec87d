"""Control flow, with few variables or with more than there are registers. Every loop is counted."""

from __future__ import annotations

from c89.core.conformance.generated.programs.draft import Draft, indented, mixed
from c89.core.conformance.generated.programs.expressions import (
    INT,
    INTEGER_TYPES,
    Expression,
    assignment,
    condition,
    expression,
    masked,
    variable,
)

_ARRAY_LENGTH = 8


def control_flow(draft: Draft) -> list[str]:
    return _Body(draft, 3).written(3, 2)


def register_pressure(draft: Draft) -> list[str]:
    return _Body(draft, draft.chance.randint(12, 18)).written(2, 1)


class _Body:
    def __init__(self, draft: Draft, variable_count: int) -> None:
        self._draft = draft
        self._chance = draft.chance
        self._declarations: list[str] = []
        self._variables = draft.variables(variable_count, self._declarations)
        self._counters: list[Expression] = []
        self._array = draft.name("array")
        self._element = draft.chance.choice(INTEGER_TYPES)
        self._declarations.append(f"static {self._element.name} {self._array}[{_ARRAY_LENGTH}];")
        self._end = draft.name("done")

    def written(self, count: int, depth: int) -> list[str]:
        code = self._loop(depth)
        for _ in range(count - 1):
            code += self._statement(depth)
        results = mixed([*self._variables, self._any_element()])
        return [*self._declarations, *code, f"{self._end}:", *results]

    def _leaves(self) -> list[Expression]:
        return [*self._variables, *self._counters, self._any_element()]

    def _any_element(self) -> Expression:
        index = masked(self._chance.choice(self._counters or self._variables), _ARRAY_LENGTH - 1)
        form = self._chance.choice(["{0}[{1}]", "{0}[{1}]", "({1})[{0}]", "(*({0} + ({1})))"])
        return variable(form.format(self._array, index.text), self._element)

    def _test(self) -> str:
        return condition(self._chance, self._leaves()).text

    def _block(self, depth: int) -> list[str]:
        count = self._chance.randint(1, 2)
        return indented(line for _ in range(count) for line in self._statement(depth - 1))

    def _statement(self, depth: int) -> list[str]:
        chance = self._chance
        if depth > 0 and chance.random() < 0.75:
            return chance.choice([self._if, self._loop, self._switch, self._tangle])(depth)
        kind = chance.random()
        if kind < 0.2:
            return mixed([expression(chance, self._leaves())])
        if kind < 0.3 and self._counters:
            jump = chance.choice(["break", "continue", "continue", f"goto {self._end}"])
            return [f"if ({self._test()}) {jump};"]
        place = chance.choice([*self._variables, self._any_element()])
        return [assignment(chance, place, self._leaves())]

    def _if(self, depth: int) -> list[str]:
        lines = [f"if ({self._test()}) {{", *self._block(depth)]
        if self._chance.random() < 0.6:
            lines += ["} else {", *self._block(depth)]
        return [*lines, "}"]

    def _counter(self) -> str:
        """Loops end even when a shrinker has taken out the statement that starts the count."""
        name = self._draft.name("i")
        self._declarations.append(f"int {name} = 0;")
        return name

    def _loop(self, depth: int) -> list[str]:
        name, turns = self._counter(), self._chance.randint(2, 9)
        self._counters.append(Expression(name, INT, 0, turns))
        body = self._block(depth) + self._block(0)
        self._counters.pop()
        return self._chance.choice(
            [
                [f"for ({name} = 0; {name} < {turns}; {name}++) {{", *body, "}"],
                [f"{name} = {turns};", f"while ({name}-- > 0) {{", *body, "}"],
                [f"{name} = 0;", "do {", *body, f"}} while (++{name} < {turns});"],
            ]
        )

    def _switch(self, depth: int) -> list[str]:
        chance = self._chance
        stride, first = chance.choice([1, 1, 1000]), chance.choice([0, 0, 3])
        labels = [f"case {(number - first) * stride}:" for number in range(8)] + ["default:"]
        chosen = masked(expression(chance, self._leaves(), 1), 7)
        lines = [f"switch (((int)({chosen.text}) - {first}) * {stride}) {{"]
        for label in chance.sample(labels, chance.randint(2, 6)):
            lines += [label, *indented(self._statement(depth - 2))]
            lines += indented(["break;"] * (chance.random() < 0.6))
        return [*lines, "}"]

    def _tangle(self, depth: int) -> list[str]:
        """A cycle with two entries."""
        fuel, top, middle = self._counter(), self._draft.name("top"), self._draft.name("middle")
        return [
            f"{fuel} = {self._chance.randint(2, 5)};",
            f"if ({self._test()}) goto {middle};",
            f"{top}:",
            *self._statement(depth - 1),
            f"{middle}:",
            *self._statement(0),
            f"if (--{fuel} > 0) goto {top};",
        ]
