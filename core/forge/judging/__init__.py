"""Acceptance. The plugin is only ever a program in the sandbox here, and its judges are outside.

`acceptance` asks in turn whether the folder is in order (`tampering`), whether the code is the
model's own (`novelty`), and whether it passes the `boundary` tests, the kit and the `requirements`,
whose figures come from `measuring`.
"""
