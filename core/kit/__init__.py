"""Helpers for plugin authors. The built-in plugins use these and nothing else of `core`."""
