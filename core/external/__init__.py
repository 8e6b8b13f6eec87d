"""Plugins that are programs, in any language: `--plugins=ROLE=exec:PROGRAM`. See docs/exec.md.

`program` is the plugin as the registry sees it. It holds a `conversation` with each `process`.

`ROLE=confined:PATH` makes such a program of a Python plugin: `serving` runs it in `confinement`,
and a `guard` stands before its host.
"""
