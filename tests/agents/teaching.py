"""Writes a script: runs c89 in this process, with a teacher in each model's place."""

import contextlib
import importlib
import json
import os
from dataclasses import dataclass, field
from functools import cached_property
from unittest import mock

import c89
from c89.core.agent import prompts, schemas
from c89.core.agent.hosting import Hosting
from c89.core.agent.supervisor import Supervisor


@dataclass
class Lesson:
    """One request. `piece` is the one to answer now, and `number` counts those before it."""

    session: object
    request: object
    piece: object = None
    number: int = -1
    notes: dict = field(default_factory=dict)

    @property
    def default(self):
        """The default plugin's answer to the whole request."""
        return self._taken_by_default[0]

    @property
    def diagnostics(self):
        """What it reported."""
        return self._taken_by_default[1]

    def ask_default(self, request):
        return self.session.with_defaults().call(request)

    @cached_property
    def _taken_by_default(self):
        apart = self.session.with_defaults()
        return apart.call(self.request), apart.diagnostics


class _TaughtSolver:
    def __init__(self, script, role, definition, lesson):
        self._script, self._role, self._definition, self._lesson = script, role, definition, lesson
        self._teacher = importlib.import_module(f"tests.agents.teachers.{role}")

    def solve(self, pieces, is_optional):
        return [piece.read(self._output(piece)) for piece in pieces]

    def _output(self, piece):
        lesson, definition = self._lesson, self._definition
        lesson.piece, lesson.number = piece, lesson.number + 1
        key = (self._role, piece.task, prompts.as_turn(piece.input))
        # As with the cache, equal pieces get one answer. So an input must hold all that matters.
        if key not in self._script:
            output = self._teacher.answer(lesson)
            task = definition.content.tasks[piece.task]
            assert not (misfit := schemas.misfit(piece.input, task.input_schema)), misfit
            schema = definition.output_schema(piece.task)
            assert not (misfit := schemas.misfit(output, schema)), misfit
            self._script[key] = json.dumps(output)
        return json.loads(self._script[key])


def teach(script, folder, *words):
    """Run `c89 WORDS` in `folder` and return its status. `script` gains every piece's answer.

    Its keys are (role, task, the piece as it is sent), and its values are JSON. No server, cache or
    shadow takes part, and pydantic-ai is not imported, so it is a quick way to test a role.
    """

    def taught(supervisor, role, hook, request, host, subject):
        definition = supervisor.team.agents[role.name].definition
        solver = _TaughtSolver(script, role.name, definition, Lesson(supervisor._session, request))
        return hook(request=request, host=Hosting(host, solver, definition))

    home = {"C89_AGENT_HOME": os.path.join(folder, ".teaching")}
    with (
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, home),
        mock.patch.object(Supervisor, "_agents_answer", taught),
    ):
        return c89.main([*map(str, words), "--model=openai:teacher"])
