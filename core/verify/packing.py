"""Trials and outcomes as bytes, between processes of one installation. Equal values pack alike."""

from __future__ import annotations

import io
import pickle
from typing import Any

from c89.contracts import model, trials


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # A compiled class can be made only through its `__init__`.
        contract: type = type(value)
        if contract.__module__ != trials.__name__:
            return NotImplemented
        return contract, tuple(getattr(value, field.name) for field in model.fields_of(contract))


def pack(value: object) -> bytes:
    buffer = io.BytesIO()
    pickler = _Pickler(buffer)
    # With no memo, the bytes do not depend on which parts are shared.
    pickler.fast = True
    pickler.dump(value)
    return buffer.getvalue()


def unpack(packed: bytes) -> Any:
    return pickle.loads(packed)
