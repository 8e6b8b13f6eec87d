"""Locations for inlined code that say which call it came by, so that a debugger shows the frame."""

from __future__ import annotations

from typing import final

from c89.contracts.ir import NO_LOCATION, Function, InlinedCall, pack_location, unpack_location


@final
class Origins:
    """For one call. It adds to `calls`, which are to be the caller's `inlined_calls`."""

    def __init__(self, calls: list[InlinedCall], callee: Function, call_location: int) -> None:
        self._calls = calls
        self._callee = callee
        self._call_location = call_location
        self._files: dict[int, int] = {}

    def relocate(self, location: int) -> int:
        """A location of the callee's as one of the caller's."""
        if location == NO_LOCATION:
            return location
        file, line, column = unpack_location(location)
        if file not in self._files:
            callee = self._callee
            if file >= 0:
                call = InlinedCall(callee.name, callee.location, self._call_location, file)
            else:
                inner = callee.inlined_calls[~file]
                call_location = self.relocate(inner.call_location)
                call = InlinedCall(inner.name, inner.location, call_location, inner.file)
            self._files[file] = ~len(self._calls)
            self._calls.append(call)
        return pack_location(self._files[file], line, column)
