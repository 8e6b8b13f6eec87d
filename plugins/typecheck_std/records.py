"""Facts about a struct or union that take a walk over all its fields, and so are remembered."""

from __future__ import annotations

from typing import Final, final

from c89.contracts.type_rules import qualifiers_of
from c89.contracts.types import CONST, ArrayType, Layout, RecordType, RecordView

_MOST_REMEMBERED: Final = 4096


@final
class RecordFacts:
    """`indices` gives each member's field, which may be an anonymous one that holds it.

    `misses` counts the searches for a member that it lacks.
    """

    def __init__(self, layout: Layout, records: RecordView) -> None:
        self.indices: dict[str, int] = {}
        self.has_const_member = False
        self.misses = 0
        for index, field in enumerate(layout.fields):
            type = field.type
            if field.name:
                self.indices[field.name] = index
            elif isinstance(type, RecordType):
                for name in facts_of(type, records).indices:
                    self.indices[name] = index
            while isinstance(type, ArrayType):
                type = type.element
            if qualifiers_of(type) & CONST or (
                isinstance(type, RecordType) and facts_of(type, records).has_const_member
            ):
                self.has_const_member = True


# A request is one expression, so this must outlast it. A layout never changes.
_remembered: Final[dict[Layout, RecordFacts]] = {}


def facts_of(record: RecordType, records: RecordView) -> RecordFacts:
    layout = records[record.record]
    facts = _remembered.get(layout)
    if facts is None:
        facts = RecordFacts(layout, records)
        if len(_remembered) >= _MOST_REMEMBERED + len(records):
            _remembered.clear()
        _remembered[layout] = facts
    return facts
