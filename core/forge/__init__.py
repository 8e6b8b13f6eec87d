"""`c89 forge`: a coding agent that writes a plugin, and has to prove it. See docs/forge.md.

| module | job |
|---|---|
| `order`, `starting` | what is asked for, and the folder that the model starts from |
| `smithy` | opens a run, new or stored |
| `forging` | one run: turns of the model, each followed by a verdict, until it ends |
| `sittings`, `conversation`, `whole` | a run left alone; one that the user steers; `--all` |
| `agents/` | the loop on pydantic-ai: paid calls, the history, summaries and sub-agents |
| `tools/` | what the model can do, and what keeps it in the plugin's folder |
| `judging/` | acceptance, all of which happens outside the model's sandbox |
| `log`, `runs`, `tracing` | a run on disk, and in `c89 trace` |
| `guidance`, `memory`, `skills/` | the prompts, the rules, and what is kept between runs |
| `screen`, `reports` | what the user sees during a run, and after it |
"""
