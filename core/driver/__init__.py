"""The `cc`-style driver: flags, files, and running `as` and `ld`."""
