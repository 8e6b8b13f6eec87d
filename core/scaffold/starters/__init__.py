"""A working plugin for each contract, to be copied into a new package. c89 imports none."""
