"""Spreads a build over processors, with the same bytes out. A small compile never loads it.

`sources` gives out whole files, and `functions` the functions of one. Both use a `pool` of forked
`worker`s, as many as the `jobserver` of make allows.
"""
