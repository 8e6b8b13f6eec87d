"""What is to be checked, and how hard."""

from __future__ import annotations

import dataclasses
import math
import os
import shlex
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from c89.contracts.roles import ROLES
from c89.core.driver.options import Options
from c89.core.errors import UsageError
from c89.core.host.discovery import CONFINED_PREFIX, PROGRAM_PREFIX, PluginInfo, installed_plugins
from c89.core.host.selection import PASS, SELECTABLE_ROLES, Selection, split_selectors
from c89.core.host.unknown_plugins import explain_unknown

USUAL_COUNT = 100
USUAL_TIMEOUT = 20.0

_PASS_TITLES = [PASS, *(role.name for role in ROLES.values() if role.kind == PASS)]


@dataclass(frozen=True)
class Plan:
    """One plugin in one role. `role` is "pass" until loading has shown which kind it is.

    `choice` is what follows `ROLE=`. `timeout` is in seconds, for one request.
    """

    role: str
    choice: str
    seed: int = 0
    count: int = USUAL_COUNT
    may_delegate: bool = True
    plugin_options: Mapping[str, str] = field(default_factory=dict)
    timeout: float = USUAL_TIMEOUT

    def __post_init__(self) -> None:
        if self.count < 1:
            raise UsageError(f"the count must be 1 or more, not {self.count}")
        if not 0 < self.timeout < math.inf:
            raise UsageError(f"the time limit must be a number above 0, not {self.timeout:g}")

    @property
    def is_pass(self) -> bool:
        return self.role in _PASS_TITLES

    @property
    def is_of_a_program(self) -> bool:
        return self.choice.startswith((PROGRAM_PREFIX, CONFINED_PREFIX))

    @property
    def selector(self) -> str:
        return f"{PASS if self.is_pass else self.role}={self.choice}"

    def plugin(self) -> PluginInfo:
        if self.is_pass:
            return Selection(passes=[self.choice]).passes[0]
        return Selection([self.selector]).candidates(self.role)[0]

    def scaled(self, usual: int) -> int:
        """How many of a thing to try, of which the usual count tries `usual`."""
        return math.ceil(usual * self.count / USUAL_COUNT)

    def flags(self, level: int | None = None) -> list[str]:
        """The compiler's flags that bring the plugin in."""
        passes = self.choice
        if level == 2:
            # The second time, it sees what the other passes make.
            passes = f"promote,{self.choice},default,{self.choice}"
        choosing = f"--passes={passes}" if self.is_pass else f"--plugins={self.selector}"
        return [choosing, *self._setting_flags()]

    def options(self, level: int) -> Options:
        """For single requests, on which a pass is to run once."""
        return Options(
            level=level,
            plugins=[] if self.is_pass else [self.selector],
            passes=[self.choice] if self.is_pass else None,
            plugin_options=self.plugin_options,
            plugin_timeout=self.timeout,
        )

    def command(self) -> str:
        """The command that carries out this plan."""
        words = ["plugins", "check", self.selector, "--seed", str(self.seed)]
        words += ["--count", str(self.count), *self._setting_flags()]
        return command_line(words if self.may_delegate else [*words, "--no-delegation"])

    def _setting_flags(self) -> list[str]:
        words = []
        for key, value in self.plugin_options.items():
            words += ["--plugin-opt", f"{key}={value}"]
        if self.timeout != USUAL_TIMEOUT:
            words += ["--plugin-timeout", f"{self.timeout:g}"]
        return words


def plans_for(selector: str, settings: Plan) -> list[Plan]:
    """One for each role that the selector takes, each otherwise like `settings`."""
    role, has_role, choice = selector.partition("=")
    if len(split_selectors([selector])) > 1:
        raise UsageError("name one plugin at a time")
    if has_role and not role.startswith(PROGRAM_PREFIX):
        if role not in (*SELECTABLE_ROLES, *_PASS_TITLES):
            raise UsageError(
                f"unknown role '{role}'; the roles are: {', '.join((*SELECTABLE_ROLES, PASS))}"
            )
        if not choice.strip() or (role in _PASS_TITLES and choice == "default"):
            raise UsageError(f"name a plugin after '{role}='")
        roles = [role]
    else:
        roles, choice = _roles_of(selector), selector
    plans = [dataclasses.replace(settings, role=role, choice=choice) for role in roles]
    for plan in plans:
        if plan.plugin().is_remote:
            raise UsageError("check a worker's plugin on that worker, where it is installed")
        if plan.plugin().is_agent:
            raise UsageError(
                "the kit's requests would take thousands of calls to a model: "
                f"score an agent with c89 agents eval {plan.role}"
            )
    return plans


def command_line(words: Sequence[str], hash_seed: int | None = None) -> str:
    """A shell's command that runs this installation of c89."""
    setting = "" if hash_seed is None else f"PYTHONHASHSEED={hash_seed} "
    return setting + shlex.join([*_own_command(), *words])


def _roles_of(name: str) -> list[str]:
    if name.endswith(".py") or name.startswith((PROGRAM_PREFIX, CONFINED_PREFIX)):
        raise UsageError(
            f"say which role it plays: c89 plugins check {shlex.quote('ROLE=' + name)}"
        )
    installed = installed_plugins()
    provided = {role for plugin in installed if plugin.name == name for role in plugin.roles}
    roles = [role for role in (*SELECTABLE_ROLES, PASS) if role in provided]
    if roles:
        return roles
    raise UsageError(explain_unknown("plugin", name, installed, installed))


def _own_command() -> list[str]:
    """The `c89` on PATH may be gcc's."""
    own, found = os.path.abspath(f"{sys.executable}/../c89"), shutil.which("c89")
    if not os.path.exists(own):
        return [sys.executable, "-m", "c89"]
    return ["c89" if found is not None and os.path.samefile(found, own) else own]
