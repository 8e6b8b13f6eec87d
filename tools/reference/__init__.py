"""Writes docs/roles. `source` reads a contract, `sections` words it, `pages` lays them out."""
