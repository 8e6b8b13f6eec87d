"""Plugins that are programs, in any language: `--plugins=ROLE=exec:PROGRAM`. See docs/exec.md.

`program` is the plugin as the registry sees it. It holds a `conversation` with each `process`.
"""
