"""Runs a plugin where it cannot harm the kit.

Each of the `cells` is a `worker`, which does each of the `jobs` in a fork of itself. There,
`performing` and `asking` call the plugin, under a `watch` that leaves word of the request at hand,
in case the fork dies.
"""
