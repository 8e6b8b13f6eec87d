"""The compiler's command line.

`table` lists the flags that do something, `foreign` sorts the rest of gcc's into the harmless and
the refused, and `parsing` reads words into a `CommandLine`.
"""

from c89.core.driver.flags.command_line import CommandLine
from c89.core.driver.flags.parsing import parse

__all__ = ["CommandLine", "parse"]
