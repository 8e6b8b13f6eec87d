"""What the host raises through a plugin.

Neither is an `Exception`, so a plugin's `except Exception` lets them by. They lie apart from the
session because mypyc cannot compile such classes.
"""

from __future__ import annotations

from c89.core.errors import Error


class Declined(BaseException):
    """Raised by `host.decline`."""


class Abandoned(BaseException):
    """Something that the plugin asked for has failed, and `error` already names the culprit."""

    def __init__(self, error: Error) -> None:
        super().__init__()
        self.error = error
