"""A compact text for types and contract trees, which a model can read and write.

    Arithmetic(long, +, Convert(long, Load(int, Variable(const int, x))), IntegerConstant(long, 1))

A node is its class and its fields in order. A field that is empty or has its default is left out,
and those after a gap are given as `name=value`. A true flag is its bare name. Positions are never
written: a node may carry a number instead, as in `Binary#2(...)`.

| module | job |
|---|---|
| `terms` | the grammar, which knows no contract |
| `scalars` | integers, C strings and floating values |
| `names` | what a piece calls its symbols, records, enumerations and nodes |
| `type_text` | types |
| `forms` | the fields of each class, and its signature |
| `writing`, `reading` | trees |
| `notebook` | all of this for one piece |
"""

from c89.core.agent.notation.forms import signature, signatures
from c89.core.agent.notation.notebook import Notation
from c89.core.agent.notation.scalars import (
    read_float,
    read_integer,
    read_string,
    write_float,
    write_string,
)

__all__ = [
    "Notation",
    "read_float",
    "read_integer",
    "read_string",
    "signature",
    "signatures",
    "write_float",
    "write_string",
]
