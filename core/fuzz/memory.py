"""The judgements of a campaign on workers, which the broker keeps in case it is interrupted."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

import msgspec

from c89.contracts.trials import Setup
from c89.contracts.wire import codec, structs
from c89.core.fuzz.failures import Failure
from c89.core.fuzz.judging import Judgement

if TYPE_CHECKING:
    from c89.core.cluster.client.campaign import Campaign


class Memory:
    def __init__(self, kept: Campaign) -> None:
        self._kept = kept

    def keep(self, judgement: Judgement) -> None:
        failure = judgement.failure
        fields = failure and {**vars(failure), "setup": codec.to_fields(failure.setup)}
        self._kept.put(str(judgement.seed), json.dumps([judgement.skipped, fields]).encode())

    def recall(self, seed: int) -> Judgement | None:
        """A failure whose folder has gone must be found again."""
        stored = self._kept.get(str(seed))
        if stored is None:
            return None
        skipped, fields = json.loads(stored)
        if fields is None:
            return Judgement(seed, skipped)
        setup = codec.from_struct(msgspec.convert(fields["setup"], structs.struct_of(Setup)))
        failure = Failure(**{**fields, "setup": setup})
        return Judgement(seed, failure=failure) if os.path.isdir(failure.folder) else None
