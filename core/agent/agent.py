"""One role's agent: its settings and its definition, and what it shares with the others."""

from __future__ import annotations

from dataclasses import dataclass, field

from c89.core.agent import schemas
from c89.core.agent.background import Background
from c89.core.agent.caller import Caller
from c89.core.agent.definitions import Definition
from c89.core.agent.pieces import Json
from c89.core.agent.prompts import Prompt, prompt_for
from c89.core.agent.purse import Purse
from c89.core.agent.settings import Settings
from c89.core.agent.store.cache import Answers
from c89.core.agent.store.events import Prompted
from c89.core.agent.store.traces import Tracer
from c89.core.agent.turns import Turns
from c89.core.errors import UsageError


@dataclass
class Agent:
    role: str
    settings: Settings
    definition: Definition
    cache: Answers
    purse: Purse
    caller: Caller
    tracer: Tracer
    background: Background
    turns: Turns
    _prompts: dict[str, Prompt] = field(default_factory=dict)

    @property
    def most_tries(self) -> int:
        return self.definition.content.retries.tries

    def prompt(self, task: str) -> Prompt:
        if task not in self._prompts:
            prompt = self._prompts[task] = prompt_for(self.definition, task)
            self.tracer.record(
                Prompted(
                    role=self.role,
                    task=task,
                    system=prompt.system,
                    examples=list(prompt.examples),
                    schema=prompt.schema,
                )
            )
        return self._prompts[task]

    def require_described(self, task: str, piece: Json) -> None:
        """A definition that expects other inputs would only waste calls."""
        definition = self.definition
        misfit = schemas.misfit(piece, definition.content.tasks[task].input_schema)
        if misfit:
            raise UsageError(
                f"{definition.path}: what the plugin sends does not fit "
                f"tasks.{task}.input_schema: {misfit}"
            )
