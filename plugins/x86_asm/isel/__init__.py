"""Instruction selection. Start at `function`."""
