"""What a command line said."""

from __future__ import annotations

from typing import Any

from c89.core.driver.options import Options


class CommandLine:
    """`inputs` and `output` are arguments for `build`, and `settings` for Options.

    `query` is a flag, such as `--version`, that is answered in place of a build, and its value.
    `command_options` are a subcommand's own, for which an unknown flag may be a slip.
    """

    def __init__(self) -> None:
        self.inputs: list[str] = []
        self.output: str | None = None
        self.settings: dict[str, Any] = {}
        self.query: tuple[str, str] | None = None
        self.display_flags: list[str] = []
        self.shows_stats = False
        self.shows_traceback = False
        self.preprocessor_words: list[str] = []
        self.program_arguments: list[str] = []
        self.command_options: list[str] = []

    def options(self) -> Options:
        """With the settings of any config file in their places."""
        options = Options(**self.settings)
        if options.config is None:
            return options
        from c89.core.driver.config import with_config
        from c89.core.driver.outputs import refuse_overwriting

        refuse_overwriting([self.settings["config"]], filter(None, [self.output]))
        return with_config(options)

    def extend(self, setting: str, *values: object) -> None:
        self.settings.setdefault(setting, []).extend(values)
