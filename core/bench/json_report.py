"""The report for programs. `version` rises when a reader of the old form would go wrong."""

from __future__ import annotations

import json
import statistics
from dataclasses import asdict

from c89.core.bench.campaign import Campaign
from c89.core.bench.comparison import Comparison
from c89.core.bench.estimates import CONFIDENCE
from c89.core.bench.plan import Record, Side
from c89.core.bench.tables import record_totals, side_totals
from c89.core.version import version_line

_VERSION = 1


def as_json(campaign: Campaign, comparisons: list[Comparison]) -> bytes:
    plan = campaign.plan
    document = {
        "version": _VERSION,
        "compiler": version_line(),
        "unit": "instructions" if plan.counts_instructions else "seconds",
        "confidence": CONFIDENCE,
        "swapped_roles": campaign.roles,
        "footing": campaign.footing,
        "sides": [{**asdict(side), "totals": side_totals(campaign, side)} for side in plan.sides],
        "workloads": [
            {
                "name": name,
                "status": campaign.agreed[name].run.status if name in campaign.agreed else None,
                "sides": [_record(campaign, side, each[side]) for side in plan.sides],
            }
            for name, each in campaign.records.items()
        ],
        "comparisons": [
            {**asdict(each), "side": each.side.label, "baseline": each.baseline.label}
            for each in comparisons
        ],
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def _record(campaign: Campaign, side: Side, record: Record) -> dict[str, object]:
    return {
        "label": side.label,
        "median": statistics.median(record.samples) if record.samples else None,
        "samples": record.samples,
        "role_samples": record.seconds_in(campaign.roles),
        "digest": record.digest,
        "totals": record_totals(campaign, side, record),
        "hand_overs": record.hand_overs,
        "functions": record.functions,
    }
