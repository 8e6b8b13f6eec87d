"""`preprocess` by a model, which replaces macros, removes comments and judges conditions.

| module | job |
|---|---|
| `source`, `headers` | files, as logical lines of tokens |
| `reader` | follows the directives, and gathers the passages of text |
| `unit`, `macros` | the table of definitions, and the passages so far |
| `passages` | where macros are used, and which definitions those uses can reach |
| `questions` | what the model is asked, and how its answers are read |
| `vetting`, `header_names` | what an answer cannot be, whatever the macros mean |
| `output` | the text and its source map |
"""

from c89.contracts.hooks import hookimpl
from c89.contracts.preprocess import PreprocessAnswer, PreprocessRequest
from c89.core.agent import AgentHost
from c89.plugins.preprocess_agent.reader import preprocess


@hookimpl
def c89_preprocess(request: PreprocessRequest, host: AgentHost) -> PreprocessAnswer:
    if request.form == "assembly":
        host.decline("a model's text would go to the assembler unchecked")
    if request.form == "preprocessed":
        host.decline("the file is preprocessed already")
    return preprocess(request, host)
