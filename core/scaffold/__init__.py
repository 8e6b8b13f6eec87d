"""`c89 plugins new`: a package round a working plugin, for its author to edit.

`starters/ROLE.py` becomes the package's module and `starter_tests/ROLE.py` its test, so both are
real code that uses only the public API. `starters.toml` has what the README says about each.
"""
