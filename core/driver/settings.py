"""What the options mean for the host: the selection, the target, the dialect and the warnings."""

from __future__ import annotations

import os

from c89.contracts.base import Dialect, Target
from c89.core.driver import debugging
from c89.core.driver.options import Options
from c89.core.host.selection import ENVIRONMENT_VARIABLE, Selection, broker_named
from c89.core.host.warning_policy import WarningPolicy


def selection_of(options: Options) -> Selection:
    return Selection(
        options.plugins,
        level=options.level,
        inherited=[os.environ.get(ENVIRONMENT_VARIABLE, "")],
        passes=options.passes,
        options=options.plugin_options,
        timeout=options.plugin_timeout,
        broker=broker_named(options.broker),
    )


def target_of(options: Options) -> Target:
    is_shared = options.linkage == "shared" if options.shared_code is None else options.shared_code
    return Target(
        shared_code=is_shared,
        debug_directory=debugging.debug_directory(options),
        frame_pointers=options.frame_pointers,
    )


def dialect_of(options: Options) -> Dialect:
    return Dialect(
        options.standard,
        options.pedantic_errors,
        options.signed_overflow_wraps,
        options.strict_aliasing,
        options.char_is_signed,
        options.common_symbols,
        options.hides_symbols,
        knows_library=options.knows_library and options.hosted,
    )


def policy_of(options: Options) -> WarningPolicy:
    return WarningPolicy([*options.warning_flags, *([] if options.warnings else ["-w"])])
