"""Keeps passwords and keys out of the addresses that a report shows."""

from __future__ import annotations

import re

_URL = re.compile(r"(\w://)(?:[^\s?#]*@)?([^\s?#]*)\S*")


def without_secrets(text: str) -> str:
    """Each address in it keeps its scheme, its host and its path."""
    return _URL.sub(r"\1\2", text)
