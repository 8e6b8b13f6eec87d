"""Plays one request with a given output in the model's place, without a server."""

from c89.core.agent.definitions import load_definition
from c89.core.agent.hosting import check


class Answering:
    """An agent's host that gives every piece the same output. `inputs` are what was shown."""

    def __init__(self, output):
        self.output = output
        self.inputs = []

    def solve(self, pieces):
        self.inputs += [piece.input for piece in pieces]
        return [piece.read(self.output) for piece in pieces]

    def check(self, request, answer):
        check(request, answer)


def examples_of(role):
    tasks = load_definition(role).content.tasks.values()
    return [example for task in tasks for example in task.examples]
