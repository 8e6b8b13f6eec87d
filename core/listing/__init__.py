"""What is known of each installed plugin, for `c89 plugins list`.

`entries` gathers it from metadata and from `sources`, which reads code but runs none. A fault is
reported only when it is certain. `loading` finds the rest, by importing in a child process.
"""
