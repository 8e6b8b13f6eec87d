"""The runtime of the plugins in which a language model plays a role. Internal.

An agent plugin cuts its request into pieces, and says how to read the answer to each. The rest is
done here, and a plain compile imports none of it.

| module | job |
|---|---|
| `pieces` | what a plugin sees |
| `syntax` | tokens and syntax trees as a model reads and writes them |
| `supervisor` | stands between the session and every plugin: traces, whole answers, the shadow |
| `solver` | gets each piece an accepted answer, from the cache or in a few tries |
| `caller` | one paid call: budget, rate limit, back-off |
| `client` | the providers, through pydantic-ai |
| `definitions`, `prompts`, `schemas` | what the model is told, and the form that it must keep |
| `notation` | types and trees as text that a model can read and write |
| `function_bodies`, `ir_lines` | walks over a typed function, and the IR that a model wrote |
| `store` | the ledger, the cache and the traces, in one SQLite file |
"""

from c89.core.agent.function_bodies import expressions_in
from c89.core.agent.ir_lines import read_ir_lines
from c89.core.agent.notation import (
    Notation,
    read_float,
    read_integer,
    read_string,
    signature,
    signatures,
    write_float,
    write_string,
)
from c89.core.agent.pieces import AgentHost, Json, Piece, as_bytes, as_text
from c89.core.agent.syntax import (
    DIALECT_KEYWORDS,
    branches,
    excerpt,
    is_extension_keyword,
    leaves,
    position_of,
    read_trees,
    with_excerpts,
    write_tokens,
    write_tree,
)

__all__ = [
    "DIALECT_KEYWORDS",
    "AgentHost",
    "Json",
    "Notation",
    "Piece",
    "as_bytes",
    "as_text",
    "branches",
    "excerpt",
    "expressions_in",
    "is_extension_keyword",
    "leaves",
    "position_of",
    "read_float",
    "read_integer",
    "read_ir_lines",
    "read_string",
    "read_trees",
    "signature",
    "signatures",
    "with_excerpts",
    "write_float",
    "write_string",
    "write_tokens",
    "write_tree",
]
