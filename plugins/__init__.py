"""The built-in plugins, one per folder. Each `__init__` holds only the hooks."""
