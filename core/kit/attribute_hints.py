"""The GNU attributes that bear on neither meaning nor layout, and so may be left out."""

from __future__ import annotations

from typing import Final

HINTS: Final = frozenset(
    """
    access alloc_align alloc_size always_inline artificial assume_aligned cdecl cold const
    deprecated designated_init error externally_visible fallthrough flatten format format_arg
    gcc_struct hot leaf malloc no_icf no_instrument_function no_profile_instrument_function
    no_sanitize no_sanitize_address no_sanitize_coverage no_sanitize_thread no_sanitize_undefined
    no_split_stack no_stack_limit no_stack_protector nocf_check noclone nonnull nonstring noplt
    noreturn nothrow pure returns_nonnull sentinel stdcall sysv_abi unavailable unused
    warn_if_not_aligned warn_unused_result warning
    """.split()
)
