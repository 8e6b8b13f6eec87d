"""What crosses each boundary between roles: data classes, hooks, checkers and text forms.

There is one module per role, named after it, and one per artefact that several roles share
(`ast`, `types`, `typed`, `ir`, `machine`). `roles` lists them all.
"""
